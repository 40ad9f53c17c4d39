"""Attempts, backoff and dead letters."""

import random
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from flatten.capture.outbox import enqueue
from flatten.conf import setting
from flatten.models.failures import Failure
from flatten.plan.compiled import Plan
from flatten.plan.grouped import GroupedPlan
from flatten.plan.lanes import Lane
from flatten.plan.routes import RETRIED
from flatten.plan.targets import Step, Target
from flatten.sql.blocks import Blocks
from flatten.sql.errors import sqlstate
from flatten.sql.transactions import clock

SQL = Blocks(__file__)

RETRIES_PER_ENTRY = 100
LONGEST_DELAY = 24 * 60 * 60
LATER_ATTEMPTS = 50  # A dead letter keeps its first attempts, and this many of the latest.


def describe(error: Exception) -> str:
    diagnosis: Any = getattr(error.__cause__, "diag", None)
    if not diagnosis:
        return str(error)
    # A constraint's detail repeats the whole row, which has no place in logs and mail.
    detail = diagnosis.message_detail if sqlstate(error).startswith("22") else None
    return ". ".join(filter(None, [diagnosis.message_primary, detail]))[:1000]


def delay(attempts: int) -> timedelta:
    seconds = min(setting("RETRY_DELAY") * 2 ** min(attempts - 1, 32), LONGEST_DELAY)
    return timedelta(seconds=seconds * random.uniform(1, 1.25))


def queue_due(plan: Plan) -> bool:
    """Move due retries to the outbox, where they are tried as any other keys are."""
    due = SQL.run(plan.alias, "take_due_failures", label=plan.label, limit=RETRIES_PER_ENTRY)
    for step in {step for step, _, _ in due}:
        keys, times = zip(*(rest for own, *rest in due if own == step), strict=True)
        enqueue(plan.targets[step], Lane.SPLIT, list(keys), min(times), route=RETRIED)
    return bool(due)


def has_failures(target: Target) -> bool:
    return bool(SQL.value(target.alias, "has_failures", label=target.label))


def known_errors(target: Target, keys: list[str]) -> dict[str, str]:
    """The last error of each of these keys that is retrying or dead."""
    if not has_failures(target):
        return {}
    where = {"label": target.label, "step": target.step, "keys": keys}
    return dict(SQL.run(target.alias, "known_failures", **where))


def clear(target: Target, keys: set[str]) -> None:
    if keys:
        SQL.run(target.alias, "clear_failures", label=target.label, step=target.step, keys=keys)


def names_of(target: Target, keys: list[str]) -> dict[str, str]:
    """A group's key says nothing to a person, but its values do."""
    plan = target.plan
    if not isinstance(plan, GroupedPlan) or target.step == Step.ROWS:
        return {}
    where = {"name": plan.sql.group_name, "totals": plan.totals.table, "keys": keys}
    return dict(SQL.run(plan.alias, "group_names", **where))


def record(target: Target, errors: Mapping[str, Exception]) -> int:
    """Count an attempt for each key. The caller holds their locks. Returns how many died."""
    if not errors:
        return 0
    now, names = clock(target.alias), names_of(target, list(errors))
    failures, own = (
        Failure.objects.using(target.alias),
        {"table": target.label, "step": target.step},
    )
    known = {each.key: each for each in failures.filter(key__in=list(errors), **own)}
    limit, deaths, changed = setting("MAX_ATTEMPTS"), 0, []
    for key, error in errors.items():
        failure = known.get(key) or Failure(key=key, first_failed_at=now, **own)
        failure.pk, failure.name = None, names.get(key, "")
        failure.error, failure.failed_at = describe(error), now
        failure.traceback = getattr(error, "traceback", "")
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
            "failed_at",
            "due_at",
            "dead_at",
        ],
    )
    return deaths
