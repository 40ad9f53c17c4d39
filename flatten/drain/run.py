"""The one loop behind `flatten drain`, `flatten work`, the sweep and the Celery task."""

import logging
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from uuid import uuid4

from django.db import DatabaseError, Error, InterfaceError, connections

from flatten.capture import midnight
from flatten.drain import retry
from flatten.drain.batch import Batch
from flatten.drain.guard import guarded
from flatten.drain.survey import NEW_DAY, RETRY, Job, errands_of, note_done, survey
from flatten.plan.compiled import Plan
from flatten.plan.lanes import Lane
from flatten.plan.registry import flat_sources
from flatten.plan.targets import Step, Target
from flatten.sql.errors import CONTENDED, Postponed, sqlstate
from flatten.sql.stopping import Flag, stopping

logger = logging.getLogger(__name__)

errands_wait = Flag()  # Tells this worker's dispatcher, which then needs no polling.
rotation = count()  # Goes on from run to run, so that short runs are fair too.


@dataclass
class Run:
    """Drains until nothing is left that it can do, or until its time is up."""

    plans: list[Plan]
    id: str = field(default_factory=lambda: str(uuid4()))
    on_backlog: Callable[[], None] = lambda: None  # Called when others could help.
    on_batch: Callable[[Batch], None] = lambda batch: None
    leaves_readers: bool = False  # To the sweep: the edits of tables that read flat tables.
    gives_way: bool = False  # To a burst of writes. A later sweep does what it leaves.
    batches: int = 0
    rows: int = 0
    written: int = 0
    failed: int = 0
    unfinished: bool = False
    postponed: dict[Job, str] = field(default_factory=dict)  # Worth another try soon.
    stalled: dict[Job, Error] = field(default_factory=dict)
    caught_up: set[Job] = field(default_factory=set)
    errands: list[Target] = field(default_factory=list)  # What it saw and left to others.
    errors: dict[str, Error] = field(default_factory=dict)  # By table, or by database.

    def drain(self, seconds: float = math.inf) -> "Run":
        deadline = time.monotonic() + seconds
        taken: set[Job] = set()  # Their entries are in other workers' batches.
        self.postponed, self.stalled, self.unfinished, self.caught_up = {}, {}, False, set()
        # Edits that come after a batch has caught up bring a wake-up of their own. Chasing them
        # one by one would take a whole processor from the writers.
        while set(jobs := [job for job in self.survey() if job not in taken]) - self.caught_up:
            if stopping.is_set() or time.monotonic() > deadline:
                self.unfinished = True
                break
            others = [job for job in jobs if job.lane != Lane.EDIT]
            edits = [job for job in jobs if job.lane == Lane.EDIT]
            edits = edits if others else [job for job in edits if job not in self.caught_up]
            turn = edits + ([others[next(rotation) % len(others)]] if others else [])
            idle = [job for job in turn if not self.step(job)]
            taken = taken | set(idle) if idle == turn else set()
            if others and idle != turn:
                self.on_backlog()
        self.errors |= {job.plan.label: error for job, error in self.stalled.items()}
        return self

    def survey(self) -> list[Job]:
        jobs = []
        for alias in {plan.alias for plan in self.plans} - self.errors.keys():
            plans = [p for p in self.plans if p.alias == alias and p.label not in self.errors]
            try:
                jobs += survey(alias, plans, gives_way=self.gives_way)
            except (DatabaseError, InterfaceError) as error:
                self.note_error(alias, alias, error)
        self.errands = errands_of(jobs)
        if self.errands:
            errands_wait.set()
        jobs = [job for job in jobs if not job.step.is_errand]
        if self.leaves_readers:
            jobs = [job for job in jobs if job.lane != Lane.EDIT or not flat_sources(job.plan)]
        return [job for job in jobs if job not in self.postponed and job not in self.stalled]

    def step(self, job: Job) -> bool:
        """Run one batch, and tell whether it got anywhere."""
        batch = Batch(job.plan.targets[job.step])
        try:
            if job.lane == RETRY:
                with guarded(job.plan):
                    return retry.queue_due(job.plan)
            if job.lane == NEW_DAY:
                with guarded(job.plan):
                    midnight.move(job.plan)
                return True
            batch.drain(Lane(job.lane), self.id)
        except Postponed as reason:
            self.postpone(job, str(reason))
            return False
        except (DatabaseError, InterfaceError) as error:
            if sqlstate(error) in CONTENDED or stopping.is_set():
                self.postpone(job, str(error).strip())
            else:
                self.note_error(job.plan.alias, job.plan.label, error)
            return False
        self.count(job, batch)
        return batch.worked

    def count(self, job: Job, batch: Batch) -> None:
        if batch.blocked:
            self.postpone(job, "another worker holds some of its rows")
        if batch.outage and batch.broken:
            self.note_error(job.plan.alias, job.plan.label, batch.outage)
        elif batch.outage:  # Rows in the table's other lanes may yet succeed.
            self.warn(job.plan.label, batch.outage)
            self.stalled[job] = batch.outage
        note_done(job)
        self.caught_up.discard(job)
        if batch.outcome.written.count:
            readers = {each for each in self.caught_up if job.plan.model in flat_sources(each.plan)}
            self.caught_up -= readers
        if job.lane == Lane.EDIT and batch.took_everything:
            self.caught_up.add(job)
        self.batches += batch.worked
        if job.step == Step.ROWS:
            self.rows += batch.outcome.refreshed
        if batch.target is job.plan.flat_target:
            self.written += batch.outcome.written.count
        self.failed += len(batch.outcome.failed)
        self.on_batch(batch)

    def postpone(self, job: Job, reason: str) -> None:
        logger.info("%s: postponed, task=%s: %r", job.plan.label, self.id, reason)
        self.postponed[job] = reason

    def note_error(self, alias: str, subject: str, error: Error) -> None:
        """An outage or a deploy. The work stays in the outbox, and no row is to blame."""
        self.warn(subject, error)
        self.errors[subject] = error
        if not connections[alias].in_atomic_block:
            connections[alias].close()

    def warn(self, subject: str, error: Error) -> None:
        logger.warning("%s: not drained, task=%s: %r", subject, self.id, str(error).strip())

    @property
    def summary(self) -> dict[str, int]:
        return {name: getattr(self, name) for name in ("batches", "rows", "written", "failed")}
