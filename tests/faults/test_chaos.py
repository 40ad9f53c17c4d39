"""Bad rows of every kind, among steady writes, killed workers and crashes of PostgreSQL."""

import random
import threading
from contextlib import suppress

import psycopg2
import pytest

from tests.faults.ledger.books import BATCH_SIZE, Books, payroll
from tests.faults.project import BUSY, Project, kill
from tests.processes import wait_until

SEED = 20
ACT_OUT = """
    CREATE FUNCTION act_out(flaw text) RETURNS text LANGUAGE plpgsql IMMUTABLE AS $$
    BEGIN
      CASE flaw
        WHEN 'bad value' THEN PERFORM 1 / 0;
        WHEN 'odd error' THEN RAISE undefined_object;
        WHEN 'ends its backend' THEN
          PERFORM pg_terminate_backend(pg_backend_pid()); PERFORM pg_sleep(5);
        WHEN 'kills its worker' THEN PERFORM pg_sleep(5);  -- Where the test finds it.
        ELSE NULL;
      END CASE;
      RETURN flaw;
    END $$
"""
AT_COMMIT = """
    CREATE FUNCTION object() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE internal_error; END';
    CREATE CONSTRAINT TRIGGER object AFTER INSERT OR UPDATE ON chaos_flatsale
    DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN (NEW.flaw = 'fails at commit')
    EXECUTE FUNCTION object()
"""
FLAWS = ["bad value", "odd error", "ends its backend", "fails at commit"]
WRITES = [
    "INSERT INTO chaos_sale (shop_id) SELECT 1 + {n} % 5 FROM generate_series(0, {n} % 3)",
    "INSERT INTO chaos_item (sale_id, amount) "
    "SELECT id, {n} % 99 FROM chaos_sale WHERE id % 40 = {n} % 40",
    "UPDATE chaos_item SET amount = {n} % 77 WHERE id % 30 = {n} % 30",
    "UPDATE chaos_sale SET shop_id = 1 + {n} % 5 WHERE id % 50 = {n} % 50",
    "UPDATE chaos_sale SET shop_id = 1 + {n} % 5 WHERE id = 1 AND {n} % 3 = 0",
    "UPDATE chaos_shop SET name = 'Shop {n}' WHERE id = 1 + {n} % 20",
    "DELETE FROM chaos_item WHERE id % 45 = {n} % 45",
]
SALES = """
    SELECT sale.id, name, (SELECT sum(amount) FROM chaos_item WHERE sale_id = sale.id)
    FROM chaos_sale AS sale JOIN chaos_shop AS shop ON shop.id = shop_id WHERE flaw = '' ORDER BY 1
"""
LABELS = """
    SELECT sale.id, name, (SELECT sum(amount) FROM chaos_item WHERE sale_id = sale.id), quirk
    FROM chaos_sale AS sale JOIN chaos_shop AS shop ON shop.id = shop_id WHERE shop_id < 5
"""
QUIRKY = "INSERT INTO chaos_sale (shop_id, quirk) VALUES (1, 'raises'), (2, 'ends its process')"
# Only FlatSale objects at commit. The other bad rows count in no total.
BAD_INPUT = "flaw NOT IN ('', 'fails at commit')"
TOTALS = f"""
    WITH good AS (
      SELECT sale.id, name, weight
      FROM chaos_sale AS sale JOIN chaos_shop AS shop ON shop.id = shop_id WHERE NOT {BAD_INPUT}
    )
    SELECT * FROM (SELECT name, count(*), sum(weight) FROM good GROUP BY 1) AS own JOIN (
      SELECT name, sum(amount), max(amount), count(DISTINCT amount)
      FROM good LEFT JOIN chaos_item ON sale_id = good.id GROUP BY 1
    ) AS items USING (name)
"""
TOO_HEAVY = (
    40_000  # For a smallint. The writes move this sale, and so the overflow, between groups.
)
CUT = """
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE query LIKE '/* flatten%' AND pid <> pg_backend_pid()
"""


