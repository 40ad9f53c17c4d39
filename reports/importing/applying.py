"""Writes a batch with a fixed number of statements, however many reports it holds."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import OperationalError, connection, transaction

from reports.importing.batch import DraftBatch, plain
from reports.importing.changes import Changes
from reports.models import Author, Report, ReportState, Section, Tag, Via

# An import gives way: it stops waiting for a lock well before PostgreSQL would look for a
# deadlock (after 1 s), so a person's save is never the one that gets cancelled.
# It also outgrows the statistics: a foreign key's check, planned for a small table, would go on
# scanning that table for every row.
SETTINGS = """
    SELECT set_config('lock_timeout', '250ms', true),
           set_config('idle_in_transaction_session_timeout', '30s', true),
           set_config('enable_seqscan', 'off', true),
           set_config('jit', 'off', true)
"""
# A team's imports take turns, batch by batch.
TAKE_TURN = "SELECT pg_advisory_xact_lock(hashtextextended('reports.import.' || %s, 0))"

# One index probe for each id, whatever the statistics say about a team that is growing fast.
FIND_REPORTS = """
    SELECT (SELECT id FROM reports_report WHERE team_id = %(team)s AND external_id = wanted)
    FROM jsonb_array_elements_text(%(rows)s::jsonb) AS wanted
"""
# Rows travel as one JSON array of arrays, which both drivers pass on as it is.
INSERT_REPORTS = """
    INSERT INTO reports_report (team_id, external_id, title, author_id, published_on)
    SELECT %(team)s, r->>0, r->>1, (r->>2)::bigint, (r->>3)::date
    FROM jsonb_array_elements(%(rows)s::jsonb) AS r
    ON CONFLICT (team_id, external_id) DO NOTHING
    RETURNING external_id, id
"""
UPDATE_REPORTS = """
    UPDATE reports_report
    SET title = r->>1, author_id = (r->>2)::bigint, published_on = (r->>3)::date,
        version = version + 1
    FROM jsonb_array_elements(%(rows)s::jsonb) AS r
    WHERE id = (r->>0)::bigint AND id = ANY(%(pks)s)
"""
INSERT_SECTIONS = """
    INSERT INTO reports_section (report_id, position, name, score, max_score, notes)
    SELECT (r->>0)::bigint, (r->>1)::integer, r->>2, (r->>3)::numeric, (r->>4)::numeric, r->>5
    FROM jsonb_array_elements(%(rows)s::jsonb) AS r
"""
INSERT_TAGS = """
    INSERT INTO reports_report_tags (report_id, tag_id)
    SELECT (r->>0)::bigint, (r->>1)::bigint FROM jsonb_array_elements(%(rows)s::jsonb) AS r
"""
INSERT_REVISIONS = """
    INSERT INTO reports_revision (report_id, who, via, differences)
    SELECT (r->>0)::bigint, %(who)s, %(via)s, r->1 FROM jsonb_array_elements(%(rows)s::jsonb) AS r
"""

LOCK_NOT_AVAILABLE, DEADLOCK_DETECTED = "55P03", "40P01"


class Busy(Exception):
    """Someone else is writing the same reports. Nothing was written: try the batch again."""


def stored_ids(team_id: int, batch: DraftBatch) -> list[int]:
    found = _run(FIND_REPORTS, [draft.state.external_id for draft in batch.drafts], team=team_id)
    return [pk for (pk,) in found if pk is not None]


def write(team_id: int, batch: DraftBatch, who: str) -> Changes:
    with _turn(team_id):
        reports = Report.objects.filter(pk__in=stored_ids(team_id, batch)).order_by("pk")
        locked = list(reports.select_for_update(no_key=True).values_list("pk", flat=True))
        changes = Changes.of(batch, ReportState.load(locked))
        _apply(team_id, changes, who)
    return changes


@contextmanager
def _turn(team_id: int) -> Iterator[None]:
    try:
        with transaction.atomic():
            with connection.cursor() as cursor:
                cursor.execute(SETTINGS)
                cursor.execute(TAKE_TURN, [str(team_id)])
            yield
    except OperationalError as error:
        cause = error.__cause__
        code = getattr(cause, "sqlstate", None) or getattr(cause, "pgcode", None)
        if code in (LOCK_NOT_AVAILABLE, DEADLOCK_DETECTED):
            raise Busy from error
        raise


def _apply(team_id: int, changes: Changes, who: str) -> None:
    states = changes.created + [update.after for update in changes.updated]
    authors = Author.named(team_id, {state.author for state in states})
    tags = Tag.named(team_id, {tag for state in states for tag in state.tags})

    def values(state: ReportState) -> tuple[object, ...]:
        return state.title, authors[state.author].pk, state.published_on

    rows = [(state.external_id, *values(state)) for state in changes.created]
    pks = dict(_run(INSERT_REPORTS, rows, team=team_id))
    if len(pks) < len(rows):
        raise Busy  # A form has just taken one of the ids. Next time, that report is an update.
    created = {pks[state.external_id]: state for state in changes.created}
    updated = changes.updated
    _run(
        UPDATE_REPORTS,
        [(pk, *values(after)) for pk, _, after in updated],
        pks=[update.pk for update in updated],
    )

    resectioned = {pk: new for pk, old, new in updated if old.sections != new.sections}
    Section.objects.filter(report_id__in=resectioned).delete()
    _run(
        INSERT_SECTIONS,
        [
            (pk, position, *section)
            for pk, state in (created | resectioned).items()
            for position, section in enumerate(state.sections)
        ],
    )

    retagged = {pk: new for pk, old, new in updated if old.tags != new.tags}
    Report.tags.through.objects.filter(report_id__in=retagged).delete()
    _run(
        INSERT_TAGS,
        [(pk, tags[tag].pk) for pk, state in (created | retagged).items() for tag in state.tags],
    )

    revisions: list[tuple] = [(pk,) for pk in created]
    revisions += [(pk, before.differences(after)) for pk, before, after in updated]
    _run(INSERT_REVISIONS, revisions, who=who, via=Via.IMPORT.value)


def _run(sql: str, rows: list[Any], **params: Any) -> list[Any]:
    if not rows:
        return []
    with connection.cursor() as cursor:
        cursor.execute(sql, {"rows": json.dumps(rows, default=plain, ensure_ascii=False), **params})
        return cursor.fetchall() if cursor.description else []
