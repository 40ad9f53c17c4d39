from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from reports.admin.confinement import TeamRowAdmin
from reports.admin.sections import SectionInline
from reports.entry import saving
from reports.entry.forms.fields import check_tag_count
from reports.entry.forms.report import StampedForm
from reports.models import Report, ReportState, Via
from reports.teams.access import teams_of


class ReportAdminForm(StampedForm, forms.ModelForm):
    refusal: saving.NotSaved | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk and not self.is_bound:
            self.initial["stamp"] = saving.stamp_of(self.instance, saving.state_of(self.instance))

    def clean(self) -> None:
        data = self.cleaned_data
        team = self.instance.team if self.instance.pk else data.get("team")
        chosen = {
            "author": [data["author"]] if data.get("author") else [],
            "tags": data.get("tags", []),
        }
        for name, labels in chosen.items():
            if team and (strays := [str(label) for label in labels if label.team_id != team.pk]):
                self.add_error(name, f"{', '.join(strays)}: from another team than {team}.")
        check_tag_count(len(chosen["tags"]))
        if self.refusal:
            self.refuse(self.refusal)

    def _post_clean(self) -> None:
        """Leaves the instance as it is stored, and the unique id to `saving`.

        Django's own check would take the second half of a double submit for a clash.
        """

    def state(self, sections: Any) -> ReportState:
        data = self.cleaned_data
        return ReportState(
            external_id=data["external_id"],
            title=data["title"],
            author=data["author"].name if data["author"] else "",
            published_on=data["published_on"],
            tags=frozenset(tag.name for tag in data["tags"]),
            sections=sections,
        )


@admin.register(Report)
class ReportAdmin(TeamRowAdmin):
    """Writes through `saving`, like the form, and so shares its history and its refusals."""

    form = ReportAdminForm
    fields = ("team", "title", "author", "published_on", "tags", "external_id")
    autocomplete_fields = ("author", "tags")
    inlines = (SectionInline,)
    list_display = ("title", "external_id", "author", "published_on", "team")
    list_select_related = ("author", "team")
    search_fields = ("title", "external_id")
    show_full_result_count = False

    def view_on_site(self, obj: Report) -> str:
        return obj.get_absolute_url()

    def get_form(self, request: Any, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form: Any = super().get_form(request, obj, change, **kwargs)  # A new class each time.
        form.refusal = getattr(request, "reports_refusal", None)
        for name in form.base_fields.keys() & self.autocomplete_fields:
            field = form.base_fields[name]
            field.queryset = field.queryset.filter(team__in=teams_of(request.user))
        return form

    def changeform_view(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except saving.NotSaved as refusal:
            request.reports_refusal = refusal
        except Report.DoesNotExist:
            pass
        # The first pass is rolled back. This one fails validation, and so shows what was typed.
        return super().changeform_view(request, *args, **kwargs)

    def save_form(self, request: HttpRequest, form: Any, change: bool) -> Report:
        return form.instance

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        """Waits for `save_related`, which has the sections too."""

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        typed, stamp = form.state(formsets[0].states()), form.cleaned_stamp()
        credit = {"who": request.user.get_username(), "via": Via.ADMIN}
        if change:
            saving.update(form.instance.pk, typed, stamp, **credit)
        else:
            form.instance.pk = saving.create(form.cleaned_data["team"], typed, stamp, **credit)
        form.instance.refresh_from_db()

    def construct_change_message(
        self, request: Any, form: Any, formsets: Any, add: Any = False
    ) -> Any:
        return [{"added": {}}] if add else "Saved."

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        """The report's own history, which has the form's and the importer's changes as well."""
        report = self.get_object(request, object_id)
        if report is None:
            return super().history_view(request, object_id, extra_context)
        return redirect(f"{report.get_absolute_url()}#history")

    def delete_model(self, request: HttpRequest, obj: Report) -> None:
        saving.delete([obj.pk], who=request.user.get_username(), via=Via.ADMIN)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet) -> None:
        pks = list(queryset.values_list("pk", flat=True))
        saving.delete(pks, who=request.user.get_username(), via=Via.ADMIN)
