"""Making the stored rows of some keys right, and setting apart those that fail."""

import math
import time
from collections.abc import Iterator
from itertools import chain

from django.db import DatabaseError, transaction

from flatten.conf import setting
from flatten.drain import retry, rows
from flatten.drain.guard import BATCH_SETTINGS
from flatten.drain.outcome import Outcome
from flatten.drain.retry import Failed
from flatten.drain.rows import KeyRange, Writes
from flatten.drain.trial import Trial
from flatten.plan.targets import Target
from flatten.sql.blocks import Blocks
from flatten.sql.errors import BLOCKED, CANCELLED, DUPLICATE, sqlstate
from flatten.sql.stopping import stopping
from flatten.sql.transactions import configured, lock_timeout, savepoint

SQL = Blocks(__file__)

# Classes of SQLSTATE: bad values, constraints, size limits, and errors raised by functions.
DATA_ERRORS = ("21", "22", "23", "27", "2F", "38", "39", "44", "54", "P0")
# Unlike a batch of keys, a range is best planned as any other query is.
WHOLESALE = {name: "on" for name in BATCH_SETTINGS if name.startswith("enable_")}
WORK_MEM = "32MB"


def failure_of(error: DatabaseError, started: float) -> Failed:
    """Raises `error` again if no row can be to blame for it."""
    seconds, code = time.monotonic() - started, sqlstate(error)
    if stopping.is_set() or (code == BLOCKED and seconds >= lock_timeout()):
        raise error
    timed_out = code == CANCELLED and seconds >= setting("STATEMENT_TIMEOUT")
    is_own = timed_out or code.startswith(DATA_ERRORS)
    failed = Failed(retry.describe(error), is_own=is_own, is_disruptive=timed_out)
    failed.__cause__ = error
    return failed


class Refresh(Trial):
    def __init__(self, target: Target, keys: list[str], *, in_bulk: bool = False) -> None:
        super().__init__(target, [keys])
        self.in_bulk, self.written = in_bulk, Writes()

    def attempt(self, keys: list[str]) -> bool:
        try:
            written = self.write(keys)
        except Failed as error:
            if error.is_own or len(keys) > 1:
                raise
            written = self.write(keys)  # A cancel or a deadlock does not come twice.
        self.written.add(written)
        return bool(written.count)

    def rehearse(self, keys: list[str]) -> bool:
        return bool(self.write(keys, by="always", keep=False).count)

    def witnesses(self) -> Iterator[list[str]]:
        """Without a column or a privilege, the statement fails even for no key."""
        return chain(super().witnesses(), [[]])

    def write(self, keys: list[str], by: str = "other_bytes", *, keep: bool = True) -> Writes:
        started = time.monotonic()
        try:
            with savepoint(self.target.alias):
                written = rows.refresh(self.target, keys, by, in_bulk=self.in_bulk and keep)
                transaction.set_rollback(not keep, self.target.alias)
        except DatabaseError as error:
            raise failure_of(error, started) from error
        return written


class Rehearsal(Refresh):
    """Keeps nothing, and so needs no lock. A row that is slow or fatal holds up no other here."""

    def write(self, keys: list[str], by: str = "other_bytes", *, keep: bool = True) -> Writes:
        try:
            return super().write(keys, by, keep=False)
        except Failed as error:
            if error.__cause__ and sqlstate(error.__cause__) == DUPLICATE:  # A batch came first.
                return Writes()
            raise


def refresh_keys(
    outcome: Outcome, keys: list[str], seconds: float = math.inf, *, in_bulk: bool = False
) -> Trial:
    """Under the keys' locks, so that an outcome cannot overwrite a later one."""
    target, known = outcome.target, retry.known(outcome.target, keys)
    retry.queue_disruptive(target, [key for key in known if known[key]], outcome.since)
    trial = Refresh(target, [key for key in keys if not known.get(key)], in_bulk=in_bulk)
    trial.run(seconds)
    retry.clear(target, known.keys() & set(trial.succeeded))
    outcome.dead += retry.record(target, trial.failed)
    outcome.add_successes(trial.succeeded)
    outcome.written.add(trial.written)
    outcome.failed |= trial.failed
    outcome.outage = trial.outage
    return trial


def refresh_range(outcome: Outcome, keys: KeyRange, size: int) -> bool:
    """False if its keys must be tried in batches: some have failed before, or fail now."""
    target, started = outcome.target, time.monotonic()
    if not rows.is_empty(target, target.failed, keys):
        return False
    try:
        with savepoint(target.alias):
            memory = SQL.value(target.alias, "work_mem", least=WORK_MEM)
            with configured(target.alias, WHOLESALE | {"work_mem": memory}):
                written = rows.refresh_range(target, keys)
    except DatabaseError as error:
        failure_of(error, started)
        return False
    outcome.written.add(written)
    outcome.ranges.append(keys)
    outcome.refreshed += size
    return True
