"""What a batch did, as the metrics count it and as the log tells it."""

import json
import logging
import time
from bisect import bisect_left
from dataclasses import dataclass, field

from flatten.drain import retry
from flatten.drain.entries import Entry
from flatten.drain.rows import KeyRange, Writes
from flatten.models.tables import Tally
from flatten.plan.compiled import Plan
from flatten.sql.blocks import Blocks

logger = logging.getLogger("flatten.batch")  # The runbook has people search for this name.
SQL = Blocks(__file__)


@dataclass
class Outcome:
    started: float = field(default_factory=time.monotonic)
    succeeded: list[str] = field(default_factory=list)
    ranges: list[KeyRange] = field(default_factory=list)
    in_ranges: int = 0
    written: Writes = field(default_factory=Writes)
    failed: dict[str, Exception] = field(default_factory=dict)
    dead: int = 0
    retried: int = 0

    @property
    def refreshed(self) -> int:
        return len(self.succeeded) + self.in_ranges


def add_tally(plan: Plan, entries: list[Entry], outcome: Outcome) -> None:
    seconds = time.monotonic() - outcome.started
    SQL.run(
        plan.alias,
        "add_tally",
        label=plan.label,
        bucket=bisect_left(Tally.BUCKETS, seconds),
        changes=sum(entry.size for entry in entries if entry.captured),
        successes=outcome.refreshed,
        written=outcome.written.count,
        failures=len(outcome.failed),
        retries=outcome.retried,
        dead_letters=outcome.dead,
        seconds=seconds,
        lag=max(entry.age for entry in entries),
    )


def log(plan: Plan, outcome: Outcome, kind: str, run_id: str) -> None:
    """Keys and errors go in as JSON, so that users' text cannot forge a line."""
    label, keys = plan.label, [key for each in outcome.ranges for key in each] or outcome.succeeded
    if outcome.refreshed and logger.isEnabledFor(logging.INFO):
        shown = json.dumps([keys[0], "...", keys[-1]] if outcome.ranges else keys)
        logger.info(
            "%s: refreshed %d rows (%d written, %s) in %.0f ms, task=%s keys=%s",
            *(label, outcome.refreshed, outcome.written.count, kind),
            *((time.monotonic() - outcome.started) * 1000, run_id, shown),
        )
    for key, error in outcome.failed.items():
        reason = json.dumps(
            " ".join([retry.describe(error), getattr(error, "traceback", "")]).strip()
        )
        logger.warning("%s: failed, task=%s keys=%s: %s", label, run_id, json.dumps([key]), reason)
