"""Queueing work from Python. Triggers queue theirs in SQL."""

from flatten.conf import setting
from flatten.plan.compiled import Plan
from flatten.plan.lanes import Lane
from flatten.plan.routes import DIRECT, EVERYTHING
from flatten.plan.targets import Step, Target
from flatten.sql.blocks import Blocks

SQL = Blocks(__file__)


def enqueue(
    target: Target,
    lane: Lane,
    keys: list[str],
    created_at: str | None = None,
    *,
    route: str = DIRECT,
    after: str | None = None,
    size: int = 0,
    strikes: int = 0,
) -> None:
    """`created_at` passes the age of a change on to the entries that it becomes."""
    SQL.run(
        target.alias,
        "enqueue",
        label=target.label,
        step=target.step,
        lane=lane,
        route=route,
        keys=keys,
        after=after,
        size=size or len(keys),
        strikes=strikes,
        created_at=created_at,
    )


def enqueue_all(target: Target, lane: Lane, keys: list[str], created_at: str | None = None) -> None:
    """In entries of one batch each."""
    size = setting("BATCH_SIZE")
    for start in range(0, len(keys), size):
        enqueue(target, lane, keys[start : start + size], created_at)


def request_rebuild(plan: Plan, created_at: str | None = None, step: Step = Step.ROWS) -> None:
    enqueue(plan.targets[step], Lane.REQUEST, [], created_at, route=EVERYTHING, size=1)


def hold_groups(plan: Plan, created_at: str | None = None) -> None:
    """Leave a grouped table's rows as they are, until its totals are whole again."""
    if Step.GROUPS in plan.targets:
        enqueue(plan.targets[Step.GROUPS], Lane.HOLD, [], created_at, route=EVERYTHING, size=1)


def has_entries(plan: Plan, step: Step, *lanes: Lane) -> bool:
    """Those of running batches count too."""
    where = {"label": plan.label, "step": step, "lanes": map(str, lanes)}
    return bool(SQL.value(plan.alias, "has_entries", **where))
