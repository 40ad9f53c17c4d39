"""Which of a table's keys some entries reach.

A change in a joined table is followed after it has committed, which also finds a row that joined
meanwhile.
"""

from flatten.capture import outbox
from flatten.conf import setting
from flatten.plan.queues import EDITS, Lane, suspects
from flatten.plan.routes import DIRECT, EVERYTHING
from flatten.plan.targets import Target
from flatten.sql.blocks import Blocks

SQL = Blocks(__file__)


def by_route(routes: list[str]) -> str:
    """Aggregates over entries' keys: an array for each route, or NULL if it has no entry."""
    return ", ".join(
        SQL.render("keys_of_route", route=route, number=number)
        for number, route in enumerate(routes)
    )


def reached(target: Target, routes: list[str]) -> str:
    """A query for the keys, with repeats, that the arrays in a row `given` lead to."""
    return "\nUNION ALL ".join(
        branch(target, route, f"given.r{number}") for number, route in enumerate(routes)
    )


def branch(target: Target, route: str, keys: str) -> str:
    if route == DIRECT:
        return SQL.render("own_keys", keys=keys)
    if route == EVERYTHING:  # A table with more keys than these is rebuilt in ranges.
        found = target.key_page("NULL", str(setting("BATCH_SIZE") + 1))
    else:
        found = target.plan.routes[route].expansion(keys)
    return SQL.render("found_keys", text=target.key.text("found"), found=found, keys=keys)


def keys_reached(target: Target, routes: list[str], entries: str) -> str:
    arrays, keys = by_route(routes), reached(target, routes)
    return SQL.render("keys_reached", arrays=arrays, entries=entries, reached=keys)


def edited_keys(target: Target) -> str:
    """A query for the keys that waiting edits reach."""
    queues = (outbox.within(target, queue) for queue in (EDITS, suspects(Lane.EDIT)))
    entries = " UNION ALL ".join(
        f"SELECT route, keys FROM flatten_outbox WHERE {q}" for q in queues
    )
    return keys_reached(target, list(dict.fromkeys([DIRECT, *target.plan.routes])), entries)
