"""What an inspector should know on arriving: what is still open, and what failed last time."""

from typing import Any

from django.db.models import F, Q

from reports.models import FollowUp, Report, Subject, Team
from reports.models.follow_up import OPEN
from reports.models.verdict import loses_points, verdict_of

SHOWN = 10


def still_open(subject: Subject, other_than: Report | None = None) -> dict[str, Any]:
    rows = FollowUp.objects.live().filter(OPEN, team=subject.team_id, report__subject=subject)
    if other_than:
        rows = rows.exclude(report=other_than)
    return {"subject": subject, "rows": rows.listed()[:SHOWN], "count": rows.count()}


def briefing(team: Team, name: str, template: int, report: Report | None) -> dict[str, Any]:
    """For a visit to the subject of this name. `report` is the visit's own, once it is saved."""
    found = Subject.find(team.pk, [name]).get(name)
    if found is None:
        return {}
    subject = team.subjects.get(pk=found.pk)
    context = {"team": team, **still_open(subject, report)}
    if last := _last_visit(subject, template, report):
        sections = list(last.sections.all())
        lost = sorted(filter(loses_points, sections), key=lambda section: not section.critical)
        verdict = verdict_of(sections, last.pass_mark)
        context |= {"last": last, "verdict": verdict, "lost": lost[:SHOWN], "more": lost[SHOWN:]}
    return context


def _last_visit(subject: Subject, template: int, report: Report | None) -> Report | None:
    """The latest of the same kind or, if there has been none, of any kind."""
    visits = subject.reports.order_by(F("published_on").desc(nulls_last=True), "-pk")
    if report and (day := report.published_on):
        visits = visits.filter(Q(published_on__lt=day) | Q(published_on=day, pk__lt=report.pk))
    elif report:
        visits = visits.filter(pk__lt=report.pk)
    return visits.filter(template=template).first() or visits.first()
