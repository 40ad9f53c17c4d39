"""The timer in each worker: drains what no wake-up announced, and does the periodic chores."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import timedelta
from functools import partial

from django.db import connections, reset_queries

from flatten import signals
from flatten.capture import install
from flatten.drain import verify
from flatten.drain.run import Run
from flatten.drain.survey import Chore
from flatten.drain.trial import SLICE
from flatten.monitoring import alerts
from flatten.plan.compiled import Plan
from flatten.plan.targets import Target
from flatten.sql import threads
from flatten.sql.errors import Postponed
from flatten.sql.stopping import interruptible, stopping
from flatten.worker import upkeep
from flatten.worker.overview import Overview, overview
from flatten.worker.shrinking import Shrinker

logger = logging.getLogger(__name__)

VERIFY_SLICE = 0.2
WATCH_EVERY = 1.0
CHORES_EVERY = 10.0


class Sweep:
    """`flatten work` and a Celery worker each say what happens to calls and signals."""

    def __init__(self, plans: list[Plan]) -> None:
        self.plans = plans
        self.aliases = {plan.alias for plan in plans}
        self.by_alias = {alias: [p for p in plans if p.alias == alias] for alias in self.aliases}
        self.checked: dict[Plan, str] = {}  # Marks, starting with the one checked longest ago.
        self.due: dict[Callable[[], None], float] = {}
        self.shrinkers = {alias: Shrinker(alias) for alias in self.aliases}
        self.mailers: dict[str, threading.Thread] = {}

    def loop(self, interval: float | None) -> None:
        timers = self.timers(interval)
        self.due = dict.fromkeys(timers, 0.0)
        with interruptible([connections[alias] for alias in self.aliases]):
            while not stopping.is_set():
                for work, every in timers.items():
                    if time.monotonic() >= self.due[work] and not stopping.is_set():
                        self.due[work] = time.monotonic() + every
                        reset_queries()
                        with surviving():
                            work()
                time.sleep(min(max(min(self.due.values()) - time.monotonic(), 0), 0.1))

    def timers(self, interval: float | None) -> dict[Callable[[], None], float]:
        first = {self.resume: WATCH_EVERY} if interval is None else {self.drain: interval}
        return {**first, self.watch: WATCH_EVERY, self.chores: CHORES_EVERY}

    def resume(self) -> None:
        """With the sweep off, work that has begun must still end, though its worker has died."""
        run = Run(self.plans, on_leasable=self.on_leasable)
        if any(job.work == Chore.NEW_DAY for job in run.survey()) or run.seen.unfinished:
            self.on_backlog()

    def drain(self) -> None:
        run = Run(self.plans, on_backlog=self.on_backlog, on_leasable=self.on_leasable)
        with self.around(run):
            run.drain(SLICE)
        if run.unfinished or run.postponed:
            self.due[self.drain] = time.monotonic() + (0 if run.unfinished else 0.1)

    def watch(self) -> None:
        for alias, plans in self.by_alias.items():
            with surviving():
                self.attend(alias, overview(alias, plans))

    def attend(self, alias: str, seen: Overview) -> None:
        verifying = [signs.plan for signs in seen.tables if signs.verify_due]
        for signs in seen.tables:
            for needed, step in (
                (signs.mark != self.checked.get(signs.plan), partial(self.recheck, signs.mark)),
                (signs.new_dead_letters, alerts.report_dead_letters),
                (signs.lag_crossed, alerts.report_lag),
            ):
                if needed:
                    with surviving():  # A table that fails one step needs its alerts the most.
                        step(signs.plan)
        for plan in verifying:
            with surviving():
                verify_some(plan, VERIFY_SLICE / len(verifying))
        if seen.alert_waited is not None:
            self.on_alerts(alias, seen.alert_waited)

    def recheck(self, mark: str, plan: Plan) -> None:
        self.checked.pop(plan, None)
        install.recheck(plan)
        self.checked[plan] = mark

    def chores(self) -> None:
        # The mark leaves out rare DDL, such as a change to a role. So each table also has its turn.
        if self.checked:
            del self.checked[next(iter(self.checked))]
        for alias, plans in self.by_alias.items():
            with surviving():
                upkeep.note_worker(*plans)
            with surviving():
                upkeep.tidy(alias)
            with surviving():
                self.shrinkers[alias].look()
        with surviving():
            self.on_chores()
        signals.swept.send_robust(type(self))

    def on_backlog(self) -> None:
        pass

    def on_leasable(self, target: Target) -> None:
        pass

    def around(self, run: Run) -> AbstractContextManager[None]:
        return nullcontext()

    def on_chores(self) -> None:
        pass

    def on_alerts(self, alias: str, waited: timedelta) -> None:
        """From a thread, so that a slow mail server holds up no batch."""
        if alias not in self.mailers or not self.mailers[alias].is_alive():
            self.mailers[alias] = threads.start("mail", lambda: mail(alias))


def verify_some(plan: Plan, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while verify.advance_schedule(plan) and time.monotonic() < deadline:
        pass


def mail(alias: str) -> None:
    with surviving():
        alerts.deliver(alias)


@contextmanager
def surviving() -> Iterator[None]:
    """Nothing may end the sweep. After an error, the next piece of work gets new connections."""
    try:
        yield
    except Postponed:
        pass
    except Exception as error:
        if not stopping.is_set():
            logger.warning("The sweep will try again: %s: %r", type(error).__name__, str(error))
        connections.close_all()
