import time
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager
from functools import partial
from statistics import median

from benchmarks import writes
from benchmarks.baselines import handwritten
from benchmarks.database import Database
from benchmarks.lab import QUICK, Lab
from benchmarks.results import Row, expect, interleave

UPDATED = 5_000
ONE, DEFAULT = "flatten, one process", "flatten, the default worker"
UNCHANGED = "flatten, one process, table full and unchanged"
VIEW = "REFRESH … CONCURRENTLY, unchanged"
BY_HAND = "by hand"


def update(lab: Lab) -> Iterator[Row]:
    """An UPDATE of one score in each of 5,000 reports, until the flat table is right.

    With the Procfile's worker, against the same UPDATE without triggers followed by a hand-written
    upsert of that key range, in the faster of its two forms.
    """
    reports = min(lab.size, UPDATED)
    with lab.site(alone=True) as ours, lab.site("none") as plain, ours.worker():
        plain.call(writes.execute, handwritten.SETTINGS)

        def timed(form: str) -> float:
            site, keys = plain if form else ours, writes.some_range(lab.size, reports)
            then = f"; {handwritten.upsert(keys, form)}" if form else ""
            started = time.perf_counter()
            site.call(writes.execute, writes.rescore(keys) + then)
            site.database.wait_drained()
            elapsed = time.perf_counter() - started
            site.database.check(keys)
            return 1000 * elapsed

        variants = {form: partial(timed, form) for form in ("", *handwritten.FORMS)}
        interleave(variants, 1)
        ms = interleave(variants, 6)
    best = min(handwritten.FORMS, key=lambda form: median(ms[form]))
    yield Row.median(DEFAULT, ms[""], "ms")
    for form in handwritten.FORMS:
        yield Row.median(f"the UPDATE plus an upsert: {form}", ms[form], "ms")
    yield Row.ratio("over the UPDATE plus an upsert", ms[""], ms[best]).at_most(2)


def rebuild(lab: Lab) -> Iterator[Row]:
    """A full rebuild of the application's flat table, from empty, with its indexes in place.

    One process is `flatten work`, already started. By hand is the fastest INSERT … SELECT that we
    could write, with work_mem at 1 GB and JIT off.
    """
    seconds = yield from rebuilds(lab, [ONE, BY_HAND])
    yield Row.ratio("over by hand", seconds[ONE], seconds[BY_HAND]).at_most(1.5)


def refresh(lab: Lab) -> Iterator[Row]:
    """A rebuild by the Procfile's worker, and one that changes nothing, beside a materialized view.

    The method is that of `rebuild`. The view has the same query, settings and indexes as the
    statement by hand, and its refresh is also what any one edit costs there.
    """
    seconds = yield from rebuilds(lab, [DEFAULT, BY_HAND, UNCHANGED, VIEW])
    yield Row.ratio("the default worker, over by hand", seconds[DEFAULT], seconds[BY_HAND])
    yield Row.ratio("unchanged, over by hand", seconds[UNCHANGED], seconds[BY_HAND])
    yield Row.ratio("unchanged, over the view", seconds[UNCHANGED], seconds[VIEW])


def add_view(database: Database) -> None:
    database.run(
        f"CREATE MATERIALIZED VIEW flat_view ({handwritten.NAMES}) AS {handwritten.select()}"
    )
    indexes = "SELECT indexdef FROM pg_indexes WHERE tablename = 'reports_flatreport'"
    for (index,) in database.run(indexes):
        kind, columns = index.partition(" INDEX ")[0], index.partition(" USING ")[2]
        database.run(f"{kind} INDEX ON flat_view USING {columns}")
    database.run("VACUUM ANALYZE flat_view")


def rebuilds(lab: Lab, names: list[str]) -> Generator[Row, None, dict[str, list[float]]]:
    with lab.site(alone=True) as site:
        database = site.database

        def checksum(table: str = "reports_flatreport") -> list[object]:
            row = f"({handwritten.NAMES})::text"
            return database.run(f"SELECT count(*), sum(hashtextextended({row}, 0)) FROM {table}")

        def timed(work: Callable[[], object], empty: bool = True) -> float:
            if empty:
                # That would queue a rebuild by itself, before the clock starts.
                database.run("TRUNCATE reports_flatreport; DELETE FROM flatten_outbox")
            database.run("CHECKPOINT")
            started = time.perf_counter()
            work()
            return time.perf_counter() - started

        def queue_and_wait() -> None:
            site.call(writes.queue_rebuild)
            database.wait_drained()

        def by_workers(worker: Callable[[], AbstractContextManager[object]], empty: bool) -> float:
            with worker():
                seconds = timed(queue_and_wait, empty)
            expect("the rebuilt table's checksum", checksum(), expected)
            return seconds

        expected = checksum()  # The seed's rows, which the hand-written SQL made.
        database.run(handwritten.SETTINGS)
        if VIEW in names:
            add_view(database)
        concurrently = partial(database.run, "REFRESH MATERIALIZED VIEW CONCURRENTLY flat_view")
        variants: dict[str, Callable[[], float]] = {
            ONE: partial(by_workers, site.single_worker, empty=True),
            DEFAULT: partial(by_workers, site.worker, empty=True),
            BY_HAND: partial(timed, partial(database.run, handwritten.insert())),
            UNCHANGED: partial(by_workers, site.single_worker, empty=False),
            VIEW: partial(timed, concurrently, empty=False),
        }
        seconds = interleave({name: variants[name] for name in names}, 1 + (lab.size <= QUICK))
        if VIEW in names:
            expect("the view's checksum", checksum("flat_view"), expected)
    for name in seconds:
        yield Row.median(name, seconds[name], "s")
    return seconds
