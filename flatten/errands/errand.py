"""What calls and signals have in common: tasks, which are run in pieces and may fail."""

import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from django.db import connections
from django.db.models import Field, Value

from flatten.drain.rows import Writes
from flatten.plan.targets import Target

LEASE_SECONDS = 0.5  # After this, what is left of a lease goes back to be shared out again.
STREAK = 8  # So many failures in a row may be an outage, and not the fault of their rows.
LONGEST_TRACEBACK = 10_000


class Task(NamedTuple):
    key: str
    arguments: tuple[Any, ...]
    column: int = 0
    request: str = ""


class Failed(Exception):
    """An error as text, which unlike the error itself can leave the process that met it."""

    original: BaseException | None = None

    def __init__(self, summary: str, traceback: str = "") -> None:
        super().__init__(storable(summary)[:1000], storable(traceback)[-LONGEST_TRACEBACK:])
        self.summary, self.traceback = self.args

    def __str__(self) -> str:
        return str(self.summary)

    @classmethod
    def of(cls, error: BaseException) -> "Failed":
        summary = traceback.format_exception_only(error)[0].strip()
        failed = cls(summary, "".join(traceback.format_exception(error)))
        failed.original = error
        return failed

    def __reduce__(self) -> Any:
        return Failed, self.args


def storable(text: str) -> str:
    return text.replace("\0", "\\0").encode(errors="backslashreplace").decode()


Results = dict[int, Any]  # A value or a `Failed`, by the task's place in its lease.


class Errand:
    """One table's calls, or its signals."""

    is_serial = False  # Whether only one lease may run at a time, across all workers.
    has_own_process = False
    size: int | None = None  # How many keys a lease takes, if that is not to follow their pace.

    def __init__(self, target: Target) -> None:
        self.target = target

    def pieces(self, keys: list[str]) -> list[list[Task]]:
        """What these keys need. The tasks of one piece are performed together."""
        raise NotImplementedError

    def perform(self, tasks: list[Task]) -> list[Any]:
        """Runs with no transaction open, and in a worker also in a process of its own."""
        raise NotImplementedError

    def store(self, done: list[tuple[Task, Any]], failed: dict[str, Exception]) -> Writes:
        return Writes()

    def prepare_process(self) -> None:
        self.has_own_process = True


def results_of(
    errand: Errand, pieces: list[list[Task]], starting: Callable[[int, int], None]
) -> Iterator[Results]:
    """Perform pieces while time allows, and halve one that fails until its bad tasks are alone."""
    tasks = [task for piece in pieces for task in piece]
    deadline, end, streak = time.monotonic() + LEASE_SECONDS, 0, 0
    for piece in pieces:
        spans, end = deque([(end, end + len(piece))]), end + len(piece)
        while spans:
            start, stop = spans.popleft()
            starting(start, stop)
            try:
                values = errand.perform(tasks[start:stop])
            except (Exception, SystemExit) as error:
                if stop - start > 1:
                    middle = (start + stop) // 2
                    spans.extendleft([(middle, stop), (start, middle)])
                    continue
                streak += 1
                # A receiver that is down is not asked about each of the other rows as well.
                stop = end if streak == STREAK and errand.is_serial else stop
                yield dict.fromkeys(range(start, stop), Failed.of(error))
                if streak == STREAK:
                    return
            else:
                streak = 0
                yield dict(enumerate(values, start))
        if time.monotonic() > deadline:
            return


def in_python(field: Any, alias: str) -> Callable[[Any], Any]:
    """Gives a value from a plain cursor as the ORM would have."""
    connection, expression = connections[alias], Value(None, field or Field())
    converters = connection.ops.get_db_converters(expression)
    converters += expression.get_db_converters(connection)

    def converted(value: Any) -> Any:
        for convert in converters:
            value = convert(value, expression, connection)
        return bytes(value) if isinstance(value, memoryview) else value

    return converted
