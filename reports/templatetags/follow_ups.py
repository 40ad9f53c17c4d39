"""The places where other pages show follow-ups."""

from typing import Any

from django import template

from reports.follow_ups import visits
from reports.follow_ups.figures import figures
from reports.models import Report, Subject, Team
from reports.models.verdict import loses_points

register = template.Library()


@register.inclusion_tag("reports/follow_ups/of_report.html", takes_context=True)
def report_follow_ups(context: Any, report: Report) -> dict[str, Any]:
    rows: list[Any] = list(report.follow_ups.listed().prefetch_related("photos"))
    may_add = context["request"].membership.can_edit and not report.deleted_at
    sections = report.sections.in_bulk() if may_add else {}
    # One whose section was removed is about any that has come back under its name.
    followed = {row.section_id if row.section_id in sections else row.about for row in rows}
    failed = (each for each in sections.values() if each.critical and loses_points(each))
    offers = [each for each in failed if not followed & {each.pk, each.name}]
    return {"report": report, "rows": rows, "may_add": may_add, "offers": offers}


@register.inclusion_tag("reports/follow_ups/of_subject.html")
def subject_follow_ups(team: Team, subject: Subject) -> dict[str, Any]:
    return {"team": team, **visits.still_open(subject)}


@register.inclusion_tag("reports/follow_ups/last_visit.html")
def last_visit(form: Any, report: Report | None) -> dict[str, Any]:
    return {"team": form.team, "report": report}


@register.inclusion_tag("reports/follow_ups/figures.html")
def follow_up_figures(team: Team, is_filtered: bool) -> dict[str, Any]:
    total, people = figures(team)
    return {"team": team, "total": total, "people": people, "is_filtered": is_filtered}
