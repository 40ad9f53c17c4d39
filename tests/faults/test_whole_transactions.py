"""A plain SELECT of a flat table equals its query over the sources as they stood at one moment."""

import os
import signal

import pytest

from tests.faults.ledger.books import BATCH_SIZE, Books, bad_leg, bulk, leg_by_leg, payroll
from tests.faults.project import Project, kill
from tests.processes import wait_until

SEED = int(os.environ.get("SEED", "19"))
REBUILDING = "SELECT 1 FROM flatten_outbox WHERE route = '*'"
SLEEPERS = "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
# A batch that writes this table sleeps: once for each row, and for as long as `held` is 1.
SLOW_DOWN = """
    CREATE TABLE writes (writer xid8);
    CREATE FUNCTION slow_down() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      INSERT INTO writes VALUES (pg_current_xact_id());
      LOOP
        PERFORM pg_sleep(0.01);
        EXIT WHEN (SELECT last_value FROM held) = 0;
      END LOOP;
      RETURN NULL;
    END $$;
    CREATE SEQUENCE held MINVALUE 0;  -- Which, unlike a table, is the same in every snapshot.
    CREATE TRIGGER slow_down AFTER INSERT OR UPDATE ON ledger_regrouped
    FOR EACH ROW EXECUTE FUNCTION slow_down()
"""


@pytest.fixture
def project(tmp_path):
    with Project(tmp_path, "ledger", BATCH_SIZE=BATCH_SIZE, IDLE_TIMEOUT=2) as project:
        project.manage("migrate", "--run-syncdb")
        yield project


@pytest.fixture
def books(project):
    books = Books(project, SEED)
    project.manage("flatten", "drain")
    books.assert_final()
    return books


def test_every_read_shows_a_state_that_the_sources_once_had(project, books):
    def passed(phase):
        books.see_every_table_move()
        books.assert_no_read_was_wrong(phase)

    def start_workers():
        return [project.start(kind, wait=False) for kind in ("work", "work", "prefork")]

    workers = start_workers()
    with books:
        books.see_every_table_move(10)
        passed("Transfers")

        for _ in range(3):
            books.commit(payroll(books.dice))
            passed("Payrolls")

        for _ in range(2):
            books.commit(bad_leg(books.dice))
            passed("Bad rows beside transfers")
        books.commit(["DELETE FROM ledger_leg WHERE divisor = 0"])

        for worker in books.dice.sample(workers, 2):
            worker.signal_group(signal.SIGSTOP)
            passed("A frozen worker")
            worker.signal_group(signal.SIGCONT)
        kill(workers.pop(0))
        passed("A killed worker")

        project.manage("flatten", "rebuild")
        wait_until(lambda: not project.query(REBUILDING), 90)
        passed("A rebuild")

        books.checked.remove("flatleg")  # It takes larger work in parts.
        for _ in range(5):
            books.commit(bulk(books.dice))
            passed("Bulk writes")

        project.env["GROUP_BY"] = "account"
        project.manage("migrate")
        books.commit(bulk(books.dice))
        for worker in workers:
            kill(worker)
        start_workers()
        wait_until(lambda: project.query("SELECT 1 FROM ledger_regrouped WHERE key > 9"), 90)
        passed("A change of grouping")
    project.settle()
    books.assert_final()


def test_a_change_of_grouping_is_one_commit_however_long_it_takes(project, books):
    project.query(SLOW_DOWN)
    project.env["GROUP_BY"] = "transfer"
    project.manage("migrate")
    project.manage("flatten", "drain", STATEMENT_TIMEOUT=1)
    assert project.query("SELECT count(*) FROM ledger_regrouped") == [(300,)]
    assert project.query("SELECT count(DISTINCT writer::text) FROM writes") == [(1,)]
    assert not project.query("SELECT 1 FROM flatten_failure")


def test_others_take_over_from_a_worker_that_freezes_in_a_tables_turn(project, books):
    project.query(f"{SLOW_DOWN}; SELECT setval('held', 1)")
    frozen = project.start("work")
    books.commit(leg_by_leg(books.dice, 4))
    wait_until(lambda: project.query(SLEEPERS))
    frozen.signal_group(signal.SIGSTOP)
    books.commit(leg_by_leg(books.dice, 4))
    project.start("work")
    status = project.status("ledger.Regrouped")
    assert status["behind"]
    assert status["lag_seconds"] > 0

    project.query("SELECT setval('held', 0)")
    project.settle()
    books.assert_final()
    frozen.signal_group(signal.SIGCONT)
    books.commit(leg_by_leg(books.dice, 4))
    project.settle()
    books.assert_final()
