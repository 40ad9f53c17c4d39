"""Taking entries from the outbox, and putting pages of keys into it."""

from dataclasses import dataclass

from flatten.conf import setting
from flatten.plan.lanes import Lane
from flatten.plan.routes import DIRECT, RETRIED
from flatten.plan.targets import Step, Target
from flatten.sql.blocks import Blocks

SQL = Blocks(__file__)

BATCHES_PER_PAGE = 20
ONE_AT_A_TIME = (Lane.SPLIT, Lane.CURSOR, Lane.FAN_CURSOR)


@dataclass
class Entry:
    id: str
    route: str
    keys: list[str]
    after: str | None  # The last flat key that an earlier page of this entry listed.
    size: int
    captured: bool
    created_at: str
    age: float
    strikes: int
    was_claimed: bool  # By a transaction that never committed.


def page_size() -> int:
    return int(setting("BATCH_SIZE")) * BATCHES_PER_PAGE


def claim_size(target: Target, lane: Lane) -> int:
    if lane in ONE_AT_A_TIME:
        return 1
    if lane in (Lane.REQUEST, Lane.HOLD):
        return 100_000
    # These entries repeat each other: one row is renamed again, or one group changes again.
    if lane == Lane.FAN_REQUEST or target.step in (Step.TOTALS, Step.GROUPS):
        return max(page_size(), 1000)
    return int(setting("BATCH_SIZE"))


def claim(target: Target, lane: Lane) -> list[Entry]:
    """Entries for one batch. They are gone only if the transaction commits."""
    # A split entry may come back blocked, and must not stand in the way of the others.
    order = "strikes, random()" if lane == Lane.SPLIT else "created_at"
    entries = take(target, "next_entries", lane=lane, order=order, limit=claim_size(target, lane))
    if lane == Lane.BULK and (keys := direct_keys(entries)):
        entries += take(target, "covered_entries", lane=lane, keys=keys)
    return entries


def take(target: Target, block: str, **parts: object) -> list[Entry]:
    chosen = SQL.render(block, label=target.label, step=target.step, **parts)
    return [Entry(*row) for row in SQL.run(target.alias, "claim", chosen=chosen)]


def direct_keys(entries: list[Entry]) -> list[str]:
    direct = (entry for entry in entries if entry.route in (DIRECT, RETRIED))
    return list(dict.fromkeys(key for entry in direct for key in entry.keys))


def oldest(entries: list[Entry]) -> str:
    return max(entries, key=lambda entry: entry.age).created_at


def enqueue_page(target: Target, page: str, lane: Lane, created_at: str) -> tuple[int, str | None]:
    """Returns how many keys the page has, and the last of them."""
    text, names = target.key.text("found"), ", ".join(target.key.names)
    found = SQL.run(
        target.alias,
        "enqueue_page",
        page=SQL.render("numbered_page", text=text, names=names, page=page),
        label=target.label,
        step=target.step,
        lane=lane,
        entry_size=setting("BATCH_SIZE"),
        created_at=created_at,
    )
    return next(iter(found), (0, None))
