"""Whether a failure is a row's own fault, or an outage that any row would have met.

An error about data is the row's. Any other is the row's only if the same work succeeds for a
witness: another row, which is computed and written, and then rolled back.
"""

import random
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError, transaction

from flatten.conf import setting
from flatten.drain import rows
from flatten.drain.entries import Entry
from flatten.plan.compiled import Plan
from flatten.sql.blocks import Blocks
from flatten.sql.errors import CANCELLED, sqlstate
from flatten.sql.stopping import stopping
from flatten.sql.transactions import savepoint

SQL = Blocks(__file__)

# Classes of SQLSTATE: bad values, constraints, size limits, and errors raised by functions.
DATA_ERRORS = ("21", "22", "23", "27", "2F", "38", "39", "44", "54", "P0")
CANDIDATES, WITNESSES = "50", 3
STRIKES = 3  # So many transactions in a row must be lost with a key alone, before it is blamed.
FATAL = "Computing this row ends the database connection or the worker, every time."

# A crash of PostgreSQL can erase the trace that a lost claim leaves in the outbox.
lost_here: deque[str] = deque(maxlen=5000)


@contextmanager
def remembering_loss(claimed: list[Entry]) -> Iterator[None]:
    try:
        yield
    except Exception:
        lost_here.extend(entry.id for entry in claimed)
        raise


def were_lost(claimed: list[Entry]) -> bool:
    """Whether the last transaction to take one of these entries ended without a commit."""
    lost = set(lost_here)
    return any(entry.was_claimed or entry.id in lost for entry in claimed)


def is_about_data(error: DatabaseError, seconds: float) -> bool:
    if sqlstate(error) == CANCELLED:  # A timeout, unless someone cancelled it sooner.
        return bool(seconds >= setting("STATEMENT_TIMEOUT"))
    return sqlstate(error).startswith(DATA_ERRORS)


def is_broken(plan: Plan) -> bool:
    """Whether the statement fails even with no keys, as when a column or a privilege is missing."""
    return rehearse(plan, []) is None


def others_succeed(plan: Plan, suspects: list[str]) -> bool:
    failed = False
    for witness in witnesses(plan, suspects):
        if written := rehearse(plan, [witness]):
            return True
        failed |= written is None
    return not failed


def a_stored_row_succeeds(plan: Plan, suspect: str) -> bool:
    """For a suspect that kills. Only a row that was computed before is safe enough to try."""
    witness = sample(candidates(plan, stored_page(plan), [suspect]))[:1]
    return rehearse(plan, witness) is not None


def witnesses(plan: Plan, suspects: list[str]) -> Iterator[str]:
    yield from sample(candidates(plan, stored_page(plan), suspects))
    yield from sample(candidates(plan, plan.key_page("NULL", CANDIDATES), suspects))
    if len(suspects) > 1:
        yield from sample(suspects)


def stored_page(plan: Plan) -> str:
    return plan.key.page([(plan.flat.table, plan.flat.key_columns)], "NULL", CANDIDATES)


def candidates(plan: Plan, page: str, suspects: list[str]) -> list[str]:
    text = plan.key.text("page")
    found = SQL.run(plan.alias, "witnesses", text=text, page=page, label=plan.label)
    return list({key for (key,) in found} - set(suspects))


def sample(keys: list[str]) -> list[str]:
    return random.sample(keys, min(len(keys), WITNESSES))


def rehearse(plan: Plan, keys: list[str]) -> int | None:
    """How many rows could be written, or None if that failed. Nothing stays written."""
    try:
        with savepoint(plan.alias):
            written = rows.refresh(plan, keys, by="always")
            transaction.set_rollback(True, plan.alias)
    except DatabaseError:
        if stopping.is_set():
            raise
        return None
    return written
