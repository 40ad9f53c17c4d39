"""Grouped tables, on ten order lines for each report, and 1,000 more in a group of their own."""

import os
import random
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial

from benchmarks.database import Database, wait_until
from benchmarks.lab import Lab
from benchmarks.measures.memory import largest
from benchmarks.results import Row, expect, interleave
from benchmarks.schemas import client
from benchmarks.schemas.schema import Schema, expect_same_rows
from benchmarks.site import Site

SALES = Schema("benchmarks.schemas.sales")
LINES = f"({SALES.sql['lines']})"
MONTHLY, DISTINCT, BY_PRODUCT = "sales.MonthlySales", "sales.MonthlyOrders", "sales.ProductSales"
COLUMNS = {
    MONTHLY: "region, month, lines, revenue, average, smallest, largest",
    DISTINCT: "region, month, orders",
    BY_PRODUCT: "product_id, lines, revenue",
}
SMALL = 1_000
NEW_QUANTITY = "UPDATE sales_line SET quantity = 1 + mod(quantity, 9)"
OURS, BY_HAND, PLAIN = "first build", "the same rows by hand", "the plain GROUP BY"


def table_of(label: str) -> str:
    return label.lower().replace(".", "_")


def group_by(label: str, lines: str = LINES) -> str:
    return SALES.sql[label.lower().removeprefix("sales.")].format(lines=lines)


def check(database: Database, label: str) -> None:
    expect_same_rows(database, f"SELECT {COLUMNS[label]} FROM {table_of(label)}", group_by(label))


def milliseconds(database: Database, sql: str) -> float:
    return 1000 * client.timed(database.run, sql)


def totals(lab: Lab) -> Iterator[Row]:
    """A grouped table's first build and space, at 1,000,000 order lines.

    That is ten lines for each report. By region and month they make two groups, with a count, sum,
    average, minimum and maximum; by product 1,000, with a count and a sum. One process drains. By
    hand is one statement that stores each line's group and amount, indexed by line and by group,
    and the totals. It and the plain GROUP BY have work_mem at 1 GB and JIT off.
    """
    with SALES.site(lab, 10 * lab.size) as site:
        yield from first_build(
            site, "2 groups", MONTHLY, "region, month", 'region COLLATE "C", month'
        )
        yield from first_build(site, "1,000 groups", BY_PRODUCT, "product_id", "product_id")
        space = "SELECT pg_total_relation_size('sales_line') / count(*)::float FROM sales_line"
        yield Row("a line itself, with its indexes", site.database.value(space), "bytes")


def first_build(site: Site, name: str, label: str, group: str, index: str) -> Iterator[Row]:
    database, kept = site.database, f"SELECT id, {group}, amount FROM {LINES} AS lines"
    database.run(f"""
        DROP TABLE IF EXISTS kept, by_hand;
        CREATE TABLE kept AS {kept} WITH NO DATA;
        ALTER TABLE kept ADD PRIMARY KEY (id); CREATE INDEX ON kept ({index});
        CREATE TABLE by_hand AS {group_by(label)} WITH NO DATA;
        ALTER TABLE by_hand ADD PRIMARY KEY ({group})
    """)

    def by_hand() -> float:
        database.run("TRUNCATE kept, by_hand; CHECKPOINT")
        store = f"WITH added AS (INSERT INTO kept {kept} RETURNING *) INSERT INTO by_hand"
        return client.timed(database.run, f"{store} {group_by(label, 'added')}")

    variants: dict[str, Callable[[], float]] = {
        OURS: partial(site.call, client.first_build, label),
        BY_HAND: by_hand,
        PLAIN: partial(client.timed, database.run, group_by(label)),
    }
    seconds = interleave(variants, 2)
    check(database, label)
    expect_same_rows(database, "TABLE by_hand", f"SELECT {COLUMNS[label]} FROM {table_of(label)}")
    for each in seconds:
        yield Row.median(f"{name}: {each}", seconds[each], "s")
    yield Row.ratio(f"{name}: over by hand", seconds[OURS], seconds[BY_HAND]).at_most(1.4)
    yield Row.ratio(f"{name}: over the plain GROUP BY", seconds[OURS], seconds[PLAIN])
    tables = [table_of(label), *site.call(client.own_tables, label)]
    size = sum(database.value("SELECT pg_total_relation_size(%s)", [each]) for each in tables)
    lines = database.value("SELECT count(*) FROM sales_line")
    yield Row(f"{name}: space for each line, with indexes", size / lines, "bytes")


def groups(lab: Lab) -> Iterator[Row]:
    """An edit in a group of 1,000,000 order lines, and in one of 1,000.

    That is ten lines for each report. The table has a count, sum, average, minimum and maximum. An
    edit is one UPDATE, timed until the Procfile's worker has made the total right. The materialized
    view has the same query, with work_mem at 1 GB and JIT off.
    """
    with SALES.site(lab, 10 * lab.size) as site:
        site.manage("flatten", "pause", DISTINCT, BY_PRODUCT)
        with site.worker():
            wait_drained(site.database, MONTHLY)
            yield from edits(site, 10 * lab.size)


def crowded(lab: Lab) -> Iterator[Row]:
    """Memory, fresh reads and a backlog in the large group of `groups`.

    The plain GROUP BY has work_mem at 1 GB and JIT off. The backlog is an UPDATE of a twentieth of
    the group, drained by `flatten work` processes.
    """
    large = 10 * lab.size
    with SALES.site(lab, large) as site:
        site.manage("flatten", "pause", DISTINCT, BY_PRODUCT)
        with site.worker() as worker:
            wait_drained(site.database, MONTHLY)
            site.call(client.execute, backlog_of(large))
            wait_drained(site.database, MONTHLY)
            yield largest("a worker process, after a first build and a backlog", worker.pid)
        yield from fresh(site, large)
        yield from two_workers(site, large)


