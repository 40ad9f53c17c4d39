"""What each button does, and what it then tells the user."""

from django.db.models import QuerySet

from flatten import operations
from flatten.models.failures import Failure
from flatten.plan.compiled import Plan


def retry(plan: Plan, who: str, failures: QuerySet[Failure] | None = None) -> str:
    count = operations.retry(plan, who, failures)
    rows = f"1 row of {plan.label} is" if count == 1 else f"{count:,} rows of {plan.label} are"
    return f"{rows} due now."


def rebuild(plan: Plan, who: str) -> str:
    operations.rebuild(plan, who)
    return f"A rebuild of {plan.label} is queued."


def pause(plan: Plan, who: str) -> str:
    operations.pause(plan, who)
    return f"Paused {plan.label}. Its changes wait in the outbox."


def resume(plan: Plan, who: str) -> str:
    operations.resume(plan, who)
    return f"Resumed {plan.label}."


BUTTONS = {"retry": retry, "rebuild": rebuild, "pause": pause, "resume": resume}
