"""Queueing work from Python. Triggers queue theirs in SQL."""

from flatten.models.outbox import Lane
from flatten.plan.compiled import Plan
from flatten.plan.routes import DIRECT, EVERYTHING
from flatten.sql.blocks import Blocks

SQL = Blocks(__file__)


def enqueue(
    plan: Plan,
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
        plan.alias,
        "enqueue",
        label=plan.label,
        lane=lane,
        route=route,
        keys=keys,
        after=after,
        size=size or len(keys),
        strikes=strikes,
        created_at=created_at,
    )


def request_rebuild(plan: Plan, created_at: str | None = None) -> None:
    enqueue(plan, Lane.REQUEST, [], created_at, route=EVERYTHING, size=1)
