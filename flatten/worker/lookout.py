"""Sends a wake-up again when it was lost: to a dead process, a purged queue or a broker's crash."""

import time
from typing import Any

from celery.worker import state

from flatten.worker import wakeup
from flatten.worker.broker import publisher

# Seconds that a ticket may stay the same. A busy worker may simply not have come to its message.
WHEN_FREE, WHEN_BUSY = 1.5, 30.0


class Lookout:
    """Only workers send again, so the queue does not grow while they are down."""

    def __init__(self, alias: str, processes: int) -> None:
        self.alias, self.processes = alias, processes
        self.seen: Any = None  # The ticket, and how many wake-ups this worker had taken.
        self.since = 0.0
        self.repeats = 0

    def look(self, ticket: int | None) -> None:
        now = time.monotonic()
        seen, first = (ticket, state.total_count[wakeup.DRAIN_TASK]), self.seen is None
        if seen != self.seen:
            self.seen, self.since, self.repeats = seen, now, 0
        wait = WHEN_FREE if len(state.reserved_requests) < self.processes else WHEN_BUSY
        # The wait doubles, in case the messages are there and it is this worker that is stuck.
        overdue = now - self.since >= wait * 2**self.repeats
        if ticket and (first or overdue):
            wakeup.send(self.alias, ticket)
            self.since, self.repeats = now, self.repeats + (overdue and not publisher.failing)
