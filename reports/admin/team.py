from typing import Any

from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db import connection
from django.forms import BaseInlineFormSet, ModelForm

from reports.admin.confinement import SuperusersOnly
from reports.models import Membership, Role, Team
from reports.teams import members


class MembershipForm(ModelForm):
    def clean_user(self) -> Any:
        # Handing a row to someone else would remove a member without ending their invitations.
        if self.instance.pk and "user" in self.changed_data:
            raise ValidationError("Delete this row, and add another for the new member.")
        return self.cleaned_data["user"]


class MembershipFormSet(BaseInlineFormSet):
    def clean(self) -> None:
        super().clean()
        if any(self.errors) or not self.instance.pk:
            return
        owners = {
            form.instance.user
            for form in self.forms
            if form.cleaned_data.get("role") == Role.OWNER and not form.cleaned_data["DELETE"]
        }
        leaving = [form.initial["user"] for form in self.initial_forms]
        try:
            if not any(owner.is_active for owner in owners):
                members.keep_an_owner(self.instance, leaving)
        except members.LastOwner as refusal:
            raise ValidationError(str(refusal)) from None


class MembershipInline(admin.TabularInline):
    model = Membership
    form = MembershipForm
    formset = MembershipFormSet
    fields = ("user", "role")
    raw_id_fields = ("user",)
    extra = 0


@admin.register(Team)
class TeamAdmin(SuperusersOnly):
    """Owners manage their own team on its Members page."""

    list_display = ("name", "slug")
    search_fields = ("name", "slug")
    prepopulated_fields = {"slug": ("name",)}
    inlines = (MembershipInline,)

    def view_on_site(self, obj: Team) -> str:
        return obj.get_absolute_url()

    def get_deleted_objects(self, objs: Any, request: Any) -> Any:
        """Names the teams, and only counts their rows."""
        _, *rest = super().get_deleted_objects(objs, request)
        return [f"{team}, with all that it holds" for team in objs], *rest

    def get_object(self, request: Any, object_id: str, from_field: str | None = None) -> Any:
        team = super().get_object(request, object_id, from_field)
        if team and request.method == "POST" and connection.in_atomic_block:
            members.lock(team)  # Before the memberships are read, so that they stay as read.
        return team
