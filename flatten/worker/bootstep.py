"""Adds the sweep to each Celery worker that reads the queue of one of the engine's tasks."""

import math
import time
from collections import deque
from contextlib import AbstractContextManager
from datetime import timedelta
from typing import Any, ClassVar
from uuid import uuid4

from celery import bootsteps, signals

from flatten.conf import setting
from flatten.drain.run import Run
from flatten.leases import lease
from flatten.leases.lease import Holder
from flatten.plan.compiled import Plan
from flatten.plan.registry import plans
from flatten.plan.targets import Target
from flatten.sql import threads
from flatten.sql.stopping import stopping
from flatten.worker import flags, results, routing, wakeup
from flatten.worker.broker import Message, publisher
from flatten.worker.resending import Resender
from flatten.worker.sweep import Sweep, surviving

ALERT_TASK = "flatten.tasks.alert"
ALERT_WAIT = timedelta(minutes=1)  # Then the sweep sends what no task has.
MOST_LEASES = 32  # Each takes a connection, of which PostgreSQL allows 100 by default.


class ThisWorker:
    """Set before the pool starts, whose processes inherit it."""

    name, slots = str(uuid4()), 1
    lost_tasks: ClassVar[deque[tuple[str, str]]] = deque(maxlen=1000)  # Each id, and what ended it.

    @classmethod
    def holder(cls, task_id: str) -> Holder:
        return Holder(cls.name, task_id, cls.slots)


class WorkerSweep(Sweep):
    def __init__(self, plans: list[Plan], tasks: list[str], processes: int = 1) -> None:
        super().__init__(plans)
        self.drains = flags.DRAIN_TASK in tasks
        self.resenders = [Resender(a, task, processes) for a in self.aliases for task in tasks]
        self.announced: dict[str, float] = {}  # When the alert that a task was sent for fell due.

    def timers(self, interval: float | None) -> dict[Any, float]:
        return {self.recover: 1.0} | (super().timers(interval) if self.drains else {})

    def recover(self) -> None:
        while ThisWorker.lost_tasks:
            task_id, cause = ThisWorker.lost_tasks.popleft()
            for alias in self.aliases:
                lease.expire(alias, ThisWorker.holder(task_id), cause)
            wakeup.wake()
        for resender in self.resenders:
            with surviving():
                resender.look()

    def on_backlog(self) -> None:
        wakeup.wake()

    def on_leasable(self, target: Target) -> None:
        wakeup.wake_for(target)

    def around(self, run: Run) -> AbstractContextManager[None]:
        return results.recording(run, "flatten.sweep")

    def on_chores(self) -> None:
        results.expire()

    def on_alerts(self, alias: str, waited: timedelta) -> None:
        due = time.monotonic() - waited.total_seconds()
        if waited >= ALERT_WAIT:  # The broker is down, or no worker is free to read that queue.
            super().on_alerts(alias, waited)
        elif abs(due - self.announced.get(alias, -math.inf)) > 0.5:  # One task for each alert.
            self.announced[alias] = due
            publisher.send(Message(ALERT_TASK, queue=setting("DEAD_LETTER_QUEUE")))


def tasks_of(worker: Any) -> list[str]:
    return [task for task in flags.SEQUENCES if routing.reaches(worker.app, task)]


class SweepStep(bootsteps.StartStopStep):
    """Starts once the pool has been forked, and whether or not the broker can be reached."""

    requires = ("celery.worker.components:Pool",)

    def include_if(self, worker: Any) -> bool:
        return bool(tasks_of(worker))

    def create(self, worker: Any) -> None:
        """Slow calls leave one process to everything else, unless nothing else comes here."""
        self.processes = getattr(worker, "max_concurrency", None) or worker.concurrency
        self.processes = 1 if "solo" in worker.pool_cls.__module__ else self.processes
        reserved = not routing.reads_only(worker.app, [flags.CALL_TASK, flags.SIGNAL_TASK])
        ThisWorker.name = str(uuid4())
        ThisWorker.slots = min(max(self.processes - reserved, 1), MOST_LEASES)

    def start(self, worker: Any) -> None:
        def sweep() -> None:
            worker.app.set_current()
            WorkerSweep(plans(), tasks_of(worker), self.processes).loop(setting("SWEEP_INTERVAL"))

        self.thread = threads.start("sweep", sweep)

    def stop(self, parent: Any) -> None:
        """Let it cancel its statement, which would otherwise run on and hold its locks."""
        signalled = stopping.is_set()
        stopping.set()
        self.thread.join(1)
        if not signalled and not self.thread.is_alive():
            stopping.renew()  # A host's test may run a worker in its own process, and go on.

    terminate = stop


@signals.worker_init.connect
def add_sweep(sender: Any, **kwargs: Any) -> None:
    stopping.renew()
    sender.app.steps["worker"].add(SweepStep)


@signals.worker_shutting_down.connect
def stop_draining(**kwargs: Any) -> None:
    stopping.set()


@signals.worker_process_shutdown.connect
def send_last_message(**kwargs: Any) -> None:
    """A pool process ends without running atexit's functions."""
    publisher.flush()
