"""Queueing work from Python, and seeing what is queued. Triggers queue theirs in SQL."""

from typing import NamedTuple

from flatten.conf import setting
from flatten.plan.compiled import Plan
from flatten.plan.queues import EDITS, Queue, State
from flatten.plan.routes import DIRECT, EVERYTHING
from flatten.plan.targets import Step, Target
from flatten.sql.blocks import Blocks

SQL = Blocks(__file__)


class Occupied(NamedTuple):
    """A queue that holds entries, counting those of running batches."""

    label: str
    step: Step
    queue: Queue


class Holdup(NamedTuple):
    label: str
    step: Step
    is_outage: bool  # Or else a timeout.
    error: str

    @property
    def reason(self) -> str:
        return f"{self.step.name.lower()} {'backing off' if self.is_outage else 'timed out'}"


def enqueue(
    target: Target,
    queue: Queue,
    keys: list[str],
    since: str | None = None,
    *,
    route: str = DIRECT,
    after: str | None = None,
    size: int = 0,
    strikes: int = 0,
    error: str = "",
) -> None:
    """`since` passes the age of a change on to the entries that it becomes."""
    SQL.run(
        target.alias,
        "enqueue",
        place=place(target, queue),
        route=route,
        keys=keys,
        after=after,
        size=size or len(keys),
        strikes=strikes,
        error=error,
        since=since,
    )


def enqueue_all(target: Target, queue: Queue, keys: list[str], since: str | None = None) -> None:
    """In entries of one batch each."""
    size = setting("BATCH_SIZE")
    for start in range(0, len(keys), size):
        enqueue(target, queue, keys[start : start + size], since)


def request_rebuild(plan: Plan, since: str | None = None, step: Step = Step.ROWS) -> None:
    enqueue(plan.targets[step], EDITS, [], since, route=EVERYTHING, size=1)


def place(target: Target, queue: Queue) -> str:
    """The values of the columns "table", step, state, lane and kind."""
    return SQL.render("place", label=target.label, step=target.step, **queue._asdict())


def within(target: Target, queue: Queue) -> str:
    return SQL.render("is_in_place", place=place(target, queue))


def heads(label: str) -> str:
    """A query for the oldest entry of each queue, of the table that the SQL `label` names."""
    return SQL.render("heads", label=label)


def occupied(alias: str, labels: list[str]) -> list[Occupied]:
    found = SQL.run(alias, "occupied", labels=labels, heads=heads("label"))
    return [Occupied(label, Step(step), Queue(*queue)) for label, step, *queue in found]


def holdups(alias: str, labels: list[str]) -> list[Holdup]:
    states = map(str, (State.SUSPECT, State.LEASED, State.BACKING_OFF))
    found = SQL.run(alias, "holdups", labels=labels, steps=map("{:d}".format, Step), states=states)
    return [Holdup(label, Step(step), *rest) for label, step, *rest in found]


def end_backing_off(plan: Plan) -> None:
    """Make the next try due now."""
    SQL.run(plan.alias, "end_backing_off", label=plan.label, state=State.BACKING_OFF)
