"""The transactions that the engine works in: finite, isolated, and leaving no session state."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime

from django.db import connections, transaction

from flatten.conf import setting
from flatten.sql.blocks import Blocks, execute
from flatten.sql.errors import Postponed
from flatten.sql.quoting import literal

SQL = Blocks(__file__)

LOCK_TIMEOUT = 1.0


def milliseconds(seconds: float) -> int:
    return max(1, round(seconds * 1000))


def lock_timeout() -> float:
    """Shorter than a statement's, so that waiting is never mistaken for a slow row."""
    return float(min(LOCK_TIMEOUT, setting("STATEMENT_TIMEOUT") / 2))


def assignments(values: Mapping[str, object]) -> str:
    calls = (f"set_config('{name}', {literal(value)}, true)" for name, value in values.items())
    return ", ".join(calls)


def configure(alias: str, values: Mapping[str, object]) -> None:
    SQL.run(alias, "configure", assignments=assignments(values))


@contextmanager
def bounded(
    alias: str, locks: str = "", isolation: str = "READ COMMITTED", /, **overrides: object
) -> Iterator[None]:
    """A transaction with finite timeouts. Inside a test's transaction, a savepoint."""
    values: dict[str, object] = {
        "statement_timeout": milliseconds(setting("STATEMENT_TIMEOUT")),
        "lock_timeout": milliseconds(lock_timeout()),
        "idle_in_transaction_session_timeout": milliseconds(setting("IDLE_TIMEOUT")),
        **overrides,
    }
    if connections[alias].in_atomic_block:
        with transaction.atomic(alias), configured(alias, values):
            if locks:
                execute(alias, "locks", locks)
            yield
        return
    with transaction.atomic(alias):
        opening = {"isolation": isolation, "lock_timeout": values["lock_timeout"], "locks": locks}
        SQL.run(alias, "begin", **opening, assignments=assignments(values))
        yield


@contextmanager
def configured(alias: str, values: Mapping[str, object]) -> Iterator[None]:
    """Settings for a part of a transaction. After an error, the rollback restores them."""
    before = dict(SQL.run(alias, "current_settings", names=values))
    configure(alias, values)
    yield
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
