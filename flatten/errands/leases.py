"""A worker's right to run an errand for some keys. It is an outbox entry that expires."""

from contextlib import nullcontext
from dataclasses import dataclass, field
from itertools import cycle

from flatten.capture import outbox
from flatten.conf import setting
from flatten.drain import blame, entries, locks, retry
from flatten.drain.batch import split
from flatten.drain.entries import Entry
from flatten.drain.guard import guarded
from flatten.drain.tally import Outcome, add_tally, log
from flatten.errands import outage
from flatten.errands.calls import Calls
from flatten.errands.errand import Errand, Failed, Results, Task
from flatten.plan.lanes import Lane
from flatten.plan.routes import DIRECT, RETRIED
from flatten.sql.blocks import Blocks
from flatten.sql.transactions import bounded, lock_id

SQL = Blocks(__file__)

ABANDONED = "The worker died or froze while it ran this, every time."
# Edits mostly go first, and no lane starves.
orders = cycle(
    [
        (Lane.EDIT, Lane.BULK, Lane.SPLIT),
        (Lane.EDIT, Lane.SPLIT, Lane.BULK),
        (Lane.BULK, Lane.EDIT, Lane.SPLIT),
        (Lane.EDIT, Lane.BULK, Lane.SPLIT),
        (Lane.SPLIT, Lane.EDIT, Lane.BULK),
    ]
)


@dataclass(eq=False)
class Lease:
    errand: Errand
    pieces: list[list[Task]]
    keys: list[str] = field(default_factory=list)
    claimed: list[Entry] = field(default_factory=list)
    lane: Lane = Lane.BULK
    id: str | None = None  # None for a probe, whose results are not kept.
    results: Results = field(default_factory=dict)
    suspects: list[str] = field(default_factory=list)  # Together, they ended their process.
    outcome: Outcome = field(default_factory=Outcome)

    @property
    def tasks(self) -> list[Task]:
        return [task for piece in self.pieces for task in piece]

    @property
    def went_well(self) -> bool:
        return not any(isinstance(result, Failed) for result in self.results.values())

    @property
    def route(self) -> str:
        return self.claimed[0].route if self.lane == Lane.SPLIT else DIRECT

    def put_back(self, keys: list[str], lane: Lane) -> None:
        if keys:
            since = entries.oldest(self.claimed)
            outbox.enqueue(self.errand.target, lane, keys, since, route=self.route)


def take(errand: Errand, size: int, idle: int = 1, *, backing_off: bool = True) -> Lease | None:
    """Up to `size` keys, leaving a share for each of `idle` processes."""
    target = errand.target
    where = {"label": target.label, "step": target.step}
    with guarded(target.plan):
        lock = lock_id(target.label, "leases", int(target.step))
        lanes = {"leased": Lane.LEASED, "waiting": Lane.WAITING, "bulk": Lane.BULK}
        [(busy, expired, occupied, held)] = SQL.run(
            target.alias, "leases", lock=lock, **where, **lanes
        )
        if expired:
            reclaim(errand)
            occupied.append(Lane.SPLIT)
        if held and backing_off and isinstance(errand, Calls):
            return Lease(errand, errand.witness()) if outage.take_probe(target.plan) else None
        if busy and errand.is_serial:
            return None
        for lane in (lane for lane in next(orders) if lane in occupied):
            chosen = {
                "lane": lane,
                "order": "created_at",
                "limit": 1 if lane == Lane.SPLIT else size,
            }
            if claimed := entries.take(target, "next_entries", **chosen):
                return lease_of(Lease(errand, [], [], claimed, lane), set(busy), size, idle)
    return None


