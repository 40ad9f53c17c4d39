"""Leases errands, hands them to child processes, and settles what comes back."""

import logging
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import wait
from uuid import uuid4

from django.db import Error, connections, reset_queries

from flatten.conf import setting
from flatten.drain.run import Run, errands_wait
from flatten.drain.survey import errands_of, survey
from flatten.errands import leases, outage
from flatten.errands.calls import Calls
from flatten.errands.child import Child
from flatten.errands.crew import Crew
from flatten.errands.errand import Errand, results_of
from flatten.errands.leases import Lease
from flatten.errands.signalling import Signals
from flatten.plan.compiled import Plan
from flatten.plan.targets import Step, Target
from flatten.sql.errors import CONTENDED, Postponed, sqlstate
from flatten.sql.stopping import stopping

logger = logging.getLogger(__name__)

TICK = 0.01
LOOK_EVERY = 0.5  # While entries wait that cannot be leased yet.


def errand_of(target: Target) -> Errand:
    return Calls(target) if target.step == Step.CALLS else Signals(target)


def waiting(plans: list[Plan]) -> list[Target]:
    return [
        target
        for alias in {plan.alias for plan in plans}
        for target in errands_of(survey(alias, [plan for plan in plans if plan.alias == alias]))
    ]


def perform_here(lease: Lease) -> Lease:
    for results in results_of(lease.errand, lease.pieces, lambda start, stop: None):
        lease.results |= results
    return lease


def drain_here(run: Run, on_settled: Callable[[Lease], None] = lambda lease: None) -> Run:
    """For a host's tests: errands too run in this process, and in its transaction."""
    worked = True
    while worked:
        worked = False
        for errand in map(errand_of, run.drain().errands):
            while lease := leases.take(errand, setting("BATCH_SIZE"), backing_off=False):
                leases.settle(perform_here(lease), run.id, backing_off=False)
                on_settled(lease)
                worked = True
    return run


class Dispatcher:
    def __init__(
        self,
        plans: list[Plan],
        processes: int = 1,
        *,
        signals_here: bool = False,
        on_settled: Callable[[Lease], None] = lambda lease: None,
    ) -> None:
        self.plans, self.processes, self.signals_here = plans, processes, signals_here
        self.id = str(uuid4())
        self.crews: dict[Target, Crew] = {}
        self.unsettled: list[tuple[Lease, float]] = []  # Each with the time when it is given up.
        self.look_at: float | None = None if setting("SWEEP_INTERVAL") else 0.0
        self.renewed_at = self.rest_until = 0.0
        self.on_settled = on_settled
        self.error: Exception | None = None
        self.progress_at = time.monotonic()

    @property
    def running(self) -> list[Child]:
        return [child for crew in self.crews.values() for child in crew.children if child.lease]

    def loop(self, until: Callable[[], bool] = lambda: False) -> None:
        try:
            while not stopping.is_set():
                self.tick()
                if until():
                    break
        finally:
            self.stop()

    def drain(self, seconds: float) -> None:
        """Until nothing is left but calls that are held back, or errors go on for `seconds`."""

        def is_done() -> bool:
            if self.running or self.unsettled or any(c.has_work for c in self.crews.values()):
                return False
            if all(map(outage.holds_back, waiting(self.plans))):
                return True
            if self.error and time.monotonic() > self.progress_at + seconds:
                raise self.error
            time.sleep(0.1)  # For another worker's lease to end, or to expire.
            return False

        self.look_at, self.progress_at = 0.0, time.monotonic()
        self.loop(is_done)

    def tick(self) -> None:
        reset_queries()
        for crew in self.crews.values():
            give_up_at = time.monotonic() + setting("IDLE_TIMEOUT")
            self.unsettled += [(lease, give_up_at) for lease in crew.finished()]
        if time.monotonic() > self.rest_until:
            self.renew()
            self.look()
            # Children go on while results are stored, unless those may call for backing off.
            self.hand_out(but={lease.errand for lease, _ in self.unsettled if not lease.went_well})
            self.settle()
        is_idle = not any(crew.has_work and crew.idle for crew in self.crews.values())
        if is_idle or time.monotonic() < self.rest_until:
            wait([child.channel for child in self.running], TICK)

    def look(self) -> None:
        if errands_wait.is_set() or (self.look_at is not None and time.monotonic() > self.look_at):
            errands_wait.clear()
            self.look_at = time.monotonic() + LOOK_EVERY
            with self.surviving():
                if not (targets := waiting(self.plans)):
                    self.look_at = None
                for target in targets:
                    self.crew_of(target).has_work = True

    def crew_of(self, target: Target) -> Crew:
        if target not in self.crews:
            errand = errand_of(target)
            self.crews[target] = Crew(errand, 1 if errand.is_serial else self.processes)
        return self.crews[target]

    def hand_out(self, but: set[Errand]) -> None:
        for crew in self.crews.values():
            if crew.errand not in but:
                with self.surviving():
                    self.fill(crew)

    def fill(self, crew: Crew) -> None:
        """A few at most, as other errands and finished leases wait meanwhile."""
        for _ in range(min(crew.idle, 4) if crew.has_work else 0):
            crew.has_work = False
            if not (lease := leases.take(crew.errand, crew.errand.size or crew.size, crew.idle)):
                break
            crew.has_work = True
            if lease.pieces and not (self.signals_here and crew.errand.is_serial):
                crew.hand_out(lease)
            else:
                self.unsettled.append(
                    (perform_here(lease), time.monotonic() + setting("IDLE_TIMEOUT"))
                )

    def settle(self) -> None:
        """While the database is away, results are kept for as long as their lease lasts."""
        for lease, give_up_at in list(self.unsettled):
            if time.monotonic() > give_up_at:
                self.unsettled.remove((lease, give_up_at))
                continue
            with self.surviving():
                leases.settle(lease, self.id)
                self.unsettled.remove((lease, give_up_at))
                self.crew_of(lease.errand.target).has_work = True
                if lease.outcome.written.passed_on:
                    errands_wait.set()
                self.error, self.progress_at = None, time.monotonic()
                self.on_settled(lease)

    def renew(self) -> None:
        if time.monotonic() > self.renewed_at + setting("IDLE_TIMEOUT") / 4:
            self.renewed_at = time.monotonic()
            held = [child.lease for child in self.running if child.lease and child.lease.id]
            for alias in {lease.errand.target.alias for lease in held}:
                with self.surviving():
                    leases.renew(alias, [str(lease.id) for lease in held])

    def stop(self) -> None:
        """What is under way goes back to the outbox, and costs no attempt."""
        for crew in self.crews.values():
            for child in crew.children:
                if child.lease:
                    self.unsettled.append((child.lease, math.inf))
                child.end()
            crew.children = []
        self.settle()

    @contextmanager
    def surviving(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.error, self.rest_until = error, time.monotonic() + 0.1
            if not isinstance(error, Postponed) and sqlstate(error) not in CONTENDED:
                logger.warning(
                    "Calls and signals will try again: %s: %r", type(error).__name__, str(error)
                )
                self.rest_until += 0.9
                with suppress(Error):
                    connections.close_all()