class Site(Project):
    def migrate(self):
        self.copy = self.folder / "copy"
        self.copy.mkdir()
        self.query(ACT_OUT)
        self.manage("migrate", "--run-syncdb")
        self.query(AT_COMMIT)
        self.query("INSERT INTO chaos_shop (name) SELECT n FROM generate_series(1, 5) AS n")

    def add_sales(self, *flaws):
        rows = ", ".join(f"(1, '{flaw}')" for flaw in flaws)
        self.query(f"INSERT INTO chaos_sale (shop_id, flaw) VALUES {rows}")

    def dead(self, table):
        return sorted(super().dead(f"chaos.{table}"))

    def sales(self, condition):
        found = self.query(f"SELECT id::text FROM chaos_sale WHERE {condition}")
        assert found
        return sorted(key for (key,) in found)

    def assert_only_the_flawed_are_dead(self, overflowing=0):
        assert self.dead("FlatSale") == self.sales("flaw <> ''")
        stored = self.query("SELECT sale_id, shop, total FROM chaos_flatsale ORDER BY 1")
        assert stored == self.query(SALES)

        exact = self.query(TOTALS)
        heavy = {name for name, _, weight, *_ in exact if weight >= TOO_HEAVY}
        assert len(heavy) == overflowing
        letters = self.sales(BAD_INPUT) + [f'shop="{name}"' for name in heavy]
        assert self.dead("ShopTotals") == sorted(letters)
        stored = self.query(
            "SELECT shop, sales, weight, total, dearest, prices FROM chaos_shoptotals"
        )
        assert sorted(row for row in stored if row[0] not in heavy) == sorted(
            row for row in exact if row[0] not in heavy
        )

    def assert_labels_are_right_and_copied(self):
        assert self.dead("SaleLabel") == self.sales("quirk <> '' AND shop_id < 5")
        stored = dict(self.query("SELECT sale_id, text FROM chaos_salelabel"))
        assert stored == {
            key: None if quirk else f"{name}: {total}"
            for key, name, total, quirk in self.query(LABELS)
        }
        copied = {int(file.name): file.read_text() for file in self.copy.iterdir()}
        assert copied == {key: str(text) for key, text in stored.items()}


@pytest.fixture
def site(tmp_path, request):
    apps, durable = getattr(request, "param", "chaos"), {"synchronous_commit": "on"}
    with Site(tmp_path, apps, durable, STATEMENT_TIMEOUT=600, BATCH_SIZE=BATCH_SIZE) as site:
        site.migrate()
        yield site


def test_a_row_that_kills_every_worker_that_reaches_it_is_found(site):
    site.manage("flatten", "drain")
    site.add_sales("kills its worker", *[""] * 50)
    sleepers = "SELECT pid FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
    for _ in range(14):  # Up to seven for each table.
        worker = site.start("work", MAX_ATTEMPTS=1)
        wait_until(lambda: site.query(sleepers) or not site.query(BUSY))
        kill(worker)
        site.query(f"SELECT pg_terminate_backend(pid, 10000) FROM ({sleepers}) AS orphans")
        if not site.query(BUSY):
            break
    site.assert_only_the_flawed_are_dead()


@pytest.mark.parametrize("site", ["chaos ledger"], indirect=True)
def test_after_chaos_exactly_the_bad_rows_are_dead_and_every_other_row_is_right(site):
    dice, writes, stop = random.Random(SEED), [], threading.Event()

    def write():
        own = random.Random(SEED)
        while not stop.wait(0.02):
            with suppress(psycopg2.OperationalError):  # While PostgreSQL is down.
                writes.append(site.query(own.choice(WRITES).format(n=own.randrange(10**6))))

    def start(kind):
        return site.start(kind, wait=False)

    books = Books(site, SEED, expected_errors=[psycopg2.OperationalError])
    site.manage("flatten", "drain")
    site.add_sales(*[""] * 200)
    site.query(f"UPDATE chaos_sale SET weight = {TOO_HEAVY} WHERE id = 1")
    site.query(QUIRKY)
    kinds = ["work", "prefork"]
    workers = {kind: start(kind) for kind in kinds}
    writer = threading.Thread(target=write)
    writer.start()
    try:
        with books:
            for event in dice.sample([*kinds, *kinds, "crash", "crash", "cut", "cut"], 8):
                site.add_sales(*dice.sample([dice.choice(FLAWS), *[""] * 9], 10))
                books.commit(payroll(dice))
                goal = len(writes) + dice.randrange(15, 30)
                wait_until(lambda goal=goal: len(writes) >= goal)
                books.see_every_table_move(1)
                if event == "crash":
                    site.crash()
                elif event == "cut":
                    site.query(CUT)
                else:
                    kill(workers[event])
                    workers[event] = start(event)
        kill(workers["work"])  # The last calls and signals are Celery's to run.
        site.add_sales(*FLAWS)
        site.query(QUIRKY)
    finally:
        stop.set()
        writer.join()
    site.settle(timeout=120)
    books.assert_no_read_was_wrong("Chaos")
    books.assert_final()
    site.assert_only_the_flawed_are_dead(overflowing=1)
    site.assert_labels_are_right_and_copied()
