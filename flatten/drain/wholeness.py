"""When writing a flat table would show a part of some transaction, here or further down a chain."""

from flatten.capture import outbox
from flatten.capture.outbox import Occupied
from flatten.plan.compiled import Plan
from flatten.plan.queues import BULK, EDITS, Lane, State, suspects
from flatten.plan.registry import readers_of, upstream_of
from flatten.plan.targets import Step, Target


def occupied(plan: Plan) -> list[Occupied]:
    return outbox.occupied(plan.alias, [each.label for each in (plan, *upstream_of(plan))])


def queues_of(plans: list[Plan], found: list[Occupied]) -> list[Occupied]:
    labels = {plan.label for plan in plans}
    return [each for each in found if each.label in labels and not each.step.runs_python]


def is_half_done(each: Occupied) -> bool:
    return each.queue.lane != Lane.EDIT or each.queue.state == State.SUSPECT


def joined_upstream(plan: Plan) -> list[Plan]:
    """A table that joins a flat table to any other table needs both as of one moment."""
    return upstream_of(plan) if len(plan.captures) > 1 else []


def is_ahead_of_upstream(plan: Plan, found: list[Occupied]) -> bool:
    return any(each.queue == EDITS for each in queues_of(joined_upstream(plan), found))


def must_wait(target: Target, found: list[Occupied]) -> bool:
    """Groups wait for all bulk work.

    Other flat rows wait while lost edits are being tried, and for any table that they join to.
    """
    plan = target.plan
    if target.step != Step.ROWS:
        return any(map(is_half_done, queues_of([plan, *upstream_of(plan)], found)))
    joined = joined_upstream(plan)
    return target.is_flat and (
        Occupied(plan.label, Step.ROWS, suspects(Lane.EDIT)) in found
        or any(each.queue.state == State.SUSPECT for each in queues_of(joined, found))
        or any(must_wait(each.flat_target, found) for each in joined)
    )


def prolong_bulk(plan: Plan) -> None:
    """Bulk work leaves some rows to the waiting edits, so it is not done until those are.

    An empty entry says so to the tables further down. The next batch of edits takes it.
    """
    if plan.flat_target.step != Step.ROWS or not readers_of(plan):
        return
    waiting = {each.queue for each in queues_of([plan], occupied(plan))}
    if waiting & {EDITS, suspects(Lane.EDIT)}:
        outbox.enqueue(plan.flat_target, BULK, [])


def tell_readers_of_bulk(target: Target, found: list[Occupied]) -> None:
    """What edits write meanwhile may be the missing part of that bulk work, for readers too."""
    if target.is_flat and any(map(is_half_done, queues_of([target.plan], found))):
        for reader in readers_of(target.plan):
            outbox.enqueue(reader.targets[Step.ROWS], BULK, [])
