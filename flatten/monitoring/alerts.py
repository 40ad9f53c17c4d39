"""Telling the admins. An alert is a row until it has been sent, so no outage loses it."""

import json
import logging
from collections import Counter
from datetime import timedelta
from typing import Any

from django.apps import apps
from django.db.models import F, Min, QuerySet
from django.db.models.functions import Greatest, Least, Now

from flatten import signals, status
from flatten.conf import setting
from flatten.models.alerts import Alert
from flatten.models.failures import Failure
from flatten.models.outbox import Outbox
from flatten.models.tables import state_of
from flatten.monitoring import mail
from flatten.monitoring.wording import counted
from flatten.plan.compiled import Plan
from flatten.plan.registry import plans
from flatten.sql.blocks import Blocks
from flatten.sql.transactions import bounded, clock, try_lock

logger = logging.getLogger(__name__)
SQL = Blocks(__file__)

LONGEST_BURST = timedelta(minutes=5)
SHORTEST_GAP = timedelta(minutes=1)  # Between two mails about one table's dead letters.
SEND_AGAIN, LONGEST_SEND_AGAIN = timedelta(minutes=1), timedelta(hours=1)


def add(plan: Plan, kind: str, subject: str, body: str, keys: list[str]) -> None:
    logger.error("%s: %s", plan.label, subject)
    Alert.objects.using(plan.alias).create(
        table=plan.label, kind=kind, subject=f"{plan.label}: {subject}", body=body, keys=keys
    )


def report_dead_letters(plan: Plan, *, at_once: bool = False) -> None:
    """Gather the new dead letters into one alert, once their burst is over."""
    failures = Failure.objects.using(plan.alias).filter(table=plan.label)
    new = failures.filter(dead_at__isnull=False, alerted=False)
    with bounded(plan.alias):
        first = new.aggregate(first=Min("dead_at"))["first"]
        if first is None or not (at_once or burst_is_over(plan, failures, first)):
            return
        if not try_lock(plan.alias, plan.label, "alert"):
            return
        letters = SQL.run(plan.alias, "mark_alerted", label=plan.label)
        if not letters:
            return
        keys, names = [key for key, _, _ in letters], {key: name for key, _, name in letters}
        causes = Counter(error for _, error, _ in letters).most_common(10)
        body = "\n".join(
            [
                f"These rows of {plan.label} failed every attempt. Their last good values stay.",
                f"\nKeys: {examples(keys, names)}\n\nErrors:",
                *(f"  {number} x {error}" for error, number in causes),
                "\nCorrect the source rows, or fix the cause and run: "
                f"manage.py flatten retry {plan.label}",
            ]
        )
        subject = counted(len(keys), "dead letter")
        add(plan, Alert.Kind.DEAD_LETTERS, subject, body, keys)


def burst_is_over(plan: Plan, failures: QuerySet[Failure], first: Any) -> bool:
    """Whether the rows that were under way when the `first` one died have come to an end."""
    now = clock(plan.alias)
    sent = Alert.objects.using(plan.alias).filter(table=plan.label, kind=Alert.Kind.DEAD_LETTERS)
    entries = Outbox.objects.using(plan.alias).filter(table=plan.label)
    return now - first > LONGEST_BURST or not (
        sent.filter(created_at__gt=now - SHORTEST_GAP).exists()
        or failures.filter(dead_at=None, first_failed_at__lte=first).exists()
        or entries.filter(created_at__lte=first).exists()
    )


def is_lagging(lag: float, was_lagging: bool) -> bool:
    """It must be well below the threshold again before a new crossing counts."""
    return bool(lag > setting("LAG_THRESHOLD") / (2 if was_lagging else 1))


def report_lag(plan: Plan) -> None:
    """Once for each crossing of the threshold, across all workers. Lag upstream has its own."""
    table = state_of(plan)
    with bounded(plan.alias):
        [lag] = [each.lag for each in status.waits(plan) if each.label == plan.label]
        threshold = setting("LAG_THRESHOLD")
        lagging = is_lagging(lag, False)
        if lagging != is_lagging(lag, True):
            return
        if table.exclude(lagging=lagging).update(lagging=lagging) and lagging:
            body = (
                f"A change has waited {lag:.0f} s to reach {plan.label}; the threshold "
                f"is {threshold} s. Nothing is lost. For the cause, run: manage.py flatten status"
            )
            add(plan, Alert.Kind.LAG, f"lag of {lag:.0f} s", body, [])


def report_drift(plan: Plan, count: int, keys: list[str], names: dict[str, str]) -> None:
    body = (
        f"The scheduled verify found drift in {count:,} rows of {plan.label}, and queued their "
        "repair. Something wrote with triggers switched off, or to the flat table itself.\n\n"
        f"Keys: {examples(keys, names)}"
    )
    add(plan, Alert.Kind.DRIFT, f"drift in {counted(count, 'row')}", body, keys)


def examples(keys: list[str], names: dict[str, str] | None = None) -> str:
    """A group's name has its values in JSON already."""
    named = {key: f"({name})" for key, name in (names or {}).items() if name}
    shown = ", ".join(named.get(key) or json.dumps(key, ensure_ascii=False) for key in keys[:20])
    return shown + (f" and {len(keys) - 20:,} more" if len(keys) > 20 else "")


def due(alias: str) -> QuerySet[Alert]:
    """During a deploy, an alert for a table that this code lacks is left to newer workers."""
    known = [plan.label for plan in plans()]
    return Alert.objects.using(alias).filter(due_at__lte=Now(), table__in=known)


def longest_wait(alias: str) -> timedelta | None:
    return due(alias).aggregate(waited=Now() - Min("due_at"))["waited"]


def deliver(alias: str) -> int:
    """Send the alerts that are due. One that fails, or whose sender dies, is due again later."""
    with bounded(alias):
        sent, waiting = 0, list(due(alias).order_by("pk"))
    for alert in waiting:
        if not update(due(alias).filter(pk=alert.pk), due_at=Now() + SEND_AGAIN):
            continue  # Another worker has it.
        row = Alert.objects.using(alias).filter(pk=alert.pk)
        if alert.kind == Alert.Kind.DEAD_LETTERS and not alert.signalled:
            signals.dead_letters.send_robust(apps.get_model(alert.table), keys=alert.keys)
            update(row, signalled=True)
        if error := mail.send(alert.subject, alert.body):
            # The longer it has waited, the less often it is tried.
            age = Least(Now() - F("created_at"), LONGEST_SEND_AGAIN)
            update(row, error=error, due_at=Now() + Greatest(age, SEND_AGAIN))
        else:
            sent += update(row, due_at=None, keys=[], error="")
    return sent


def update(rows: QuerySet[Alert], **values: Any) -> int:
    with bounded(rows.db):
        return rows.update(**values)
