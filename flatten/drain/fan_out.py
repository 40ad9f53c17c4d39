"""Follows a change in a joined table to the flat keys that it reaches.

This runs after the change has committed, so it also finds a row that joined meanwhile.
"""

import logging

from django.db import DatabaseError

from flatten.capture.outbox import enqueue, request_rebuild
from flatten.capture.triggers import EDIT_ROWS
from flatten.conf import setting
from flatten.drain.entries import Entry, enqueue_page, oldest, page_size
from flatten.plan.lanes import FAN_LANES, Lane
from flatten.plan.routes import DIRECT, RETRIED
from flatten.plan.targets import Target
from flatten.sql.blocks import Blocks
from flatten.sql.errors import CANCELLED, sqlstate
from flatten.sql.quoting import array, literal
from flatten.sql.stopping import stopping
from flatten.sql.transactions import savepoint

logger = logging.getLogger(__name__)
SQL = Blocks(__file__)


def expand(target: Target, lane: Lane, entries: list[Entry]) -> list[str]:
    """The flat keys that the entries' join keys lead to, if they are few. Others are queued."""
    plan, found = target.plan, list[str]()
    groups: dict[tuple[str, str | None], list[Entry]] = {}
    for entry in entries:
        if entry.route not in (DIRECT, RETRIED):
            groups.setdefault((entry.route, entry.after), []).append(entry)
    for (route, after), group in groups.items():
        if route not in plan.routes:  # From the triggers of an earlier definition.
            request_rebuild(plan, oldest(group))
            continue
        keys = list({key for entry in group for key in entry.keys})
        try:
            with savepoint(plan.alias):
                if lane in FAN_LANES:
                    list_page(target, route, keys, after, oldest(group))
                else:
                    found += follow(target, route, keys, oldest(group))
        except DatabaseError as error:
            if not sqlstate(error).startswith(("22", CANCELLED)) or stopping.is_set():
                raise
            logger.warning("%s: rebuilding, as %s failed: %s", plan.label, route, error)
            request_rebuild(plan, oldest(group))
    return found


def follow(target: Target, route: str, keys: list[str], since: str) -> list[str]:
    most = max(setting("BATCH_SIZE"), len(keys))
    expansion, text = target.plan.routes[route].expansion(array(keys)), target.key.text("expanded")
    rows = SQL.run(target.alias, "some_reached", text=text, expansion=expansion, limit=most + 1)
    reached = list({key for (key,) in rows})
    if len(rows) > most:
        enqueue(target, Lane.FAN_REQUEST, keys, since, route=route)
    elif len(reached) > EDIT_ROWS:
        enqueue(target, Lane.BULK, reached, since)
    else:
        return reached
    return []


def list_page(target: Target, route: str, keys: list[str], after: str | None, since: str) -> None:
    later = target.key.after(literal(after), "expanded")
    if len(target.key.names) > 1:
        # As an index condition, it makes each look-up of an earlier key scan on to `after`.
        later += " IS TRUE"
    page = SQL.render(
        "next_reached",
        key=target.key.selected(target.key.collated("expanded")),
        expansion=target.plan.routes[route].expansion(array(keys)),
        after=later,
        names=", ".join(target.key.names),
        limit=page_size(),
    )
    count, last = enqueue_page(target, page, Lane.FAN_OUT, since)
    if count == page_size():
        enqueue(target, Lane.FAN_CURSOR, keys, since, route=route, after=last)
