"""A process for the host's functions where there is no Celery, so that a crash costs one row."""

import signal
from typing import Any

import billiard
from billiard.exceptions import TimeLimitExceeded, WorkerLostError
from django.db import close_old_connections, connections

from flatten.conf import setting
from flatten.drain.retry import Failed
from flatten.leases import functions
from flatten.plan.registry import plans
from flatten.plan.targets import Step, Target
from flatten.sql.errors import Postponed
from flatten.sql.stopping import stopping

GRACE = 2  # Seconds more for a function that does not heed its time limit, as C code may not.

inherited: list[Any] = []  # The parent's connections. Closing one would end it there too.


class Pool:
    """A `Runner`. Its process starts when it is first needed."""

    def __init__(self) -> None:
        self.pool: Any = None

    def __call__(self, target: Target, column: int, rows: functions.Rows) -> list[Any]:
        context: Any = billiard.get_context("fork")
        self.pool = self.pool or context.Pool(
            1, set_up, timeout=setting("STATEMENT_TIMEOUT") + GRACE, lost_worker_timeout=0.01
        )
        job = self.pool.apply_async(perform, (target.label, target.step, column, rows))
        while not job.ready():
            if stopping.is_set():
                raise Postponed("the worker is stopping")
            job.wait(0.1)
        try:
            values, failure = job.get()
        except Exception as error:
            cause = getattr(error, "exc", error)
            if isinstance(cause, TimeLimitExceeded):
                raise functions.timeout() from error
            raise Failed(str(cause), is_disruptive=isinstance(cause, WorkerLostError)) from error
        if failure:
            raise failure
        return list(values)

    def close(self) -> None:
        if self.pool:
            self.pool.terminate()


def set_up() -> None:
    for connection in connections.all(initialized_only=True):
        inherited.append(connection)
        getattr(connection, "_connection_pools", {}).clear()
        del connections[connection.alias]
    signal.set_wakeup_fd(-1)


def perform(label: str, step: Step, column: int, rows: functions.Rows) -> tuple[Any, Failed | None]:
    close_old_connections()
    try:
        return functions.timed(plans(label)[0].targets[step], column, rows), None
    except Failed as failure:
        return None, failure
