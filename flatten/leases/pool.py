"""A process for the host's functions where there is no Celery, so that a crash costs one row."""

import faulthandler
import signal
from tempfile import TemporaryFile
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
CRASH_LINES = 30  # The innermost calls come first.

inherited: list[Any] = []  # The parent's connections. Closing one would end it there too.


class Pool:
    """A `Runner`. Its process starts when it is first needed."""

    def __init__(self) -> None:
        self.pool: Any = None

    def __call__(self, target: Target, column: int, rows: functions.Rows) -> list[Any]:
        context: Any = billiard.get_context("fork")
        if not self.pool:
            self.crash_log = TemporaryFile("a+")  # noqa: SIM115 - it lasts as long as the pool.
            limits = {"timeout": setting("STATEMENT_TIMEOUT") + GRACE, "lost_worker_timeout": 0.01}
            self.pool = context.Pool(1, set_up, [self.crash_log], **limits)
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
            is_lost = isinstance(cause, WorkerLostError)
            raise Failed(str(cause), self.last_words(), is_disruptive=is_lost) from error
        if failure:
            raise failure
        return list(values)

    def last_words(self) -> str:
        self.crash_log.seek(0)
        traceback = self.crash_log.read()
        self.crash_log.truncate(0)
        return "\n".join(traceback.splitlines()[:CRASH_LINES])

    def close(self) -> None:
        if self.pool:
            self.pool.terminate()
            self.crash_log.close()


def set_up(crash_log: Any) -> None:
    faulthandler.enable(crash_log, all_threads=False)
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
