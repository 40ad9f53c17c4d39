import json
import random
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import chain
from statistics import median

from benchmarks import writes
from benchmarks.baselines.handwritten import among
from benchmarks.database import Database
from benchmarks.lab import Lab, other_tables
from benchmarks.results import STATE, Row, number, percentile

RATE = 40  # Edits a second.
# Where each ends.
PHASES = {"at first": 0.1, "before": 0.2, "during": 0.6, "recovering": 0.9, "after": 1.0}
LAG = """
    SELECT coalesce(extract(epoch FROM clock_timestamp() - min(created_at)), 0)::float * 1000
    FROM flatten_outbox
"""
SIZES = """
    SELECT relname, pg_total_relation_size(oid) / 1e6::float FROM pg_class
    WHERE relkind = 'r' AND relname LIKE 'flatten%'
"""
TABLES: dict[str, Callable[[str], bool]] = {
    "the engine's tables": lambda table: True,
    "those without the hidden rows of groups and windows": lambda table: table.count("_") == 1,
}
RESULTS = "SELECT count(*) FROM django_celery_results_taskresult WHERE status = 'SUCCESS'"


def edit_steadily(size: int, started: float, seconds: int) -> list[int]:
    keys: list[int] = []
    while time.time() < started + seconds:
        keys.append(random.randint(1, size))
        writes.edit(keys[-1])
        time.sleep(max(started + len(keys) / RATE - time.time(), 0))
    return keys


def soak(lab: Lab) -> Iterator[Row]:
    """40 edits a second for ten minutes, or --soak-seconds, with a long transaction elsewhere.

    That holds a snapshot from 20% to 60% of the way, which keeps vacuum from removing anything.
    "At first" is the first tenth, and "after" the last. All the application's tables are built
    first. Their lag is sampled about ten times a second, and the size of the engine's tables, with
    their indexes, about once. Both go into .bench/soak.json.
    """
    seconds = lab.soak_seconds
    lags: dict[str, list[float]] = {phase: [] for phase in PHASES}
    sizes: dict[str, list[dict[str, float]]] = {phase: [] for phase in PHASES}
    with lab.site() as site, site.worker(), closing(Database(site.database.url)) as elsewhere:
        database = site.database
        site.manage("flatten", "rebuild", *other_tables(database))
        database.wait_drained()
        database.run("VACUUM ANALYZE")
        site.call(edit_steadily, lab.size, time.time(), 1)
        started = time.time()
        writing = site.client.submit(edit_steadily, lab.size, started, seconds)
        for phase, end in PHASES.items():
            if phase == "during":
                elsewhere.run("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT txid_current()")
            while time.time() < started + end * seconds:
                lags[phase].append(database.value(LAG))
                if len(lags[phase]) % 10 == 1:
                    sizes[phase].append(dict(database.run(SIZES)))
                time.sleep(random.uniform(0.05, 0.15))
            if phase == "during":
                elsewhere.run("COMMIT")
        keys = writing.result()
        database.wait_drained()
        database.check(among(keys))
        results = database.value(RESULTS)
    (STATE / "soak.json").write_text(json.dumps({"lag_ms": lags, "megabytes": sizes}))

    yield Row(f"edits, for {seconds} s", len(keys) / seconds, "a second").at_least(0.95 * RATE)
    for phase in PHASES:
        lag = Row.p95(f"lag {phase}", lags[phase], "ms")
        yield lag.below(100) if phase == "after" else lag
    first, last = (max(percentile(lags[phase], 95), 1) for phase in ("at first", "after"))
    yield Row("lag after, over at first", last / first, "×").at_most(1.5)
    for name, is_counted in TABLES.items():
        totals = {
            phase: [sum(mb for table, mb in each.items() if is_counted(table)) for each in found]
            for phase, found in sizes.items()
        }
        before, after = max(totals["before"]), median(totals["after"])
        most = number(max(chain(*totals.values())))
        yield Row(f"{name}, after", after, "MB", f"before {number(before)}, most {most}")
        yield Row(f"{name}, after over before", after / before, "×").at_most(2)
    yield Row("successes left in Celery's results", results, "rows").at_most(0)
