"""Making, changing, closing and reopening a follow-up, each as a line in its report's history."""

from datetime import date
from typing import NamedTuple

from django.db import transaction
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.utils.dateformat import format as formatted

from reports.models import FollowUp, Membership, Notice, Report, Section, Via
from reports.photos.picking import Picked, save_in_follow_up
from reports.teams import members


class Refused(Exception):
    """Nothing was written. The message says why."""


class Terms(NamedTuple):
    task: str
    assignee: Membership | None
    due_on: date

    @classmethod
    def of(cls, follow_up: FollowUp) -> "Terms":
        return cls(follow_up.task, follow_up.assignee, follow_up.due_on)

    def __str__(self) -> str:
        name = self.assignee.name if self.assignee else "nobody"
        return f"“{self.task}”, for {name}, due {formatted(self.due_on, 'j M Y')}"


class ChangedMeanwhile(Refused):
    def __init__(self, stored: Terms) -> None:
        super().__init__(
            f"This changed after you opened it, and is now {stored}. Save again to replace that."
        )
        self.stored = stored


@transaction.atomic
def make(report: Report, section: Section | None, terms: Terms, *, who: str) -> FollowUp:
    """A form that is sent twice finds the follow-up that it made."""
    _hold_assignee(terms)
    _lock_report(report.pk)
    follow_up, is_new = report.follow_ups.get_or_create(
        **terms._asdict(),
        section=section,
        closed_on=None,
        defaults={"team": report.team, "section_name": str(section or ""), "made_by": who},
    )
    if is_new:
        _record(follow_up, f"Follow-up made: {terms}", who)
        _tell_assignee(follow_up)
    return follow_up


@transaction.atomic
def change(follow_up: FollowUp, terms: Terms, *, seen: str, who: str) -> None:
    """`seen` is the text of the terms that the form was opened on."""
    _hold_assignee(terms)
    _lock(follow_up)
    if terms == (stored := Terms.of(follow_up)):
        return
    _refuse_if_closed(follow_up)
    if seen != str(stored):
        raise ChangedMeanwhile(stored)
    follow_up.task, follow_up.assignee, follow_up.due_on = terms
    follow_up.save()
    _record(follow_up, f"Follow-up changed from {stored}, to {terms}", who)
    if terms.assignee != stored.assignee:
        _tell_assignee(follow_up)


@transaction.atomic
def close(follow_up: FollowUp, note: str, photos: Picked | None = None, *, who: str) -> None:
    _lock(follow_up)
    # A form that is sent again may have other photos by now.
    is_resent = (follow_up.closed_by, follow_up.note) == (who, note)
    if not is_resent:
        _refuse_if_closed(follow_up)
        follow_up.closed_on, follow_up.closed_by, follow_up.note = timezone.localdate(), who, note
        follow_up.save()
    if (photos and save_in_follow_up(follow_up, photos)) or not is_resent:
        count = follow_up.photos.count()
        shown = f", with {count} photo{pluralize(count)}" * bool(count)
        _record(follow_up, f"Follow-up “{follow_up}” closed{shown}: “{note}”", who)


@transaction.atomic
def reopen(follow_up: FollowUp, *, who: str) -> None:
    _lock(follow_up)
    if follow_up.closed_on:
        follow_up.closed_on, follow_up.closed_by, follow_up.note = None, "", ""
        follow_up.save(update_fields=["closed_on", "closed_by", "note"])
        _record(follow_up, f"Follow-up “{follow_up}” reopened", who)
        _tell_assignee(follow_up)


def _hold_assignee(terms: Terms) -> None:
    """Takes turns with the removal of a member, which must see what they have been given."""
    if terms.assignee:
        members.lock(terms.assignee.team)
        if not Membership.objects.filter(pk=terms.assignee.pk).exists():
            raise Refused(f"{terms.assignee.name} has left the team. Choose someone else.")


def _lock_report(pk: int) -> None:
    """Takes turns with its deletion, and with other changes to its follow-ups."""
    if not Report.objects.select_for_update(no_key=True).filter(pk=pk).exists():
        raise Refused("The report has been deleted. An editor can restore it, under Deleted.")


def _lock(follow_up: FollowUp) -> None:
    _lock_report(follow_up.report_id)
    follow_up.refresh_from_db(from_queryset=FollowUp.objects.select_for_update(no_key=True))


def _refuse_if_closed(follow_up: FollowUp) -> None:
    if follow_up.closed_on:
        raise Refused(f"{follow_up.closed_by} has closed this already, so nothing was saved.")


def _record(follow_up: FollowUp, sentence: str, who: str) -> None:
    differences = [("Follow-up", None, sentence)]
    follow_up.report.revisions.create(who=who, via=Via.FORM, differences=differences)


def _tell_assignee(follow_up: FollowUp) -> None:
    if follow_up.assignee and follow_up.assignee.mail_follow_ups:
        Notice.queue([follow_up.assignee.user_id], follow_up=follow_up)
