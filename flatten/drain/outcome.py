"""What a batch did in one step, for the later steps, the metrics and the log."""

import json
import logging
import time
from bisect import bisect_left
from dataclasses import dataclass, field

from flatten.capture import outbox
from flatten.conf import setting
from flatten.drain.entries import Entry
from flatten.drain.guard import commit_durably
from flatten.drain.retry import Failed
from flatten.drain.rows import KeyRange, Writes
from flatten.models.tables import Tally
from flatten.plan.queues import BULK, EDITS
from flatten.plan.targets import Step, Target
from flatten.sql.blocks import Blocks

logger = logging.getLogger("flatten.batch")  # The runbook has people search for this name.
SQL = Blocks(__file__)

BY_HAND = 100  # A person's save changes no more rows. Its calls and signals go ahead of others.


@dataclass
class Outcome:
    target: Target
    kind: str
    claimed: list[Entry] = field(default_factory=list)
    started: float = field(default_factory=time.monotonic)
    refreshed: int = 0
    keys: list[str] = field(default_factory=list)  # The first of those.
    ranges: list[KeyRange] = field(default_factory=list)
    written: Writes = field(default_factory=Writes)
    failed: dict[str, Failed] = field(default_factory=dict)
    dead: int = 0
    retried: int = 0
    outage: Failed | None = None  # An error that other rows met too.

    @property
    def since(self) -> str | None:
        """When the oldest of its changes was made."""
        return max(self.claimed, key=lambda entry: entry.age).created_at if self.claimed else None

    @property
    def worked(self) -> bool:
        return not self.outage and bool(self.refreshed or any(each.size for each in self.claimed))

    def add_successes(self, keys: list[str]) -> None:
        self.refreshed += len(keys)
        if len(self.keys) < setting("BATCH_SIZE"):
            self.keys += keys

    def pass_on(self) -> None:
        """Queue the keys that the later steps need."""
        passed_on, self.written.passed_on = self.written.passed_on, {}
        for step, keys in passed_on.items():
            queue = BULK if step.runs_python and len(keys) > BY_HAND else EDITS
            outbox.enqueue_all(self.target.plan.targets[step], queue, sorted(keys), self.since)
            if step == Step.SIGNALS:  # No receiver may copy a row that a crash then takes back.
                commit_durably(self.target.alias)

    def log(self, run_id: str) -> None:
        """Keys and errors go in as JSON, so that users' text cannot forge a line."""
        label = self.target.label
        if self.refreshed and logger.isEnabledFor(logging.INFO):
            ends = [self.ranges[0].after, "...", self.ranges[-1].until] if self.ranges else None
            logger.info(
                "%s: refreshed %d rows (%d written, %s) in %.0f ms, task=%s keys=%s",
                *(label, self.refreshed, self.written.count, self.kind),
                *((time.monotonic() - self.started) * 1000, run_id, json.dumps(ends or self.keys)),
            )
        for key, error in self.failed.items():
            shown = json.dumps([key]), json.dumps(f"{error} {error.traceback}".strip())
            logger.warning("%s: failed, task=%s keys=%s: %s", label, run_id, *shown)
        if self.outage:
            logger.warning("%s: no row succeeds, task=%s: %r", label, run_id, str(self.outage))


def conclude(*outcomes: Outcome) -> None:
    """The end of a batch of one table, within its transaction."""
    if not (claimed := [entry for each in outcomes for entry in each.claimed]):
        return
    for each in outcomes:
        each.pass_on()
    seconds = time.monotonic() - outcomes[0].started
    SQL.run(
        outcomes[0].target.alias,
        "add_tally",
        label=outcomes[0].target.label,
        bucket=bisect_left(Tally.BUCKETS, seconds),
        changes=sum(entry.changes for entry in claimed),
        successes=sum(each.refreshed for each in outcomes),
        written=sum(each.written.count for each in outcomes),
        failures=sum(len(each.failed) for each in outcomes),
        retries=sum(each.retried for each in outcomes),
        dead_letters=sum(each.dead for each in outcomes),
        seconds=seconds,
        lag=max(entry.age for entry in claimed),
    )
