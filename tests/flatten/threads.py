"""Other connections, stopped at exact points so that a race runs the same way every time."""

import threading
from concurrent.futures import Future
from contextlib import contextmanager

from django.db import connection, transaction

from flatten.drain.run import Run
from flatten.plan.registry import plans
from tests.flatten.tables import execute
from tests.processes import wait_until

TIMEOUT = 30


class Elsewhere:
    """Runs `work` on a connection of its own, and stops before or after a named statement."""

    def __init__(self, work, before=None, after=None):
        self.outcome, self.pid = Future(), Future()
        self.reached, self.released = threading.Event(), threading.Event()
        self.stops = (before, after)
        threading.Thread(target=self.run, args=[work], daemon=True).start()
        if before or after:
            wait_until(lambda: self.reached.is_set() or self.outcome.done())
            assert self.reached.is_set(), self.outcome.result()

    def run(self, work):
        try:
            self.pid.set_result(execute("SELECT pg_backend_pid()")[0][0])
            with connection.execute_wrapper(self.stopping):
                result = work()
        except BaseException as error:
            connection.close()
            self.outcome.set_exception(error)
        else:
            connection.close()
            self.outcome.set_result(result)

    def stopping(self, run, statement, *rest):
        self.stop_at(self.stops[0], statement)
        result = run(statement, *rest)
        self.stop_at(self.stops[1], statement)
        return result

    def stop_at(self, name, statement):
        if name and f"/* flatten {name} */" in statement and not self.reached.is_set():
            self.reached.set()
            assert self.released.wait(TIMEOUT)

    def is_blocked(self):
        return bool(execute("SELECT pg_blocking_pids(%s)", [self.pid.result(TIMEOUT)])[0][0])

    def wait_until_blocked_or_done(self):
        wait_until(lambda: self.outcome.done() or self.is_blocked())

    def finish(self):
        self.released.set()
        return self.outcome.result(TIMEOUT)


def worker(*labels, **stops):
    chosen = plans(*labels)
    return Elsewhere(lambda: Run(chosen).drain(), **stops)


@contextmanager
def uncommitted(write):
    """Another connection has done `write`, and commits when the block ends."""

    def work():
        with transaction.atomic():
            write()
            execute("/* flatten hold */ SELECT 1")

    writer = Elsewhere(work, before="hold")
    try:
        yield writer
    finally:
        writer.finish()


@contextmanager
def never_waiting():
    """A statement in the block fails if it has to wait for any lock."""
    with transaction.atomic():
        execute("SET LOCAL lock_timeout = 1")
        yield
