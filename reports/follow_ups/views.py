import re
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from reports import limits
from reports.entry.posting import long_form
from reports.follow_ups import changes, visits
from reports.follow_ups.forms import SHOWN, ChangeForm, ClosingForm, ListForm, NewForm
from reports.models import FollowUp, Report, Role, Team
from reports.photos.picking import text_of
from reports.teams.access import remember_site, team_view

PER_PAGE = 50
USUAL_TIME = timedelta(days=7)


@team_view(Role.VIEWER)
def index(request: HttpRequest, team: Team) -> HttpResponse:
    form = ListForm(request.GET, team=team, user=request.user)
    context = {"team": team, "form": form, "states": list(SHOWN)}
    if not form.is_valid():
        return render(request, "reports/follow_ups/list.html", context, status=400)
    rows = form.follow_ups()
    # Keys first, so that a late page does not join all the rows before it to their reports.
    keys = rows.values_list("pk", flat=True)
    page: Page[Any] = Paginator(keys, PER_PAGE).get_page(request.GET.get("page"))
    page.object_list = rows.filter(pk__in=list(page.object_list))
    context |= {"page": page, "name": form.names.get(form.cleaned_data["who"]), **form.cleaned_data}
    return render(request, "reports/follow_ups/list.html", context)


@team_view(Role.EDITOR)
@long_form
def new(request: HttpRequest, team: Team, pk: int) -> HttpResponse:
    posted = request.POST or None
    report = get_object_or_404(Report.with_deleted if posted else Report.objects, team=team, pk=pk)
    initial: dict[str, Any] = {"due_on": timezone.localdate() + USUAL_TIME}
    if section := report.sections.filter(pk=_key(request, "section")).first():
        initial |= {"section": section, "task": f"Put right: {section.notes or section}"}
    form = NewForm(posted, report=report, initial=initial)
    if form.is_valid():
        remember_site(request, team)
        try:
            section, who = form.cleaned_data["section"], request.user.get_username()
            follow_up = changes.make(report, section, form.terms(), who=who)
        except changes.Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, f"Gave the follow-up to {follow_up.assignee_name}.")
            return redirect(report)
    context = {"form": form, "report": report, "back": report}
    return render(request, "reports/follow_ups/form.html", context)


@team_view(Role.EDITOR)
@long_form
def edit(request: HttpRequest, team: Team, pk: int) -> HttpResponse:
    follow_up = _find(request, team, pk)
    stored = changes.Terms.of(follow_up)
    initial = {**stored._asdict(), "seen": str(stored)}
    form = ChangeForm(request.POST.copy() or None, report=follow_up.report, initial=initial)
    if form.is_valid():
        remember_site(request, team)
        try:
            seen, who = form.cleaned_data["seen"], request.user.get_username()
            changes.change(follow_up, form.terms(), seen=seen, who=who)
        except changes.Refused as refusal:
            form.add_error(None, str(refusal))
            if isinstance(refusal, changes.ChangedMeanwhile):
                form.data["seen"] = str(refusal.stored)  # type: ignore[index]
        else:
            messages.success(request, "Saved.")
            return redirect(follow_up)
    context = {"form": form, "report": follow_up.report, "follow_up": follow_up, "back": follow_up}
    return render(request, "reports/follow_ups/form.html", context)


@team_view(Role.VIEWER)
@long_form
def show(request: Any, team: Team, pk: int) -> HttpResponse:
    """The follow-up, and the form that closes it."""
    follow_up = _find(request, team, pk)
    may_close = request.membership.can_edit or request.membership == follow_up.assignee
    form = ClosingForm(request.POST or None, initial={"photos": text_of(follow_up.photos.all())})
    if request.method == "POST" and not may_close:
        raise PermissionDenied("Only the person who was given this, or an editor, can close it.")
    if form.is_valid():
        try:
            changes.close(follow_up, **form.cleaned_data, who=request.user.get_username())
        except changes.Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, "Closed.")
            return redirect(follow_up)
    report, section = follow_up.report, follow_up.section_id or 0
    context = {
        "team": team,
        "follow_up": follow_up,
        "section": report.sections.filter(pk=section).first(),
        "found": report.photos.filter(section=section),
        "form": form,
        "may_close": may_close,
    }
    status = 409 if form.is_bound and follow_up.closed_on else 200
    return render(request, "reports/follow_ups/follow_up.html", context, status=status)


@team_view(Role.EDITOR)
@require_POST
def reopen(request: HttpRequest, team: Team, pk: int) -> HttpResponse:
    follow_up = _find(request, team, pk)
    try:
        changes.reopen(follow_up, who=request.user.get_username())
    except changes.Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(follow_up.report)
    messages.success(request, "Reopened.")
    return redirect(follow_up)


@team_view(Role.EDITOR)
def last_visit(request: HttpRequest, team: Team) -> HttpResponse:
    """The part of the report form that follows its subject."""
    report = team.reports.filter(pk=_key(request, "report")).first()
    name = request.GET.get("subject", "").replace("\0", "")[: limits.NAME_LENGTH]
    context = visits.briefing(team, name, _key(request, "template"), report)
    return render(request, "reports/follow_ups/briefing.html", context)


def _find(request: HttpRequest, team: Team, pk: int) -> FollowUp:
    """A form that is sent finds it even if its report was deleted, and so keeps what was typed."""
    rows = FollowUp.objects.listed()
    return get_object_or_404(rows if request.method == "POST" else rows.live(), team=team, pk=pk)


def _key(request: HttpRequest, name: str) -> int:
    """Zero, which is no row's key, unless the address gives a number."""
    text = request.GET.get(name, "")
    return int(text) if re.fullmatch(r"[0-9]{1,18}", text) else 0
