"""Uploading and downloading a template. Such a file is small, and is read in its request."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from reports import limits
from reports.entry import template_files
from reports.importing.refusal import MAX_ROWS, FileRefused, check_size
from reports.importing.uploads.choices import ENCODINGS
from reports.models import Role, Team
from reports.models.report import pass_mark_field
from reports.teams.access import team_view
from reports.text import tidy

MAX_BYTES = 5 * 1024 * 1024
OPENING = ("sheet", "header_row", "encoding")


class TemplateFileForm(forms.Form):
    file = forms.FileField(
        help_text=f"CSV, TSV, xlsx, xls or ods, up to {MAX_BYTES // 1024**2} MB."
    )
    name = forms.CharField(max_length=limits.NAME_LENGTH)
    pass_mark = pass_mark_field().formfield(label="Pass mark, in %")
    replace = forms.BooleanField(label="Replace the template of this name", required=False)
    sheet = forms.CharField(required=False)
    header_row = forms.IntegerField(
        label="Line of the headings", required=False, min_value=1, max_value=MAX_ROWS
    )
    encoding = forms.ChoiceField(required=False, choices={"": "From the file", **ENCODINGS})

    def clean_name(self) -> str:
        return " ".join(tidy(self.cleaned_data["name"]).split())


@team_view(Role.OWNER)
def upload(request: HttpRequest, team: Team) -> HttpResponse:
    form = TemplateFileForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        try:
            return _stored(request, team, form.cleaned_data)
        except FileRefused as refusal:
            field = refusal.option if refusal.option in form.fields else "file"
            form.add_error(field, forms.ValidationError(str(refusal).splitlines()))
    opening = [form[name] for name in OPENING]
    context = {
        "form": form,
        "opening": opening,
        "open": any(f.errors or f.value() for f in opening),
    }
    return render(request, "reports/entry/template_upload.html", context)


@team_view(Role.OWNER)
@require_safe
def download(request: HttpRequest, team: Team, pk: int) -> HttpResponse:
    template = get_object_or_404(team.templates, pk=pk)
    name = "".join(c if c.isprintable() else " " for c in template.name)
    return HttpResponse(
        template_files.as_csv(template),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.csv")},
    )


def _stored(request: HttpRequest, team: Team, given: dict[str, Any]) -> HttpResponse:
    check_size(given["file"].size, limit=MAX_BYTES)
    checklist = template_files.read_checklist(given["file"].file, {n: given[n] for n in OPENING})
    if given["pass_mark"] is not None:
        checklist = checklist._replace(pass_mark=given["pass_mark"])
    if not given["replace"] and template_files.template_named(team, given["name"]):
        raise FileRefused(
            "The team has a template of this name. Change it, or tick Replace.", "name"
        )
    template = template_files.store(team, given["name"], checklist, request.user.get_username())
    count = len(checklist.sections)
    messages.success(request, f"Saved “{template}”, with {count:,} section{pluralize(count)}.")
    for remark in checklist.remarks:
        messages.warning(request, remark)
    return redirect("reports:template_edit", team.slug, template.pk)
