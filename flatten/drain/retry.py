"""Attempts, backoff and dead letters. Callers hold the keys' locks."""

import random
from datetime import timedelta
from typing import Any

from django.db import DatabaseError

from flatten.conf import setting
from flatten.models.failures import Failure
from flatten.plan.compiled import Plan
from flatten.sql.blocks import Blocks
from flatten.sql.errors import sqlstate
from flatten.sql.transactions import clock, try_lock

SQL = Blocks(__file__)

LONGEST_DELAY = 24 * 60 * 60
LATER_ATTEMPTS = 50  # A dead letter keeps its first attempts, and this many of the latest.


def describe(error: DatabaseError) -> str:
    diagnosis: Any = getattr(error.__cause__, "diag", None)
    # A constraint's detail repeats the whole row, which has no place in logs and mail.
    detail = diagnosis.message_detail if sqlstate(error).startswith("22") else None
    return ". ".join(filter(None, [diagnosis.message_primary, detail]))[:1000]


def delay(attempts: int) -> timedelta:
    seconds = min(setting("RETRY_DELAY") * 2 ** min(attempts - 1, 32), LONGEST_DELAY)
    return timedelta(seconds=seconds * random.uniform(1, 1.25))


def due_keys(plan: Plan, limit: int, among: list[str] | None = None) -> list[str]:
    """One worker at a time retries a table's rows, so that no attempt is made twice."""
    if not try_lock(plan.alias, plan.label, "retry"):
        return []
    due = SQL.run(plan.alias, "due_failures", label=plan.label, limit=limit, among=among)
    return [key for (key,) in due]


def clear(plan: Plan, keys: list[str]) -> None:
    if keys and Failure.objects.using(plan.alias).filter(table=plan.label).exists():
        SQL.run(plan.alias, "clear_failures", label=plan.label, keys=keys)


def record(plan: Plan, errors: dict[str, DatabaseError]) -> int:
    """Count an attempt for each key. Returns how many became dead letters."""
    if not errors:
        return 0
    now = clock(plan.alias)
    failures = Failure.objects.using(plan.alias)
    known = {each.key: each for each in failures.filter(table=plan.label, key__in=list(errors))}
    limit, deaths, changed = setting("MAX_ATTEMPTS"), 0, []
    for key, error in errors.items():
        failure = known.get(key) or Failure(table=plan.label, key=key, first_failed_at=now)
        failure.pk = None
        failure.error, failure.failed_at = describe(error), now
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
        unique_fields=["table", "key"],
        update_fields=["attempts", "history", "error", "failed_at", "due_at", "dead_at"],
    )
    return deaths
