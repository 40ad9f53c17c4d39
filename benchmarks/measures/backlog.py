import os
import time
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial

from benchmarks import writes
from benchmarks.baselines.handwritten import among
from benchmarks.baselines.tasks import flatten_report
from benchmarks.database import wait_until
from benchmarks.lab import Lab
from benchmarks.results import Row, interleave
from benchmarks.site import Site

CHANGES, TASKS, BULK, ROUNDS = 10_000, 300, 30_000, 2
OURS, TEXTBOOK = "flatten", "a task for each report, through the ORM"
TUNED = "a task for each report, with one SQL statement"


def resumed(site: Site, keys: str, reports: int) -> float:
    """Rows a second, from resuming a paused table until its outbox is empty."""
    started = time.perf_counter()
    site.manage("flatten", "resume")
    site.database.wait_drained()
    elapsed = time.perf_counter() - started
    site.database.check(keys)
    return reports / elapsed


def send_tasks(way: str, keys: list[int]) -> None:
    for key in keys:
        flatten_report.delay(way, key)


def backlog(lab: Lab) -> Iterator[Row]:
    """Draining a backlog of changes, each from its own transaction and to a different report.

    Both sides use the Procfile's worker, warm, and start with all their work queued: 10,000
    changes for flatten, and 300 tasks that keep their connections and store no results.
    """
    with lab.site(alone=True) as ours, lab.site("none") as plain, ours.worker(), plain.worker():

        def by_batches(reports: int) -> float:
            ours.manage("flatten", "pause")
            keys, _ = writes.retitle_each(ours.database, lab.size, reports)
            return resumed(ours, among(keys), reports)

        def by_tasks(way: str, reports: int) -> float:
            database = plain.database
            keys, title = writes.retitle_each(database, lab.size, reports)
            database.run("BEGIN; LOCK reports_flatreport")  # Holds the worker at its first tasks.
            plain.call(send_tasks, way, keys)
            database.run("COMMIT")
            started = time.perf_counter()
            for waited_for in (keys[-1:], keys):  # The last alone is cheaper to look at.
                stale = f"""SELECT FROM reports_flatreport
                    WHERE report_id {among(waited_for)} AND title <> '{title}' LIMIT 1"""
                wait_until("the tasks", lambda: not database.run(stale), 300)  # noqa: B023
            elapsed = time.perf_counter() - started
            database.check(among(keys))
            return reports / elapsed

        by_batches(1000)
        by_tasks("orm", 20)
        variants = {
            OURS: partial(by_batches, min(lab.size, CHANGES)),
            TEXTBOOK: partial(by_tasks, "orm", TASKS),
            TUNED: partial(by_tasks, "sql", TASKS),
        }
        rates = interleave(variants, ROUNDS)
    for name in rates:
        yield Row.median(name, rates[name], "rows/s")
    yield Row.ratio("over the ORM's tasks", rates[OURS], rates[TEXTBOOK]).at_least(50)
    yield Row.ratio("over the SQL tasks", rates[OURS], rates[TUNED])


def workers(lab: Lab) -> Iterator[Row]:
    """Two workers against one, on the backlog of an UPDATE of up to 30,000 reports.

    Each is one `flatten work` process, started while the table is paused. A Celery worker would
    not do, as its main process drains beside its pool.
    """
    reports = min(lab.size, BULK)
    with lab.site(alone=True) as site:

        def rate(processes: int) -> float:
            keys = writes.some_range(lab.size, reports)
            site.manage("flatten", "pause")
            site.database.run(writes.rescore(keys))
            with ExitStack() as stack:
                for _ in range(processes):
                    stack.enter_context(site.single_worker())
                time.sleep(0.2)  # For the chores that a worker begins with.
                return resumed(site, keys, reports)

        rates = interleave({"one": partial(rate, 1), "two": partial(rate, 2)}, ROUNDS)
    for name in rates:
        yield Row.median(name, rates[name], "rows/s")
    ratio = Row.ratio(f"two over one, on {os.cpu_count()} cores", rates["two"], rates["one"])
    yield ratio.at_least(1.6)
