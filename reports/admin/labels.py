from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest

from reports.admin.confinement import TeamRowAdmin, team_ids
from reports.entry.forms.fields import LineField
from reports.models import Author, Revision, Role, Tag, Via
from reports.models.labels import key_of


class LabelForm(forms.ModelForm):
    def clean_name(self) -> str:
        # Django skips unique constraints on fields that the form does not have.
        label, name = self.instance, self.cleaned_data["name"]
        team = label.team_id or self.cleaned_data.get("team")
        namesakes = type(label).objects.filter(Q(name=name) | Q(key=key_of(name)), team=team)
        if namesakes.exclude(pk=label.pk).exists():
            raise ValidationError("The team already has one with this name.")
        return name


@admin.register(Author, Tag)
class LabelAdmin(TeamRowAdmin):
    """Renaming or deleting a label changes its reports, so it shows in their history."""

    form = LabelForm
    formfield_overrides = {models.CharField: {"form_class": LineField}}
    fields = ("team", "name")
    list_display = ("name", "team")
    list_select_related = ("team",)
    search_fields = ("name",)
    ordering = ("name", "pk")

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        if "field_name" in request.GET:  # Choices for a report's autocomplete.
            teams = team_ids(request, Role.EDITOR)
            queryset = queryset.none() if "\0" in search_term else queryset.filter(team__in=teams)
            if len(teams) > 1:
                queryset = queryset.annotate(team_name=F("team__name"))
        return super().get_search_results(request, queryset, search_term)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if change and form.initial["name"] != obj.name:
            self._record(request, obj, form.initial["name"], obj.name)

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self._record(request, obj, obj.name, None)
        super().delete_model(request, obj)

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet) -> None:
        for label in queryset:
            self.delete_model(request, label)

    def _record(self, request: HttpRequest, label: Any, old: str, new: str | None) -> None:
        difference = (type(label).__name__, old, new)
        Revision.add_to_each(
            label.reports, difference, who=request.user.get_username(), via=Via.ADMIN
        )
