"""What a woken task does with the baton: it passes it on, at once or later, or releases it."""

import math
import time
from collections import deque
from statistics import median
from typing import Any, ClassVar, NamedTuple

from django.db import Error, connections

from flatten.drain.run import Run
from flatten.plan.registry import plans
from flatten.worker import baton, wakeup

# Seconds of draining. Then the work goes to the back of the queue that the host shares.
SLICE = 0.5
HAND_OVER = 0.1  # A task that takes longer has the next one start beside it.
# A backlog has lulls, as between the pages of a rebuild. After one, helpers must come back quickly.
LULL, HAND_OVER_IN_LULL = 5.0, 0.01
# Draining each edit by itself may take this share of one process's time. Beyond it a pause gathers
# edits into batches, which leaves the processors to the writers.
EASY_LOAD, LONGEST_PAUSE = 0.45, 0.2


class Sample(NamedTuple):
    edits: float
    since_last: float  # Seconds since the task before it started, in any process.
    seconds: float


def pause_for(samples: deque[Sample]) -> float:
    """The load is what the edits would cost if each had a task of its own."""
    if len(samples) < 4:
        return 0
    rate = sum(each.edits for each in samples) / (sum(each.since_last for each in samples) or 1)
    load = rate * median(each.seconds for each in samples)
    return LONGEST_PAUSE * min(max(load / EASY_LOAD - 1, 0), 1)


class Relay:
    # What this process has seen of late.
    samples: ClassVar[deque[Sample]] = deque(maxlen=24)
    left_work: ClassVar[bool] = False
    left_work_at: ClassVar[float] = -math.inf

    def __init__(self, task_id: str) -> None:
        self.ticket: int | None = None
        offered = baton.ticket_in(task_id)
        for alias in {plan.alias for plan in plans()}:
            self.connection: Any = connections[alias]
            if ticket := self.receive(offered):
                self.ticket, self.since_last = ticket, baton.seconds_between(offered, ticket)
                wakeup.send(alias, ticket, delay=self.hand_over_delay())
                break

    def receive(self, ticket: int) -> int | None:
        for _ in range(2):  # Perhaps only the connection had gone stale.
            try:
                self.connection.ensure_connection()
                self.started = time.monotonic()
                return baton.receive(self.connection, ticket)
            except Error:
                self.connection.close()
        return None

    def hand_over_delay(self) -> float:
        """Longer than it takes to find nothing, or idle tasks would wake each other for ever."""
        if self.left_work:
            return 0
        if self.started - self.left_work_at < LULL:
            return HAND_OVER_IN_LULL
        return HAND_OVER + 10 * (time.monotonic() - self.started)  # Ten more round trips.

    @classmethod
    def remember(cls, run: Run) -> None:
        cls.left_work = run.unfinished and bool(run.batches)
        if cls.left_work:
            cls.left_work_at = time.monotonic()

    def keep(self) -> int | None:
        """The ticket, if it has not been handed over yet. It no longer will be."""
        ticket, self.ticket = self.ticket, None
        return ticket if ticket and wakeup.withdraw(self.connection.alias, ticket) else None

    def wake_next(self) -> None:
        if ticket := self.keep():
            wakeup.send(self.connection.alias, ticket)
        else:
            wakeup.wake()

    def end(self, run: Run) -> bool:
        """Whether it released the baton, and so owes a look for the writers that found it held."""
        if not (ticket := self.keep()):
            return False
        if run.batches:
            seconds = time.monotonic() - self.started
            self.samples.append(Sample(run.rows / run.batches, self.since_last, seconds))
            if pause := pause_for(self.samples.copy()):
                wakeup.send(self.connection.alias, ticket, delay=pause)
                return False
        try:
            baton.release(self.connection, ticket)
        except Error:  # It now counts as lost, and a worker sends it again.
            self.connection.close()
        return True
