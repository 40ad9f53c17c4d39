"""What a person can do to a flat table, by command or in the admin. Each is recorded."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connections, transaction
from django.db.models import QuerySet
from django.db.models.functions import Now

from flatten.capture import midnight, outbox, removal
from flatten.models.failures import Failure
from flatten.models.tables import Action, Table, state_of
from flatten.monitoring.wording import counted
from flatten.plan.compiled import Plan
from flatten.plan.targets import Step
from flatten.worker import wakeup


def record(plan: Plan, what: str, who: str) -> None:
    Action.objects.using(plan.alias).create(table=plan.label, what=what, who=who)


@contextmanager
def waking(plan: Plan) -> Iterator[None]:
    with transaction.atomic(plan.alias):
        yield
        wakeup.on_commit(connections[plan.alias])


def rebuild(plan: Plan, who: str) -> None:
    with waking(plan):
        if not midnight.move(plan, back_too=True):
            outbox.request_rebuild(plan)
        if Step.TOTALS in plan.targets:  # Nothing but this and a verify doubts the totals.
            outbox.request_rebuild(plan, step=Step.TOTALS)
        record(plan, "rebuild", who)


def retry(plan: Plan, who: str, failures: QuerySet[Failure] | None = None) -> int:
    """Make the table's retrying rows and dead letters, or those among `failures`, due now."""
    rows = Failure.objects.using(plan.alias).filter(table=plan.label)
    if failures is not None:
        rows = rows.filter(pk__in=failures.values("pk"))
    with waking(plan):
        free = rows.select_for_update(skip_locked=True)  # The others are being tried right now.
        count = rows.filter(pk__in=free.values("pk")).update(due_at=Now())
        outbox.end_backing_off(plan)
        record(plan, f"retry {counted(count, 'row')}", who)
    return count


def pause(plan: Plan, who: str) -> None:
    with transaction.atomic(plan.alias):
        Table.objects.using(plan.alias).update_or_create({"paused": True}, label=plan.label)
        record(plan, "pause", who)


def resume(plan: Plan, who: str) -> None:
    with waking(plan):
        state_of(plan).update(paused=False)
        record(plan, "resume", who)


def uninstall(plan: Plan, who: str) -> None:
    removal.uninstall(plan.alias, plan.label)
    record(plan, "uninstall", who)
