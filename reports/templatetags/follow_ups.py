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
    rows = list(report.follow_ups.listed().prefetch_related("photos"))
    may_add = context["request"].membership.can_edit and not report.deleted_at
    critical = report.sections.filter(critical=True) if may_add else ()
    followed = {row.section_id for row in rows}
    offers = [each for each in critical if loses_points(each) and each.pk not in followed]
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
