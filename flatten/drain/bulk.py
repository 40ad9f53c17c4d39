"""The batches that run side by side: parts of bulk work, and keys that are tried on their own."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError

from flatten.capture import outbox
from flatten.capture.table_lock import Mode
from flatten.drain import cursor, entries, retry, statistics, wholeness
from flatten.drain.guard import guarded
from flatten.drain.outcome import Outcome, conclude
from flatten.drain.refresh import Rehearsal, refresh_keys, refresh_range
from flatten.drain.retry import Failed
from flatten.drain.rows import KeyRange, Writes
from flatten.drain.trial import SLICE, Trial, after_loss, drawn_from, put_back, split
from flatten.plan.queues import BULK, EDITS, RANGES, REQUESTS, Lane, Queue, State
from flatten.plan.routes import DIRECT
from flatten.plan.targets import Target
from flatten.sql.blocks import Blocks
from flatten.sql.errors import CONTENDED, Postponed, sqlstate
from flatten.sql.quoting import array
from flatten.sql.transactions import lock_id, savepoint

SQL = Blocks(__file__)

FATAL = "Computing this row ends the database connection or the worker, every time."
KINDS = {State.WAITING: "bulk", State.SUSPECT: "split", State.RETRYING: "retry"}


def run_batch(target: Target, queue: Queue) -> Outcome:
    """Keys in the lane of edits may land only with those, so here they are just rehearsed."""
    is_rehearsal = queue.lane == Lane.EDIT
    lock = None if is_rehearsal else Mode.WITH_RANGES if queue == RANGES else Mode.WITH_KEYS
    outcome = Outcome(target, "rebuild" if queue == RANGES else KINDS[State(queue.state)])
    is_blocked = False
    with entries.remembering_loss() as ids, guarded(target.plan, lock=lock):
        statistics.mend(target.plan)
        outcome.claimed = entries.claim(target, queue)
        if not outcome.claimed:
            return outcome
        ids.append(outcome.claimed[0].id)
        was_lost = any(entry.was_lost for entry in outcome.claimed)
        if queue == RANGES:
            work_on_range(outcome, was_lost)
        else:
            request_fan_outs(outcome)
            is_blocked = not unless_blocked(outcome, queue, was_lost)
        if not is_rehearsal:
            wholeness.prolong_bulk(target.plan)
        conclude(outcome)
    if is_blocked:
        raise Postponed("something else holds some of its rows")
    return outcome


def request_fan_outs(outcome: Outcome) -> None:
    for each in (entry for entry in outcome.claimed if entry.route != DIRECT):
        outbox.enqueue(
            outcome.target, REQUESTS, each.keys, each.created_at, route=each.route, size=each.size
        )


def unless_blocked(outcome: Outcome, queue: Queue, was_lost: bool) -> bool:
    """Waiting in vain is no loss, which would count against a key."""
    if not (keys := entries.keys_of(outcome.claimed)):
        return True
    work = set_apart if was_lost else rehearse if queue.lane == Lane.EDIT else work_on_keys
    try:
        with savepoint(outcome.target.alias):
            work(outcome, queue, keys)
    except DatabaseError as error:
        if sqlstate(error) not in CONTENDED:
            raise
        outcome.written = Writes()
        put_back(outcome, queue, split(keys))
        return False
    return True


def work_on_range(outcome: Outcome, was_lost: bool) -> None:
    [entry], target = outcome.claimed, outcome.target
    keys = KeyRange(entry.after, next(iter(entry.keys), None))
    if was_lost or not refresh_range(outcome, keys, entry.size):
        outbox.enqueue_all(target, BULK, cursor.keys_in(target, keys), entry.created_at)


def work_on_keys(outcome: Outcome, queue: Queue, keys: list[str]) -> None:
    with holding(outcome.target, keys):
        put_back_rest(outcome, queue, refresh_keys(outcome, keys, SLICE, in_bulk=True))


def rehearse(outcome: Outcome, queue: Queue, keys: list[str]) -> None:
    target, trial = outcome.target, Rehearsal(outcome.target, keys)
    trial.run(SLICE)
    put_back_rest(outcome, queue, trial)
    outcome.failed, outcome.outage = trial.failed, trial.outage
    if queue.state == State.RETRYING:  # A later change may have mended a row meanwhile.
        outcome.failed = {key: trial.failed[key] for key in retry.known(target, list(trial.failed))}
        outcome.retried = len(trial.succeeded) + len(trial.failed)
    outcome.dead = retry.record(target, outcome.failed)
    retry.trust_again(target, trial.succeeded)
    outbox.enqueue_all(target, EDITS, trial.succeeded, outcome.since)


def put_back_rest(outcome: Outcome, queue: Queue, trial: Trial) -> None:
    """An outage has shown nothing about any of its keys, so those stay together."""
    pieces = [[key for piece in trial.left for key in piece]] if trial.outage else list(trial.left)
    put_back(outcome, queue, pieces, error=trial.timeout)


def set_apart(outcome: Outcome, queue: Queue, keys: list[str]) -> None:
    """A loss counts against a lone key only if a row that was computed before succeeds after it."""
    if queue.state == State.WAITING:
        return put_back(outcome, queue, [keys])
    target, strikes = outcome.target, 0
    if len(keys) == 1:
        try:
            Rehearsal(target, []).rehearse(drawn_from(target, target.stored, keys))
            strikes = outcome.claimed[0].strikes + 1
        except Failed:
            pass
    return after_loss(outcome, queue, keys, strikes, FATAL)


@contextmanager
def holding(target: Target, keys: list[str]) -> Iterator[None]:
    """Whoever holds a key reads its sources after the last holder has committed."""
    hashed = target.key.hashed("wanted", lock_id(target.label))
    held = SQL.value(target.alias, "lock_keys", keys=target.key.listed(array(keys)), hashed=hashed)
    yield
    SQL.run(target.alias, "unlock_keys", rows=held)
