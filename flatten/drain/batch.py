"""One batch: lock some keys, make their flat rows right, and set apart those that fail."""

import time
from dataclasses import dataclass, field
from typing import TypeVar

from django.db import DatabaseError, OperationalError, transaction

from flatten.capture import outbox
from flatten.conf import setting
from flatten.drain import blame, entries, fan_out, locks, rebuild, retry, rows, statistics
from flatten.drain.entries import Entry
from flatten.drain.guard import guarded
from flatten.drain.tally import Outcome, add_tally, log
from flatten.plan.lanes import Lane
from flatten.plan.routes import DIRECT, EVERYTHING, RETRIED
from flatten.plan.targets import Step, Target
from flatten.sql.errors import BLOCKED, sqlstate
from flatten.sql.stopping import stopping
from flatten.sql.transactions import configure, lock_timeout, savepoint

Item = TypeVar("Item")

ISOLATION_SECONDS = 0.2  # After this, the search for bad rows goes on in later batches.
PIECES = 10
PIECES_AFTER_LOSS = 64  # Each further step of that search costs a connection, or a worker.


def split(keys: list[Item], pieces: int = PIECES) -> list[list[Item]]:
    size = -(-len(keys) // pieces)
    return [keys[start : start + size] for start in range(0, len(keys), size)]


@dataclass
class Batch:
    target: Target
    entries: list[Entry] = field(default_factory=list)
    outcome: Outcome = field(default_factory=Outcome)
    blocked: bool = False
    outage: DatabaseError | None = None  # An error that other rows met too.
    broken: bool = False  # It needs no row at all.

    @property
    def worked(self) -> bool:
        return bool(self.entries) and not self.outage

    @property
    def took_everything(self) -> bool:
        """Whether only a later commit to a source can put more into its lane."""
        return (
            0 < sum(entry.size for entry in self.entries) < setting("BATCH_SIZE")
            and all(entry.route == DIRECT for entry in self.entries)
            and self.target.step == Step.ROWS
        )

    def drain(self, lane: Lane, run_id: str) -> None:
        target, plan = self.target, self.target.plan
        with blame.remembering_loss(self.entries), guarded(plan, durable=lane == Lane.SPLIT):
            if lane != Lane.EDIT:
                statistics.mend(plan)
            if lane == Lane.REBUILD:
                self.entries += rebuild.claim(target)
                lane = lane if self.entries else Lane.CURSOR  # Other workers have all the ranges.
            if lane != Lane.REBUILD:
                self.entries += entries.claim(target, lane)
            if not self.entries:
                return
            if self.entries[0].route != EVERYTHING:
                keys = entries.direct_keys(self.entries) + fan_out.expand(
                    target, lane, self.entries
                )
                self.work_on_first(list(dict.fromkeys(keys)), lane)
            elif lane == Lane.REBUILD:
                self.work_on_ranges()
            else:
                rebuild.list_ranges(target, lane, self.entries)
            self.pass_on(Lane.EDIT if lane == Lane.EDIT else Lane.BULK)
            add_tally(plan, self.entries, self.outcome)
        log(plan, self.outcome, "retry" if self.outcome.retried else lane.name.lower(), run_id)

    def work_on_ranges(self) -> None:
        target, claimed = self.target, self.entries
        if blame.were_lost(claimed) or (written := rebuild.refresh(target, claimed)) is None:
            rebuild.list_keys(target, claimed)
        else:
            self.outcome.written, self.outcome.ranges = written, rebuild.joined(claimed)
            self.outcome.in_ranges = sum(entry.size for entry in claimed)

    def pass_on(self, lane: Lane) -> None:
        since = entries.oldest(self.entries) if self.entries else None
        for step, keys in self.outcome.written.passed_on.items():
            outbox.enqueue_all(self.target.plan.targets[step], lane, sorted(keys), since)

    def work_on_first(self, keys: list[str], lane: Lane) -> None:
        """A later step claims many entries, as they mostly repeat each other's groups."""
        size = len(keys) if self.target.step == Step.ROWS else setting("BATCH_SIZE")
        if keys[size:]:
            self.put_back(keys[size:], lane)
        if keys:
            self.work_on(keys[:size], lane)

    def work_on(self, keys: list[str], lane: Lane) -> None:
        if blame.were_lost(self.entries):
            self.set_apart(keys)
        else:
            for piece in self.refresh_or_split(keys):
                self.put_back(piece, lane if self.broken else Lane.SPLIT)
        if self.entries[0].route == RETRIED:
            self.outcome.retried = len(self.outcome.succeeded) + len(self.outcome.failed)

    def set_apart(self, keys: list[str]) -> None:
        """Any error that a batch survives lets it commit. So one of these keys may be a killer."""
        configure(self.target.alias, {"synchronous_commit": "local"})  # The next try may crash.
        strikes = 0
        if len(keys) == 1 and blame.a_stored_row_succeeds(self.target, keys[0]):
            strikes = self.entries[0].strikes + 1
        if strikes < blame.STRIKES:
            for piece in split(keys, PIECES_AFTER_LOSS):
                self.put_back(piece, strikes=strikes)
        else:
            with locks.on_keys(self.target, keys):
                self.outcome.failed[keys[0]] = OperationalError(blame.FATAL)
                self.outcome.dead = retry.record(self.target, self.outcome.failed)

    def put_back(self, keys: list[str], lane: Lane = Lane.SPLIT, strikes: int = 0) -> None:
        # Retries and struck keys come one entry to a batch.
        route = RETRIED if self.entries and self.entries[0].route == RETRIED else DIRECT
        since = entries.oldest(self.entries) if self.entries else None
        outbox.enqueue(self.target, lane, keys, since, route=route, strikes=strikes)

    def refresh_or_split(self, keys: list[str]) -> list[list[str]]:
        """Returns what is left to do. A key that someone holds must not hold up the rest."""
        try:
            with savepoint(self.target.alias):
                with locks.on_keys(self.target, keys):
                    known = retry.known_errors(self.target, keys)
                    left = self.narrow_down(self.without_killers(keys, known))
                    # Under the keys' locks, so that an outcome cannot overwrite a later one.
                    retry.clear(self.target, known.keys() & set(self.outcome.succeeded))
                    self.outcome.dead = retry.record(self.target, self.outcome.failed)
                if not self.read_half_built_totals():
                    return left
                transaction.set_rollback(True, self.target.alias)
        except DatabaseError as error:
            if sqlstate(error) != BLOCKED:
                raise
        self.outcome, self.blocked = Outcome(self.outcome.started), True
        return split(keys)

    def read_half_built_totals(self) -> bool:
        """A hold commits with the first such totals, and is not lifted while we hold keys."""
        target = self.target
        return target.step == Step.GROUPS and outbox.has_entries(
            target.plan, target.step, Lane.HOLD
        )

    def without_killers(self, keys: list[str], known: dict[str, str]) -> list[list[str]]:
        """A row that has killed before is tried alone, and once more is proof enough."""
        if not any(entry.strikes for entry in self.entries):
            for killer in [key for key, error in known.items() if error == blame.FATAL]:
                self.put_back([killer], strikes=blame.STRIKES - 1)
                keys = [key for key in keys if key != killer]
        return [keys] if keys else []

    def narrow_down(self, pieces: list[list[str]]) -> list[list[str]]:
        """Refresh locked keys, splitting those that fail while time allows. Returns the rest."""
        deadline = time.monotonic() + ISOLATION_SECONDS
        while pieces:
            keys, started = pieces.pop(0), time.monotonic()
            error = self.attempt(keys)
            if error and not blame.is_about_data(error, time.monotonic() - started):
                self.broken = blame.is_broken(self.target)
                if self.broken or not blame.others_succeed(self.target, keys):
                    self.outage = error
                    return [keys, *pieces]
                if len(keys) == 1:  # The outage may have ended just before the witness came.
                    error = self.attempt(keys)
            if error and len(keys) == 1:
                self.outcome.failed[keys[0]] = error
            elif error:
                pieces[:0] = split(keys)
            if time.monotonic() > deadline:
                break
        return pieces

    def attempt(self, keys: list[str]) -> DatabaseError | None:
        started = time.monotonic()
        try:
            with savepoint(self.target.alias):
                written = rows.refresh(self.target, keys)
        except DatabaseError as error:
            waited = time.monotonic() - started >= lock_timeout()
            if stopping.is_set() or (sqlstate(error) == BLOCKED and waited):
                raise
            return error
        self.outcome.succeeded += keys
        self.outcome.written.add(written)
        return None
