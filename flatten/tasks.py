"""The Celery edge: two tasks that carry no data, and the sweep in each worker."""

import threading
import time
from contextlib import AbstractContextManager
from datetime import timedelta
from typing import Any

from celery import bootsteps, shared_task, signals
from django.db import reset_queries

from flatten import alerts, results, wakeup
from flatten.broker import Message, publisher, queue_of
from flatten.conf import setting
from flatten.drain import Run
from flatten.plan import plans
from flatten.shutdown import interruptible, stopping
from flatten.sweep import SLICE, Sweep

ALERT_TASK = "flatten.tasks.alert"
ALERT_PATIENCE = timedelta(minutes=1)  # Then the sweep sends what no task has.


def send_soon(task_name: str, *args: str | int, countdown: float | None = None) -> None:
    """Send a task without waiting for the broker. It may be lost, or merged with an equal one."""
    publisher.send(Message(task_name, args, countdown=countdown))


@shared_task(name=wakeup.DRAIN_TASK, bind=True, ignore_result=True)
def drain(self: Any) -> None:
    """Drain for one slice, and ask for another if work remains."""
    if self.request.is_eager:
        Run(plans(), self.request.id).drain()
        return
    reset_queries()
    run = Run(plans(), self.request.id, on_backlog=wakeup.wake)
    with interruptible([plan.connection for plan in run.plans]), results.recording(run, self.name):
        if run.drain(SLICE).errors and not run.batches:
            run.errors.clear()  # Perhaps only the connection had gone stale. It is new now.
            run.drain(SLICE)
    if run.postponed:
        time.sleep(0.05)
    if run.unfinished or run.postponed:
        wakeup.wake()


@shared_task(name=ALERT_TASK, ignore_result=True)
def alert() -> None:
    for alias in {plan.alias for plan in plans()}:
        alerts.deliver(alias)


class WorkerSweep(Sweep):
    def on_backlog(self) -> None:
        wakeup.wake()

    def around(self, run: Run) -> AbstractContextManager[None]:
        return results.recording(run, "flatten.sweep")

    def on_chores(self) -> None:
        results.expire()

    def on_alerts(self, alias: str, waited: timedelta) -> None:
        if waited < ALERT_PATIENCE:
            publisher.send(Message(ALERT_TASK, queue=setting("DEAD_LETTER_QUEUE")))
        else:  # The broker is down, or no worker is free to read that queue.
            super().on_alerts(alias, waited)


class SweepStep(bootsteps.StartStopStep):
    """Starts once the pool has been forked, and whether or not the broker can be reached."""

    requires = ("celery.worker.components:Pool",)

    def include_if(self, worker: Any) -> bool:
        return queue_of(worker.app, wakeup.DRAIN_TASK) in worker.app.amqp.queues.consume_from

    def start(self, worker: Any) -> None:
        def sweep() -> None:
            worker.app.set_current()
            WorkerSweep(plans()).loop(setting("SWEEP_INTERVAL"))

        self.thread = threading.Thread(target=sweep, name="flatten-sweep", daemon=True)
        self.thread.start()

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
