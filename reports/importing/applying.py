"""Applies a batch to a team's reports, in one transaction that gives way to people's saves."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError, connection, transaction

from reports.importing.batch import DraftBatch
from reports.importing.changes import Changes
from reports.models import Report, ReportState, Via, writing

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
# A team's imports write one batch at a time.
LOCK_TEAM = "SELECT pg_advisory_xact_lock(hashtextextended('reports.import.' || %s, 0))"

# One index probe for each id, whatever the statistics say about a team that is growing fast.
FIND_REPORTS = """
    SELECT (SELECT id FROM reports_report WHERE team_id = %s AND external_id = wanted)
    FROM unnest(%s::text[]) AS wanted
"""

LOCK_NOT_AVAILABLE, DEADLOCK_DETECTED = "55P03", "40P01"


class Busy(Exception):
    """Someone else is writing the same reports. Nothing was written: try the batch again."""


def stored_ids(team_id: int, batch: DraftBatch) -> list[int]:
    with connection.cursor() as cursor:
        cursor.execute(FIND_REPORTS, [team_id, [d.state.external_id for d in batch.drafts]])
        return [pk for (pk,) in cursor.fetchall() if pk is not None]


def apply(team_id: int, batch: DraftBatch, who: str) -> Changes:
    with _giving_way(team_id):
        reports = Report.objects.filter(pk__in=stored_ids(team_id, batch)).order_by("pk")
        locked = list(reports.select_for_update(no_key=True).values_list("pk", flat=True))
        changes = Changes.of(batch, ReportState.load(locked))
        writing.write(team_id, changes.created, changes.updated, who=who, via=Via.IMPORT)
    return changes


@contextmanager
def _giving_way(team_id: int) -> Iterator[None]:
    try:
        with transaction.atomic():
            with connection.cursor() as cursor:
                cursor.execute(SETTINGS)
                cursor.execute(LOCK_TEAM, [str(team_id)])
            yield
    except writing.AlreadyStored as error:
        # A form has just taken one of the ids. Next time, that report is an update.
        raise Busy from error
    except OperationalError as error:
        cause = error.__cause__
        code = getattr(cause, "sqlstate", None) or getattr(cause, "pgcode", None)
        if code in (LOCK_NOT_AVAILABLE, DEADLOCK_DETECTED):
            raise Busy from error
        raise
