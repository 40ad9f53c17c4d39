"""The Celery tasks. They carry no data, and only ask a worker to look at the database."""

import time
from typing import Any

from celery import shared_task
from celery.worker.request import Request
from django.db import connections

from flatten.drain.outcome import Outcome
from flatten.drain.run import Run
from flatten.drain.trial import SLICE
from flatten.leases import functions
from flatten.leases.run import LeaseRun, drain_here
from flatten.monitoring import alerts
from flatten.plan.registry import plans, readers_of
from flatten.plan.targets import Step
from flatten.sql.stopping import interruptible
from flatten.worker import flags, results, wakeup
from flatten.worker.bootstep import ALERT_TASK, ThisWorker
from flatten.worker.broker import Message, publisher


def send_soon(task_name: str, *args: str | int, countdown: float | None = None) -> None:
    """Send a task without waiting for the broker. It may be lost, or merged with an equal one."""
    publisher.send(Message(task_name, args, countdown=countdown))


class Watched(Request):
    """In the worker's main process, which learns at once that a task's process has ended."""

    def on_failure(self, exc_info: Any, *args: Any, **kwargs: Any) -> Any:
        error = getattr(exc_info.exception, "exc", exc_info.exception)
        ThisWorker.lost_tasks.append((self.id, f"Its task ended with {error!r}."))
        return super().on_failure(exc_info, *args, **kwargs)


OPTIONS: dict[str, Any] = {"bind": True, "ignore_result": True, "Request": Watched}


@shared_task(name=flags.DRAIN_TASK, **OPTIONS)
def drain(self: Any) -> None:
    """Drain for one slice, and ask for another if work remains."""
    if self.request.is_eager:
        drain_here(Run(plans(), self.request.id))
        return
    run = Run(plans(), self.request.id, on_backlog=wakeup.wake, on_leasable=wakeup.wake_for)
    used = [connections[plan.alias] for plan in run.plans]
    with interruptible(used), results.recording(run, self.name):
        wakeup.receive(self.name)
        run.drain(SLICE)
    if run.postponed:
        time.sleep(0.05)
    if run.unfinished or run.postponed:
        wakeup.wake()


@shared_task(name=flags.CALL_TASK, **OPTIONS)
def call(self: Any) -> None:
    """Compute Python columns for one slice."""
    work_off(self, Step.CALLS)


@shared_task(name=flags.SIGNAL_TASK, **OPTIONS)
def signal(self: Any) -> None:
    """Send `rows_changed` for one slice."""
    work_off(self, Step.SIGNALS)


def work_off(task: Any, step: Step) -> None:
    def wake_readers(outcome: Outcome) -> None:
        if outcome.written.count and readers_of(outcome.target.plan):
            wakeup.wake()

    def wake_helper(*_: object) -> None:
        if step == Step.CALLS or len(targets) > 1:
            wakeup.wake(task=task.name)

    run = Run(plans(), task.request.id, on_outcome=wake_readers)
    leases = LeaseRun(run, functions.timed, ThisWorker.holder(task.request.id), wake_helper)
    with results.recording(run, task.name):
        wakeup.receive(task.name)
        run.survey()
        targets = [target for target in run.seen.leasable if target.step == step]
        if leases.work_off(targets, SLICE):  # Others may have been turned away meanwhile.
            run.survey()
            for target in sorted(run.seen.leasable, key=lambda target: target.step == step):
                wakeup.wake_for(target)


@shared_task(name=ALERT_TASK, ignore_result=True)
def alert() -> None:
    for alias in {plan.alias for plan in plans()}:
        alerts.deliver(alias)
