"""Entering, changing and deleting a report."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from reports.entry import saving
from reports.entry.forms.report import ReportForm
from reports.models import Author, Report, Role, Tag, Team, Via
from reports.teams.access import team_view

SUGGESTIONS = 12
CARRIED_TO_THE_NEXT_REPORT = ("author", "published_on", "template")


@team_view(Role.EDITOR)
def new(request: HttpRequest, team: Team) -> HttpResponse:
    if request.method != "POST":
        return _page(request, _blank_form(request, team))
    form = ReportForm.posted(request.POST, team=team)
    if form.is_valid():
        try:
            pk = saving.create(team, form.state(), form.cleaned_stamp(), **_credit(request))
            return _saved(request, form, pk)
        except saving.NotSaved as refusal:
            form.refuse(refusal)
    return _page(request, form)


@team_view(Role.EDITOR)
def edit(request: HttpRequest, team: Team, pk: int) -> HttpResponse:
    try:
        return _edit(request, team, team.reports.get(pk=pk))
    except Report.DoesNotExist:
        if request.method != "POST":
            raise Http404 from None
        # Deleted while the form was open. Hand back what was typed, as a new report.
        return _page(request, ReportForm.posted(request.POST, team=team), deleted=True)


def _edit(request: HttpRequest, team: Team, report: Report) -> HttpResponse:
    if request.method != "POST":
        state = saving.state_of(report)
        return _page(
            request, ReportForm.showing(team, state, saving.stamp_of(report, state)), report
        )
    form = ReportForm.posted(request.POST, team=team)
    if form.is_valid():
        try:
            saving.update(report.pk, form.state(), form.cleaned_stamp(), **_credit(request))
            return _saved(request, form, report.pk)
        except saving.NotSaved as refusal:
            form.refuse(refusal)
    return _page(request, form, report)


@team_view(Role.EDITOR)
def delete(request: HttpRequest, team: Team, pk: int) -> HttpResponse:
    report = get_object_or_404(team.reports, pk=pk)
    if request.method == "POST":
        saving.delete([pk], **_credit(request))
        messages.success(request, f"Deleted “{report}”.")
        return redirect(team)
    context = {
        "name": report.title,
        "consequence": "Its sections and its history go with it. This cannot be undone.",
        "back": report.get_absolute_url(),
    }
    return render(request, "reports/entry/confirm_delete.html", context)


@team_view(Role.EDITOR)
def suggest(request: HttpRequest, team: Team, model: type[Author | Tag]) -> HttpResponse:
    typed = request.GET.get("q", "")
    rows = model.objects.filter(team=team, name__icontains=typed).order_by("name")
    names = [] if "\0" in typed else list(rows.values_list("name", flat=True)[:SUGGESTIONS])
    return JsonResponse({"names": names})


def _credit(request: HttpRequest) -> dict[str, str]:
    return {"who": request.user.get_username(), "via": Via.FORM}


def _blank_form(request: HttpRequest, team: Team) -> ReportForm:
    user: Any = request.user
    initial = {
        "author": user.get_full_name() or user.get_username(),
        "published_on": timezone.localdate(),
        **{name: request.GET[name] for name in CARRIED_TO_THE_NEXT_REPORT if name in request.GET},
    }
    form = ReportForm(team=team, initial=initial)
    form.fields["title"].widget.attrs["autofocus"] = True
    if "template" in initial:
        form.use_template(initial["template"])
    return form


def _saved(request: HttpRequest, form: ReportForm, pk: int) -> HttpResponse:
    url = reverse("reports:report", args=[form.team.slug, pk])
    if "another" not in request.POST:
        messages.success(request, "Saved.")
        return redirect(url)
    title = form.cleaned_data["title"]
    messages.success(request, format_html('Saved <a href="{}">{}</a>.', url, title))
    carried = {name: form.cleaned_data[name] or "" for name in CARRIED_TO_THE_NEXT_REPORT}
    return redirect(f"{reverse('reports:report_new', args=[form.team.slug])}?{urlencode(carried)}")


def _page(
    request: HttpRequest, form: ReportForm, report: Report | None = None, *, deleted: bool = False
) -> HttpResponse:
    context = {"team": form.team, "form": form, "report": report, "deleted": deleted}
    status = 404 if deleted else 409 if form.conflict else 200
    return render(request, "reports/entry/report_form.html", context, status=status)
