"""Rebuilds, in ranges of keys. A table has one at a time, so its ranges never overlap."""

import logging
import math
import time
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.db import DatabaseError

from flatten.capture import outbox
from flatten.conf import setting
from flatten.drain import entries, locks, rows
from flatten.drain.entries import Entry
from flatten.drain.guard import BATCH_SETTINGS
from flatten.drain.rows import KeyRange, Writes
from flatten.models.tables import Table
from flatten.plan.lanes import Lane
from flatten.plan.routes import EVERYTHING
from flatten.plan.targets import Step, Target
from flatten.sql.blocks import Blocks
from flatten.sql.errors import Postponed
from flatten.sql.quoting import literal
from flatten.sql.stopping import stopping
from flatten.sql.transactions import configure, savepoint

logger = logging.getLogger(__name__)
SQL = Blocks(__file__)

# How long a batch of ranges should take. Edits may have to wait for one, so it is short while any
# are coming. Otherwise it is long enough to dwarf the cost of planning it and of its hash joins.
BUSY_SECONDS, QUIET_SECONDS, QUIET_AFTER = 0.04, 0.5, 5
LARGEST_RANGE, LARGEST_BATCH = 5, 100  # Times BATCH_SIZE.
RANGES_PER_PAGE = 32
WORK_MEM = "32MB"
# Unlike a batch of keys, a range is best planned as any other query is.
WHOLESALE = {name: "on" for name in BATCH_SETTINGS if name.startswith("enable_")}


class Pace(NamedTuple):
    """What this process has seen of the running rebuild."""

    keys_per_second: float = 0
    quickest: float = math.inf  # Of its batches. Much of that may be the same at any size.

    def keys_for(self, *, is_busy: bool) -> float:
        if is_busy:
            return self.keys_per_second * BUSY_SECONDS / 2
        longest = setting("STATEMENT_TIMEOUT") / 10
        return float(self.keys_per_second * min(max(QUIET_SECONDS, 4 * self.quickest), longest))


paces: dict[Target, Pace] = defaultdict(Pace)


def list_ranges(target: Target, lane: Lane, claimed: list[Entry]) -> None:
    plan, after, since = target.plan, claimed[0].after, entries.oldest(claimed)
    if lane != Lane.CURSOR:
        locks.for_listing(plan)
        if SQL.value(plan.alias, "is_rebuilding", **running(target)):
            raise Postponed("an earlier rebuild has to end first")
    if lane == Lane.HOLD:
        entries.claim(target, Lane.REQUEST)
    elif lane == Lane.REQUEST and target.step == Step.ROWS:
        for step in plan.targets.keys() & {Step.TOTALS, Step.GROUPS}:
            outbox.request_rebuild(plan, since, step)
    ranges = list(next_ranges(target, after))
    remaining = claimed[0].size if after is not None else start(target)
    locks.for_listing(plan)
    SQL.run(
        plan.alias,
        "enqueue_ranges",
        label=plan.label,
        step=target.step,
        lane=Lane.REBUILD,
        created_at=since,
        ranges=", ".join(
            f"({number}, {literal(keys.after)}, {literal(keys.until)}, {size})"
            for number, (keys, size) in enumerate(ranges)
        ),
    )
    last = ranges[-1][0].until
    if last is not None and count_keys(target, last, "1"):
        left = max(remaining - sum(size for _, size in ranges), 1)
        outbox.enqueue(target, Lane.CURSOR, [], since, route=EVERYTHING, after=last, size=left)


def running(target: Target) -> dict[str, object]:
    """After the inputs, their pieces that were set apart must land too before totals are shown."""
    pieces = Lane.SPLIT if target.step == Step.GROUPS else -1
    lanes = map(str, (Lane.REBUILD, Lane.CURSOR))
    return {"label": target.label, "last_step": max(Step), "lanes": lanes, "pieces": pieces}


def start(target: Target) -> int:
    """Returns about how many keys there are."""
    if target.step != Step.ROWS:
        return 1
    size = int(SQL.value(target.alias, "estimate_rows", source=target.origin.table))
    Table.objects.using(target.alias).filter(label=target.label).update(rebuild_size=size)
    logger.info("%s: rebuilding about %d rows", target.label, size)
    return size


def next_ranges(target: Target, after: str | None) -> Iterator[tuple[KeyRange, int]]:
    if after is None:
        paces.pop(target, None)
    key, smallest = target.key, setting("BATCH_SIZE")
    size = int(
        min(max(paces[target].keys_per_second * BUSY_SECONDS, smallest), LARGEST_RANGE * smallest)
    )
    for _ in range(RANGES_PER_PAGE):
        nth = key.nth([target.origin, target.stored], literal(after), size)
        until = SQL.value(target.alias, "bound", text=key.text("nth"), nth=nth)
        if until is None:
            yield KeyRange(after, None), count_keys(target, after, "ALL")
            return
        yield KeyRange(after, until), size
        after = until


def count_keys(target: Target, after: str | None, limit: str) -> int:
    return int(SQL.value(target.alias, "count_keys", keys=target.key_page(literal(after), limit)))


def claim(target: Target) -> list[Entry]:
    """Neighbouring ranges, as many as one batch has time for."""
    is_busy = SQL.value(target.alias, "is_busy", seconds=QUIET_AFTER)
    size = paces[target].keys_for(is_busy=is_busy)
    limit = max(min(int(size), LARGEST_BATCH * setting("BATCH_SIZE")), 1)
    return entries.take(target, "next_ranges", lane=Lane.REBUILD, limit=limit)


def joined(claimed: list[Entry]) -> list[KeyRange]:
    ranges: list[KeyRange] = []
    for entry in sorted(claimed, key=lambda entry: datetime.fromisoformat(entry.created_at)):
        keys = KeyRange(entry.after, next(iter(entry.keys), None))
        if ranges and keys.after is not None and ranges[-1].until == keys.after:
            keys = KeyRange(ranges.pop().after, keys.until)
        ranges.append(keys)
    return ranges


def refresh(target: Target, claimed: list[Entry]) -> Writes | None:
    """None if their keys must be tried one by one: some have failed before, or fail now."""
    started, ranges, written = time.monotonic(), joined(claimed), Writes()
    if not all(rows.is_empty(target, target.failed, keys) for keys in ranges):
        return None
    try:
        with savepoint(target.alias):
            locks.on_ranges(target, [entry.id for entry in claimed])
            configure(target.alias, WHOLESALE)
            SQL.run(target.alias, "raise_work_mem", least=WORK_MEM)
            for keys in ranges:
                written.add(rows.refresh_range(target, keys))
    except DatabaseError:
        if stopping.is_set():
            raise
        return None
    if (size := sum(entry.size for entry in claimed)) >= setting("BATCH_SIZE"):
        seconds = time.monotonic() - started
        paces[target] = Pace(size / seconds, min(seconds, paces[target].quickest))
    if written.count and target.step == Step.ROWS:
        outbox.hold_groups(target.plan, entries.oldest(claimed))
    return written


def list_keys(target: Target, claimed: list[Entry]) -> None:
    """Replace ranges by their keys, among which ordinary batches find those that fail."""
    paces.pop(target, None)
    for after, until in joined(claimed):
        page = target.key_page(literal(after), "ALL", literal(until))
        entries.enqueue_page(target, page, Lane.SPLIT, entries.oldest(claimed))
    if target.step == Step.ROWS:
        outbox.hold_groups(target.plan, entries.oldest(claimed))
