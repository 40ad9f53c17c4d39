"""Saving one report, for the form and the admin alike.

A blank form carries a random *stamp*. The report that it makes keeps the stamp, so a second submit
finds the first. An edit is merged with whatever others have saved since its form was opened.
"""

import logging
from base64 import b32encode
from collections.abc import Collection
from functools import partial
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from reports.entry.forms.fields import check_section_count, check_tag_count
from reports.entry.merging import Clash, Edit, Merge, Opened, Version
from reports.models import Report, ReportState, Team, Via, trash, writing

# How far back to look for who made a clashing change.
REVISIONS_SEARCHED = 50

logger = logging.getLogger(__name__)


class NotSaved(Exception):
    """Nothing was written. The message says why, to the person who pressed Save."""


class IdTaken(NotSaved):
    def __init__(self) -> None:
        super().__init__("Another report of this team already has this id.")


class AlreadySubmitted(NotSaved):
    """The blank form has made a report before, with other content."""

    def __init__(self, report: Report) -> None:
        super().__init__(
            f"This form was already saved, as “{report}”. "
            "Save again to add what is below as a separate report."
        )
        self.report = report
        self.stamp = uuid4()


class Conflict(NotSaved):
    def __init__(self, report: Report, clashes: list[Clash]) -> None:
        super().__init__("Not saved yet: this report changed after you opened it.")
        recent = report.revisions.values_list("who", "differences")[:REVISIONS_SEARCHED]
        changes = [(what, who or "an import") for who, rows in recent for what, *_ in rows or ()]
        self.clashes = [clash._replace(who=_who_changed(clash.what, changes)) for clash in clashes]


class InTrash(NotSaved):
    def __init__(self) -> None:
        super().__init__(
            "This report was deleted after you opened it. "
            "Save again to restore it, with what you typed."
        )


def version_of(report: Report) -> Version:
    """Raises `Report.DoesNotExist` if the report has been removed for good meanwhile."""
    states, keys = ReportState.load_with_keys([report.pk])
    if not states:
        raise Report.DoesNotExist
    return Version(states[report.pk], keys[report.pk])


def state_of(report: Report) -> ReportState:
    return version_of(report).state


def create(team: Team, typed: ReportState, stamp: UUID, *, who: str, via: str) -> int:
    """Returns the report's key."""
    if not typed.external_id:
        typed = typed._replace(external_id=f"R-{b32encode(stamp.bytes[:5]).decode()}")
    try:
        with transaction.atomic():
            [pk] = writing.write(team.pk, [typed], who=who, via=via, submission=stamp)
            _log_on_commit("created", pk, who, via)
    except IntegrityError:
        # A unique index made us wait for the other writer's commit, so its report is visible.
        if first := team.reports.filter(submission=stamp).first():
            if [state_of(first)] == writing.respelled(team.pk, [typed]):
                return first.pk
            raise AlreadySubmitted(first) from None
        _refuse_taken_id(team.pk, typed)
        raise
    return pk


def update(team_id: int, pk: int, edit: Edit, *, who: str, via: str, restore: bool = False) -> bool:
    """Returns whether the report now also holds changes that the form did not show.

    Raises `Report.DoesNotExist` if the report has been removed for good meanwhile.
    """
    typed = edit.typed.state
    try:
        with transaction.atomic():
            report = Report.with_deleted.select_for_update(no_key=True).get(team=team_id, pk=pk)
            if report.deleted_at and not trash.restorable(team_id).filter(pk=pk).exists():
                raise Report.DoesNotExist
            if report.deleted_at and not restore:
                raise InTrash
            saved = version_of(report)
            typed = typed._replace(external_id=typed.external_id or report.external_id)
            merge = _merged(report, edit, typed, saved)
            if changed := merge.state != saved.state:
                change = writing.Update(pk, saved.state, merge.state)
                writing.write(team_id, updated=[change], who=who, via=via, origins=merge.origins)
                _log_on_commit("changed", pk, who, via)
            if report.deleted_at:
                restore_each(team_id, [pk], who=who, via=via)
    except IntegrityError:
        _refuse_taken_id(team_id, typed, pk)
        raise
    return changed and merge.state != typed and Opened.of(saved) != edit.opened


def _merged(report: Report, edit: Edit, typed: ReportState, saved: Version) -> Merge:
    merge = Merge(edit._replace(typed=Version(typed, edit.typed.keys)), saved)
    if merge.clashes:
        # Two spellings of one author are no clash, as the second of two presses would find.
        [typed] = writing.respelled(report.team_id, [typed])
        merge = Merge(edit._replace(typed=Version(typed, edit.typed.keys)), saved)
    if not merge.settled:
        raise Conflict(report, merge.clashes)
    try:
        check_tag_count(len(merge.state.tags))
        check_section_count(len(merge.state.sections))
    except ValidationError as error:
        raise NotSaved(f"Others have added to this report meanwhile. {error.message}") from None
    return merge


def _who_changed(what: str, changes: list[tuple[str, str]]) -> str:
    """A clash over a whole section goes to whoever last changed any part of it."""
    ending = what.removeprefix("Section")
    return next((who for changed, who in changes if changed.endswith(ending)), "")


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
