"""Applies a batch to a team's reports, in one transaction that gives way to people's saves."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.db import OperationalError, connection, transaction

from reports.importing import journal
from reports.importing.batch import DraftBatch
from reports.importing.changes import Changes
from reports.importing.rejects import RejectsFile
from reports.models import Report, ReportState, Upload, Via, writing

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
    SELECT (
        SELECT id FROM reports_report
        WHERE team_id = %s AND external_id = wanted AND deleted_at IS NULL
    )
    FROM unnest(%s::text[]) AS wanted
"""

LOCK_NOT_AVAILABLE, DEADLOCK_DETECTED = "55P03", "40P01"
FAULTS_SHOWN = 10


class Busy(Exception):
    """Someone else is writing the same reports. Nothing was written: try the batch again."""


def rehearse(team_id: int | None, batch: DraftBatch) -> Changes:
    """What `apply` would do now. A team that does not exist yet has no key."""
    batch = _respelled(team_id, batch)
    return Changes.of(batch, ReportState.load(_stored_ids(team_id, batch)) if team_id else {})


def apply(upload: Upload, batch: DraftBatch) -> Changes:
    """The caller holds the upload's lock, and saves its counts in the same transaction."""
    team_id, who = upload.team_id, upload.user.get_username() if upload.user else ""
    with giving_way(team_id):
        batch = _respelled(team_id, batch)
        changes = Changes.of(batch, locked(_stored_ids(team_id, batch)))
        pks = writing.write(team_id, changes.created, changes.updated, who=who, via=Via.IMPORT)
        journal.record(upload, batch, changes, pks)
    for outcome, count in changes.counts.items():
        setattr(upload, outcome, getattr(upload, outcome) + count)
    if changes.rejects:
        upload.faults = (upload.faults + changes.faults)[:FAULTS_SHOWN]
        file = RejectsFile(upload.header, upload.pk, upload.options.get("decimal", ""))
        upload.rejects.create(csv=file.rows(changes.rejects))
    return changes


def locked(pks: list[int], *, to_delete: bool = False) -> dict[int, ReportState]:
    if not pks:
        return {}
    reports = Report.objects.filter(pk__in=pks).order_by("pk")
    held = reports.select_for_update(no_key=not to_delete).values_list("pk", flat=True)
    return ReportState.load(list(held))


def _respelled(team_id: int | None, batch: DraftBatch) -> DraftBatch:
    named = [state for draft in batch.drafts for state in (draft.state, *draft.formers)]
    if (spelled := writing.respelled(team_id, named)) == named:
        return batch
    states = iter(spelled)
    drafts = [
        d._replace(state=next(states), formers=[next(states) for _ in d.formers])
        for d in batch.drafts
    ]
    return replace(batch, drafts=drafts)


def _stored_ids(team_id: int, batch: DraftBatch) -> list[int]:
    with connection.cursor() as cursor:
        cursor.execute(FIND_REPORTS, [team_id, batch.ids])
        return [pk for (pk,) in cursor.fetchall() if pk is not None]


@contextmanager
def giving_way(team_id: int) -> Iterator[None]:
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
