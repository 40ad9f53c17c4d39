"""The end of a lease: its results are stored, its failures counted, and the rest goes back."""

import time
from collections.abc import Sequence
from contextlib import suppress

from django.db import Error, connections

from flatten.capture.table_lock import Mode
from flatten.conf import setting
from flatten.drain import python_steps, retry
from flatten.drain.guard import guarded
from flatten.drain.outcome import Outcome, conclude
from flatten.drain.rows import Writes
from flatten.drain.trial import SLICE, Trial, put_back
from flatten.leases import lease
from flatten.leases.calls import Calls
from flatten.leases.lease import Lease
from flatten.plan.queues import Queue, State
from flatten.plan.targets import Step
from flatten.sql.errors import CONTENDED, Postponed, sqlstate
from flatten.sql.stopping import stopping
from flatten.sql.transactions import milliseconds


def patiently(taken: Lease, trials: Sequence[Trial] | None) -> Outcome:
    """While the table is locked or the database is away, results are kept for a lease's time.

    Then the keys go back, as a lease that ran out would count against them.
    """
    deadline = time.monotonic() + setting("IDLE_TIMEOUT")
    connection = connections[taken.target.alias]
    while True:
        try:
            return settle(taken, trials)
        except (Postponed, Error) as error:
            if connection.in_atomic_block:
                raise
            if time.monotonic() > deadline or stopping.is_set():
                with suppress(Error):
                    lease.give_back(taken)
                raise
            if sqlstate(error) not in CONTENDED:
                with suppress(Error):
                    connection.close()
                time.sleep(SLICE)


def settle(taken: Lease, trials: Sequence[Trial] | None) -> Outcome:
    target, earlier = taken.target, taken.outcome
    outcome = Outcome(target, earlier.kind, earlier.claimed, earlier.started)
    calls = target.step == Step.CALLS
    # It keeps its place in the lock's queue. Batches that overlap leave no gap for a short wait.
    wait = milliseconds(setting("IDLE_TIMEOUT"))
    lock = Mode.ALONE if calls else None
    with guarded(target.plan, lock=lock, even_paused=True, lock_timeout=wait):
        if not lease.end(taken):  # A late signal may have undone what a newer one did to a copy.
            taken.put_back([] if calls else taken.keys)
            return outcome
        if trials is None:
            taken.put_back(taken.keys)
            return outcome
        changed = {key for trial in trials if isinstance(trial, Calls) for key in trial.store()}
        outcome.written = Writes(len(changed), python_steps.to_signal(target.plan, changed))
        outcome.failed = {key: error for trial in trials for key, error in trial.failed.items()}
        outcome.outage = next((trial.outage for trial in trials if trial.outage), None)
        left = {key for trial in trials for piece in trial.left for key in piece}
        left -= outcome.failed.keys()
        outcome.add_successes([k for k in taken.keys if k not in left and k not in outcome.failed])
        retry.clear(target, set(retry.known(target, outcome.keys)))
        outcome.dead = retry.record(target, outcome.failed)
        if taken.queue.state == State.RETRYING:
            outcome.retried = outcome.refreshed + len(outcome.failed)
        put_back_rest(taken, outcome, trials, left)
        conclude(outcome)
    return outcome


def put_back_rest(taken: Lease, outcome: Outcome, trials: Sequence[Trial], left: set[str]) -> None:
    if outcome.outage and left:
        taken.back_off(sorted(left), str(outcome.outage))
        return
    for trial in (trial for trial in trials if trial.has_split):
        put_back(outcome, Queue(lane=taken.queue.lane), list(trial.left), error=trial.timeout)
        left = left - {key for piece in trial.left for key in piece}
    taken.put_back([key for key in taken.keys if key in left])
