"""What runs in the client of a schema's site. A flat table is named by its label."""

import time
from collections.abc import Callable
from typing import Any

from django.apps import apps
from django.db import connection

from benchmarks.results import expect
from flatten import operations
from flatten.capture import install
from flatten.drain.outcome import Outcome
from flatten.drain.run import Run
from flatten.plan.registry import plans, with_upstream
from flatten.status import pending


def timed(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def execute(sql: str) -> list[Any]:
    """Through Django's connection, so that a write wakes a worker."""
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return list(cursor.fetchall()) if cursor.description else []


def drain(*labels: str) -> float:
    """What `flatten drain` does, without the time that a command takes to start. In seconds."""
    run = Run(with_upstream(*plans(*labels)))
    seconds = timed(run.drain)
    while not run.errors and any(pending(plan.model) for plan in run.plans):
        seconds += timed(run.drain)
    expect(f"errors and failed rows in {labels}", (run.errors, run.failed), ({}, 0))
    return seconds


def first_build(label: str) -> float:
    """From a table that was just migrated, and so is empty, with its indexes in place."""
    [plan] = plans(label)
    operations.uninstall(plan, "bench")
    execute(f"TRUNCATE {plan.model._meta.db_table}")
    install.sync(plan.alias)
    execute("CHECKPOINT")
    return drain(label)


def rebuild(label: str) -> float:
    [plan] = plans(label)
    execute("CHECKPOINT")
    operations.rebuild(plan, "bench")
    return drain(label)


def resume(label: str) -> None:
    [plan] = plans(label)
    operations.resume(plan, "bench")


def own_tables(label: str) -> list[str]:
    """The tables that the engine keeps for a grouped table."""
    [plan] = plans(label)
    return list(plan.workspace)


def read_fresh(label: str, column: str, **filters: object) -> tuple[float, Any]:
    """The seconds that one row takes, and its value in that column."""
    started = time.perf_counter()
    row = apps.get_model(label).objects.fresh().get(**filters)
    return time.perf_counter() - started, getattr(row, column)


def write_while_draining(label: str, writes: list[str], every: int, done: str) -> tuple[int, int]:
    """Make one write after `every` batches, or as soon as nothing is pending.

    Gives the rows recomputed, and the batches from the last write until `done` is true.
    """
    left, since, waited = list(writes), 0, 0

    def write() -> None:
        nonlocal since
        execute(left.pop(0))
        since = 0

    def count(outcome: Outcome) -> None:
        nonlocal since, waited
        since += outcome.worked
        if left and since >= every:
            write()
        elif not left and not waited and execute(done)[0][0]:
            waited = since

    run = Run(plans(label), on_outcome=count)
    while not run.errors and (left or pending(run.plans[0].model)):
        if left:
            write()
        run.drain()
    expect("errors, and whether the last write landed", (run.errors, waited > 0), ({}, True))
    return run.rows, waited
