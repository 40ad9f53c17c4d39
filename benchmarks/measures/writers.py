"""What the triggers cost a writer, on the lean schema of `benchmarks.readers`."""

import io
import random
import time
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from django.apps import apps
from django.db import transaction

from benchmarks.database import Database
from benchmarks.lab import Lab
from benchmarks.results import Row, expect, interleave
from benchmarks.site import Site

ORDERS, ROUNDS, WRITES = 1000, 60, 20
LINES = """
    INSERT INTO readers_line (order_id, quantity, price)
    SELECT 1 + n / 5, 1, mod(n, 100) FROM generate_series(0, {} - 1) AS n
"""
LISTED = "DELETE of a fifth, whose keys are listed"
STATEMENTS = {
    "COPY": "COPY readers_line (order_id, quantity, price) FROM STDIN",
    "UPDATE": "UPDATE readers_line SET quantity = quantity + 1",
    "UPDATE of a column that is not read": "UPDATE readers_line SET unread = 1",
    "DELETE": "DELETE FROM readers_line",
    LISTED: "DELETE FROM readers_line WHERE price < 20",
}


def add_orders(database: Database, orders: int) -> None:
    database.run(
        f"INSERT INTO readers_order (status) SELECT 'new' FROM generate_series(1, {orders})"
    )


def check(site: Site, tables: int) -> None:
    site.manage("flatten", "drain")
    for number in range(tables):
        wrong = site.database.run(f"""
            SELECT order_id FROM readers_flat{number} AS flat FULL JOIN (
              SELECT order_id, sum(quantity * price) FROM readers_line GROUP BY 1
            ) AS wanted USING (order_id)
            WHERE total - {number} IS DISTINCT FROM sum LIMIT 5
        """)
        expect("keys of flat rows that differ from their sources", wrong, [])


def save_lines(new: bool) -> float:
    model: Any = apps.get_app_config("readers").get_model("Line")
    times = []
    for line in model.objects.filter(pk__in=random.sample(range(1, 5 * ORDERS), WRITES)):
        line.pk, line.quantity = None if new else line.pk, line.quantity + 1
        started = time.perf_counter()
        line.save()
        times.append(time.perf_counter() - started)
    return 1000 * median(times)


def save_orders() -> float:
    model: Any = apps.get_app_config("readers").get_model("Order")
    times = []
    for _ in range(WRITES):
        started = time.perf_counter()
        with transaction.atomic():
            order = model.objects.create()
            for price in range(3):
                order.lines.create(quantity=1, price=price)
        times.append(time.perf_counter() - started)
    return 1000 * median(times)


def readers(lab: Lab) -> Iterator[Row]:
    """ORM saves on a plain order schema: without the engine, with one flat table, and with five.

    With wake-ups and no worker, so this is the writer's own cost. Each figure is the median of 60
    rounds' medians.
    """
    with ExitStack() as stack:
        sites = {tables: stack.enter_context(lab.readers(tables)) for tables in (1, 5)}
        for site in sites.values():
            add_orders(site.database, ORDERS)
            site.database.run(LINES.format(5 * ORDERS) + "; ANALYZE")
        variants = {
            "ours": partial(sites[1].call, save_orders),
            "plain": partial(stack.enter_context(lab.readers(0)).call, save_orders),
        }
        interleave(variants, 1)
        ms = interleave(variants, ROUNDS)
        yield Row.median("an order with three lines, one flat table", ms["ours"], "ms")
        yield Row.ratio("that order, over no engine", ms["ours"], ms["plain"]).at_most(1.2)
        for kind, new in (("a new row", True), ("a changed row", False)):
            variants = {str(n): partial(site.call, save_lines, new) for n, site in sites.items()}
            interleave(variants, 1)
            ms = interleave(variants, ROUNDS)
            yield Row.median(f"{kind}, one flat table", ms["1"], "ms")
            yield Row.median(f"{kind}, five flat tables", ms["5"], "ms")
            yield Row.ratio(f"{kind}, five over one", ms["5"], ms["1"]).at_most(1.3)
        for tables, site in sites.items():
            check(site, tables)


def costs(database: Database, statement: str, data: str) -> tuple[float, float]:
    """The backend's seconds on a processor, and its megabytes of temporary files."""
    clock = Path(f"/proc/{database.value('SELECT pg_backend_pid()')}/schedstat")
    database.run("SET log_temp_files = 0; SET client_min_messages = log")
    notices = database.connection.notices
    notices.clear()
    started = int(clock.read_text().split()[0])
    with database.connection.cursor() as cursor:
        if statement.startswith("COPY"):
            cursor.copy_expert(statement, io.StringIO(data))
        else:
            cursor.execute(statement)
    seconds = (int(clock.read_text().split()[0]) - started) / 1e9
    database.run("SELECT")  # The driver passes on the notices of a COPY only now.
    return seconds, sum(int(each.split()[-1]) for each in notices if "temporary file" in each) / 1e6


def million(lab: Lab) -> Iterator[Row]:
    """One statement that writes all of a table's 1,000,000 narrow rows, five to each flat row.

    The processor time of the writer's backend, from /proc, with one flat table and with no
    triggers, taking turns. Below 100,000 reports, the table has ten rows for each.
    """
    rows = min(10 * lab.size, 1_000_000)
    data = "".join(f"{1 + n // 5}\t1\t{n % 100}\n" for n in range(rows))
    with lab.readers(1) as ours, lab.readers(0) as plain:
        add_orders(ours.database, rows // 5)

        def one_round(site: Site) -> list[tuple[float, float]]:
            database, found = site.database, []
            database.run("TRUNCATE readers_line")
            for name, statement in STATEMENTS.items():
                database.run("BEGIN")
                found.append(costs(database, statement, data))
                # The last statement needs the rows that the one before it deletes.
                database.run("ROLLBACK" if name == "DELETE" else "COMMIT")
                database.run("VACUUM ANALYZE readers_line")
            return found

        variants = {"ours": partial(one_round, ours), "plain": partial(one_round, plain)}
        rounds = interleave(variants, 2)
        # So that the flat table is right only if this COPY is captured.
        ours.database.run("TRUNCATE readers_line; TRUNCATE flatten_outbox")
        costs(ours.database, STATEMENTS["COPY"], data)
        check(ours, 1)
    for number, name in enumerate(STATEMENTS):
        seconds = {side: [each[number][0] for each in found] for side, found in rounds.items()}
        ratio = Row.ratio(f"{name}, over no triggers", seconds["ours"], seconds["plain"])
        yield ratio if name == LISTED else ratio.at_most(2)
        yield Row.median(f"{name}, with no triggers", seconds["plain"], "s")
        yield Row(f"{name}, temporary files", max(each[number][1] for each in rounds["ours"]), "MB")
