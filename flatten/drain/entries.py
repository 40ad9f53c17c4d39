"""Taking entries from the outbox, and turning join keys and rebuilds into flat keys."""

import logging
from dataclasses import dataclass

from django.db import DatabaseError

from flatten.capture.outbox import enqueue, request_rebuild
from flatten.capture.triggers import EDIT_ROWS
from flatten.conf import setting
from flatten.models.outbox import Lane
from flatten.models.tables import Table
from flatten.plan.compiled import Plan
from flatten.plan.routes import DIRECT, EVERYTHING, RETRIED
from flatten.sql.blocks import Blocks
from flatten.sql.errors import CANCELLED, sqlstate
from flatten.sql.quoting import array, literal, table_name
from flatten.sql.stopping import stopping
from flatten.sql.transactions import savepoint

logger = logging.getLogger(__name__)
SQL = Blocks(__file__)

BATCHES_PER_PAGE = 20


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


def claim(plan: Plan, lane: Lane) -> list[Entry]:
    """Entries for one batch. They are gone only if the transaction commits."""
    limit = {Lane.SPLIT: 1, Lane.CURSOR: 1, Lane.REQUEST: 100_000}.get(lane, setting("BATCH_SIZE"))
    # A split entry may come back blocked, and must not stand in the way of the others.
    order = "strikes, random()" if lane == Lane.SPLIT else "created_at"
    entries = take(plan, "next_entries", lane=lane, order=order, limit=limit)
    if lane == Lane.BULK and (keys := direct_keys(entries)):
        entries += take(plan, "covered_entries", lane=lane, keys=keys)
    return entries


def take(plan: Plan, block: str, **parts: object) -> list[Entry]:
    chosen = SQL.render(block, label=plan.label, **parts)
    return [Entry(*row) for row in SQL.run(plan.alias, "claim", chosen=chosen)]


def direct_keys(entries: list[Entry]) -> list[str]:
    direct = (entry for entry in entries if entry.route in (DIRECT, RETRIED))
    return list(dict.fromkeys(key for entry in direct for key in entry.keys))


def oldest(entries: list[Entry]) -> str:
    return max(entries, key=lambda entry: entry.age).created_at


def expand(plan: Plan, lane: Lane, entries: list[Entry]) -> None:
    """Replace entries that hold other keys than the flat table's by entries that hold those.

    This runs after the change has committed, so it also finds a row that joined meanwhile.
    """
    groups: dict[tuple[str, str | None], list[Entry]] = {}
    for entry in entries:
        if entry.route not in (DIRECT, RETRIED):
            groups.setdefault((entry.route, entry.after), []).append(entry)
    for (route, after), group in groups.items():
        if route == EVERYTHING:
            list_rebuild(plan, after, group)
        elif route not in plan.routes:  # From the triggers of an earlier definition.
            request_rebuild(plan, oldest(group))
        else:
            try:
                with savepoint(plan.alias):
                    follow(plan, lane, route, after, group)
            except DatabaseError as error:
                if not sqlstate(error).startswith(("22", CANCELLED)) or stopping.is_set():
                    raise
                logger.warning("%s: rebuilding, as %s failed: %s", plan.label, route, error)
                request_rebuild(plan, oldest(group))


def follow(plan: Plan, lane: Lane, route: str, after: str | None, entries: list[Entry]) -> None:
    keys = list({key for entry in entries for key in entry.keys})
    page = SQL.render(
        "expansion_page",
        key=plan.key.selected(plan.key.collated("expanded")),
        expansion=plan.routes[route].expansion(array(keys)),
        after=plan.key.after(literal(after), "expanded"),
        names=", ".join(plan.key.names),
        limit=page_size(),
    )
    by_size = SQL.render("lane_by_size", few=EDIT_ROWS, lane=lane, bulk_lane=Lane.BULK)
    if last := enqueue_page(plan, page, by_size, oldest(entries)):
        enqueue(plan, Lane.BULK, keys, oldest(entries), route=route, after=last[0])


def list_rebuild(plan: Plan, after: str | None, entries: list[Entry]) -> None:
    """List a rebuild's next keys. Its batches lock and write exactly the listed keys."""
    remaining = max(entry.size for entry in entries)
    if after is None:
        source = table_name(plan.source._meta.db_table)
        remaining = SQL.value(plan.alias, "estimate_rows", source=source)
        Table.objects.using(plan.alias).filter(label=plan.label).update(rebuild_size=remaining)
        logger.info("%s: rebuilding about %d rows", plan.label, remaining)
    page = plan.key_page(literal(after), str(page_size()))
    if last := enqueue_page(plan, page, str(Lane.REBUILD), oldest(entries)):
        size = max(remaining - page_size(), 1)
        enqueue(plan, Lane.CURSOR, [], oldest(entries), route=EVERYTHING, after=last[0], size=size)


def page_size() -> int:
    return int(setting("BATCH_SIZE")) * BATCHES_PER_PAGE


def enqueue_page(plan: Plan, page: str, lane: str, created_at: str) -> list[str]:
    """`lane` is SQL. Returns the page's last key if more may follow."""
    text, names = plan.key.text("found"), ", ".join(plan.key.names)
    found = SQL.run(
        plan.alias,
        "enqueue_page",
        page=SQL.render("numbered_page", text=text, names=names, page=page),
        label=plan.label,
        lane=lane,
        entry_size=setting("BATCH_SIZE"),
        created_at=created_at,
    )
    return [key for count, key in found if count == page_size()]
