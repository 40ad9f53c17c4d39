from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models import F, QuerySet
from django.http import HttpRequest

from reports.admin.confinement import TeamRowAdmin, may, team_ids
from reports.entry.forms.fields import LineField
from reports.mending import renaming
from reports.models import Author, Role, Subject, Tag, Via

TITLES_SHOWN = 100


class LabelForm(forms.ModelForm):
    owned: set[int]  # The teams that the user owns.

    def clean_name(self) -> str:
        # Django skips unique constraints on fields that the form does not have.
        label, name = self.instance, self.cleaned_data["name"]
        team = label.team_id or self.cleaned_data.get("team")
        if renaming.namesake(type(label), team, name, label.pk):
            raise ValidationError(
                "The team already has one with this name. An owner can merge the two under Names."
            )
        team_id = getattr(team, "pk", team)
        if team_id and team_id not in self.owned and (meant := label.find(team_id, [name])):
            raise ValidationError(
                f"This is an old name of “{meant[name]}”. Only an owner can give it to another."
            )
        return name


@admin.register(Author, Subject, Tag)
class LabelAdmin(TeamRowAdmin):
    """Renaming or deleting a label changes its reports, so it is for owners, as under Names."""

    form = LabelForm
    formfield_overrides = {models.CharField: {"form_class": LineField}}
    fields = ("team", "name")
    list_display = ("name", "team")
    list_select_related = ("team",)
    search_fields = ("name",)
    ordering = ("name", "pk")

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return may(request, Role.OWNER, obj)

    has_delete_permission = has_change_permission

    def get_form(self, request: Any, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form: Any = super().get_form(request, obj, change, **kwargs)  # A new class each time.
        form.owned = team_ids(request, Role.OWNER)
        return form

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

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Names the reports that lose a tag, where Django would list the rows that join the two."""
        listed: list[Any]
        listed, counts, *refusals = super().get_deleted_objects(objs, request)
        if self.model is not Tag:
            return listed, counts, *refusals
        listed = []
        for tag in objs:
            titles = list(
                tag.reports.order_by("-pk").values_list("title", flat=True)[:TITLES_SHOWN]
            )
            lines = [f"Its place on “{title}”. The report stays." for title in titles]
            if more := tag.reports.count() - len(titles):
                lines.append(f"Its place on {more:,} more.")
            listed += [f"Tag: {tag}", lines]
        return listed, {Tag._meta.verbose_name_plural: len(objs)}, *refusals

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self._record(request, obj, obj.name, None)
        super().delete_model(request, obj)

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet) -> None:
        for label in queryset:
            self.delete_model(request, label)

    def _record(self, request: HttpRequest, label: Any, old: str, new: str | None) -> None:
        renaming.record(label, old, new, who=request.user.get_username(), via=Via.ADMIN)
