"""What the engine costs when there is nothing to do."""

import time
from collections.abc import Iterator
from contextlib import ExitStack

from benchmarks.database import Database
from benchmarks.lab import Lab
from benchmarks.measures.writers import add_orders, check
from benchmarks.results import Row

IDLE_SECONDS, CHANGES, LONGEST_WAIT = 20, 300_000, 120
SIZE = """
    SELECT sum(pg_total_relation_size(oid))::float / 1e6 FROM pg_class
    WHERE relkind = 'r' AND relname LIKE 'flatten%'
"""


def idle(lab: Lab) -> Iterator[Row]:
    """The transactions of the Procfile's worker in 20 idle seconds, with 5 flat tables and with 50.

    All that PostgreSQL counts for the database, so the application's own chores are included.
    """

    def transactions(database: Database) -> int:
        counted = "SELECT xact_commit + xact_rollback FROM pg_stat_database WHERE datname = %s"
        return int(lab.cluster.value(counted, [database.name]))

    with ExitStack() as stack:
        sites = {tables: stack.enter_context(lab.readers(tables - 1)) for tables in (5, 50)}
        for site in sites.values():
            site.manage("flatten", "drain")
            stack.enter_context(site.worker())
        time.sleep(12)  # An idle connection reports its last transactions ten seconds late.
        before = {tables: transactions(site.database) for tables, site in sites.items()}
        time.sleep(IDLE_SECONDS)
        for tables, site in sites.items():
            rate = (transactions(site.database) - before[tables]) / IDLE_SECONDS
            yield Row(f"{tables} flat tables", rate, "transactions a second").at_most(4)


def shrink(lab: Lab) -> Iterator[Row]:
    """The engine's tables and indexes before and after a backlog of 300,000 separate changes.

    The Procfile's worker drains it, and is then left alone. Below 100,000 reports, there are three
    changes for each.
    """
    changes = min(3 * lab.size, CHANGES)
    with lab.readers(1) as site:
        database = site.database
        add_orders(database, changes)
        site.manage("flatten", "drain")
        database.run("VACUUM FULL flatten_outbox, flatten_keylock")  # As if newly installed.
        before = database.value(SIZE)
        database.run("SET synchronous_commit = off")
        database.run(f"""
            DO $$ BEGIN FOR key IN 1..{changes} LOOP
              INSERT INTO readers_line (order_id, quantity, price) VALUES (key, 1, 1); COMMIT;
            END LOOP; END $$
        """)
        database.run("ANALYZE readers_line, readers_order")
        with site.worker():
            database.wait_drained()
            drained, most = time.monotonic(), database.value(SIZE)
            while database.value(SIZE) > 2 * before and time.monotonic() < drained + LONGEST_WAIT:
                time.sleep(0.5)
            waited, after = time.monotonic() - drained, database.value(SIZE)
        check(site, 1)
    yield Row("before", before, "MB")
    yield Row("once the backlog has drained", most, "MB")
    yield Row("afterwards", after, "MB")
    yield Row("time to shrink", waited, "s")
    yield Row("afterwards, over before", after / before, "×").at_most(2)
