"""A notice's mail, from what is true now. There is none if it is no longer owed."""

from typing import Any

from django.core.mail import EmailMessage
from django.template.loader import render_to_string

from reports.accounts.mail import subject_line
from reports.models import FollowUp, Membership, Notice, Report
from reports.models.follow_up import OPEN, OVERDUE
from reports.models.schedule import inspections
from reports.models.verdict import verdict_of

LINES_IN_A_LIST = 20


def letter(notice: Notice) -> EmailMessage | None:
    memberships = Membership.objects.filter(user=notice.user_id, user__is_active=True)
    reachable = memberships.exclude(user__email="").select_related("team", "user")
    if notice.follow_up_id:
        return _follow_up(reachable.filter(mail_follow_ups=True), notice.follow_up_id)
    if notice.report_id:
        return _failure(reachable.filter(mail_failures=True), notice.report_id)
    return _digest(reachable.filter(mail_digest=True).order_by("team__name"))


def _follow_up(memberships: Any, pk: int) -> EmailMessage | None:
    row = FollowUp.objects.live().listed().filter(OPEN, pk=pk, assignee__in=memberships).first()
    if row is None or row.assignee is None:
        return None
    return _mail(row.assignee, f"Follow-up: {row}", "follow_up", follow_up=row)


def _failure(memberships: Any, pk: int) -> EmailMessage | None:
    report = Report.objects.filter(pk=pk).first()
    if not (report and (member := memberships.filter(team=report.team_id).first())):
        return None
    verdict = verdict_of(report.sections.all(), report.pass_mark)
    if verdict.passed is not False:
        return None
    return _mail(member, f"Failed: {report}", "failure", report=report, verdict=verdict)


def _digest(memberships: Any) -> EmailMessage | None:
    """One mail for all of a person's teams."""
    parts = {member: part for member in memberships if (part := _overdue(member))}
    if not parts:
        return None
    counts = {
        noun: sum(part[key] for part in parts.values())
        for noun, key in [("follow-up", "follow_up_count"), ("inspection", "inspection_count")]
    }
    what = " and ".join(f"{n:,} {noun}{'s' * (n > 1)}" for noun, n in counts.items() if n)
    return _mail(next(iter(parts)), f"Overdue: {what}", "digest", parts=parts.values())


def _overdue(member: Membership) -> dict[str, Any] | None:
    """What this member can act on. Owners answer for everyone's follow-ups."""
    follow_ups = FollowUp.objects.live().filter(OVERDUE, team=member.team_id)
    if not member.is_owner:
        follow_ups = follow_ups.filter(assignee=member)
    scheduled = inspections(member.team_id) if member.can_edit else []
    late, count = [each for each in scheduled if each.days_late > 0], follow_ups.count()
    if not (late or count):
        return None
    return {
        "team": member.team,
        "is_owner": member.is_owner,
        "follow_ups": follow_ups.listed()[:LINES_IN_A_LIST],
        "follow_up_count": count,
        "inspections": late[:LINES_IN_A_LIST],
        "inspection_count": len(late),
    }


def _mail(member: Membership, subject: str, name: str, **context: Any) -> EmailMessage:
    context["site"] = member.team.site_url
    return EmailMessage(
        subject_line(subject),
        render_to_string(f"reports/notices/{name}.txt", context),
        to=[member.user.email],
        headers={"Auto-Submitted": "auto-generated"},  # So that nobody's auto-reply answers it.
    )
