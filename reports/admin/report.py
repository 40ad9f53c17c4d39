from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.decorators import method_decorator

from reports import limits
from reports.admin.confinement import TeamRowAdmin, may
from reports.admin.sections import SectionInline
from reports.entry import saving
from reports.entry.forms.fields import DayField, check_tag_count
from reports.entry.forms.report import BaseReportForm
from reports.entry.merging import MERGED
from reports.entry.posting import long_form
from reports.entry.refusals import Gone, NotSaved
from reports.entry.versions import Version
from reports.models import Report, ReportState, Role, Via
from reports.teams.access import teams_of


class ReportAdminForm(BaseReportForm, forms.ModelForm):
    refusal: NotSaved | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk and not self.is_bound:
            self.open_on(saving.version_of(self.instance))

    def clean(self) -> None:
        data = self.cleaned_data
        team = self.instance.team if self.instance.pk else data.get("team")
        chosen = {
            **{name: [data[name]] for name in ("subject", "author") if data.get(name)},
            "tags": data.get("tags", []),
        }
        for name, labels in chosen.items():
            if team and (strays := [str(label) for label in labels if label.team_id != team.pk]):
                self.add_error(name, f"{', '.join(strays)}: from another team than {team}.")
        check_tag_count(len(chosen["tags"]))
        if self.refusal:
            self.refuse(self.refusal)
        elif self.data.get("action") == "restore":
            raise ValidationError("Check it, and press Save.")

    def _post_clean(self) -> None:
        """Leaves the instance as it is stored, and the unique id to `saving`.

        Django's own check would take the second half of a double submit for a clash.
        """

    def typed(self, sections: Any, keys: list[int | None]) -> Version:
        data = self.cleaned_data
        state = ReportState(
            **{name: data[name] for name in ("external_id", "title", "published_on", "pass_mark")},
            subject=data["subject"].name if data["subject"] else "",
            author=data["author"].name if data["author"] else "",
            tags=frozenset(tag.name for tag in data["tags"]),
            sections=sections,
            comment=data["comment"],
            template=self.instance.template_id,
        )
        return Version(state, keys)


@admin.register(Report)
class ReportAdmin(TeamRowAdmin):
    """Writes through `saving`, like the form, and so shares its history and its refusals."""

    form = ReportAdminForm
    fields = (
        "team",
        "title",
        "subject",
        "author",
        "published_on",
        "tags",
        "external_id",
        "pass_mark",
        "comment",
    )
    formfield_overrides = {models.DateField: {"form_class": DayField}}
    autocomplete_fields = ("subject", "author", "tags")
    inlines = (SectionInline,)
    list_display = ("title", "external_id", "subject", "author", "published_on", "team")
    list_select_related = ("subject", "author", "team")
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

    def get_object(self, request: Any, object_id: str, from_field: str | None = None) -> Any:
        """A form that is sent finds its report even if that was deleted meanwhile."""
        report = super().get_object(request, object_id, from_field)
        if report is None and request.method == "POST" and object_id.isdecimal():
            return Report.with_deleted.filter(team__in=teams_of(request.user), pk=object_id).first()
        return report

    @method_decorator(long_form)
    def changeform_view(
        self, request: Any, object_id: Any = None, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        removed = object_id and "opened" in request.POST and not self.get_object(request, object_id)
        try:
            if not removed:
                return super().changeform_view(request, object_id, form_url, extra_context)
        except Gone:
            removed = True
        except NotSaved as refusal:
            request.reports_refusal = refusal
        if removed:
            object_id, form_url = None, reverse("admin:reports_report_add")
            request.reports_refusal = Gone("report")
        # The first pass is rolled back. This one fails validation, and so shows what was typed.
        return super().changeform_view(request, object_id, form_url, extra_context)

    def save_form(self, request: HttpRequest, form: Any, change: bool) -> Report:
        return form.instance

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        """Waits for `save_related`, which has the sections too."""

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        team = form.instance.team if change else form.cleaned_data["team"]
        credit = {"who": request.user.get_username(), "via": Via.ADMIN}
        typed = form.typed(*formsets[0].typed())
        saved = form.save_as(team, form.instance.pk, typed, **credit)
        if saved.merged:
            self.message_user(request, MERGED.format("report"))
        form.instance.pk = saved.pk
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

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Its sections and history stay with a deleted report, so they are not listed."""
        listed = [
            f"{report}, which can be restored for {limits.TRASH_DAYS} days" for report in objs
        ]
        allowed = all(may(request, Role.EDITOR, report) for report in objs)
        return listed, {"reports": len(listed)}, set() if allowed else {"report"}, []

    def delete_model(self, request: HttpRequest, obj: Report) -> None:
        saving.delete([obj.pk], who=request.user.get_username(), via=Via.ADMIN)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet) -> None:
        pks = list(queryset.values_list("pk", flat=True))
        saving.delete(pks, who=request.user.get_username(), via=Via.ADMIN)
