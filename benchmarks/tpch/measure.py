import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from statistics import mean, median
from typing import Any

from benchmarks.lab import Lab
from benchmarks.results import Row, expect
from benchmarks.schemas import client
from benchmarks.schemas.schema import statements
from benchmarks.site import Site
from benchmarks.tpch.data import TABLES, Generated
from benchmarks.tpch.queries import QUERIES, answer
from devenv import SetupError

TPCH = Generated("benchmarks.tpch")
REFERENCE = statements(Path(__file__).with_name("reference.sql"))
EVERY_KIND = ("insert", "update", "delete")
ROUNDS = [(1, ("insert",)), (1, ("update",)), (1, ("delete",)), (2, EVERY_KIND)]
ORDERS, SMALLEST = 20, 10_000


def tpch(lab: Lab) -> Iterator[Row]:
    """The 22 queries derived from TPC-H, at a scale of 0.1. See docs/tpch.md.

    The scale is a millionth of the number of reports.
    """
    if lab.size < SMALLEST:
        raise SetupError(f"tpch needs {SMALLEST:,} reports or more, which is a scale of 0.01.")
    with TPCH.site(lab, lab.size) as site:
        builds = drain_each(site, "the first build")
        site.database.run("VACUUM ANALYZE")
        answers = Answers(site)
        answers.compare()
        saves, absorbed = one_order_at_a_time(site)
        answers.compare()
        for number, kinds in ROUNDS:
            write(site, number, kinds)
            drain_each(site, f"a round of {', '.join(kinds)}")
            answers.compare()
    for number in QUERIES:
        read, recompute = (median(each[number]) for each in (answers.reads, answers.recomputes))
        beside = (
            f"reading {1000 * read:.1f} ms, recomputing {1000 * recompute:.0f} ms, "
            f"first build {builds[number]:.1f} s"
        )
        absorb = 1000 * mean(absorbed[number])
        yield Row(f"query {number}: absorbing one order", absorb, "ms", beside)
    yield Row.median("saving one order, with the triggers of every table", saves, "ms")
    yield Row("answers that equalled PostgreSQL's", answers.compared, "answers")
    still = ", ".join(f"not {number}" for number in QUERIES if number not in answers.changed)
    changed = Row("queries whose answer the writes changed", len(answers.changed), "queries", still)
    yield changed.at_least(len(QUERIES))


def drain_each(site: Site, what: str) -> dict[int, float]:
    seconds = {n: site.call(client.drain, *query.labels) for n, query in QUERIES.items()}
    slowest = sorted(seconds, key=lambda number: -seconds[number])[:5]
    most = ", ".join(f"query {number}: {seconds[number]:.1f}" for number in slowest)
    print(f"==> Drained {what} in {sum(seconds.values()):.0f} s ({most})", file=sys.stderr)
    return seconds


def write(site: Site, number: int, kinds: tuple[str, ...]) -> None:
    for kind in kinds:
        with site.database.connection, site.database.connection.cursor() as cursor:
            for name in (f"{kind}_{table}" for table in TABLES):
                cursor.execute(TPCH.sql[name].format(n=number, new=10_000_000 * number))
                expect(f"whether {name} wrote any row", cursor.rowcount > 0, True)


def one_order_at_a_time(site: Site) -> tuple[list[float], dict[int, list[float]]]:
    """The writer's milliseconds, and each query's seconds: 0 if it reads no order or line."""
    database, saves = site.database, []
    absorbed: dict[int, list[float]] = {number: [] for number in QUERIES}
    for (key,) in database.run(f"SELECT id FROM tpch_order ORDER BY hashint4(id) LIMIT {ORDERS}"):
        saves.append(1000 * client.timed(database.run, TPCH.sql["one_order"].format(original=key)))
        behind = {label for (label,) in database.run('SELECT "table" FROM flatten_outbox')}
        for number, query in QUERIES.items():
            has_work = behind & set(query.labels)
            absorbed[number].append(site.call(client.drain, *query.labels) if has_work else 0)
    return saves, absorbed


@dataclass
class Answers:
    """Every query's answers so far. The times are those of its first parameters."""

    site: Site
    compared: int = 0
    first: dict[tuple[int, int], list[Any]] = field(default_factory=dict)
    changed: set[int] = field(default_factory=set)
    reads: dict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    recomputes: dict[int, list[float]] = field(default_factory=lambda: defaultdict(list))

    def compare(self) -> None:
        expect("whether the outbox is empty", self.site.database.is_drained(), True)
        for number, query in QUERIES.items():
            for place, parameters in enumerate(query.parameters):
                started = time.perf_counter()
                rows = self.site.database.run(REFERENCE[f"q{number}"], parameters)
                recomputed, wanted = time.perf_counter() - started, comparable(rows)
                read, found = self.site.call(answer, number, parameters)
                expect(f"query {number} with {parameters}", comparable(found), wanted)
                self.compared += 1
                if self.first.setdefault((number, place), wanted) != wanted:
                    self.changed.add(number)
                if place == 0:
                    self.reads[number].append(read)
                    self.recomputes[number].append(recomputed)


def comparable(rows: list[Any]) -> list[Any]:
    """To six places. A sum of no rows is a row of NULL in SQL, and no row in a grouped table."""

    def rounded(value: Any) -> Any:
        exact = isinstance(value, Decimal)
        return value.quantize(Decimal("0.000001"), ROUND_HALF_UP) if exact else value

    return [tuple(map(rounded, row)) for row in rows if row != (None,)]
