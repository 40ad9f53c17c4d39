"""First builds and rebuilds on schemas other than the application's."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from benchmarks.lab import Lab
from benchmarks.results import Row, interleave
from benchmarks.schemas import client
from benchmarks.schemas.schema import Schema, expect_same_rows

ORDERS, RENTALS = Schema("benchmarks.schemas.orders"), Schema("benchmarks.schemas.rentals")
FIRST, UNCHANGED, CHANGED = "first build", "rebuild, no row changes", "rebuild, every row changes"
UPSERT = "by hand, as an upsert of every row"
ROUNDS = 3


def lean(lab: Lab) -> Iterator[Row]:
    """Building a lean table: an order's customer, total and labels.

    There are as many orders as reports, each with five lines and two labels. One process drains,
    as `flatten drain` does. By hand is the faster of two forms of one INSERT … SELECT, with
    work_mem at 1 GB and JIT off, into an empty table with the same indexes. A rebuild that changes
    every row, as after a new column, is set against that statement as an upsert.
    """
    columns = ["order_id", "number", "customer_name", "total", "labels"]
    return builds(lab, ORDERS, "orders.FlatOrder", columns, ["grouped", "correlated"])


def deep(lab: Lab) -> Iterator[Row]:
    """Building a deep table: a rental reads eleven tables, up to five joins away.

    There are as many rentals as reports. The method is that of `lean`.
    """
    columns = ["rental_id", "title", "store_city", "store_country", "customer_name"]
    columns += ["customer_country", "paid"]
    return builds(lab, RENTALS, "rentals.FlatRental", columns, ["grouped", "branches_first"])


def builds(
    lab: Lab, schema: Schema, label: str, columns: list[str], forms: list[str]
) -> Iterator[Row]:
    table, names = label.lower().replace(".", "_"), ", ".join(columns)
    key, *values = columns
    with schema.site(lab, lab.size) as site:
        database = site.database

        def insert(form: str) -> str:
            return f"INSERT INTO by_hand ({names}) {schema.sql[form]}"

        def by_hand(form: str) -> float:
            database.run("TRUNCATE by_hand; CHECKPOINT")
            return client.timed(database.run, insert(form))

        def spoil(rows: str) -> None:
            database.run(f"UPDATE {rows} SET {values[-1]} = NULL")
            database.run(f"VACUUM ANALYZE {rows}")

        def upsert() -> float:
            spoil("by_hand")
            database.run("CHECKPOINT")
            assignments = ", ".join(f"{each} = excluded.{each}" for each in values)
            conflict = f"ON CONFLICT ({key}) DO UPDATE SET {assignments}"
            return client.timed(database.run, f"{insert(best)} {conflict}")

        def checked(build: Callable[[str], float], spoilt: bool = False) -> float:
            if spoilt:
                spoil(table)
            seconds = site.call(build, label)
            expect_same_rows(database, f"TABLE {table}", "TABLE by_hand")
            return seconds

        database.run(f"CREATE TABLE by_hand (LIKE {table} INCLUDING ALL)")
        site.call(client.drain, label)
        trials = interleave({form: partial(by_hand, form) for form in forms}, 2)
        best = min(forms, key=lambda form: median(trials[form]))
        statement = f"by hand ({best.replace('_', ' ')})"
        variants: dict[str, Callable[[], float]] = {
            statement: partial(by_hand, best),
            FIRST: partial(checked, client.first_build),
            UNCHANGED: partial(checked, client.rebuild),
            UPSERT: upsert,
            CHANGED: partial(checked, client.rebuild, spoilt=True),
        }
        seconds = interleave(variants, ROUNDS)
    for name in seconds:
        yield Row.median(name, seconds[name], "s")
    for name, baseline in ((FIRST, statement), (UNCHANGED, statement), (CHANGED, UPSERT)):
        yield Row.ratio(f"{name}, over by hand", seconds[name], seconds[baseline]).at_most(1.5)


def stores(lab: Lab) -> Iterator[Row]:
    """500 stores, selected by `where=Q(inventory__rental__payment__isnull=False)`.

    On the schema of `deep`, where a tenth of the stores have rentals but no payment. One process
    drains. The plain query is the one that `filter(…).distinct()` sends.
    """
    label, plain = "rentals.PaidStore", RENTALS.sql["paid_stores"]
    with RENTALS.site(lab, lab.size) as site:
        database = site.database

        def checked(build: Callable[[str], float], write: str = "") -> float:
            if write:
                database.run(write)
            seconds = site.call(build, label)
            expect_same_rows(database, "SELECT store_id, name FROM rentals_paidstore", plain)
            return 1000 * seconds

        site.call(client.drain, label)
        rename = "UPDATE rentals_store SET name = name || '.'"
        ours: dict[str, Callable[[], float]] = {
            FIRST: partial(checked, client.first_build),
            "draining an UPDATE of every store": partial(checked, client.drain, rename),
        }
        query = {"the plain query": lambda: 1000 * client.timed(database.run, plain)}
        ms = interleave(ours | query, ROUNDS)
    for name in ms:
        yield Row.median(name, ms[name], "ms")
    for name in ours:
        yield Row.ratio(f"{name}, over the query", ms[name], ms["the plain query"]).at_most(3)
