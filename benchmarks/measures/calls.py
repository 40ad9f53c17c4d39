"""Columns that are computed in Python."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from benchmarks.database import wait_until
from benchmarks.lab import Lab
from benchmarks.measures import peers
from benchmarks.results import Row, expect, interleave
from benchmarks.schemas import client
from benchmarks.schemas.schema import Schema
from benchmarks.site import Site
from devenv import procfile

NOTES = Schema("benchmarks.schemas.notes")
EDITS, WAITING = 60, 10_000


@contextmanager
def worker(site: Site, processes: int) -> Iterator[None]:
    with site.process(procfile.command("worker"), " ready.", WORKER_CONCURRENCY=str(processes)):
        site.database.wait_drained()
        yield


def add(site: Site, table: str, rows: int) -> None:
    insert = f"INSERT INTO notes_{table} (text) SELECT 'Text ' || generate_series(1, {rows})"
    site.call(client.execute, insert)


def rate(site: Site, table: str, rows: int) -> float:
    """Rows a second, from the commit of new rows until each has its value."""
    database = site.database
    add(site, table, rows)
    seconds = client.timed(database.wait_drained)
    wrong = f"""SELECT count(*) FROM notes_{table} LEFT JOIN notes_flat{table} ON {table}_id = id
        WHERE loud IS DISTINCT FROM upper(text)"""
    expect(f"wrong rows of {table}", database.value(wrong), 0)
    return rows / seconds


def scaling(lab: Lab, table: str, rows: dict[int, int], least: float) -> Iterator[Row]:
    """`rows` has how many to add, by the worker's number of processes."""
    rates = {}
    with NOTES.site(lab, EDITS) as site:
        for processes, count in rows.items():
            with worker(site, processes):
                rate(site, table, 2 * processes)
                rates[processes] = rate(site, table, count)
    for processes, value in rates.items():
        yield Row(f"concurrency {processes}", value, "rows/s", "one run")
    label = f"{max(rates)} over 1, on {os.cpu_count()} cores"
    yield Row(label, rates[max(rates)] / rates[1], "×").at_least(least)


def calls(lab: Lab) -> Iterator[Row]:
    """A Python column that waits 50 ms, on the Procfile's worker with so many processes.

    Each figure runs from the commit of an INSERT until every new row has its value, on a worker
    that has run the function before.
    """
    return scaling(lab, "question", {1: 80, 16: 1600}, 12)


def computing(lab: Lab) -> Iterator[Row]:
    """A Python column that computes for a few milliseconds.

    The method is that of `calls`. A worker keeps one of its processes free of calls, so with three
    it makes two at a time.
    """
    return scaling(lab, "puzzle", {1: 1000, 3: 2000}, 1.7)


def beside(lab: Lab) -> Iterator[Row]:
    """Edits to a table with no Python column, while 10,000 calls of 50 ms wait for another.

    The edits are 50 ms apart, on the Procfile's worker with two processes.
    """
    with NOTES.site(lab, EDITS) as site, worker(site, 2):
        add(site, "question", WAITING)
        delays = [edit(site, key) for key in range(1, EDITS + 1)]
        expect("whether calls were still waiting", site.database.is_drained(), False)
    yield Row.p95("an edit", delays, "ms").at_most(250)


def edit(site: Site, key: int) -> float:
    time.sleep(0.05)
    started = time.perf_counter()
    site.call(client.execute, f"UPDATE notes_other SET text = 'Edited' WHERE id = {key}")
    landed = f"SELECT 1 FROM notes_flatother WHERE other_id = {key} AND text = 'Edited'"
    wait_until("the edit", lambda: site.database.run(landed), 60)
    return 1000 * (time.perf_counter() - started)


def trivial(lab: Lab) -> Iterator[Row]:
    """A trivial Python column on 100,000 new rows, beside django-computedfields.

    The function is `text.upper()`. flatten has the Procfile's worker. computedfields runs
    `update_dependent()` in one process, with its default settings and with its fast updates.
    """
    interpreter = peers.python()

    def ours() -> float:
        with NOTES.site(lab, EDITS) as site, worker(site, 2):
            return rate(site, "note", lab.size)

    def theirs(way: str) -> float:
        with lab.database() as database, lab.on(database) as site:
            command = [str(interpreter), "-m", "benchmarks.peers.one_function", str(lab.size), way]
            done = subprocess.run(command, env=site.environment, stdout=subprocess.PIPE, check=True)
        return lab.size / float(done.stdout.splitlines()[-1])

    others: dict[str, Callable[[], float]] = {
        "django-computedfields": partial(theirs, "default"),
        "django-computedfields, fast updates": partial(theirs, "fast"),
    }
    rates = interleave({"flatten": ours, **others}, 2)
    for name in rates:
        yield Row.median(name, rates[name], "rows/s")
    for name in others:
        yield Row.ratio(f"over {name}", rates["flatten"], rates[name]).at_least(2)
