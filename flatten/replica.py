"""How far a copy of the database is behind, for a project whose router reads from one."""

from django.db import Error, connections, transaction

from flatten.plan.compiled import Plan
from flatten.sql.blocks import Blocks

SQL = Blocks(__file__)

REPLAY_LAG = SQL.render("replay_lag")


class Unknown(Exception):
    """The copy cannot be asked."""


def lag(plan: Plan, alias: str) -> float | None:
    """None if `alias` has all that has been written to the table.

    Each batch adds to the table's tally in its own transaction, so the two counts differ exactly
    while a write is missing. Positions in the WAL would differ for any write to any table.
    """
    if alias == plan.alias:
        return None
    [(written, _)] = SQL.run(plan.alias, "rows_written", label=plan.label)
    try:
        with transaction.atomic(alias):
            [(copied, seconds)] = SQL.run(alias, "rows_written", label=plan.label)
    except Error as error:
        if not connections[alias].in_atomic_block:
            connections[alias].close()
        raise Unknown from error
    return max(float(seconds or 0), 0.0) if copied < written else None
