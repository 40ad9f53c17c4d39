"""Saving one report, for the form and the admin alike.

A form carries a *stamp*. On a blank form it is random, and the report that the form makes keeps
it, so a second submit finds the first. On an edit form it is a digest of what the person saw.
"""

import json
import logging
from base64 import b32encode
from collections import defaultdict, deque
from collections.abc import Sequence
from functools import partial
from hashlib import blake2b
from typing import Any
from uuid import UUID, uuid4

from django.db import IntegrityError, transaction

from reports.models import (
    Author,
    Report,
    ReportState,
    Revision,
    Section,
    SectionState,
    Tag,
    Team,
    Via,
)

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


def create(team: Team, typed: ReportState, stamp: UUID, *, who: str, via: str) -> Report:
    if not typed.external_id:
        typed = typed._replace(external_id=f"R-{b32encode(stamp.bytes[:5]).decode()}")
    report = Report(team=team, submission=stamp)
    try:
        with transaction.atomic():
            _write(report, None, typed, who, via)
    except IntegrityError:
        # A unique index made us wait for the other writer's commit, so its report is visible.
        if first := team.reports.filter(submission=stamp).first():
            if state_of(first) == typed:
                return first
            raise AlreadySubmitted(first) from None
        _refuse_taken_id(report)
        raise
    return report


def update(pk: int, typed: ReportState, stamp: UUID | None, *, who: str, via: str) -> Report:
    """Raises `Report.DoesNotExist` if the report has been deleted meanwhile."""
    try:
        with transaction.atomic():
            report = Report.objects.select_for_update(no_key=True).get(pk=pk)
            saved = state_of(report)
            typed = typed._replace(external_id=typed.external_id or saved.external_id)
            # Before the stamp, since the second half of a double click carries a stale one.
            if typed == saved:
                return report
            if stamp != stamp_of(report, saved):
                raise Conflict(report, saved, typed)
            report.version += 1
            _write(report, saved, typed, who, via)
    except IntegrityError:
        _refuse_taken_id(report)
        raise
    return report


@transaction.atomic
def delete(pks: Sequence[int], *, who: str, via: str) -> None:
    reports = Report.objects.filter(pk__in=pks)
    # Wait for a save in progress, whose new sections the cascade would otherwise miss.
    for pk in reports.select_for_update().order_by("pk").values_list("pk", flat=True):
        _log_on_commit("deleted", pk, who, via)
    reports.delete()


def _refuse_taken_id(report: Report) -> None:
    holders = Report.objects.filter(team_id=report.team_id, external_id=report.external_id)
    if holders.exclude(pk=report.pk).exists():
        raise IdTaken from None


def _write(
    report: Report, before: ReportState | None, after: ReportState, who: str, via: str
) -> None:
    if not before or before.author != after.author:
        report.author = Author.named(report.team_id, [after.author])[after.author]
    old_tags = before.tags if before else frozenset()
    added = Tag.named(report.team_id, after.tags - old_tags).values()

    report.external_id = after.external_id
    report.title = after.title
    report.published_on = after.published_on
    report.save()

    tagging: Any = Report.tags.through
    if removed := old_tags - after.tags:
        tagging.objects.filter(report=report, tag__name__in=removed).delete()
    tagging.objects.bulk_create([tagging(report=report, tag=tag) for tag in added])

    if not before or before.sections != after.sections:
        _write_sections(report, list(report.sections.all()) if before else [], after.sections)

    if revision := Revision.between(report.pk, before, after, who=who, via=via):
        revision.save()
    _log_on_commit("changed" if before else "created", report.pk, who, via)


def _write_sections(report: Report, stored: list[Section], wanted: Sequence[SectionState]) -> None:
    """Writes only the rows that differ. A section keeps its row when it moves or is renamed."""
    by_name: defaultdict[str, deque[Section]] = defaultdict(deque)
    for section in stored:
        by_name[section.name].append(section)
    namesakes = [by_name[s.name].popleft() if by_name[s.name] else None for s in wanted]
    spare = deque(section for rest in by_name.values() for section in rest)

    changed = []
    for position, (state, namesake) in enumerate(zip(wanted, namesakes, strict=True)):
        values = {**state._asdict(), "position": position}
        row = namesake or (spare.popleft() if spare else None)
        if row is None or any(getattr(row, name) != value for name, value in values.items()):
            changed.append(Section(pk=row.pk if row else None, report=report, **values))

    if spare:
        Section.objects.filter(pk__in=[section.pk for section in spare]).delete()
    Section.objects.bulk_create(
        changed,
        update_conflicts=bool(stored),
        unique_fields=["id"],
        update_fields=[*SectionState._fields, "position"],
    )


def _log_on_commit(verb: str, pk: int, who: str, via: str) -> None:
    level = logging.DEBUG if via == Via.IMPORT else logging.INFO
    line = "%s reports.Report key=%s via=%s by=%r"
    transaction.on_commit(partial(logger.log, level, line, verb, pk, via, who))
