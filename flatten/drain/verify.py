"""Compares stored rows with their definition, a chunk at a time."""

import json
import logging
import time
from collections.abc import Iterator
from datetime import timedelta

from django.db import DatabaseError
from django.db.models import Q
from django.db.models.functions import Now

from flatten.capture import outbox
from flatten.conf import setting
from flatten.drain import blame, rows
from flatten.drain.batch import Batch, split
from flatten.drain.guard import guarded
from flatten.models.outbox import Lane
from flatten.models.tables import Verification
from flatten.monitoring import alerts
from flatten.plan.compiled import Plan
from flatten.plan.fresh import pending_keys
from flatten.sql.blocks import Blocks
from flatten.sql.errors import CONTENDED, Postponed, sqlstate
from flatten.sql.quoting import array, literal
from flatten.sql.stopping import stopping
from flatten.sql.transactions import bounded, savepoint

logger = logging.getLogger(__name__)
SQL = Blocks(__file__)

EXAMPLES = 20
LOCK_WAIT = 30  # Seconds that a verify waits for a table that something else has locked.


def next_keys(plan: Plan, after: str | None) -> list[str]:
    page = plan.key_page(literal(after), str(setting("BATCH_SIZE")))
    text, names = plan.key.text("page"), ", ".join(plan.key.names)
    return [key for (key,) in SQL.run(plan.alias, "page_keys", text=text, page=page, names=names)]


def drift_among(plan: Plan, keys: list[str]) -> list[str]:
    """One statement sees the sources, the flat rows and the outbox at the same moment."""
    wanted = SQL.render(
        "unexcused",
        listed=f"({plan.key.listed(array(keys))})",
        pending=pending_keys(plan, keys),
        failing=plan.key.listed(SQL.render("failing", label=plan.label, keys=keys)),
    )
    columns, started = rows.wanted_columns(plan), time.monotonic()
    try:
        with savepoint(plan.alias):
            found = SQL.run(
                plan.alias,
                "drift",
                text=plan.key.text("different", columns),
                differences=rows.differences(plan, wanted, by="other_text"),
                order=", ".join(columns),
            )
        return [key for (key,) in found]
    except DatabaseError as error:
        if not blame.is_about_data(error, time.monotonic() - started) and (
            stopping.is_set() or blame.is_broken(plan) or not blame.others_succeed(plan, keys)
        ):
            raise
    # A row that cannot be computed, and is not known to fail, is drift too.
    return keys if len(keys) == 1 else [k for part in split(keys) for k in drift_among(plan, part)]


def drift(plan: Plan) -> Iterator[list[str]]:
    """The keys of the wrong rows, chunk by chunk."""
    after, deadline = None, time.monotonic() + LOCK_WAIT
    while True:
        try:
            with guarded(plan, even_paused=True):
                keys = next_keys(plan, after)
                wrong = drift_among(plan, keys) if keys else []
        except DatabaseError as error:
            if sqlstate(error) not in CONTENDED:
                raise
            if time.monotonic() > deadline:
                raise Postponed(str(error).strip()) from error
            time.sleep(0.1)
            continue
        if wrong:
            yield wrong
        if not keys:
            return
        after, deadline = keys[-1], time.monotonic() + LOCK_WAIT


def repair(plan: Plan, keys: list[str]) -> int:
    """Rewrite rows now, and tell how many are still wrong. Workers go on with those."""
    left, pieces = len(keys), [keys]
    while pieces:
        batch = Batch(plan)
        with guarded(plan, even_paused=True):
            rest = batch.refresh_or_split(piece := pieces.pop())
            if batch.blocked or batch.outage:
                outbox.enqueue(plan, Lane.SPLIT, piece)
            else:
                pieces += rest
        left -= len(batch.outcome.succeeded)
    return left


def advance_schedule(plan: Plan) -> bool:
    """Do one chunk of the scheduled verify, if it is due and no other worker has it."""
    if (interval := setting("VERIFY_INTERVAL")) is None:
        return False
    schedule = Verification.objects.using(plan.alias).filter(table=plan.label)
    due = schedule.filter(Q(running=True) | Q(started_at__lte=Now() - timedelta(seconds=interval)))
    with bounded(plan.alias):
        if not due.exists():
            return False
    with guarded(plan):
        if not (state := due.select_for_update(skip_locked=True).first()):
            return False
        if not state.running:
            state.running, state.started_at, state.drift, state.examples = True, Now(), 0, []
        keys = next_keys(plan, state.after)
        if wrong := drift_among(plan, keys) if keys else []:
            logger.warning("%s: repairing drift, keys=%s", plan.label, json.dumps(wrong))
            outbox.enqueue(plan, Lane.BULK, wrong)
            state.drift += len(wrong)
            state.examples = (state.examples + wrong)[:EXAMPLES]
        if len(keys) == setting("BATCH_SIZE"):
            state.after = keys[-1]
        else:
            state.running, state.after, state.finished_at = False, None, Now()
            logger.info("%s: verified, %d rows had drifted", plan.label, state.drift)
            if state.drift:
                alerts.report_drift(plan, state.drift, state.examples)
        state.save(using=plan.alias)
    return True
