"""Moves a table that uses `Today()` to another day, which takes a rebuild."""

import logging
from datetime import date, timedelta

from django.db import transaction

from flatten.capture import outbox
from flatten.models.tables import state_of
from flatten.plan import day
from flatten.plan.compiled import Plan
from flatten.sql.transactions import clock

logger = logging.getLogger(__name__)


def move(plan: Plan, *, back_too: bool = False) -> bool:
    """Of those who try at once, one finds it still to do. Workers only ever move it on."""
    if not plan.reads_today:
        return False
    today, table = day.today(), state_of(plan)
    with transaction.atomic(plan.alias):
        stored = table.select_for_update().values_list("day", flat=True).first()
        if not stored or stored == today or (stored > today and not back_too):
            return False
        table.update(day=today)
        since = clock(plan.alias) - timedelta(seconds=seconds_overdue(stored))
        outbox.request_rebuild(plan, since.isoformat())
    logger.info("%s: rebuilding for %s", plan.label, today)
    return True


def seconds_overdue(stored: date) -> float:
    """How long ago that day ended."""
    return max(day.seconds_since_start(stored + timedelta(days=1)), 0.0)


def first_day(plan: Plan, kept: date | None) -> date | None:
    """The day for triggers that are being installed. `kept` is that of the same definition."""
    return max(day.today(), kept or date.min) if plan.reads_today else None
