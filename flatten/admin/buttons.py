"""What each button does, and what it then tells the user. Pressed twice, each acts once."""

from collections.abc import Callable

from django.db.models import Max, QuerySet
from django.db.models.functions import Now

from flatten import operations
from flatten.admin.holdups import holdup
from flatten.models.failures import Failure
from flatten.models.tables import Action
from flatten.plan.compiled import Plan
from flatten.status import table_status


def retry(plan: Plan, who: str, failures: QuerySet[Failure] | None = None) -> str:
    chosen = Failure.objects.all() if failures is None else failures
    rows = chosen.using(plan.alias).filter(table=plan.label)
    if not (count := rows.count()):
        return f"No row of {plan.label} is failing any more."
    if rows.exclude(due_at__lte=Now()).exists():
        count = operations.retry(plan, who, failures)
    subject = f"1 row of {plan.label} is" if count == 1 else f"{count:,} rows of {plan.label} are"
    if reason := holdup(plan):
        return f"{subject} queued for a retry, which waits because {reason}."
    return f"{subject} due now."


def latest_rebuild(plan: Plan) -> int:
    rebuilds = Action.objects.using(plan.alias).filter(table=plan.label, what="rebuild")
    return rebuilds.aggregate(latest=Max("pk"))["latest"] or 0


def rebuild(plan: Plan, who: str, seen: str | None = None) -> str:
    """`seen` is `latest_rebuild` as the page had it: a small rebuild can end between two clicks."""
    if table_status(plan.model).rebuild_progress is not None:
        outcome = f"A rebuild of {plan.label} is already queued"
    elif seen is not None and seen != str(latest_rebuild(plan)):
        return f"{plan.label} has been rebuilt since you opened that page."
    else:
        operations.rebuild(plan, who)
        outcome = f"A rebuild of {plan.label} is queued"
    reason = holdup(plan)
    return f"{outcome}, and waits because {reason}." if reason else f"{outcome}."


def pause(plan: Plan, who: str) -> str:
    if table_status(plan.model).paused:
        return f"{plan.label} is already paused. Its changes wait in the outbox."
    operations.pause(plan, who)
    return f"Paused {plan.label}. Its changes wait in the outbox."


def resume(plan: Plan, who: str) -> str:
    if table_status(plan.model).paused:
        operations.resume(plan, who)
        outcome = f"Resumed {plan.label}"
    else:
        outcome = f"{plan.label} is not paused"
    reason = holdup(plan)
    return f"{outcome}, but its changes wait because {reason}." if reason else f"{outcome}."


BUTTONS: dict[str, Callable[[Plan, str], str]] = {
    "retry": retry,
    "rebuild": rebuild,
    "pause": pause,
    "resume": resume,
}