def lease_of(lease: Lease, busy: set[str], size: int, idle: int) -> Lease:
    """No key is in two leases, so one change makes one call."""
    errand, target = lease.errand, lease.errand.target
    keys = entries.direct_keys(lease.claimed)
    lease.put_back([key for key in keys if key in busy], Lane.WAITING)
    keys = [key for key in keys if key not in busy]
    size = errand.size or min(size, -(-len(keys) // idle))
    lease.put_back(keys[size:], lease.lane)
    lease.keys = keys[:size]
    lease.pieces = errand.pieces(lease.keys)
    lease.id = SQL.value(
        target.alias,
        "add_lease",
        label=target.label,
        step=target.step,
        lane=Lane.LEASED,
        route=lease.route,
        keys=lease.keys,
        strikes=max(entry.strikes for entry in lease.claimed),
        created_at=entries.oldest(lease.claimed),
        seconds=setting("IDLE_TIMEOUT"),
    )
    return lease


def reclaim(errand: Errand) -> None:
    """A lease expires when its worker dies, which may be the doing of one of its keys."""
    target = errand.target
    for entry in entries.take(target, "expired_entries", lane=Lane.LEASED):
        strikes = entry.strikes + 1 if len(entry.keys) == 1 else 0
        if strikes >= blame.STRIKES:
            retry.record(target, {entry.keys[0]: Failed(ABANDONED)})
        for piece in split(entry.keys) if entry.keys and strikes < blame.STRIKES else ():
            outbox.enqueue(
                target, Lane.SPLIT, piece, entry.created_at, route=entry.route, strikes=strikes
            )


def renew(alias: str, ids: list[str]) -> None:
    with bounded(alias, synchronous_commit="off"):
        SQL.run(alias, "renew_leases", ids=ids, seconds=setting("IDLE_TIMEOUT"))


def settle(lease: Lease, run_id: str, *, backing_off: bool = True) -> None:
    """Store a lease's results, count its failures, and put back what it did not come to."""
    errand, target, tasks = lease.errand, lease.errand.target, lease.tasks
    outcome = lease.outcome = Outcome(lease.outcome.started)
    outcome.failed = {tasks[n].key: r for n, r in lease.results.items() if isinstance(r, Failed)}
    done = [(tasks[n], r) for n, r in lease.results.items() if not isinstance(r, Failed)]
    is_calls = isinstance(errand, Calls)
    with guarded(target.plan, even_paused=True):
        if lease.id is None:
            if outcome.failed or len(done) == len(tasks):
                outage.note_probe(target, next(iter(outcome.failed.values()), None))
            outcome.failed = {}
            return
        if not SQL.value(target.alias, "end_lease", id=lease.id):
            # It had expired. A late signal may have undone what a newer one did to a copy.
            lease.put_back(lease.keys * errand.is_serial, Lane.BULK)
            outcome.failed = {}
            return
        with locks.on_keys(target.plan.flat_target, lease.keys) if is_calls else nullcontext():
            outcome.written = errand.store(done, outcome.failed)
            left = {task.key for n, task in enumerate(tasks) if n not in lease.results}
            left -= outcome.failed.keys()
            outcome.succeeded = [k for k in lease.keys if k not in left and k not in outcome.failed]
            retry.clear(target, set(retry.known_errors(target, outcome.succeeded)))
            outcome.dead = retry.record(target, outcome.failed)
        for piece in split(lease.suspects) if lease.suspects else ():
            lease.put_back(piece, Lane.SPLIT)
        lease.put_back(sorted(left - set(lease.suspects)), lease.lane)
        for step, keys in outcome.written.passed_on.items():
            since = entries.oldest(lease.claimed)
            outbox.enqueue(
                target.plan.targets[step],
                Lane.EDIT if lease.lane == Lane.EDIT else Lane.BULK,
                sorted(keys),
                since,
            )
        if is_calls and backing_off:
            worked = any(task.key not in outcome.failed for task, _ in done)
            outage.note_lease(target, worked=worked, cut_short=bool(left and outcome.failed))
        if lease.route == RETRIED:
            outcome.retried = len(outcome.succeeded) + len(outcome.failed)
        add_tally(target.plan, lease.claimed, outcome)
    log(target.plan, outcome, target.step.name.lower(), run_id)
