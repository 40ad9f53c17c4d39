"""Which work may be done now. One statement tells, for all the tables in a database."""

import logging
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from flatten.capture import installed, outbox
from flatten.capture.outbox import Occupied
from flatten.drain import wholeness
from flatten.plan import day
from flatten.plan.compiled import Plan
from flatten.plan.queues import CURSORS, EDITS, LISTED, RANGES, REQUESTS, Queue, State
from flatten.plan.targets import Step, Target
from flatten.sql.blocks import Blocks
from flatten.sql.transactions import bounded

logger = logging.getLogger(__name__)
SQL = Blocks(__file__)


class Chore(Enum):
    DUE_RETRIES = auto()
    NEW_DAY = auto()


class Job(NamedTuple):
    plan: Plan
    work: Queue | Chore = EDITS  # The edits are those of all its SQL steps.
    step: Step = Step.ROWS


@dataclass
class Survey:
    jobs: list[Job] = field(default_factory=list)
    busy: set[Plan] = field(default_factory=set)  # Another worker is applying their edits.
    idle: set[Plan] = field(default_factory=set)  # Paused, or not installed as this code has them.
    unfinished: bool = False  # Some batch has begun, and is running or was lost.
    leasable: list[Target] = field(default_factory=list)  # Calls and signals that can start.
    leased: list[Target] = field(default_factory=list)  # Those that some worker is running.

    def add(self, alias: str, plans: list[Plan]) -> None:
        today = day.today() if any(plan.reads_today for plan in plans) else None
        with bounded(alias, enable_seqscan="off", jit="off"):
            found = SQL.run(alias, "survey", heads=outbox.heads("label"), today=today)
        tables = {label: rest for label, *rest in found}
        occupied = [
            Occupied(label, Step(step), Queue(*queue))
            for label, *_, queues in found
            for step, *queue, _, _ in queues
        ]
        self.idle.update(plan for plan in plans if plan.label not in tables)
        for plan in (plan for plan in plans if plan.label in tables):
            definition, paused, is_busy, retries_due, day_ended, queues = tables[plan.label]
            if (is_other := definition != installed.definition(plan)) and queues:
                note_other_definition(plan.label, definition)
            if paused or is_other:
                self.idle.add(plan)
                continue
            self.busy |= {plan} if is_busy else set()
            self.jobs += [Job(plan, Chore.DUE_RETRIES)] * retries_due
            self.jobs += [Job(plan, Chore.NEW_DAY)] * day_ended
            self.jobs += batches(plan, occupied)
            self.unfinished |= any(was_claimed for *_, was_claimed, _ in queues)
            for step in plan.targets.keys() & {Step.CALLS, Step.SIGNALS}:
                states = {state: is_due for own, state, *_, is_due in queues if own == step}
                self.add_leases(plan.targets[step], states)

    def add_leases(self, target: Target, is_due: dict[int, bool]) -> None:
        """`is_due` tells for each state that has entries whether the time of one has run out."""
        self.leased += [target] * (State.LEASED in is_due)
        is_serial = target.step == Step.SIGNALS
        blocking = is_due.keys() & {State.BACKING_OFF, *[State.LEASED] * is_serial}
        if any(is_due.values()) or (is_due.keys() - {State.LEASED} and not blocking):
            self.leasable.append(target)


def batches(plan: Plan, occupied: list[Occupied]) -> list[Job]:
    own = [each for each in wholeness.queues_of([plan], occupied) if each.step in plan.targets]
    listing = [LISTED, RANGES, CURSORS, REQUESTS]  # Only the first of these that has entries.
    later = [queue for queue in listing if any(each.queue == queue for each in own)][1:]
    jobs = [
        Job(plan, queue, Step.ROWS if queue == EDITS else step)
        for _, step, queue in own
        if queue not in later
        and not (queue == EDITS and wholeness.must_wait(plan.targets[step], occupied))
    ]
    return list(dict.fromkeys(jobs))


@cache
def note_other_definition(label: str, definition: str) -> None:
    logger.warning("%s: left alone, as the installed definition is not this code's", label)
