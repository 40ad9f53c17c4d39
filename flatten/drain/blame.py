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
from flatten.plan.targets import Target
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


def is_broken(target: Target) -> bool:
    """Whether the statement fails even with no keys, as when a column or a privilege is missing."""
    return rehearse(target, []) is None


def others_succeed(target: Target, suspects: list[str]) -> bool:
    failed = False
    for witness in witnesses(target, suspects):
        if written := rehearse(target, [witness]):
            return True
        failed |= written is None
    return not failed


def a_stored_row_succeeds(target: Target, suspect: str) -> bool:
    """For a suspect that kills. Only a row that was computed before is safe enough to try."""
    witness = sample(candidates(target, stored_page(target), [suspect]))[:1]
    return rehearse(target, witness) is not None


def witnesses(target: Target, suspects: list[str]) -> Iterator[str]:
    yield from sample(candidates(target, stored_page(target), suspects))
    yield from sample(candidates(target, target.key_page("NULL", CANDIDATES), suspects))
    if len(suspects) > 1:
        yield from sample(suspects)


def stored_page(target: Target) -> str:
    return target.key.page([target.stored], "NULL", CANDIDATES)


def candidates(target: Target, page: str, suspects: list[str]) -> list[str]:
    text = target.key.text("page")
    found = SQL.run(
        target.alias, "witnesses", text=text, page=page, label=target.label, step=target.step
    )
    return list({key for (key,) in found} - set(suspects))


def sample(keys: list[str]) -> list[str]:
    return random.sample(keys, min(len(keys), WITNESSES))


def rehearse(target: Target, keys: list[str]) -> int | None:
    """How many rows could be written, or None if that failed. Nothing stays written."""
    try:
        with savepoint(target.alias):
            written = rows.refresh(target, keys, by="always")
            transaction.set_rollback(True, target.alias)
    except DatabaseError:
        if stopping.is_set():
            raise
        return None
    return written.count
