"""The Celery tasks. They carry no data, and only ask a worker to look at the database."""

import time
from typing import Any

from celery import shared_task
from django.db import connections, reset_queries

from flatten.conf import setting
from flatten.drain.run import Run
from flatten.errands.dispatcher import drain_here
from flatten.monitoring import alerts
from flatten.plan.registry import plans
from flatten.sql.stopping import interruptible
from flatten.worker import results, wakeup
from flatten.worker.bootstep import ALERT_TASK
from flatten.worker.broker import Message, publisher
from flatten.worker.relay import SLICE, Relay


def send_soon(task_name: str, *args: str | int, countdown: float | None = None) -> None:
    """Send a task without waiting for the broker. It may be lost, or merged with an equal one."""
    publisher.send(Message(task_name, args, countdown=countdown))


@shared_task(name=wakeup.DRAIN_TASK, bind=True, ignore_result=True)
def drain(self: Any) -> None:
    """Drain for one slice, and ask for another if work remains."""
    if self.request.is_eager:
        drain_here(Run(plans(), self.request.id))
        return
    reset_queries()
    relay = Relay(self.request.id)
    run = Run(plans(), self.request.id, on_backlog=relay.wake_next, on_batch=relay.count)
    run.leaves_readers = relay.leaves_readers(released=False)
    run.gives_way = bool(setting("SWEEP_INTERVAL"))
    used = [connections[plan.alias] for plan in run.plans]
    with interruptible(used), results.recording(run, self.name):
        if run.drain(SLICE).errors and not run.batches:
            run.errors.clear()  # Perhaps only the connection had gone stale. It is new now.
            run.drain(SLICE)
        if not (run.unfinished or run.postponed) and relay.end(run):
            run.leaves_readers = relay.leaves_readers(released=True)
            run.drain(SLICE)
    relay.remember(run)
    if run.postponed:
        time.sleep(0.05)
    if run.unfinished or run.postponed:
        relay.wake_next()


@shared_task(name=ALERT_TASK, ignore_result=True)
def alert() -> None:
    for alias in {plan.alias for plan in plans()}:
        alerts.deliver(alias)
