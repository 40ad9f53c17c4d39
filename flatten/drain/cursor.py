"""Lists the keys of a rebuild or a fan-out, a page at a time and only as workers need them.

A table's requests wait until the last cursor and its pages are done. So they merge, and no two
ranges overlap.
"""

import logging
from collections.abc import Iterator
from itertools import islice

from django.db import DatabaseError
from django.db.models import F

from flatten.capture import outbox
from flatten.conf import setting
from flatten.drain import entries
from flatten.drain.entries import Entry
from flatten.drain.guard import guarded
from flatten.drain.outcome import Outcome, conclude
from flatten.drain.rows import KeyRange
from flatten.models.tables import state_of
from flatten.plan.compiled import Plan
from flatten.plan.queues import CURSORS, LISTED, RANGES, REQUESTS
from flatten.plan.routes import EVERYTHING
from flatten.plan.targets import Step, Target
from flatten.sql.blocks import Blocks
from flatten.sql.errors import CANCELLED, sqlstate
from flatten.sql.quoting import array, literal
from flatten.sql.stopping import stopping
from flatten.sql.transactions import savepoint, try_lock

logger = logging.getLogger(__name__)
SQL = Blocks(__file__)

PER_PAGE = 20  # Batches. While workers have the last ones, the next page is listed.
RANGE_SIZE = 10  # Times BATCH_SIZE. One pass costs far less for each row than looking each up.


def advance(target: Target) -> Outcome:
    outcome = Outcome(target, "listing")
    with guarded(target.plan):
        if not try_lock(target.alias, target.label, "cursor"):
            return outcome
        outcome.claimed = entries.claim(target, CURSORS)
        for entry in outcome.claimed:
            (list_ranges if entry.route == EVERYTHING else list_keys)(target, entry)
        if not outcome.claimed:
            start(outcome)
        conclude(outcome)
    return outcome


def start(outcome: Outcome) -> None:
    """A rebuild serves all the other requests too."""
    target, plan = outcome.target, outcome.target.plan
    if any(each.queue in (LISTED, RANGES) for each in outbox.occupied(plan.alias, [plan.label])):
        return
    requests = outbox.within(target, REQUESTS)
    outcome.claimed = entries.take(target, SQL.render("all_if_rebuild", requests=requests))
    if outcome.claimed:
        size = int(SQL.value(plan.alias, "estimate_rows", source=target.origin.table))
        state_of(plan).update(rebuild_size=size)
        logger.info("%s: rebuilding about %d rows", plan.label, size)
        outbox.enqueue(target, CURSORS, [], outcome.since, route=EVERYTHING, size=max(size, 1))
        request_later_steps(plan, outcome.since)
        return
    outcome.claimed = entries.claim(target, REQUESTS, PER_PAGE * setting("BATCH_SIZE"))
    for route in {entry.route for entry in outcome.claimed}:
        keys = {key for entry in outcome.claimed if entry.route == route for key in entry.keys}
        outbox.enqueue(target, CURSORS, list(keys), outcome.since, route=route)


def request_later_steps(plan: Plan, since: str | None) -> None:
    for step in plan.later_steps:
        outbox.request_rebuild(plan, since, step)


def ranges(target: Target, after: str | None) -> Iterator[tuple[KeyRange, int]]:
    """Up to the open end, each with about its number of keys."""
    key, size = target.key, RANGE_SIZE * setting("BATCH_SIZE")
    while True:
        nth = key.nth([target.origin, target.stored], literal(after), size)
        if (until := SQL.value(target.alias, "bound", text=key.text("nth"), nth=nth)) is None:
            rest = target.key_page(literal(after), "ALL")
            if count := SQL.value(target.alias, "count_keys", keys=rest):
                yield KeyRange(after, None), count
            return
        yield KeyRange(after, until), size
        after = until


def keys_in(target: Target, keys: KeyRange, limit: str = "ALL") -> list[str]:
    page = target.key_page(literal(keys.after), limit, literal(keys.until))
    text, names = target.key.text("page"), ", ".join(target.key.names)
    return [key for (key,) in SQL.run(target.alias, "page_keys", text=text, page=page, names=names)]


def list_ranges(target: Target, entry: Entry) -> None:
    page = list(islice(ranges(target, entry.after), PER_PAGE))
    listed = (
        f"({number}, {literal(keys.after)}, {literal(keys.until)}, {size})"
        for number, (keys, size) in enumerate(page)
    )
    where = {"place": outbox.place(target, RANGES), "since": entry.created_at}
    if page:
        SQL.run(target.alias, "enqueue_ranges", ranges=", ".join(listed), **where)
    found, left = sum(size for _, size in page), 0
    if len(page) == PER_PAGE and (last := page[-1][0].until) is not None:
        left = max(entry.size - found, 1)
        outbox.enqueue(
            target, CURSORS, [], entry.created_at, route=EVERYTHING, after=last, size=left
        )
    # The size came from statistics, which may not have seen a load.
    if target.step == Step.ROWS and (more := found + left - entry.size):
        state_of(target.plan).update(rebuild_size=F("rebuild_size") + more)


def list_keys(target: Target, entry: Entry) -> None:
    if entry.route not in target.plan.routes:  # From the triggers of an earlier definition.
        return outbox.request_rebuild(target.plan, entry.created_at)
    try:
        with savepoint(target.alias):
            list_page(target, entry.route, entry.keys, entry.after, entry.created_at)
    except DatabaseError as error:
        if not sqlstate(error).startswith(("22", CANCELLED)) or stopping.is_set():
            raise
        logger.warning("%s: rebuilding, as %s failed: %s", target.label, entry.route, error)
        outbox.request_rebuild(target.plan, entry.created_at)
    return None


def list_page(target: Target, route: str, keys: list[str], after: str | None, since: str) -> None:
    key, size = target.key, setting("BATCH_SIZE")
    later = key.after(literal(after), "expanded")
    if len(key.names) > 1:
        # As an index condition, it makes each look-up of an earlier key scan on to `after`.
        later += " IS TRUE"
    last = SQL.value(
        target.alias,
        "enqueue_page",
        key=key.selected(key.collated("expanded")),
        expansion=target.plan.routes[route].expansion(array(keys)),
        after=later,
        names=", ".join(key.names),
        text=key.text("found"),
        limit=PER_PAGE * size,
        size=size,
        place=outbox.place(target, LISTED),
        since=since,
    )
    if last is not None:
        outbox.enqueue(target, CURSORS, keys, since, route=route, after=last)
