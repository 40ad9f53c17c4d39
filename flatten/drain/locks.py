"""Whoever holds a key reads its sources after the last holder has committed.

A batch of keys locks each of them. A rebuild's batch has one lock for each of its ranges, which any
batch with a key in that range shares. Ranges appear only while no batch of keys is running.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from flatten.plan.compiled import Plan
from flatten.plan.lanes import Lane
from flatten.plan.targets import Target
from flatten.sql.blocks import Blocks
from flatten.sql.quoting import array
from flatten.sql.transactions import configure, lock_id, lock_timeout, milliseconds

SQL = Blocks(__file__)

LISTING_WAIT = 0.25  # Seconds. New batches of keys queue behind it for that long.


@contextmanager
def on_keys(target: Target, keys: list[str]) -> Iterator[None]:
    key = target.key
    locks = SQL.value(
        target.alias,
        "lock_keys",
        listing=lock_id(target.label, "listing"),
        label=target.label,
        step=target.step,
        lane=Lane.REBUILD,
        keys=key.listed(array(keys)),
        in_range=key.within("wanted", after="range.after", until="range.keys[1]"),
        hashed=key.hashed("wanted", lock_id(target.label, int(target.step))),
    )
    yield
    SQL.run(target.alias, "unlock_keys", rows=locks)


def on_ranges(target: Target, entry_ids: list[str]) -> None:
    SQL.run(target.alias, "lock_ranges", ids=sorted(entry_ids))


def for_listing(plan: Plan) -> None:
    """Wait for the batches of keys that could not know of the ranges that are about to appear."""
    configure(plan.alias, {"lock_timeout": milliseconds(min(LISTING_WAIT, lock_timeout()))})
    SQL.run(plan.alias, "lock_listing", listing=lock_id(plan.label, "listing"))
