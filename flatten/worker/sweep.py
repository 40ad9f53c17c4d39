"""The timer in each worker: drains what no wake-up announced, and does the periodic chores."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import timedelta

from django.db import connections, reset_queries

from flatten import signals
from flatten.capture import install
from flatten.drain import verify
from flatten.drain.run import Run
from flatten.monitoring import alerts
from flatten.plan.compiled import Plan
from flatten.sql import threads
from flatten.sql.errors import Postponed
from flatten.sql.stopping import interruptible, stopping
from flatten.worker import upkeep

logger = logging.getLogger(__name__)

SLICE = 1.0  # Seconds of draining before a worker looks up.
VERIFY_SLICE = 0.2
WATCH_EVERY = 1.0
CHORES_EVERY = 10.0


class Sweep:
    """As it stands, this is `flatten work`. A Celery worker overrides the last four methods."""

    def __init__(self, plans: list[Plan]) -> None:
        self.plans = plans
        self.aliases = {plan.alias for plan in plans}
        self.due: dict[Callable[[], None], float] = {}
        self.mailers: dict[str, threading.Thread] = {}

    def loop(self, interval: float | None) -> None:
        """With no interval it only does the chores."""
        timers = {self.watch: WATCH_EVERY, self.chores: CHORES_EVERY}
        if interval is not None:
            timers = {self.drain: interval, **timers}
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

    def drain(self) -> None:
        run = Run(self.plans, on_backlog=self.on_backlog)
        with self.around(run):
            run.drain(SLICE)
        if run.unfinished or run.postponed:
            self.due[self.drain] = time.monotonic() + (0 if run.unfinished else 0.1)

    def watch(self) -> None:
        steps = (install.recheck, alerts.report_dead_letters, alerts.report_lag, verify_some)
        for plan in self.plans:
            for step in steps:
                with surviving():  # A table that fails one step is the one that needs its alerts.
                    step(plan)
        for alias in self.aliases:
            if (waited := alerts.longest_wait(alias)) is not None:
                self.on_alerts(alias, waited)

    def chores(self) -> None:
        for plan in self.plans:
            with surviving():
                upkeep.note_worker(plan)
        for alias in self.aliases:
            with surviving():
                upkeep.tidy(alias)
        with surviving():
            self.on_chores()
        signals.swept.send_robust(type(self))

    def on_backlog(self) -> None:
        pass

    def around(self, run: Run) -> AbstractContextManager[None]:
        return nullcontext()

    def on_chores(self) -> None:
        pass

    def on_alerts(self, alias: str, waited: timedelta) -> None:
        """From a thread, so that a slow mail server holds up no batch."""
        if alias not in self.mailers or not self.mailers[alias].is_alive():
            self.mailers[alias] = threads.start("mail", lambda: mail(alias))


def verify_some(plan: Plan) -> None:
    deadline = time.monotonic() + VERIFY_SLICE
    while time.monotonic() < deadline and verify.advance_schedule(plan):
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
