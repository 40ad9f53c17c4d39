"""The right to send a wake-up. Each database has one, so one wake-up waits, on any broker.

Whoever holds the baton owes a look at the outbox, so a writer that finds it held need do nothing.
It is the sequence `flatten_wakeup`: twice the microsecond at which a task last received it, plus
one while it is held. That odd number is the holder's ticket.

Unlike a row, a sequence has no locks to wait for, fails no serializable transaction, and does not
bloat under a long one. Two writers may both take it, which costs one spare message.
"""

import secrets
from functools import lru_cache
from typing import Any
from uuid import UUID

from flatten.sql.blocks import Blocks

SQL = Blocks(__file__)


@lru_cache(maxsize=8)  # Every commit of a write waits for one of them.
def statement(block: str, **values: int) -> str:
    return f"/* flatten {block} */ {SQL.render(block, **values)}"


def ask(connection: Any, block: str, **values: int) -> int | None:
    """On the driver's own cursor, so that the host's query counts and wrappers do not see it."""
    if connection.connection is None:
        connection.ensure_connection()
    with connection.wrap_database_errors, connection.connection.cursor() as cursor:
        cursor.execute(statement(block, **values))
        return next((row[0] for row in cursor.fetchall()), None)


def take(connection: Any) -> int | None:
    """The ticket, unless someone else holds the baton."""
    return ask(connection, "take_baton")


def receive(connection: Any, ticket: int) -> int | None:
    """The next ticket, if this one is still the holder's."""
    return ask(connection, "receive_baton", ticket=ticket)


def release(connection: Any, ticket: int) -> None:
    ask(connection, "release_baton", ticket=ticket)


def holder(connection: Any) -> int | None:
    return ask(connection, "held_baton")


def reset(connection: Any) -> None:
    if connection.vendor == "postgresql":
        ask(connection, "reset_baton")


def seconds_between(earlier: int, later: int) -> float:
    return max(later - earlier, 0) / 2e6


def task_id(ticket: int) -> str:
    """The ticket travels in the task's id, so the task takes no arguments in any release."""
    return str(UUID(int=secrets.randbits(64) << 64 | ticket))


def ticket_in(task_id: str) -> int:
    try:
        return UUID(task_id).int % 2**63
    except ValueError:  # Someone sent the task with an id of their own.
        return -1
