"""Tables with windows, and with a row for each element."""

from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.lab import Lab
from benchmarks.measures.grouped import milliseconds, table_of, until_right
from benchmarks.measures.memory import peaks
from benchmarks.results import Row, interleave
from benchmarks.schemas import client
from benchmarks.schemas.schema import Schema, expect_same_rows
from benchmarks.site import Site

LEDGER, INVOICES = Schema("benchmarks.schemas.ledger"), Schema("benchmarks.schemas.invoices")
STATEMENT, TOP, LINE = "ledger.Statement", "ledger.TopPost", "invoices.Line"
QUERIES = {
    STATEMENT: LEDGER.sql["statement"],
    TOP: LEDGER.sql["toppost"],
    LINE: INVOICES.sql["line"],
}
COLUMNS = {
    STATEMENT: "leg_id, account, balance",
    TOP: "post_id, forum, place",
    LINE: "invoice_id, position, customer, product, amount",
}
SMALL, ROUNDS = 1_000, 7


def check(site: Site, label: str) -> None:
    stored = f"SELECT {COLUMNS[label]} FROM {table_of(label)}"
    expect_same_rows(site.database, stored, QUERIES[label])


def first_builds(site: Site, label: str, rounds: int) -> tuple[list[float], list[float]]:
    """The seconds of ours, and of the statement by hand."""
    database = site.database
    database.run(f"CREATE TABLE by_hand (LIKE {table_of(label)} INCLUDING ALL)")

    def by_hand() -> float:
        database.run("TRUNCATE by_hand; CHECKPOINT")
        insert = f"INSERT INTO by_hand ({COLUMNS[label]}) {QUERIES[label]}"
        return client.timed(database.run, insert)

    variants: dict[str, Callable[[], float]] = {
        "ours": partial(site.call, client.first_build, label),
        "by hand": by_hand,
    }
    seconds = interleave(variants, rounds)
    database.run("DROP TABLE by_hand")
    return seconds["ours"], seconds["by hand"]


def each(lab: Lab) -> Iterator[Row]:
    """The first build of a row for each line in the JSON of 100,000 invoices.

    There are as many invoices as reports, each with five lines. One process drains. By hand is one
    INSERT … SELECT into a table with the same indexes, with work_mem at 1 GB and JIT off.
    """
    with INVOICES.site(lab, lab.size) as site:
        ours, by_hand = first_builds(site, LINE, 2)
        check(site, LINE)
    yield Row.median("first build", ours, "s")
    yield Row.ratio("over by hand", ours, by_hand).at_most(1.5)


def windows(lab: Lab) -> Iterator[Row]:
    """A running balance and a top three, in a partition of 1,000,000 rows and in one of 1,000.

    That is ten rows for each report. A change is one statement, timed until the Procfile's worker
    has made the table right. One process does the first build. By hand is one INSERT … SELECT into
    a table with the same indexes. It and the materialized view have work_mem at 1 GB and JIT off.
    """
    large = 10 * lab.size
    with LEDGER.site(lab, large) as site:
        for name, label in (("balance", STATEMENT), ("top three", TOP)):
            ours, by_hand = first_builds(site, label, 1)
            yield Row.median(f"{name}: first build", ours, "s")
            yield Row.ratio(f"{name}: first build, over by hand", ours, by_hand).at_most(2.5)
        site.database.run("VACUUM ANALYZE")
        with site.worker() as worker:
            yield from balance(site, large, worker.pid)
            yield from top_three(site, large)
        check(site, STATEMENT)
        check(site, TOP)


def compared(name: str, change: Callable[[int], float], large: int) -> tuple[Row, Row]:
    """`change` takes the partition's number."""
    ms = interleave({"small": partial(change, 1), "large": partial(change, 2)}, ROUNDS)
    return (
        Row.median(f"{name}, among {large:,}", ms["large"], "ms"),
        Row.ratio(f"{name}, over among {SMALL:,}", ms["large"], ms["small"]).at_most(2),
    )


def refresh(site: Site, label: str, write: str) -> float:
    """The milliseconds in which a materialized view takes in one write."""
    database, key = site.database, COLUMNS[label].partition(",")[0]
    database.run(f"CREATE MATERIALIZED VIEW refreshed AS {QUERIES[label]}")
    database.run(f"CREATE UNIQUE INDEX ON refreshed ({key}); ANALYZE refreshed")
    until_right(site, label, write)
    ms = milliseconds(database, "REFRESH MATERIALIZED VIEW CONCURRENTLY refreshed")
    database.run("DROP MATERIALIZED VIEW refreshed")
    return ms


def balance(site: Site, large: int, worker: int) -> Iterator[Row]:
    def insert(places: int, account: int) -> str:
        moment = (SMALL, large)[account - 1] - places
        return f"INSERT INTO ledger_leg (account, moment, amount) VALUES ({account}, {moment}, 7)"

    def add(places: int, account: int) -> float:
        return until_right(site, STATEMENT, insert(places, account))

    for _ in range(3):  # So that each process of the worker has done what the small one takes.
        add(SMALL, 1)
    before = max(peaks(worker))
    yield from compared("balance: a new last row", partial(add, 0), large)
    yield from compared(f"balance: backdated by {SMALL:,}", partial(add, SMALL), large)
    for places in sorted({10 * SMALL, large}):
        yield Row(f"balance: backdated by {places:,}", add(places, 2), "ms", "one run")
    grown = Row(
        f"a worker's peak memory then, over among {SMALL:,}", max(peaks(worker)) / before, "×"
    )
    yield grown.at_most(1.1)
    ms = refresh(site, STATEMENT, insert(0, 2))
    yield Row("balance: REFRESH … CONCURRENTLY", ms, "ms", "one run")


def top_three(site: Site, large: int) -> Iterator[Row]:
    def drop_the_first(forum: int) -> str:
        first = f"SELECT post_id FROM ledger_toppost WHERE forum = {forum} AND place = 1"
        return f"UPDATE ledger_post SET votes = 0 WHERE id = ({first})"

    def change(forum: int) -> float:
        return until_right(site, TOP, drop_the_first(forum))

    yield from compared("top three: the first drops out", change, large)
    ms = refresh(site, TOP, drop_the_first(2))
    yield Row("top three: REFRESH … CONCURRENTLY", ms, "ms", "one run")
