"""The one loop behind the tasks for calls and signals, the commands and the test helper."""

import logging
import math
import random
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from uuid import uuid4

from django.db import Error, connections

from flatten.capture import outbox
from flatten.capture.table_lock import Mode
from flatten.conf import setting
from flatten.drain import retry, rows
from flatten.drain.guard import guarded
from flatten.drain.outcome import Outcome, conclude
from flatten.drain.rows import Writes
from flatten.drain.run import Run
from flatten.drain.trial import SLICE, Trial, put_back
from flatten.leases import functions, lease
from flatten.leases.calls import Calls, calls_for
from flatten.leases.lease import Holder, Lease
from flatten.leases.signalling import Signals
from flatten.plan.queues import State
from flatten.plan.targets import Step, Target
from flatten.sql import threads
from flatten.sql.errors import CONTENDED, Postponed, sqlstate
from flatten.sql.stopping import stopping
from flatten.sql.transactions import milliseconds

logger = logging.getLogger(__name__)


@dataclass
class LeaseRun:
    run: Run  # It counts and logs the outcomes.
    runner: functions.Runner
    holder: Holder = field(default_factory=lambda: Holder(str(uuid4()), "", 1))
    on_lease: Callable[[Lease], None] = lambda lease: None

    def work_off(self, targets: list[Target], seconds: float = math.inf) -> bool:
        """Take leases, from each table in turn, until none can be had. Whether there was any."""
        deadline = time.monotonic() + seconds
        turns, worked = random.sample(targets, len(targets)), False
        while turns and time.monotonic() < deadline and not stopping.is_set():
            target = turns.pop(0)
            try:
                if taken := lease.take(target, self.holder):
                    worked = True
                    self.on_lease(taken)
                    self.run.count(self.fulfil(taken))
                    turns.append(target)
            except Postponed as reason:
                logger.info("%s: postponed, task=%s: %r", target.label, self.run.id, str(reason))
            except Error as error:
                if sqlstate(error) not in CONTENDED:
                    self.run.note_error(target.alias, target.label, error)
        return worked

    def fulfil(self, taken: Lease) -> Outcome:
        target = taken.target
        trials: Sequence[Trial] | None = None
        with renewed(taken):
            try:
                if target.step == Step.SIGNALS:
                    trials = [Signals(target, taken.keys, self.runner)]
                else:
                    trials = calls_for(target, taken.keys, self.runner)
                # In any order, as one of them may end the process each time.
                for trial in random.sample(trials, len(trials)):
                    trial.run(SLICE / len(trials))
            except (Postponed, Error):
                patiently(taken, trials)
                raise
            return patiently(taken, trials)


@contextmanager
def renewed(taken: Lease) -> Iterator[None]:
    def heartbeat() -> None:
        while not done.wait(setting("IDLE_TIMEOUT") / 4):
            try:
                lease.renew(taken)
            except Error:
                connections.close_all()

    done = threading.Event()
    threads.start("lease", heartbeat)
    try:
        yield
    finally:
        done.set()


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
    """Store a lease's results, count its failures, and put back what it did not come to."""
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
        outcome.written = Writes(len(changed), rows.to_signal(target.plan, changed))
        outcome.failed = {key: error for trial in trials for key, error in trial.failed.items()}
        outcome.outage = next((trial.outage for trial in trials if trial.outage), None)
        left = {key for trial in trials for piece in trial.left for key in piece}
        left -= outcome.failed.keys()
        outcome.add_successes([k for k in taken.keys if k not in left and k not in outcome.failed])
        retry.clear(target, set(retry.known(target, outcome.keys)))
        outcome.dead = retry.record(target, outcome.failed)
        if taken.queue.state == State.RETRYING:
            outcome.retried = outcome.refreshed + len(outcome.failed)
        if outcome.outage and left:
            taken.back_off(sorted(left), str(outcome.outage))
        else:
            for trial in (trial for trial in trials if trial.has_split):
                queue = taken.queue._replace(state=State.WAITING)
                put_back(outcome, queue, list(trial.left), error=trial.timeout)
                left -= {key for piece in trial.left for key in piece}
            taken.put_back([key for key in taken.keys if key in left])
        conclude(outcome)
    return outcome


def drain_here(run: Run, runner: functions.Runner = functions.untimed) -> Run:
    """All that can be done now, in this thread. A step that backs off is tried once."""
    for plan in run.plans:
        outbox.end_backing_off(plan)
    leases = LeaseRun(run, runner)
    while leases.work_off(run.drain().seen.leasable):
        pass
    return run
