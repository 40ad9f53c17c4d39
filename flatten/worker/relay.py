"""What a woken task does with the baton: it passes it on, at once or later, or releases it."""

import math
import time
from collections import Counter, deque
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, ClassVar, NamedTuple

from django.db import Error, connections

from flatten.conf import setting
from flatten.drain.batch import Batch
from flatten.drain.run import Run
from flatten.drain.survey import change_rates
from flatten.plan.registry import flat_sources, plans
from flatten.worker import baton, wakeup

# Seconds of draining. Then the work goes to the back of the queue that the host shares.
SLICE = 0.5
HAND_OVER = 0.1  # A task that takes longer has the next one start beside it.
# A backlog has lulls, as between the pages of a rebuild. After one, helpers must come back quickly.
LULL, HAND_OVER_IN_LULL = 5.0, 0.01
# Each edit gets a task of its own, up to so many a second or so large a share of one process's
# time. Beyond that a pause gathers edits into batches, which leaves the processors to the writers.
EASY_RATE, EASY_LOAD = 60, 0.75
LONGEST_PAUSE, LONGEST_AT = 0.2, 1.25  # Seconds, at so many times what is easy.
STREAM = 1.0  # Edits that follow each other within so many seconds are a stream.
RECENT, LATELY = 2.0, 0.5  # Seconds over which the rate is taken: here, and for all workers.


class Sample(NamedTuple):
    edits: int
    since_last: float  # Seconds since the task before it started, in any process.
    seconds: float


def pause_for(samples: Sequence[Sample], most_edits: float = math.inf) -> float:
    """The quickest task gives the cost, or the larger batches after a pause would prolong it."""
    spans = accumulate(each.since_last for each in reversed(samples))
    recent = [each for each, span in zip(reversed(samples), spans, strict=True) if span <= RECENT]
    if sum(bool(each.edits) for each in recent) < 4:
        return 0
    cost = min(each.seconds for each in samples if each.edits)
    # A few saves that happen to come close together are no stream.
    span = max(sum(each.since_last for each in recent), RECENT / 10)
    rate = min(sum(each.edits for each in recent) / span, most_edits)
    load = max(rate / EASY_RATE, rate * cost / EASY_LOAD)
    return LONGEST_PAUSE * min(max((load - 1) / (LONGEST_AT - 1), 0), 1)


class Relay:
    # What this process has seen of late.
    samples: ClassVar[deque[Sample]] = deque(maxlen=200)
    left_work: ClassVar[bool] = False
    left_work_at: ClassVar[float] = -math.inf

    def __init__(self, task_id: str) -> None:
        self.ticket: int | None = None
        self.started, self.since_last = time.monotonic(), 0.0
        self.edits: Counter[str] = Counter()  # By flat table, as one save may reach several.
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

    def leaves_readers(self, *, released: bool) -> bool:
        """Tables that read flat tables must not keep the baton. In a stream, a sweep does them."""
        sweeps_soon = (setting("SWEEP_INTERVAL") or math.inf) <= STREAM
        return sweeps_soon and (not released or self.since_last < STREAM)

    def count(self, batch: Batch) -> None:
        self.edits[batch.target.label] += sum(entry.captured for entry in batch.entries)

    def remember(self, run: Run) -> None:
        now = time.monotonic()
        edits = max(self.edits.values(), default=0)
        self.samples.append(Sample(edits, self.since_last, now - self.started))
        Relay.left_work = run.unfinished and bool(run.batches)
        if Relay.left_work:
            Relay.left_work_at = now

    def keep(self) -> int | None:
        """The ticket, if it has not been handed over yet. It no longer will be."""
        ticket, self.ticket = self.ticket, None
        return ticket if ticket and wakeup.withdraw(self.connection.alias, ticket) else None

    def wake_next(self) -> None:
        if ticket := self.keep():
            wakeup.send(self.connection.alias, ticket)
        else:
            wakeup.wake()

    def pause(self) -> float:
        """One process may get just the saves that come close together, so all workers are asked."""
        if not pause_for(samples := self.samples.copy()):
            return 0
        try:
            rates = change_rates(self.connection.alias, LATELY)
        except Error:
            return 0
        written_to = (plan.label for plan in plans() if not flat_sources(plan))
        return pause_for(samples, max((rates.get(label, 0) for label in written_to), default=0))

    def end(self, run: Run) -> bool:
        """Whether it released the baton, and so owes a look for the writers that found it held."""
        if not (ticket := self.keep()):
            return False
        if run.batches and (pause := self.pause()):
            wakeup.send(self.connection.alias, ticket, delay=pause)
            return False
        try:
            baton.release(self.connection, ticket)
        except Error:  # It now counts as lost, and a worker sends it again.
            self.connection.close()
        return True
