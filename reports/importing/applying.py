"""Applies a batch to a team's reports, in one transaction that gives way to people's saves."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import repeat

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
Load = Callable[[list[int]], dict[int, ReportState]]


class Busy(Exception):
    """Someone else is writing the same reports. Nothing was written: try the batch again."""


def rehearse(team_id: int | None, batch: DraftBatch, load: Load = ReportState.load) -> Changes:
    """What `apply` would do now. A team that does not exist yet has no key."""
    named = [state for draft in batch.drafts for state in (draft.state, *draft.formers)]
    if (spelled := writing.respelled(team_id, named)) != named:
        states = iter(spelled)
        drafts = [
            d._replace(state=next(states), formers=[next(states) for _ in d.formers])
            for d in batch.drafts
        ]
        batch = replace(batch, drafts=drafts)
    with connection.cursor() as cursor:
        cursor.execute(FIND_REPORTS, [team_id, [name for d in batch.drafts for name in d.ids]])
        pks = [pk for (pk,) in cursor.fetchall() if pk is not None]
    return Changes(batch, load(pks))


def apply(upload: Upload, batch: DraftBatch) -> Changes:
    """The caller holds the upload's lock, and saves its counts in the same transaction."""
    team_id, who = upload.team_id, upload.user.get_username() if upload.user else ""
    with giving_way(team_id):
        changes = rehearse(team_id, batch, locked)
        created = [step.report for step in changes.steps if step.outcome == "created"]
        updated = [writing.Update(s.pk, s.before, s.report) for s in changes.steps if s.before]
        pks = writing.write(team_id, created, updated, who=who, via=Via.IMPORT)
        journal.record(upload, [*zip(pks, repeat(None), created), *updated], changes.made_ids)
    for outcome, count in changes.counts.items():
        setattr(upload, outcome, getattr(upload, outcome) + count)
    if changes.rejects:
        upload.faults = (upload.faults + changes.faults)[:FAULTS_SHOWN]
        upload.rejects.create(csv=RejectsFile(upload).rows(changes.rejects))
    return changes


def locked(pks: list[int], *, to_delete: bool = False) -> dict[int, ReportState]:
    reports = Report.objects.filter(pk__in=pks).order_by("pk")
    held = reports.select_for_update(no_key=not to_delete).values_list("pk", flat=True)
    return ReportState.load(list(held))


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
