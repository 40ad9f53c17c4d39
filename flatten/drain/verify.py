"""Compares stored rows with their definition, a chunk at a time."""

import json
import logging
import time
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from django.db import DatabaseError
from django.db.models import Q
from django.db.models.functions import Now

from flatten.capture import outbox
from flatten.conf import setting
from flatten.drain import cursor, retry, rows
from flatten.drain.guard import guarded
from flatten.drain.partitions import time_for
from flatten.drain.refresh import Rehearsal, failure_of
from flatten.drain.retry import names_of
from flatten.drain.rows import KeyRange
from flatten.drain.run import Run
from flatten.drain.trial import split
from flatten.models.tables import Verification
from flatten.monitoring import alerts
from flatten.plan.compiled import Plan
from flatten.plan.fresh import pending_groups, pending_keys
from flatten.plan.grouped import GroupedPlan
from flatten.plan.queues import EDITS
from flatten.plan.targets import Step, Target
from flatten.plan.windowed import WindowedPlan
from flatten.sql.blocks import Blocks
from flatten.sql.errors import CONTENDED, Postponed, sqlstate
from flatten.sql.quoting import array
from flatten.sql.transactions import bounded, savepoint

logger = logging.getLogger(__name__)
SQL = Blocks(__file__)

EXAMPLES = 20
LOCK_WAIT = 30  # Seconds that a verify waits for a table that something else has locked.


class Drift(NamedTuple):
    target: Target
    keys: list[str]


def verified(plan: Plan) -> list[Target]:
    return [target for step, target in plan.targets.items() if step != Step.SIGNALS]


def next_keys(target: Target, after: str | None) -> list[str]:
    return cursor.keys_in(target, KeyRange(after, None), str(setting("BATCH_SIZE")))


def unexcused(target: Target, keys: list[str]) -> str:
    """A query for those that are not pending, retrying or dead, here or in the step before."""
    plan, key = target.plan, target.key

    def failing(target: Target, keys: list[str]) -> str:
        found = SQL.render("failing", label=plan.label, step=target.step, keys=keys)
        return target.key.listed(found)

    if target.step == Step.CALLS:
        earlier, queued = plan.flat_target, SQL.render("queued", label=plan.label, step=target.step)
        own = SQL.render(
            "unexcused",
            listed=key.listed(array(keys)),
            pending=key.listed(queued),
            failing=failing(target, keys),
        )
        if earlier.key != key:
            keys = list(set(target.source_keys(keys).values()))
        before = unexcused(earlier, keys)
        return SQL.render("among_keys", keys=own, key=", ".join(earlier.key.names), among=before)
    if isinstance(plan, GroupedPlan) and target.step != Step.ROWS:
        pending = pending_groups(plan, target.step)
    elif isinstance(plan, WindowedPlan) and target.step != Step.ROWS:
        pending = SQL.render(
            "behind_changes",
            key=", ".join(key.names) if target.is_flat else "gid",
            changes=plan.changes,
            queued=key.listed(SQL.render("queued", label=plan.label, step=target.step)),
            listed=key.listed(array(keys)),
            label=plan.label,
        )
    else:
        pending = pending_keys(plan, keys)
    listed = key.listed(array(keys))
    return SQL.render("unexcused", listed=listed, pending=pending, failing=failing(target, keys))


def drift_among(target: Target, keys: list[str]) -> list[str]:
    """One statement sees the sources, the stored rows and the outbox at the same moment."""
    plan, key = target.plan, target.key
    calls = plan.calls if target.step == Step.CALLS else None
    wanted, started = unexcused(target, keys), time.monotonic()
    columns = key.names if calls else rows.wanted_columns(key)
    by = "other_value" if target.step == Step.TOTALS else "other_text"
    try:
        with savepoint(plan.alias), time_for(target):
            found = SQL.run(
                plan.alias,
                "drift",
                text=key.text("different", columns),
                differences=calls.stale(wanted) if calls else rows.differences(target, wanted, by),
                order=", ".join(columns),
            )
        return list(dict.fromkeys(key for (key,) in found))
    except DatabaseError as error:
        if not failure_of(error, started).is_own and (
            calls or not is_some_rows_fault(target, keys)
        ):
            raise
    # A row that cannot be computed, and is not known to fail, is drift too.
    return keys if len(keys) == 1 else [k for p in split(keys) for k in drift_among(target, p)]


def is_some_rows_fault(target: Target, keys: list[str]) -> bool:
    trial = Rehearsal(target, keys)
    trial.run()
    return bool(trial.failed)


def drift(plan: Plan) -> Iterator[Drift]:
    """The wrong rows, chunk by chunk. Each step is compared with the one before it."""
    for target in verified(plan):
        after, deadline = None, time.monotonic() + LOCK_WAIT
        while True:
            try:
                with guarded(plan, even_paused=True):
                    keys = next_keys(target, after)
                    wrong = drift_among(target, keys) if keys else []
            except DatabaseError as error:
                if sqlstate(error) not in CONTENDED:
                    raise
                if time.monotonic() > deadline:
                    raise Postponed(str(error).strip()) from error
                time.sleep(0.1)
                continue
            if wrong:
                yield Drift(target, wrong)
            if not keys:
                break
            after, deadline = keys[-1], time.monotonic() + LOCK_WAIT


def repair(target: Target, keys: list[str]) -> int:
    """Rewrite rows now, and tell how many are still wrong. Workers go on with those."""
    outbox.enqueue(target, EDITS, keys)
    if target.step == Step.CALLS:
        return 0
    run = Run([target.plan]).drain()
    if run.errors or run.postponed or run.seen.idle:
        return len(keys)
    return len(retry.known(target, keys))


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
        target = plan.targets[Step(state.step)]
        keys = next_keys(target, state.after)
        if wrong := drift_among(target, keys) if keys else []:
            logger.warning("%s: repairing drift, keys=%s", plan.label, json.dumps(wrong))
            outbox.enqueue(target, EDITS, wrong)
            state.drift += len(wrong)
            state.examples = (state.examples + wrong)[:EXAMPLES]
        if len(keys) == setting("BATCH_SIZE"):
            state.after = keys[-1]
        elif later := [each.step for each in verified(plan) if each.step > target.step]:
            state.step, state.after = later[0], None
        else:
            state.running, state.step, state.after = False, Step.ROWS, None
            state.finished_at = Now()
            logger.info("%s: verified, %d rows had drifted", plan.label, state.drift)
            if state.drift:
                names = names_of(target, state.examples)
                alerts.report_drift(plan, state.drift, state.examples, names)
        state.save(using=plan.alias)
    return True
