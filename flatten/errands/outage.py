"""Tells rows whose calls fail from a service that is down, for which no row is to blame.

When several rows fail and none succeeds after them, the table's calls are held back, and one
worker *probes*: it calls the functions for a row that has worked before. If that fails too, those
rows are pending again, and the probes go on at longer and longer intervals until one succeeds.
"""

import logging
from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.db.models.functions import Now

from flatten.capture import outbox
from flatten.conf import setting
from flatten.drain import retry
from flatten.errands.errand import STREAK
from flatten.models.failures import Failure
from flatten.models.tables import Table
from flatten.plan.compiled import Plan
from flatten.plan.lanes import Lane
from flatten.plan.targets import Step, Target

logger = logging.getLogger(__name__)

LONGEST_PROBE_DELAY = 30


def state_of(plan: Plan) -> QuerySet[Table]:
    return Table.objects.using(plan.alias).filter(label=plan.label)


def unexplained(target: Target) -> QuerySet[Failure]:
    """The failures that began after the last call that worked."""
    failures = Failure.objects.using(target.alias).filter(table=target.label, step=target.step)
    worked_at = state_of(target.plan).values_list("calls_worked_at", flat=True).first()
    return failures.filter(Q(first_failed_at__gt=worked_at) if worked_at else Q())


def note_lease(target: Target, *, worked: bool, cut_short: bool) -> None:
    if not retry.has_failures(target):
        return
    failures, working = unexplained(target), state_of(target.plan).filter(next_probe_at=None)
    if worked and not cut_short:
        if failures.exists():
            working.update(calls_worked_at=Now())
    elif failures[:STREAK].count() == STREAK:
        working.update(next_probe_at=Now())


def holds_back(target: Target) -> bool:
    held = state_of(target.plan).filter(next_probe_at__gt=Now())
    return target.step == Step.CALLS and held.exists()


def take_probe(plan: Plan) -> bool:
    """Should this worker die, another takes the next one."""
    later = Now() + timedelta(seconds=setting("STATEMENT_TIMEOUT"))
    return bool(state_of(plan).filter(next_probe_at__lte=Now()).update(next_probe_at=later))


def note_probe(target: Target, error: Exception | None) -> None:
    state: Any = state_of(target.plan).select_for_update().get()
    if error or state.failed_probes:
        failures = unexplained(target)
        found = dict(
            failures.select_for_update(skip_locked=True).values_list("key", "first_failed_at")
        )
        failures.filter(key__in=list(found)).delete()
        outbox.enqueue_all(target, Lane.BULK, list(found), str(min(found.values(), default="now")))
    if error:
        delay = min(1.5 ** min(state.failed_probes, 20), LONGEST_PROBE_DELAY)
        logger.warning(
            "%s: every call fails, next try in %.0f s: %r", target.label, delay, str(error)
        )
        state.next_probe_at = Now() + timedelta(seconds=delay)
        state.failed_probes, state.probe_error = state.failed_probes + 1, str(error)
    else:
        state.calls_worked_at, state.next_probe_at = Now(), None
        state.failed_probes, state.probe_error = 0, ""
    state.save()
