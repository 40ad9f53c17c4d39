"""Deleting reports, the page of deleted reports, and restoring them."""

from contextlib import suppress

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import IntegrityError
from django.db.models import OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from reports import limits
from reports.entry import saving
from reports.mending.selection import SelectionForm, counted
from reports.models import Report, Revision, Role, Team, Via, trash
from reports.teams.access import team_view

REPORTS_PER_PAGE = 100


@team_view(Role.EDITOR)
def delete(request: HttpRequest, team: Team, pk: int) -> HttpResponse:
    report = get_object_or_404(Report.with_deleted, team=team, pk=pk)
    if request.method == "POST":
        delete_and_say(request, team, [pk])
        return redirect(team)
    context = {
        "name": report.title,
        "consequence": (
            f"It leaves every list and figure, and can be restored for {limits.TRASH_DAYS} days."
        ),
        "back": report.get_absolute_url(),
    }
    return render(request, "reports/entry/confirm_delete.html", context)


def delete_and_say(request: HttpRequest, team: Team, pks: list[int]) -> None:
    """Counts those that were deleted already, so that a second press says what the first did."""
    titles = dict(Report.with_deleted.filter(team=team, pk__in=pks).values_list("pk", "title"))
    saving.delete(list(titles), who=request.user.get_username(), via=Via.MENDING)
    text = 'Deleted {}. For {} days, you can <a href="{}">restore deleted reports</a>.'
    address = reverse("reports:trash", args=[team.slug])
    messages.success(request, format_html(text, _named(titles), limits.TRASH_DAYS, address))


@team_view(Role.EDITOR)
def index(request: HttpRequest, team: Team) -> HttpResponse:
    last = Revision.objects.filter(report=OuterRef("pk"), differences__0__0="Deleted")
    reports = (
        trash.restorable(team.pk)
        .select_related("subject")
        .annotate(deleted_by=Subquery(last.values("who")[:1]))
        .order_by("-deleted_at", "-pk")
    )
    page = Paginator(reports, REPORTS_PER_PAGE).get_page(request.GET.get("page"))
    context = {"team": team, "page": page, "days": limits.TRASH_DAYS}
    return render(request, "reports/mending/trash.html", context)


@team_view(Role.EDITOR)
@require_POST
def restore(request: HttpRequest, team: Team) -> HttpResponse:
    form = SelectionForm(request.POST)
    if not form.accepted(request):
        return redirect("reports:trash", team.slug)
    pks = form.cleaned_data["report"]
    blocked = _restore(team, pks, request.user.get_username())
    back = dict(team.reports.filter(pk__in=pks).values_list("pk", "title"))
    if back:
        messages.success(request, f"Restored {_named(back)}.")
    if blocked:
        others = f", and so do those of {counted(len(blocked) - 1)} more" if blocked[1:] else ""
        messages.error(
            request,
            f"“{blocked[0]}” stays deleted: its id, {blocked[0].external_id}, now belongs to "
            f"another report{others}. Change that report's id or delete it, and restore again.",
        )
    if lost := len(set(pks)) - len(back) - len(blocked):
        messages.error(request, f"{counted(lost)} can no longer be restored.")
    if back and len(pks) == 1:
        return redirect("reports:report", team.slug, pks[0])
    return redirect("reports:trash", team.slug)


def _restore(team: Team, pks: list[int], who: str) -> list[Report]:
    """Returns the reports whose ids are taken. Of two with one id, the later deleted comes back."""
    with suppress(IntegrityError):
        saving.restore_each(team.pk, pks, who=who, via=Via.MENDING)
    blocked = []
    for report in trash.restorable(team.pk).filter(pk__in=pks).order_by("-deleted_at"):
        try:
            saving.restore_each(team.pk, [report.pk], who=who, via=Via.MENDING)
        except IntegrityError:
            blocked.append(report)
    return blocked


def _named(titles: dict[int, str]) -> str:
    return f"“{min(titles.values())}”" if len(titles) == 1 else counted(len(titles))
