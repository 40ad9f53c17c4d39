"""A report's own page, with its history."""

import logging
from typing import Any

from django.core.paginator import Paginator
from django.db import DatabaseError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from reports.models import FlatReport, Report, Role, Section, Team, trash
from reports.models.verdict import verdict_of
from reports.photos import picking
from reports.teams.access import team_view

logger = logging.getLogger(__name__)

REVISIONS_PER_PAGE = 20


@team_view(Role.VIEWER)
def show(request: HttpRequest, team: Team, pk: int) -> HttpResponse:
    reports = team.reports.all()
    if can_edit := request.membership.can_edit:  # type: ignore[attr-defined]
        reports = trash.restorable(team.pk) | reports
    report = get_object_or_404(reports.select_related("author", "subject"), pk=pk)
    sections = list(report.sections.all())
    history = Paginator(report.revisions.all(), REVISIONS_PER_PAGE)
    context = {
        "team": team,
        **contents(report, sections),
        "tags": report.tags.order_by("name"),
        "may_follow_up": can_edit and not report.deleted_at,
        "figures": None if report.deleted_at else _figures(pk, sections),
        "kept_until": report.deleted_at and report.deleted_at + trash.KEPT,
        "history": history.get_page(request.GET.get("history")),
    }
    return render(request, "reports/entry/report.html", context)


def contents(report: Report, sections: list[Section]) -> dict[str, Any]:
    """What this page has in common with the page of a link to the report."""
    photos = picking.by_section(report, sections)
    return {
        "report": report,
        "sections": sections,
        "photos": photos,
        "loose_photos": photos.get(None),
        "has_maximums": any(section.max_score is not None for section in sections),
        "verdict": verdict_of(sections, report.pass_mark),
    }


def _figures(pk: int, sections: list[Section]) -> FlatReport | None:
    """The flat row as it will be once workers catch up, or None if it cannot be computed."""
    try:
        with transaction.atomic():
            row = FlatReport.objects.fresh().filter(pk=pk).first()
    except DatabaseError as error:
        logger.warning("could not compute reports.FlatReport key=%s: %r", pk, error)
        return None
    # A retrying row or a dead letter is served as stored, and may contradict the sections.
    shown = [s.score for s in sections], [s.max_score for s in sections]
    return row if row and (row.section_scores, row.section_maximums) == shown else None
