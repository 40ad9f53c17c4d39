"""The one loop behind the tasks for calls and signals, the commands and the test helper."""

import logging
import math
import random
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from uuid import uuid4

from django.db import Error, connections

from flatten.capture import outbox
from flatten.conf import setting
from flatten.drain.outcome import Outcome
from flatten.drain.run import Run
from flatten.drain.trial import SLICE, Trial
from flatten.leases import functions, lease
from flatten.leases.calls import calls_for
from flatten.leases.lease import Holder, Lease
from flatten.leases.settling import patiently
from flatten.leases.signalling import Signals
from flatten.plan.queues import State
from flatten.plan.targets import Step, Target
from flatten.sql import threads
from flatten.sql.errors import CONTENDED, Postponed, sqlstate
from flatten.sql.stopping import stopping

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
                    trial.follows_outage = taken.queue.state == State.BACKING_OFF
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


def drain_here(run: Run, runner: functions.Runner = functions.untimed) -> Run:
    """All that can be done now, in this thread. A step that backs off is tried once."""
    for plan in run.plans:
        outbox.end_backing_off(plan)
    leases = LeaseRun(run, runner)
    while leases.work_off(run.drain().seen.leasable):
        pass
    return run
