"""A worker's right to run the host's Python for some keys. It is an outbox entry that expires."""

import math
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from flatten import signals
from flatten.capture import outbox
from flatten.conf import setting
from flatten.drain import entries
from flatten.drain.guard import guarded
from flatten.drain.outcome import Outcome, conclude
from flatten.drain.trial import after_loss
from flatten.plan.queues import EDITS, Lane, Queue, State
from flatten.plan.targets import Step, Target
from flatten.sql.blocks import Blocks
from flatten.sql.transactions import bounded, lock_id

SQL = Blocks(__file__)

ABANDONED = "The worker died or froze while it ran this, every time."
BATCH_ROWS = 100  # For a function that takes lists.
LONGEST_BACK_OFF = 30  # Seconds by which work may start late after an outage.

rotation = count()
had_edits: set[Target] = set()  # Their other queues have the next turn.


class Holder(NamedTuple):
    worker: str
    task: str
    slots: int  # How many leases the worker may hold at once.

    @property
    def name(self) -> str:
        return f"{self.worker} {self.task}"


@dataclass(eq=False)
class Lease:
    outcome: Outcome
    queue: Queue
    keys: list[str] = field(default_factory=list)
    id: str = ""

    @property
    def target(self) -> Target:
        return self.outcome.target

    @property
    def outages(self) -> int:
        return max(entry.outages for entry in self.outcome.claimed)

    def put_back(self, keys: list[str]) -> None:
        outbox.enqueue_all(self.target, Queue(lane=self.queue.lane), keys, self.outcome.since)

    def store_as(self, state: State, keys: list[str], seconds: float, **more: object) -> str:
        return str(
            SQL.value(
                self.target.alias,
                "add_lease",
                place=outbox.place(self.target, Queue(state, self.queue.lane)),
                keys=keys,
                seconds=seconds,
                since=self.outcome.since,
                **{"holder": "", "strikes": 0, **more},
            )
        )

    def back_off(self, keys: list[str], error: str) -> None:
        seconds = min(1.5 ** min(self.outages, 20), LONGEST_BACK_OFF)
        self.store_as(State.BACKING_OFF, keys, seconds, outages=self.outages + 1, error=error)


def take(target: Target, holder: Holder) -> Lease | None:
    """No key is in two leases, so one change makes one call. Signals go one lease at a time."""
    alias, where = target.alias, {"label": target.label, "step": target.step}
    with guarded(target.plan) as installed:
        is_signal = target.step == Step.SIGNALS
        has_receiver = signals.rows_changed.has_listeners(target.plan.model)
        if is_signal and installed.signalled and not has_receiver:
            return None  # A deploy has added a receiver, which only newer workers have.
        SQL.run(alias, "lock_leases", worker=lock_id(holder.worker), own=lock_id(*where.values()))
        reclaim(target)
        [(leased, busy, must_wait, held)] = SQL.run(
            alias, "leases", worker=holder.worker, all_leases=SQL.render("all_leases"), **where
        )
        if must_wait or held >= holder.slots or (is_signal and leased):
            return None
        for queue in queues_in_turn(target):
            lease = Lease(Outcome(target, target.step.name.lower()), queue)
            lease.outcome.claimed = entries.claim(target, queue, without=busy)
            if lease.outcome.claimed:
                return granted(lease, holder)
    return None


def queues_in_turn(target: Target) -> list[Queue]:
    """Edits have every other turn at least, and no queue starves."""
    found = outbox.occupied(target.alias, [target.label])
    queues = [q for _, step, q in found if step == target.step and q.state != State.LEASED]
    if backing_off := [queue for queue in queues if queue.state == State.BACKING_OFF]:
        return backing_off
    others = [queue for queue in queues if queue != EDITS]
    first = next(rotation) % len(others) if others else 0
    edits, others = [EDITS] * (EDITS in queues), others[first:] + others[:first]
    return others + edits if target in had_edits else edits + others


def granted(lease: Lease, holder: Holder) -> Lease:
    """It takes a share of the keys, so that there are some for each of the other processes."""
    target, claimed = lease.target, lease.outcome.claimed
    keys, size = entries.keys_of(claimed), setting("BATCH_SIZE")
    calls = target.plan.calls if target.step == Step.CALLS else None
    if calls and lease.queue.state != State.SUSPECT:
        takes_lists = any(column.call.batch for column in calls.columns)
        size = min(BATCH_ROWS if takes_lists else math.ceil(len(keys) / max(holder.slots, 2)), size)
    lease.keys = keys[:size]
    lease.put_back(keys[size:])
    (had_edits.add if lease.queue == EDITS else had_edits.discard)(target)
    lease.id = lease.store_as(
        State.LEASED,
        lease.keys,
        setting("IDLE_TIMEOUT"),
        holder=holder.name,
        strikes=max(entry.strikes for entry in claimed),
        outages=lease.outages,
        error=claimed[0].error,
    )
    return lease


def reclaim(target: Target) -> None:
    """A lease runs out when its worker dies."""
    for lane in Lane:
        queue = Queue(State.LEASED, lane)
        expired = SQL.render("expired", within=outbox.within(target, queue))
        for entry in entries.take(target, expired):
            outcome = Outcome(target, "lost", [entry])
            strikes = entry.strikes + 1 if len(entry.keys) == 1 else 0
            after_loss(outcome, queue, entry.keys, strikes, entry.error or ABANDONED)
            conclude(outcome)
            outcome.log("lost")


def renew(lease: Lease) -> None:
    with bounded(lease.target.alias, synchronous_commit="off"):
        SQL.run(lease.target.alias, "renew_lease", id=lease.id, seconds=setting("IDLE_TIMEOUT"))


def end(lease: Lease) -> bool:
    """False if it had run out, and someone has reclaimed it."""
    return bool(SQL.value(lease.target.alias, "end_lease", id=lease.id))


def give_back(lease: Lease) -> None:
    """With nothing done, and so without the table's locks."""
    with bounded(lease.target.alias):
        if end(lease) or lease.target.step == Step.SIGNALS:
            lease.put_back(lease.keys)


def expire(alias: str, holder: Holder, cause: str) -> None:
    """For a task whose process is known to have ended."""
    with bounded(alias):
        SQL.run(
            alias,
            "expire_leases",
            holder=holder.name,
            cause=cause,
            all_leases=SQL.render("all_leases"),
        )
