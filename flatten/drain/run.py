"""The one loop behind `flatten drain`, `flatten work`, the sweep and the Celery task."""

import logging
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from uuid import uuid4

from django.db import DatabaseError, InterfaceError, connections

from flatten.capture import midnight
from flatten.drain import bulk, cursor, retry
from flatten.drain.edits import apply_edits
from flatten.drain.guard import guarded
from flatten.drain.outcome import Outcome
from flatten.drain.survey import Chore, Job, Survey
from flatten.plan.compiled import Plan
from flatten.plan.queues import CURSORS, EDITS, LISTED, RANGES, REQUESTS
from flatten.plan.registry import in_order, upstream_of
from flatten.plan.targets import Step, Target
from flatten.sql.errors import CONTENDED, Postponed, sqlstate
from flatten.sql.stopping import stopping

logger = logging.getLogger(__name__)

rotation = count()  # Goes on from run to run, so that short runs are fair too.


@dataclass
class Run:
    """Goes in rounds: the edits of every table, then one batch of other work."""

    plans: list[Plan]
    id: str = field(default_factory=lambda: str(uuid4()))
    on_backlog: Callable[[], None] = lambda: None  # Called when others could help.
    on_leasable: Callable[[Target], None] = lambda target: None
    on_outcome: Callable[[Outcome], None] = lambda outcome: None
    batches: int = 0
    rows: int = 0
    written: int = 0
    failed: int = 0
    unfinished: bool = False
    seen: Survey = field(default_factory=Survey)
    postponed: dict[Job, str] = field(default_factory=dict)  # Worth another try soon.
    stalled: dict[Job, BaseException] = field(default_factory=dict)
    errors: dict[str, BaseException] = field(default_factory=dict)  # By table, or by database.

    def drain(self, seconds: float = math.inf) -> "Run":
        """With a time limit, it follows new edits, and passes by a table that another worker has.

        Without one, it waits for that table, and leaves the edits that come after it has caught up.
        """
        deadline, is_timed = time.monotonic() + seconds, seconds < math.inf
        taken: set[Job] = set()  # Their entries are in other workers' batches.
        self.postponed, self.stalled, self.unfinished, caught_up = {}, {}, False, False
        while jobs := [job for job in self.survey(passing_busy=is_timed) if job not in taken]:
            others = [job for job in jobs if job.work != EDITS]
            if caught_up and not others and not is_timed:
                break
            if stopping.is_set() or time.monotonic() > deadline:
                self.unfinished = True
                break
            before, caught_up = self.batches, not others
            turn = self.edit_all(jobs, passing_busy=is_timed)
            if others := list(filter(self.may_try, others)):
                turn.append(others[next(rotation) % len(others)])
                self.step(turn[-1])
            taken = taken | set(turn) if self.batches == before else set()
            if others and self.batches > before:
                self.on_backlog()
        self.errors |= {job.plan.label: error for job, error in self.stalled.items()}
        return self

    def edit_all(self, jobs: list[Job], *, passing_busy: bool) -> list[Job]:
        """A change goes down a whole chain of tables in one round.

        Before each table, those that it reads have another turn. So a new edit waits for one batch,
        and not for all those that the last edit set off.
        """
        turn, surveyed_after = list[Job](), 0
        for plan in in_order(self.plans):
            if upstream_of(plan) and len(turn) > surveyed_after:
                jobs, surveyed_after = self.survey(passing_busy=passing_busy), len(turn)
            if Job(plan) not in jobs:
                continue
            for job in map(Job, [*upstream_of(plan), plan]):
                if job in jobs and self.may_try(job):
                    turn.append(job)
                    self.step(job)
        return turn

    def survey(self, *, passing_busy: bool = False) -> list[Job]:
        self.seen = Survey()
        for alias in {plan.alias for plan in self.plans} - self.errors.keys():
            try:
                self.seen.add(alias, [plan for plan in self.plans if plan.alias == alias])
            except (DatabaseError, InterfaceError) as error:
                self.note_error(alias, alias, error)
        for target in self.seen.leasable:
            self.on_leasable(target)
        passed = self.seen.busy if passing_busy else set()
        return [job for job in self.seen.jobs if self.may_try(job) and job.plan not in passed]

    def may_try(self, job: Job) -> bool:
        """New bulk work could keep the table's lock from a postponed job for ever."""
        is_broken = {job.plan.alias, job.plan.label} & self.errors.keys()
        is_behind = job.work != EDITS and any(each.plan is job.plan for each in self.postponed)
        return not (is_broken or is_behind or job in self.postponed or job in self.stalled)

    def step(self, job: Job) -> bool:
        """Run one batch, and tell whether it got anywhere."""
        before = self.batches
        try:
            if isinstance(job.work, Chore):
                with guarded(job.plan):
                    chore = retry.queue_due if job.work == Chore.DUE_RETRIES else midnight.move
                    self.batches += chore(job.plan)
            for outcome in outcomes_of(job):
                self.count(outcome)
                if outcome.outage:  # Rows in the table's other queues may yet succeed.
                    self.stalled[job] = outcome.outage.__cause__ or outcome.outage
        except Postponed as reason:
            self.postpone(job, str(reason))
        except (DatabaseError, InterfaceError) as error:
            if sqlstate(error) in CONTENDED or stopping.is_set():
                self.postpone(job, str(error).strip())
            else:
                self.note_error(job.plan.alias, job.plan.label, error)
        return self.batches > before

    def count(self, outcome: Outcome) -> None:
        target = outcome.target
        outcome.log(self.id)
        self.batches += outcome.worked
        self.rows += outcome.refreshed * (target.step == Step.ROWS)
        self.written += outcome.written.count * target.is_flat
        self.failed += len(outcome.failed)
        if outcome.claimed:
            self.on_outcome(outcome)

    def postpone(self, job: Job, reason: str) -> None:
        logger.info("%s: postponed, task=%s: %r", job.plan.label, self.id, reason)
        self.postponed[job] = reason

    def note_error(self, alias: str, subject: str, error: BaseException) -> None:
        """An outage or a deploy. The work stays in the outbox, and no row is to blame."""
        logger.warning("%s: not drained, task=%s: %r", subject, self.id, str(error).strip())
        self.errors[subject] = error
        if not connections[alias].in_atomic_block:
            connections[alias].close()

    @property
    def summary(self) -> dict[str, int]:
        return {name: getattr(self, name) for name in ("batches", "rows", "written", "failed")}


def outcomes_of(job: Job) -> list[Outcome]:
    target = job.plan.targets[job.step]
    if isinstance(job.work, Chore):
        return []
    if job.work == EDITS:
        return apply_edits(job.plan)
    if job.work in (CURSORS, REQUESTS):
        return [cursor.advance(target)]
    outcome = bulk.run_batch(target, job.work)
    if job.work in (LISTED, RANGES) and not outcome.claimed:  # Other workers have the whole page.
        return [cursor.advance(target)]
    return [outcome]
