"""Why work that is due would not be done, so that no page promises it."""

from datetime import datetime, timedelta

from flatten.capture import installed, outbox
from flatten.models.tables import state_of
from flatten.plan.compiled import Plan
from flatten.sql.transactions import clock

WORKER_SILENCE = timedelta(minutes=1)  # A worker reports about every 10 s.


def unattended(worker_seen_at: datetime | None, now: datetime) -> bool:
    return worker_seen_at is None or now - worker_seen_at > WORKER_SILENCE


def holdup(plan: Plan) -> str:
    """A clause to follow "because", or nothing."""
    table = state_of(plan).first()
    if table and table.paused:
        return "the table is paused"
    if not table or table.definition != installed.definition(plan):
        return "migrate has not installed this code's triggers"
    for each in outbox.holdups(plan.alias, [plan.label]):
        if each.is_outage:
            return f"every {each.step.name.lower()[:-1]} fails, so the table backs off"
    if unattended(table.worker_seen_at, clock(plan.alias)):
        return "no worker has been seen in the last minute"
    return ""
