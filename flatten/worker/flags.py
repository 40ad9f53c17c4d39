"""Whether a wake-up is on its way. With a flag for each task, one message waits, on any broker.

Whoever raises a flag sends the message. A task lowers it before it looks at the outbox, so a writer
that finds it raised need do nothing.

A flag is a sequence, raised while it is odd. Unlike a row, that has no locks to wait for, fails no
serializable transaction, and does not bloat under a long one. Two writers may both raise it, which
costs one spare message.
"""

from functools import cache
from typing import Any

from flatten.sql.blocks import Blocks

SQL = Blocks(__file__)

DRAIN_TASK, CALL_TASK, SIGNAL_TASK = (f"flatten.tasks.{n}" for n in ("drain", "call", "signal"))
SEQUENCES = {
    DRAIN_TASK: "flatten_wakeup",
    CALL_TASK: "flatten_wakeup_call",
    SIGNAL_TASK: "flatten_wakeup_signal",
}


@cache  # Every commit of a write waits for one of them.
def statement(block: str, task: str) -> str:
    return f"/* flatten {block} */ {SQL.render(block, flag=SEQUENCES[task])}"


def ask(connection: Any, block: str, task: str) -> int | None:
    """On the driver's own cursor, so that the host's query counts and wrappers do not see it."""
    if connection.connection is None:
        connection.ensure_connection()
    with connection.wrap_database_errors, connection.connection.cursor() as cursor:
        cursor.execute(statement(block, task))
        return next((row[0] for row in cursor.fetchall()), None)


def set_flag(connection: Any, task: str) -> bool:
    """False if it was raised already."""
    return bool(ask(connection, "raise_flag", task))


def lower(connection: Any, task: str) -> None:
    ask(connection, "lower_flag", task)


def raised(connection: Any, task: str) -> int | None:
    """A number that stays the same for as long as it is raised."""
    return ask(connection, "raised_flag", task)


def reset(connection: Any) -> None:
    for task in SEQUENCES if connection.vendor == "postgresql" else ():
        ask(connection, "reset_flag", task)
