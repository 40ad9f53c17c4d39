"""Entering and changing a report."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from reports.entry import saving
from reports.entry.forms.report import ReportForm
from reports.entry.merging import MERGED
from reports.entry.posting import long_form
from reports.entry.refusals import Gone, NotSaved
from reports.models import Author, Report, Role, SectionName, Subject, Tag, Team, Via, trash
from reports.models.labels import Label
from reports.teams.access import team_view

SUGGESTIONS = 12
CARRIED_TO_THE_NEXT_REPORT = ("author", "published_on", "template")
GIVEN_BY_A_LINK = ("title", "subject", "author", "published_on")


@team_view(Role.EDITOR)
@long_form
def edit(request: HttpRequest, team: Team, pk: int | None = None) -> HttpResponse:
    if request.method != "POST":
        if pk is None:
            return _page(request, _blank_form(request, team))
        # A deleted report opens too, or a draft of it would be out of reach. Save asks first.
        report = get_object_or_404(team.reports.all() | trash.restorable(team.pk), pk=pk)
        form = ReportForm.showing(saving.version_of(report), team=team)
        form.show_photos(report)
        return _page(request, form, report)
    form = ReportForm.posted(request.POST, team=team)
    stored = None if pk is None else Report.with_deleted.filter(team=team, pk=pk).first()
    try:
        if form.is_valid():
            credit = {"who": request.user.get_username(), "via": Via.FORM}
            return _saved(request, form, form.save_as(team, pk, form.typed(), **credit))
        if pk is not None and stored is None:
            raise Gone("report")
    except NotSaved as refusal:
        form.refuse(refusal)
        stored = None if isinstance(refusal, Gone) else stored
        return _page(request, form, stored, status=refusal.status)
    return _page(request, form, stored)


@team_view(Role.EDITOR)
def suggest(request: HttpRequest, team: Team, model: type[Label]) -> HttpResponse:
    typed = request.GET.get("q", "")
    rows = model._default_manager.filter(team=team, name__icontains=typed).order_by("name")
    names = [] if "\0" in typed else list(rows.values_list("name", flat=True)[:SUGGESTIONS])
    return JsonResponse({"names": names})


def _blank_form(request: HttpRequest, team: Team) -> ReportForm:
    user: Any = request.user
    name = user.get_full_name() or user.get_username()
    initial = {
        "author": str(Author.find(team.pk, [name]).get(name, name)),
        "published_on": timezone.localdate(),
        **{name: request.GET[name] for name in GIVEN_BY_A_LINK if name in request.GET},
    }
    form = ReportForm(team=team, initial=initial)
    form.fields["title"].widget.attrs["autofocus"] = not initial.get("title")
    form.fields["published_on"].widget.attrs["data-today"] = "published_on" not in request.GET
    if "template" in request.GET:
        form.use_template(request.GET["template"])
    return form


def _saved(request: HttpRequest, form: ReportForm, saved: saving.Saved) -> HttpResponse:
    url = reverse("reports:report", args=[form.team.slug, saved.pk])
    if saved.merged:
        messages.info(request, MERGED.format("report"))
    if form.lost_photos:
        messages.warning(
            request, f"Photos that were no longer kept: {form.lost_photos}. Add them again."
        )
    if renamed := _former_names(form):
        messages.warning(request, f"Saved under today's names: {'; '.join(renamed)}.")
    if "another" not in request.POST:
        messages.success(request, "Saved.")
        return redirect(url)
    title = form.cleaned_data["title"]
    messages.success(request, format_html('Saved <a href="{}">{}</a>.', url, title))
    carried = {name: form.cleaned_data[name] or "" for name in CARRIED_TO_THE_NEXT_REPORT}
    return redirect(f"{reverse('reports:report_new', args=[form.team.slug])}?{urlencode(carried)}")


def _former_names(form: ReportForm) -> list[str]:
    state = form.typed().state
    typed: dict[type[Label], Any] = {
        Subject: filter(None, [state.subject]),
        Author: filter(None, [state.author]),
        Tag: state.tags,
        SectionName: (section.name for section in state.sections),
    }
    return [
        f"“{old}” is now called “{new}”"
        for model, names in typed.items()
        for old, new in sorted(model.renamed(form.team.pk, names).items())
    ]


def _page(
    request: HttpRequest, form: ReportForm, report: Report | None = None, *, status: int = 200
) -> HttpResponse:
    context = {"team": form.team, "form": form, "report": report}
    return render(request, "reports/entry/report_form.html", context, status=status)
