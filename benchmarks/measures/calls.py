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


def calls(lab: Lab) -> Iterator[Row]:
    """Python columns, on the Procfile's worker with so many processes.

    Each figure runs from the commit of an INSERT until every new row has its value, on a worker
    that has run the function before. One function sleeps for 50 ms, and one computes for a few. The
    edits are to a table with no Python column, 50 ms apart, on a worker of two processes.
    """
    waits, computes = {}, {}
    with NOTES.site(lab, EDITS) as site:
        for processes in (1, 2, 16):
            with worker(site, processes):
                if processes != 2:
                    rate(site, "question", 2 * processes)
                    waits[processes] = rate(site, "question", 150 * processes)
                if processes != 16:
                    rate(site, "puzzle", 100)
                    computes[processes] = rate(site, "puzzle", 1000 * processes)
        with worker(site, 2):
            add(site, "question", WAITING)
            delays = [edit(site, key) for key in range(1, EDITS + 1)]
            expect("whether calls were still waiting", site.database.is_drained(), False)
    for name, rates, least in (("waits 50 ms", waits, 12), ("computes", computes, 1.7)):
        for processes, value in rates.items():
            yield Row(f"a function that {name}, concurrency {processes}", value, "rows/s")
        label = f"a function that {name}, {max(rates)} over 1, on {os.cpu_count()} cores"
        yield Row(label, rates[max(rates)] / rates[1], "×").at_least(least)
    yield Row.p95(f"an edit, while {WAITING:,} slow calls wait", delays, "ms").at_most(250)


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
        "(e) django-computedfields": partial(theirs, "default"),
        "(e) django-computedfields, fast updates": partial(theirs, "fast"),
    }
    rates = interleave({"flatten": ours, **others}, 2)
    for name in rates:
        yield Row.median(name, rates[name], "rows/s")
    for name in others:
        yield Row.ratio(f"over {name}", rates["flatten"], rates[name]).at_least(2)
