"""The transactions that the engine works in: finite, isolated, and leaving no session state."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime

from django.db import connections, transaction

from flatten.conf import setting
from flatten.sql.blocks import Blocks
from flatten.sql.errors import Postponed
from flatten.sql.quoting import literal

SQL = Blocks(__file__)

LOCK_TIMEOUT = 1.0


def milliseconds(seconds: float) -> int:
    return max(1, round(seconds * 1000))


def lock_timeout() -> float:
    """Shorter than a statement's, so that waiting is never mistaken for a slow row."""
    return float(min(LOCK_TIMEOUT, setting("STATEMENT_TIMEOUT") / 2))


def configure(alias: str, values: Mapping[str, object], block: str = "configure") -> None:
    calls = (f"set_config('{name}', {literal(value)}, true)" for name, value in values.items())
    SQL.run(alias, block, assignments=", ".join(calls))


@contextmanager
def bounded(alias: str, **overrides: object) -> Iterator[None]:
    """A transaction with finite timeouts. Inside a test's transaction, a savepoint."""
    values: dict[str, object] = {
        "statement_timeout": milliseconds(setting("STATEMENT_TIMEOUT")),
        "lock_timeout": milliseconds(lock_timeout()),
        "idle_in_transaction_session_timeout": milliseconds(setting("IDLE_TIMEOUT")),
        **overrides,
    }
    nested = connections[alias].in_atomic_block
    with transaction.atomic(alias):
        if nested:
            before = dict(SQL.run(alias, "current_settings", names=values))
        configure(alias, values, "configure" if nested else "begin")
        yield
        if nested:
            configure(alias, before)


@contextmanager
def savepoint(alias: str) -> Iterator[None]:
    """If the rollback fails too, say that the work is postponed, and why it failed first."""
    try:
        with transaction.atomic(alias):
            yield
    except Exception as error:
        if connections[alias].needs_rollback:
            raise Postponed(f"the connection was lost: {error}".strip()) from error
        raise


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def lock_id(*parts: object) -> int:
    return int(digest("flatten", *parts), 16) >> 1


def try_lock(alias: str, *name: str) -> bool:
    """Take the lock of that name until the transaction ends, unless someone else has it."""
    return bool(SQL.value(alias, "try_lock", lock=lock_id(*name)))


def clock(alias: str) -> datetime:
    """The database's time, on which all workers agree."""
    now: datetime = SQL.value(alias, "clock")
    return now
