"""Adds the sweep to each Celery worker that reads the queue of wake-ups."""

import math
import time
from contextlib import AbstractContextManager
from datetime import timedelta
from typing import Any

from celery import bootsteps, signals

from flatten.conf import setting
from flatten.drain.run import Run
from flatten.errands.dispatcher import Dispatcher
from flatten.errands.leases import Lease
from flatten.plan.compiled import Plan
from flatten.plan.registry import flat_sources, plans
from flatten.sql import threads
from flatten.sql.stopping import stopping
from flatten.worker import results, routing, wakeup
from flatten.worker.broker import Message, publisher
from flatten.worker.lookout import Lookout
from flatten.worker.overview import Overview
from flatten.worker.sweep import Sweep, surviving

ALERT_TASK = "flatten.tasks.alert"
ALERT_WAIT = timedelta(minutes=1)  # Then the sweep sends what no task has.


class WorkerSweep(Sweep):
    def __init__(self, plans: list[Plan], processes: int = 1) -> None:
        super().__init__(plans)
        self.lookouts = {alias: Lookout(alias, processes) for alias in self.aliases}
        self.announced: dict[str, float] = {}  # When the alert that a task was sent for fell due.

    def attend(self, alias: str, seen: Overview) -> None:
        with surviving():
            self.lookouts[alias].look(seen.ticket)
        super().attend(alias, seen)

    def on_backlog(self) -> None:
        wakeup.wake()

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


def wake_readers(lease: Lease) -> None:
    """The flat tables that read a Python column need not wait for the sweep."""
    model = lease.errand.target.plan.model
    if lease.outcome.written.count and any(model in flat_sources(plan) for plan in plans()):
        wakeup.wake()


class SweepStep(bootsteps.StartStopStep):
    """Starts once the pool has been forked, and whether or not the broker can be reached."""

    requires = ("celery.worker.components:Pool",)

    def include_if(self, worker: Any) -> bool:
        return routing.reaches(worker.app, wakeup.DRAIN_TASK)

    def start(self, worker: Any) -> None:
        processes = getattr(worker, "max_concurrency", None) or worker.concurrency

        def dispatch() -> None:
            worker.app.set_current()
            Dispatcher(plans(), processes, on_settled=wake_readers).loop()

        def sweep() -> None:
            worker.app.set_current()
            WorkerSweep(plans(), processes).loop(setting("SWEEP_INTERVAL"))

        self.threads = [threads.start("sweep", sweep), threads.start("errands", dispatch)]

    def stop(self, parent: Any) -> None:
        """Let it cancel its statement, which would otherwise run on and hold its locks."""
        signalled = stopping.is_set()
        stopping.set()
        for thread in self.threads:
            thread.join(1)
        if not signalled and not any(thread.is_alive() for thread in self.threads):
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
