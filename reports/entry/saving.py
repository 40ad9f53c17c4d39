"""Saving one report, for the form and the admin alike.

A form carries a *stamp*. On a blank form it is random, and the report that the form makes keeps
it, so a second submit finds the first. On an edit form it is a digest of what the person saw.
"""

import json
import logging
from base64 import b32encode
from collections.abc import Sequence
from functools import partial
from hashlib import blake2b
from uuid import UUID, uuid4

from django.db import IntegrityError, transaction

from reports.models import Report, ReportState, Team, Via, writing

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
    def __init__(self, report: Report, saved: ReportState, typed: ReportState) -> None:
        super().__init__("This report changed after you opened it, so your version is not saved.")
        self.differences = saved.differences(typed)
        self.last_revision = report.revisions.first()
        self.stamp = stamp_of(report, saved)


def state_of(report: Report) -> ReportState:
    """Raises `Report.DoesNotExist` if the report has been deleted meanwhile."""
    try:
        return ReportState.load([report.pk])[report.pk]
    except KeyError:
        raise Report.DoesNotExist from None


def stamp_of(report: Report, state: ReportState) -> UUID:
    """Covers the content as well as the version, which a renamed author or raw SQL leaves alone."""
    seen = [report.version, state._replace(tags=sorted(state.tags))]  # type: ignore[arg-type]
    return UUID(bytes=blake2b(json.dumps(seen, default=str).encode(), digest_size=16).digest())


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


def update(pk: int, typed: ReportState, stamp: UUID | None, *, who: str, via: str) -> None:
    """Raises `Report.DoesNotExist` if the report has been deleted meanwhile."""
    try:
        with transaction.atomic():
            report = Report.objects.select_for_update(no_key=True).get(pk=pk)
            saved = state_of(report)
            typed = typed._replace(external_id=typed.external_id or saved.external_id)
            # Before the stamp, since the second half of a double click carries a stale one.
            if typed == saved:
                return
            if stamp != stamp_of(report, saved):
                if [saved] == writing.respelled(report.team_id, [typed]):
                    return
                raise Conflict(report, saved, typed)
            change = writing.Update(pk, saved, typed)
            writing.write(report.team_id, updated=[change], who=who, via=via)
            _log_on_commit("changed", pk, who, via)
    except IntegrityError:
        _refuse_taken_id(report.team_id, typed, pk)
        raise


@transaction.atomic
def delete(pks: Sequence[int], *, who: str, via: str) -> None:
    reports = Report.objects.filter(pk__in=pks)
    # Wait for a save in progress, whose new sections the cascade would otherwise miss.
    for pk in reports.select_for_update().order_by("pk").values_list("pk", flat=True):
        _log_on_commit("deleted", pk, who, via)
    reports.delete()


def _refuse_taken_id(team_id: int, typed: ReportState, own_pk: int | None = None) -> None:
    holders = Report.objects.filter(team_id=team_id, external_id=typed.external_id)
    if any(pk != own_pk for pk in holders.values_list("pk", flat=True)):
        raise IdTaken from None


def _log_on_commit(verb: str, pk: int, who: str, via: str) -> None:
    level = logging.DEBUG if via == Via.IMPORT else logging.INFO
    line = "%s reports.Report key=%s via=%s by=%r"
    transaction.on_commit(partial(logger.log, level, line, verb, pk, via, who))