def extremes(lab: Lab) -> Iterator[Row]:
    """Losing a group's maximum, and changing its distinct count, among 1,000,000 and among 1,000.

    The data and the method are those of `groups`. The distinct count is in a second table.
    """
    large = 10 * lab.size
    with SALES.site(lab, large) as site:
        site.manage("flatten", "pause", BY_PRODUCT)
        with site.worker():
            for label in (MONTHLY, DISTINCT):
                wait_drained(site.database, label)
            yield from recounts(site, large)


def wait_drained(database: Database, label: str) -> None:
    entries = 'SELECT FROM flatten_outbox WHERE "table" = %s LIMIT 1'
    wait_until(f"{label} to be drained", lambda: not database.run(entries, [label]))


def until_right(site: Site, label: str, write: str) -> float:
    time.sleep(0.1)  # So that the worker is idle again.
    started = time.perf_counter()
    site.call(client.execute, write)
    wait_drained(site.database, label)
    return 1000 * (time.perf_counter() - started)


def ordinary(first: int, lines: int) -> range:
    """The keys of a group's lines, but for its two extremes."""
    return range(first + 2, first + lines)


def backlog_of(large: int) -> str:
    first = random.choice(ordinary(SMALL + 1, large - large // 20))
    return f"{NEW_QUANTITY} WHERE id BETWEEN {first} AND {first + large // 20 - 1}"


def edits(site: Site, large: int) -> Iterator[Row]:
    database = site.database
    database.run(f"CREATE MATERIALIZED VIEW monthly AS {group_by(MONTHLY)}")
    database.run("CREATE UNIQUE INDEX ON monthly (region, month)")

    def edit(keys: range) -> float:
        return until_right(site, MONTHLY, f"{NEW_QUANTITY} WHERE id = {random.choice(keys)}")

    few, many = f"an edit among {SMALL:,}", f"an edit among {large:,}"
    view = "REFRESH … CONCURRENTLY"
    variants: dict[str, Callable[[], float]] = {
        few: partial(edit, ordinary(1, SMALL)),
        many: partial(edit, ordinary(SMALL + 1, large)),
        view: partial(milliseconds, database, "REFRESH MATERIALIZED VIEW CONCURRENTLY monthly"),
    }
    interleave(variants, 1)
    ms = interleave(variants, 7)
    check(database, MONTHLY)
    for name in ms:
        yield Row.median(name, ms[name], "ms")
    yield Row.ratio("the large group's edit, over the small one's", ms[many], ms[few]).at_most(1.5)
    yield Row.ratio("the refresh, over the large group's edit", ms[view], ms[many]).at_least(25)


def fresh(site: Site, large: int) -> Iterator[Row]:
    database, north = site.database, f"{group_by(MONTHLY)} HAVING region = 'North'"
    for key in random.sample(ordinary(SMALL + 1, large), 100):
        database.run(f"{NEW_QUANTITY} WHERE id = {key}")
    revenue = database.value(f"SELECT revenue FROM ({north}) AS north")

    def read() -> float:
        seconds, found = site.call(client.read_fresh, MONTHLY, "revenue", region="North")
        expect("the fresh revenue", found, revenue)
        return 1000 * seconds

    ours = "fresh(), with 100 changes pending"
    read()
    ms = interleave({ours: read, PLAIN: lambda: milliseconds(database, north)}, 5)
    site.call(client.drain, MONTHLY)
    for name in ms:
        yield Row.median(name, ms[name], "ms")
    yield Row.ratio("the plain GROUP BY, over fresh()", ms[PLAIN], ms[ours]).at_least(10)


def two_workers(site: Site, large: int) -> Iterator[Row]:
    def rate(processes: int) -> float:
        site.manage("flatten", "pause", MONTHLY)
        site.database.run(backlog_of(large))
        with ExitStack() as stack:
            for _ in range(processes):
                stack.enter_context(site.single_worker())
            time.sleep(0.2)  # For the chores that a worker begins with.
            site.call(client.resume, MONTHLY)
            return large // 20 / client.timed(wait_drained, site.database, MONTHLY)

    rates = interleave({"one worker": partial(rate, 1), "two workers": partial(rate, 2)}, 3)
    check(site.database, MONTHLY)
    for name in rates:
        yield Row.median(f"a backlog in one group, {name}", rates[name], "rows/s")
    name = f"two workers over one, on {os.cpu_count()} cores"
    yield Row.ratio(name, rates["two workers"], rates["one worker"]).at_least(1.3)


def recounts(site: Site, large: int) -> Iterator[Row]:
    def lower_the_largest(first: int) -> float:
        write = f"UPDATE sales_line SET quantity = quantity - 1 WHERE id = {first}"
        return until_right(site, MONTHLY, write)

    def delete_an_order(first: int) -> float:
        order = f"SELECT order_id FROM sales_line WHERE id >= {first + 5} ORDER BY id LIMIT 1"
        return until_right(site, DISTINCT, f"DELETE FROM sales_line WHERE order_id = ({order})")

    for name, edit in {
        "the maximum goes": lower_the_largest,
        "a distinct count": delete_an_order,
    }.items():
        sizes = {SMALL: 1, large: SMALL + 1}
        ms = interleave({f"{n:,}": partial(edit, first) for n, first in sizes.items()}, 7)
        few, many = ms.values()
        yield Row.median(f"{name}, among {large:,}", many, "ms")
        yield Row.ratio(f"{name}, over among {SMALL:,}", many, few).at_most(2)
    wait_drained(site.database, MONTHLY)
    for label in (MONTHLY, DISTINCT):
        check(site.database, label)
