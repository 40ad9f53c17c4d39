"""One batch: lock some keys, make their flat rows right, and set apart those that fail."""

import json
import logging
import time
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import DatabaseError

from flatten.capture import outbox
from flatten.conf import setting
from flatten.drain import entries, retry, rows, statistics
from flatten.drain.entries import Entry
from flatten.drain.guard import guarded
from flatten.models.outbox import Lane
from flatten.models.tables import Tally
from flatten.plan.compiled import Plan
from flatten.plan.registry import flat_sources
from flatten.plan.routes import DIRECT
from flatten.sql.blocks import Blocks
from flatten.sql.errors import BLOCKED, CANCELLED, sqlstate
from flatten.sql.quoting import array
from flatten.sql.stopping import stopping
from flatten.sql.transactions import lock_id, savepoint

logger = logging.getLogger("flatten.batch")  # The runbook has people search for this name.
SQL = Blocks(__file__)

ISOLATION_SECONDS = 0.2  # After this, the search for bad rows goes on in later batches.
RETRIES_PER_BATCH = 100
# Classes of SQLSTATE that a row's own data causes: bad values, constraints, size limits, and
# errors raised by functions. Anything else is an outage or a deploy, and costs no attempt.
ROW_ERRORS = ("21", "22", "23", "27", "2F", "38", "39", "44", "54", "P0")


def split(keys: list[str]) -> list[list[str]]:
    size = -(-len(keys) // 10)
    return [keys[start : start + size] for start in range(0, len(keys), size)]


def is_row_error(error: DatabaseError, seconds: float) -> bool:
    if sqlstate(error) == CANCELLED:  # A timeout, unless someone cancelled it sooner.
        return seconds >= setting("STATEMENT_TIMEOUT") and not stopping.is_set()
    return sqlstate(error).startswith(ROW_ERRORS)


@dataclass
class Batch:
    plan: Plan
    started: float = field(default_factory=time.monotonic)
    entries: list[Entry] = field(default_factory=list)
    succeeded: list[str] = field(default_factory=list)
    written: int = 0
    failed: dict[str, DatabaseError] = field(default_factory=dict)
    dead: int = 0
    retried: int = 0
    blocked: bool = False

    @property
    def worked(self) -> bool:
        return bool(self.entries or self.succeeded or self.failed)

    @property
    def took_everything(self) -> bool:
        """Whether only a writer's later commit can put more into its lane."""
        return (
            0 < sum(entry.size for entry in self.entries) < setting("BATCH_SIZE")
            and all(entry.route == DIRECT for entry in self.entries)
            and not flat_sources(self.plan)
        )

    def drain(self, lane: Lane, run_id: str) -> None:
        plan = self.plan
        with guarded(plan):
            if lane != Lane.EDIT:
                statistics.mend(plan)
            self.entries = entries.claim(plan, lane)
            entries.expand(plan, lane, self.entries)
            if keys := entries.direct_keys(self.entries):
                for piece in self.refresh_or_split(keys):
                    outbox.enqueue(plan, Lane.SPLIT, piece, entries.oldest(self.entries))
            self.tally()
        self.log(lane.label.lower(), run_id)

    def retry(self, run_id: str) -> None:
        """Try due rows, each alone. They stay out of the outbox, so fresh() serves them stored."""
        with guarded(self.plan):
            if keys := retry.due_keys(self.plan, RETRIES_PER_BATCH):
                with self.locking(keys):
                    self.refresh([[key] for key in retry.due_keys(self.plan, len(keys), keys)])
                self.retried = len(self.succeeded) + len(self.failed)
            self.tally()
        self.log("retry", run_id)

    def refresh_or_split(self, keys: list[str]) -> list[list[str]]:
        """Returns what is left to do. A key that someone holds must not hold up the rest."""
        try:
            with savepoint(self.plan.alias), self.locking(keys):
                return self.refresh([keys])
        except DatabaseError as error:
            if sqlstate(error) != BLOCKED:
                raise
        self.succeeded, self.failed, self.written, self.dead = [], {}, 0, 0
        self.blocked = True
        return split(keys)

    @contextmanager
    def locking(self, keys: list[str]) -> Iterator[None]:
        """Whoever holds a key reads its sources after the last holder has committed."""
        alias, key = self.plan.alias, self.plan.key
        hashed = key.hashed("wanted", lock_id(self.plan.label))
        locks = SQL.value(alias, "lock_keys", keys=key.listed(array(keys)), hashed=hashed)
        yield
        SQL.run(alias, "unlock_keys", rows=locks)

    def refresh(self, pieces: list[list[str]]) -> list[list[str]]:
        """Refresh locked keys, narrowing failures down while time allows. Returns the rest."""
        deadline = time.monotonic() + ISOLATION_SECONDS
        while pieces:
            keys, started = pieces.pop(0), time.monotonic()
            try:
                with savepoint(self.plan.alias):
                    written = rows.refresh(self.plan, keys)
            except DatabaseError as error:
                if not is_row_error(error, time.monotonic() - started):
                    raise
                if len(keys) == 1:
                    self.failed[keys[0]] = error
                else:
                    pieces[:0] = split(keys)
            else:
                self.succeeded += keys
                self.written += written
            if time.monotonic() > deadline:
                break
        # Still under the keys' locks, so that an outcome cannot overwrite a later one.
        retry.clear(self.plan, self.succeeded)
        self.dead = retry.record(self.plan, self.failed)
        return pieces

    def tally(self) -> None:
        if self.worked:
            seconds = time.monotonic() - self.started
            SQL.run(
                self.plan.alias,
                "add_tally",
                label=self.plan.label,
                bucket=bisect_left(Tally.BUCKETS, seconds),
                changes=sum(entry.size for entry in self.entries if entry.captured),
                successes=len(self.succeeded),
                written=self.written,
                failures=len(self.failed),
                retries=self.retried,
                dead_letters=self.dead,
                seconds=seconds,
                lag=max((entry.age for entry in self.entries), default=0),
            )

    def log(self, kind: str, run_id: str) -> None:
        """Keys and errors go in as JSON, so that users' text cannot forge a line."""
        label, keys = self.plan.label, self.succeeded
        if keys and logger.isEnabledFor(logging.INFO):
            shown = json.dumps([keys[0], "...", keys[-1]] if kind == "rebuild" else keys)
            logger.info(
                "%s: refreshed %d rows (%d written, %s) in %.0f ms, task=%s keys=%s",
                *(label, len(keys), self.written, kind),
                *((time.monotonic() - self.started) * 1000, run_id, shown),
            )
        for key, error in self.failed.items():
            reason = json.dumps(retry.describe(error))
            logger.warning(
                "%s: failed, task=%s keys=%s: %s", label, run_id, json.dumps([key]), reason
            )
