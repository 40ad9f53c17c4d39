"""Keeps other apps' admin pages about accounts, sign-ins and tasks for superusers.

They show every team's people, and whoever may change a user can take over that user's teams.
"""

from importlib import import_module
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.contrib.auth import get_user_model
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils.module_loading import module_has_submodule

from reports.accounts.addresses import KeepsAddressesApart
from reports.admin.confinement import SuperusersOnly
from reports.models import Role, Team
from reports.teams import members

APPS_THAT_SPAN_TEAMS = ("django.contrib.auth", "axes", "django_celery_results")


def _refusals(leaving: list[int]) -> list[str]:
    """One for each team that would have no owner without these users."""
    owned = Team.objects.filter(memberships__user__in=leaving, memberships__role=Role.OWNER)
    refusals = []
    for team in owned.order_by("pk").distinct():
        try:
            members.keep_an_owner(team, leaving)
        except members.LastOwner as refusal:
            refusals.append(str(refusal))
    return refusals


class KeepsOwners(SuperusersOnly):
    """Refuses to delete or deactivate the users who are a team's last owners."""

    def get_form(self, *args: Any, **kwargs: Any) -> Any:
        plain: Any = super().get_form(*args, **kwargs)

        class Form(KeepsAddressesApart, plain):
            def clean_is_active(self) -> bool:
                active = self.cleaned_data["is_active"]
                if not active and (refusals := _refusals([self.instance.pk])):
                    raise ValidationError(refusals)
                return active

        return Form

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        *found, protected = super().get_deleted_objects(objs, request)
        return (*found, protected + _refusals([user.pk for user in objs]))

    def response_action(self, *args: Any, **kwargs: Any) -> Any:
        # Unlike the delete page, an action has no transaction to hold the teams' locks.
        with transaction.atomic():
            return super().response_action(*args, **kwargs)


def _confine_to_superusers() -> None:
    users = get_user_model()
    for app in apps.get_app_configs():
        wanted = app.name in APPS_THAT_SPAN_TEAMS or app.label == users._meta.app_label
        if not wanted or not module_has_submodule(app.module, "admin"):
            continue
        import_module(f"{app.name}.admin")  # The admin may not have come to this app yet.
        for model in filter(admin.site.is_registered, app.get_models()):
            original = type(admin.site.get_model_admin(model))
            guard = KeepsOwners if model is users else SuperusersOnly
            bases = (guard,) if original is admin.ModelAdmin else (guard, original)
            admin.site.unregister(model)
            admin.site.register(model, type(original.__name__, bases, {}))


_confine_to_superusers()
