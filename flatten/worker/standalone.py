"""`flatten work` and `flatten drain`: the work of Celery's workers, where there is no Celery."""

import threading
import time
from collections import defaultdict
from contextlib import closing
from typing import Any

from flatten.drain.run import Run
from flatten.leases import functions
from flatten.leases.pool import Pool
from flatten.leases.run import LeaseRun, drain_here
from flatten.monitoring import alerts
from flatten.plan.compiled import Plan
from flatten.plan.targets import Step, Target
from flatten.sql import threads
from flatten.worker.sweep import Sweep, surviving

LOCK_WAIT = 3  # Seconds that drain waits for a table that something else has locked.


class StandaloneSweep(Sweep):
    """Each table's calls, and its signals, get a process, so that none holds up another."""

    def __init__(self, plans: list[Plan]) -> None:
        super().__init__(plans)
        self.threads: dict[Target, threading.Thread] = {}
        self.pools: dict[Target, Pool] = defaultdict(Pool)

    def loop(self, interval: float | None) -> None:
        super().loop(interval)
        for target, thread in self.threads.items():
            thread.join()
            self.pools[target].close()

    def on_leasable(self, target: Target) -> None:
        def work() -> None:
            with surviving():
                LeaseRun(Run([target.plan]), self.pools[target]).work_off([target])

        if target not in self.threads or not self.threads[target].is_alive():
            self.threads[target] = threads.start(target.step.name.lower(), work)


def drained(plans: list[Plan]) -> Run:
    """It waits for what other workers have begun, and for a lock as long as the work moves."""

    def runner(target: Target, *rest: Any) -> list[Any]:
        return (pool if target.step == Step.CALLS else functions.timed)(target, *rest)

    run, waited = Run(plans), 0.0
    with closing(Pool()) as pool:
        while waited < LOCK_WAIT:
            before, started = run.batches, time.monotonic()
            seen = drain_here(run, runner).seen
            if not (run.postponed or seen.leased):
                break
            time.sleep(0.1)
            is_moving = run.batches > before or seen.busy or seen.leased
            waited = 0 if is_moving else waited + time.monotonic() - started
    for plan in plans:
        alerts.report_dead_letters(plan, at_once=True)
        alerts.deliver(plan.alias)
    return run
