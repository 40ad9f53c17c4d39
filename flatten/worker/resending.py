"""Sends a wake-up again when it was lost: to a dead process, a purged queue or a broker's crash."""

import time

from celery.worker import state
from django.db import connections

from flatten.worker import flags, wakeup
from flatten.worker.broker import publisher

# Seconds that a flag may stay raised. A busy worker may simply not have come to its message.
WHEN_FREE, WHEN_BUSY = 1.5, 30.0


class Resender:
    """Only the queue's own workers send again, so it does not grow while they are down."""

    def __init__(self, alias: str, task: str, processes: int) -> None:
        self.alias, self.task, self.processes = alias, task, processes
        self.seen: int | None = 0
        self.since, self.repeats = 0.0, 0

    def look(self) -> None:
        now, is_first = time.monotonic(), self.seen == 0
        if (flag := flags.raised(connections[self.alias], self.task)) != self.seen:
            self.seen, self.since, self.repeats = flag, now, 0
        wait = WHEN_FREE if len(state.reserved_requests) < self.processes else WHEN_BUSY
        # The wait doubles, in case the messages are there and it is this worker that is stuck.
        overdue = now - self.since >= wait * 2**self.repeats
        if flag and (is_first or overdue):
            wakeup.send(self.task)
            self.since, self.repeats = now, self.repeats + (overdue and not publisher.failing)
