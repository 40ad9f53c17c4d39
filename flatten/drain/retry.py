"""Attempts, backoff and dead letters."""

import random
import traceback
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from flatten.capture.outbox import enqueue
from flatten.conf import setting
from flatten.models.failures import Failure
from flatten.plan.compiled import Plan
from flatten.plan.grouped import GroupedPlan
from flatten.plan.queues import RETRIES
from flatten.plan.targets import Step, Target
from flatten.plan.windowed import WindowedPlan
from flatten.sql.blocks import Blocks
from flatten.sql.errors import sqlstate
from flatten.sql.transactions import clock

SQL = Blocks(__file__)

STRIKES = 3  # Work must be lost so many times in a row with a key alone, before that is blamed.
RETRIES_PER_ENTRY = 100
LONGEST_DELAY = 24 * 60 * 60
LATER_ATTEMPTS = 50  # A dead letter keeps its first attempts, and this many of the latest.
LONGEST_ERROR, LONGEST_TRACEBACK = 1000, 10_000


class Failed(Exception):
    """Why some keys failed, as text that can be stored and can leave the process that met it."""

    def __init__(
        self, summary: str, traceback: str = "", is_own: bool = False, is_disruptive: bool = False
    ) -> None:
        self.summary = storable(summary)[:LONGEST_ERROR]
        self.traceback = storable(traceback)[-LONGEST_TRACEBACK:]
        self.is_own = is_own  # It cannot be an outage.
        self.is_disruptive = is_disruptive  # It holds up other work, or takes that down with it.
        super().__init__(self.summary)

    @classmethod
    def of(cls, error: BaseException, **flags: bool) -> "Failed":
        summary = traceback.format_exception_only(error)[0].strip()
        return cls(summary, "".join(traceback.format_exception(error)), **flags)


def storable(text: str) -> str:
    return text.replace("\0", "\\0").encode(errors="backslashreplace").decode()


def describe(error: Exception) -> str:
    diagnosis: Any = getattr(error.__cause__, "diag", None)
    if not diagnosis:
        return str(error)
    # A constraint's detail repeats the whole row, which has no place in logs and mail.
    detail = diagnosis.message_detail if sqlstate(error).startswith("22") else None
    return ". ".join(filter(None, [diagnosis.message_primary, detail]))


def delay(attempts: int) -> timedelta:
    seconds = min(setting("RETRY_DELAY") * 2 ** min(attempts - 1, 32), LONGEST_DELAY)
    return timedelta(seconds=seconds * random.uniform(1, 1.25))


def queue_due(plan: Plan) -> bool:
    """Move due retries to the outbox."""
    due = SQL.run(plan.alias, "take_due_failures", label=plan.label, limit=RETRIES_PER_ENTRY)
    for step, keys, is_disruptive, since in due:
        if is_disruptive:
            queue_disruptive(plan.targets[step], keys, since)
        else:
            enqueue(plan.targets[step], RETRIES, keys, since)
    return bool(due)


def queue_disruptive(target: Target, keys: list[str], since: str | None) -> None:
    """Each is tried alone, and one more loss is proof enough."""
    for key in keys:
        enqueue(target, RETRIES, [key], since, strikes=STRIKES - 1)


def known(target: Target, keys: list[str]) -> dict[str, bool]:
    """Those of these keys that are retrying or dead, and whether each is disruptive."""
    where = {"label": target.label, "step": target.step, "keys": keys}
    return dict(SQL.run(target.alias, "known_failures", **where))


def clear(target: Target, keys: set[str]) -> None:
    if keys:
        SQL.run(target.alias, "clear_failures", label=target.label, step=target.step, keys=keys)


def trust_again(target: Target, keys: list[str]) -> None:
    SQL.run(target.alias, "trust_again", label=target.label, step=target.step, keys=keys)


def names_of(target: Target, keys: list[str]) -> dict[str, str]:
    """A group's key says nothing to a person, but its values do."""
    plan = target.plan
    if isinstance(plan, WindowedPlan) and target.step == Step.PARTITIONS:
        where = {"text": plan.key.text("input"), "inputs": plan.inputs.table, "keys": keys}
        return dict(SQL.run(plan.alias, "partition_names", **where))
    if not isinstance(plan, GroupedPlan) or target.step == Step.ROWS:
        return {}
    where = {"name": plan.sql.group_name, "totals": plan.totals.table, "keys": keys}
    return dict(SQL.run(plan.alias, "group_names", **where))


def record(target: Target, errors: Mapping[str, Failed]) -> int:
    """Count an attempt for each key. Returns how many died."""
    if not errors:
        return 0
    now, names = clock(target.alias), names_of(target, list(errors))
    failures, own = (
        Failure.objects.using(target.alias),
        {"table": target.label, "step": target.step},
    )
    earlier = {each.key: each for each in failures.filter(key__in=list(errors), **own)}
    limit, deaths, changed = setting("MAX_ATTEMPTS"), 0, []
    for key, error in errors.items():
        failure = earlier.get(key) or Failure(key=key, first_failed_at=now, **own)
        failure.pk, failure.name = None, names.get(key, "")
        failure.error, failure.failed_at = error.summary, now
        failure.traceback, failure.disruptive = error.traceback, error.is_disruptive
        changed.append(failure)
        if failure.due_at and failure.due_at > now and not failure.dead_at:
            continue  # A change brought it here early. A burst of them must not use up its retries.
        failure.attempts += 1
        history = [*failure.history, {"at": now.isoformat(), "error": failure.error}]
        failure.history = history[:limit] + history[limit:][-LATER_ATTEMPTS:]
        if failure.attempts >= limit and not failure.dead_at:
            failure.dead_at = now
            deaths += 1
        failure.due_at = None if failure.dead_at else now + delay(failure.attempts)
    failures.bulk_create(
        changed,
        update_conflicts=True,
        unique_fields=["table", "key", "step"],
        update_fields=[
            "attempts",
            "history",
            "error",
            "traceback",
            "disruptive",
            "failed_at",
            "due_at",
            "dead_at",
        ],
    )
    return deaths
