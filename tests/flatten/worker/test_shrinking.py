"""After a backlog the outbox gets small again, and no writer waits for that."""

import pytest
from django.db import connection, transaction

from flatten.testing import drain
from flatten.worker import shrinking, upkeep
from flatten.worker.shrinking import Shrinker, remedy_for
from tests.faults.database import another_client, assert_converges, query, retitle
from tests.flatten.threads import never_waiting
from tests.processes import wait_until

BACKLOG = """
    INSERT INTO flatten_outbox ("table", lane, route, keys, size, created_at)
    SELECT 'a.Table', 0, '', ARRAY[n::text], 1, clock_timestamp()
    FROM generate_series(1, 40000) AS n
"""
REINDEXING = """
    SELECT pid FROM pg_stat_activity WHERE datname = current_database()
    AND query ~ '^/. flatten reindex' AND wait_event = 'virtualxid'
"""


def size():
    return query("SELECT pg_total_relation_size('flatten_outbox')")[0][0]


def indexes():
    return query("SELECT count(*) FROM pg_index WHERE indrelid = 'flatten_outbox'::regclass")[0][0]


@pytest.fixture
def backlog(witness, monkeypatch):
    monkeypatch.setattr(shrinking, "FIRST_WAIT", 0)
    query("ALTER TABLE flatten_outbox SET (autovacuum_enabled = off)")
    query(BACKLOG)
    yield
    query("ALTER TABLE flatten_outbox RESET (autovacuum_enabled)")


@pytest.fixture
def bloated(backlog):
    query("DELETE FROM flatten_outbox")


def shrink_until(condition):
    shrinker = Shrinker("default")

    def step():
        shrinker.look()
        if shrinker.thread:
            shrinker.thread.join(30)
        return condition()

    wait_until(step)


def reindex_is_next():
    return getattr(remedy_for("default", "flatten_outbox"), "block", "") == "reindex"


def test_a_backlog_that_still_waits_is_left_alone(backlog):
    query("DELETE FROM flatten_outbox WHERE keys[1]::int > 10000")
    assert remedy_for("default", "flatten_outbox") is None


def test_a_worker_returns_the_space_of_a_backlog(bloated, route, start_process):
    script = (
        "from flatten.plan.registry import plans\n"
        "from flatten.worker import shrinking, sweep\n"
        "sweep.CHORES_EVERY = shrinking.FIRST_WAIT = 0.1\n"
        "sweep.Sweep(plans()).loop(None)"
    )
    assert size() > 4_000_000
    start_process("python", "manage.py", "shell", "-c", script, env=route)
    wait_until(lambda: size() < 100_000 and indexes() == 2, timeout=60)


def test_writers_go_on_during_a_reindex_and_an_interrupted_one_leaves_nothing(bloated, witness):
    shrink_until(reindex_is_next)
    first, second = Shrinker("default"), Shrinker("default")
    with another_client() as slow_writer:
        slow_writer.execute("LOCK flatten_outbox IN ROW EXCLUSIVE MODE")
        first.look()
        wait_until(lambda: query(REINDEXING))
        with never_waiting():
            retitle(witness, "Changed")
        second.look()
        assert second.thread is None
        query(f"SELECT pg_cancel_backend(pid) FROM ({REINDEXING}) AS found")
        first.thread.join(30)
    assert indexes() > 2
    shrink_until(lambda: size() < 200_000 and indexes() == 2)
    assert query("SELECT 1 FROM pg_index WHERE NOT indisvalid") == []
    drain()
    assert_converges()


def test_a_vacuum_that_did_not_help_is_not_repeated_at_once(backlog, monkeypatch):
    monkeypatch.setattr(shrinking, "FIRST_WAIT", 600)
    shrinker = Shrinker("default")
    with another_client() as reader:
        reader.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SELECT 1")
        query("DELETE FROM flatten_outbox")
        shrinker.look()
        thread = shrinker.thread
        thread.join(30)
        shrinker.look()
        assert (shrinker.thread, size() > 4_000_000) == (thread, True)


def test_a_role_that_may_not_vacuum_tries_nothing(bloated):
    role, shrinker = f"guest_{connection.settings_dict['NAME']}", Shrinker("default")
    with transaction.atomic():
        query("INSERT INTO flatten_keylock SELECT generate_series(1, 10000)")
        query(f"CREATE ROLE {role}")
        query(f"GRANT USAGE ON SCHEMA public TO {role}")
        query(f"GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO {role}")
        query(f"SET LOCAL ROLE {role}")
        shrinker.look()
        upkeep.tidy("default")
        transaction.set_rollback(True)
    assert shrinker.thread is None
