"""What very many pending rows cost, on the lean schema with three orders for each report."""

from collections.abc import Iterator

from benchmarks.database import Database
from benchmarks.lab import Lab
from benchmarks.measures.builds import ORDERS
from benchmarks.results import Row, expect
from benchmarks.schemas import client
from benchmarks.schemas.schema import expect_same_rows

LABEL = "orders.FlatOrder"
STORED = "SELECT order_id, number, customer_name, total, labels FROM orders_flatorder"
RENAMES, BATCHES_APART, UPDATED, READS = 10, 10, 200, 7


def renames(lab: Lab) -> Iterator[Row]:
    """Ten quick renames of a customer with 200,000 orders, then an UPDATE of 200 other orders.

    One process drains. Each write comes ten batches after the one before, so the counts do not
    depend on the machine. The customer has two orders for each report.
    """
    crowd = 2 * lab.size
    others = f"BETWEEN {crowd + 1} AND {crowd + UPDATED}"

    def gather(database: Database) -> None:
        database.run(f"""
            SET session_replication_role = replica;
            INSERT INTO orders_customer (id, name) VALUES (0, 'Everyone');
            UPDATE orders_order SET customer_id = 0 WHERE id <= {crowd};
            RESET session_replication_role
        """)
        database.run("VACUUM ANALYZE orders_order")

    writes = [f"UPDATE orders_customer SET name = 'Name {n}' WHERE id = 0" for n in range(RENAMES)]
    writes.append(f"UPDATE orders_order SET number = 0 WHERE id {others}")
    landed = f"SELECT bool_and(number = 0) FROM orders_flatorder WHERE order_id {others}"
    with ORDERS.site(lab, 3 * lab.size, gather) as site:
        site.call(client.drain, LABEL)
        rows, waited = site.call(client.write_while_draining, LABEL, writes, BATCHES_APART, landed)
        expect_same_rows(site.database, STORED, ORDERS.sql["grouped"])
    recomputed = Row(f"rows recomputed for a parent of {crowd:,}", rows - UPDATED, "rows")
    yield recomputed.at_most(2.25 * crowd)
    yield Row("batches until the UPDATE is right, its own included", waited, "batches").at_most(5)


def pending(lab: Lab) -> Iterator[Row]:
    """`fresh()` of one order while 300,000 changes are pending, its own among them.

    That is three changes for each report. They come from one UPDATE, or from a transaction each:
    for that, the UPDATE's entries are split in the outbox. Last, new prices reach every order.
    """
    orders = 3 * lab.size
    key = orders // 2
    with ORDERS.site(lab, orders) as site:
        database = site.database

        def reads(name: str, column: str, wanted: int) -> Row:
            database.run("VACUUM ANALYZE flatten_outbox")
            found = [site.call(client.read_fresh, LABEL, column, pk=key) for _ in range(READS)]
            expect(f"the fresh {column}", {value for _, value in found}, {wanted})
            return Row.median(name, [1000 * seconds for seconds, _ in found], "ms")

        site.call(client.drain, LABEL)
        yield reads("nothing pending", "number", key)
        database.run("UPDATE orders_order SET number = -number")
        yield reads(f"{orders:,} changes from one UPDATE", "number", -key).at_most(20)
        database.run(ORDERS.sql["one_entry_for_each_key"])
        expect(
            "the outbox's entries", database.value("SELECT count(*) FROM flatten_outbox"), orders
        )
        yield reads(f"{orders:,} changes from a transaction each", "number", -key).at_most(20)
        total = database.value(f"SELECT total FROM orders_flatorder WHERE order_id = {key}")
        database.run("DELETE FROM flatten_outbox; UPDATE orders_product SET price = 2 * price")
        yield reads("1,000 new prices, which reach every order", "total", 2 * total).at_most(20)
