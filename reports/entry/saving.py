"""Saving one report, for the form and the admin alike."""

import logging
from base64 import b32encode
from collections.abc import Collection
from functools import partial
from typing import NamedTuple
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from reports.entry.forms.fields import check_section_count, check_tag_count
from reports.entry.merging import Edit, Merge
from reports.entry.receipts import Attempt
from reports.entry.refusals import Conflict, Gone, IdTaken, InTrash, NotSaved
from reports.entry.versions import Opened, Version, mark
from reports.models import Report, ReportState, Section, Team, Via, trash, writing

# How far back to look for who made a clashing change.
REVISIONS_SEARCHED = 50

logger = logging.getLogger(__name__)


class Saved(NamedTuple):
    pk: int
    # Whether the report also holds changes that the form did not show.
    merged: bool
    # For each section that the form sent, its stored key. None if someone has removed it.
    keys: list[int | None]
    is_new: bool = False


def version_of(report: Report) -> Version:
    """Raises `Report.DoesNotExist` if the report has been removed for good meanwhile."""
    states, keys = ReportState.load_with_keys([report.pk])
    if not states:
        raise Report.DoesNotExist
    return Version(states[report.pk], keys[report.pk])


def state_of(report: Report) -> ReportState:
    return version_of(report).state


@transaction.atomic
def save(
    team: Team, pk: int | None, edit: Edit, attempt: Attempt, restore: bool = False, **credit: str
) -> Saved:
    """Stores what a form sent. A blank form has no `pk`, even after it has made its report."""
    edit = attempt.resume(edit)
    made = Report.with_deleted.filter(team=team, submission=attempt.stamp)
    if pk is None and (pk := made.values_list("pk", flat=True).first()) is None:
        pk = create(team, edit.typed.state, attempt.stamp, **credit)
        stored = version_of(Report(pk=pk))
        attempt.record(Opened.of(stored))
        return Saved(pk, False, list(stored.keys), is_new=True)
    merge = update(team.pk, pk, edit, restore=restore, **credit)
    keys = list(Section.objects.filter(report=pk).values_list("pk", flat=True))
    attempt.record(merge.as_saved(keys))
    return Saved(pk, merge.holds_theirs, merge.typed_keys(keys))


def create(team: Team, typed: ReportState, stamp: UUID, *, who: str, via: str) -> int:
    """Returns the report's key."""
    if not typed.external_id:
        typed = typed._replace(external_id=f"R-{b32encode(stamp.bytes[:5]).decode()}")
    try:
        with transaction.atomic():
            [pk] = writing.write(team.pk, [typed], who=who, via=via, submission=stamp)
            _log_on_commit("created", pk, who, via)
    except IntegrityError:
        _refuse_taken_id(team.pk, typed)
        raise
    return pk


def update(
    team_id: int, pk: int, edit: Edit, *, who: str, via: str, restore: bool = False
) -> Merge:
    """Merges the edit with whatever others have saved since its form was opened."""
    typed = edit.typed.state
    try:
        with transaction.atomic():
            report = _locked(team_id, pk, restore)
            saved = version_of(report)
            typed = typed._replace(external_id=typed.external_id or report.external_id)
            typed = respelled(team_id, typed, edit.opened)
            merge = _merged(report, edit._replace(typed=edit.typed._replace(state=typed)), saved)
            if merge.state != saved.state:
                change = writing.Update(pk, saved.state, merge.state)
                writing.write(team_id, updated=[change], who=who, via=via, origins=merge.origins)
                _log_on_commit("changed", pk, who, via)
            if report.deleted_at:
                restore_each(team_id, [pk], who=who, via=via)
    except IntegrityError:
        _refuse_taken_id(team_id, typed, pk)
        raise
    return merge


def respelled(team_id: int, typed: ReportState, opened: Opened) -> ReportState:
    """With the newly typed names as the team spells them, so that a spelling is never a clash.

    Those that the form showed stay, so that a rename meanwhile is not taken for my change.
    """
    shown = opened.names()
    return writing.respelled(team_id, [typed], only=lambda name: mark(name) not in shown)[0]


def _locked(team_id: int, pk: int, restore: bool) -> Report:
    report = Report.with_deleted.select_for_update(no_key=True).filter(team=team_id, pk=pk).first()
    if not report or (report.deleted_at and not trash.restorable(team_id).filter(pk=pk).exists()):
        raise Gone("report")
    if report.deleted_at and not restore:
        raise InTrash
    return report


def _merged(report: Report, edit: Edit, saved: Version) -> Merge:
    merge = Merge(edit, saved)
    if not merge.settled:
        recent = report.revisions.values_list("who", "differences")[:REVISIONS_SEARCHED]
        changes = [(what, who or "an import") for who, rows in recent for what, *_ in rows or ()]
        raise Conflict("report", merge, changes)
    try:
        check_tag_count(len(merge.state.tags))
        check_section_count(len(merge.state.sections))
    except ValidationError as error:
        raise NotSaved(f"Others have added to this report meanwhile. {error.message}") from None
    return merge


@transaction.atomic
def delete(pks: Collection[int], *, who: str, via: str) -> None:
    for pk in trash.delete(pks, who=who, via=via):
        _log_on_commit("deleted", pk, who, via)


@transaction.atomic
def restore_each(team_id: int, pks: Collection[int], *, who: str, via: str) -> None:
    """Raises `IntegrityError` if another report has taken the id of one of them."""
    for pk in trash.restore(team_id, pks, who=who, via=via):
        _log_on_commit("restored", pk, who, via)


def _refuse_taken_id(team_id: int, typed: ReportState, own_pk: int | None = None) -> None:
    holders = Report.objects.filter(team_id=team_id, external_id=typed.external_id)
    if any(pk != own_pk for pk in holders.values_list("pk", flat=True)):
        raise IdTaken from None


def _log_on_commit(verb: str, pk: int, who: str, via: str) -> None:
    level = logging.DEBUG if via == Via.IMPORT else logging.INFO
    line = "%s reports.Report key=%s via=%s by=%r"
    transaction.on_commit(partial(logger.log, level, line, verb, pk, via, who))
