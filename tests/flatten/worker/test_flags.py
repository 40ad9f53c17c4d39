"""One wake-up waits at a time, and that neither silences workers nor leaves any of them idle."""

from types import SimpleNamespace

import pytest
from celery.worker import state
from django.db import connection, transaction

from config import celery_app
from flatten import operations, tasks
from flatten.drain.run import Run
from flatten.models.outbox import Outbox
from flatten.plan.registry import plan_for
from flatten.testing import drain
from flatten.worker import flags, resending, wakeup
from flatten.worker.flags import DRAIN_TASK
from reports.models import FlatReport
from tests.faults.database import add_reports, assert_converges, query, retitle
from tests.faults.fixtures import forget_wakeups, wait_for_publisher
from tests.processes import wait_until

ONE_BY_ONE = {"SWEEP_INTERVAL": None, "BATCH_SIZE": 1}
SLOW = """
    CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN PERFORM pg_sleep(0.2); RETURN NULL; END';
    CREATE TRIGGER slow AFTER INSERT ON reports_flatreport EXECUTE FUNCTION slow()
"""


@pytest.fixture
def waiting(witness, broker):
    """`waiting()` counts the messages in the queue."""
    forget_wakeups(broker)
    return lambda: wait_for_publisher() or broker.llen("celery")


def work():
    """Runs the task in this process, as a worker would."""
    tasks.drain.push_request(id="test")
    try:
        tasks.drain.run()
    finally:
        tasks.drain.pop_request()


def test_the_database_and_not_the_broker_says_that_a_wake_up_waits(witness, waiting, broker):
    retitle(witness, "First")
    assert waiting() == 1
    broker.flushdb()
    retitle(witness, "Second")
    assert waiting() == 0

    work()
    broker.flushdb()
    flags.lower(connection, DRAIN_TASK)  # In case it ran out of time, and woke the next.
    retitle(witness, "Third")
    assert waiting() == 1


def test_a_write_that_comes_after_a_tasks_last_look_sends_a_wake_up(
    witness, waiting, broker, monkeypatch
):
    retitle(witness, "Early")
    assert waiting() == 1
    broker.flushdb()
    drain_all = Run.drain
    monkeypatch.setattr(Run, "drain", lambda run, _: [drain_all(run), retitle(witness, "Late")])
    work()
    assert (FlatReport.objects.get().title, waiting()) == ("Early", 1)


def test_a_task_that_ends_with_work_left_sends_one_more(witness, waiting, broker, monkeypatch):
    monkeypatch.setattr(Run, "drain", lambda run, seconds: setattr(run, "unfinished", True) or run)
    for _ in range(3):
        work()
        assert waiting() == 1
        broker.flushdb()


def test_a_task_gives_its_process_back_while_a_backlog_remains(transactional_db, settings):
    settings.FLATTEN = ONE_BY_ONE
    add_reports(60)
    drain()
    operations.rebuild(plan_for(FlatReport), "test")
    query(SLOW)
    try:
        work()
    finally:
        query("DROP FUNCTION slow CASCADE")
    assert Outbox.objects.exists()


def test_a_write_stands_though_the_flag_cannot_be_read(witness, waiting, caplog):
    wakeup.note_failure.cache_clear()  # It is logged once, and other tests lack the sequence too.
    query("ALTER SEQUENCE flatten_wakeup RENAME TO elsewhere")
    try:
        with transaction.atomic():
            retitle(witness, "Changed")
        query("BEGIN")
        retitle(witness, "After a raw BEGIN")
        query("COMMIT")
    finally:
        query("ALTER SEQUENCE elsewhere RENAME TO flatten_wakeup")
    drain()
    assert FlatReport.objects.get().title == "After a raw BEGIN"
    assert "No wake-up for the database 'default'" in caplog.text


@pytest.mark.parametrize(("busy", "resent_at"), [(0, [2, 5, 11, 23, 47, 95]), (1, [30, 90])])
def test_a_worker_sends_a_wake_up_that_nobody_takes_ever_more_rarely(
    waiting, monkeypatch, busy, resent_at
):
    clock, sent = SimpleNamespace(monotonic=lambda: second), []
    monkeypatch.setattr(resending, "time", clock)
    monkeypatch.setattr(state, "reserved_requests", [object()] * busy)
    monkeypatch.setattr(wakeup, "send", lambda *_: sent.append(second))
    flags.set_flag(connection, DRAIN_TASK)
    watching = resending.Resender("default", DRAIN_TASK, processes=1)
    for second in range(100):  # noqa: B007
        watching.look()
    assert sent == [0, *resent_at]


def test_a_lost_wake_up_is_sent_again_with_the_sweep_off(witness, waiting, route, start):
    start(env=route, SWEEP_INTERVAL=None)
    retitle(witness, "Changed once")
    assert_converges()
    wait_until(
        lambda: flags.set_flag(connection, DRAIN_TASK)
    )  # As a writer that died before it could send.
    retitle(witness, "Changed twice")
    assert_converges()


def test_a_backlog_spreads_over_every_process_before_any_batch_ends(
    broker, pgbouncer, barrier, start
):
    reports = add_reports(12)
    drain()
    forget_wakeups(broker)
    barrier.hold(*reports)
    start("threads", "--concurrency=6", env={"DATABASE_URL": pgbouncer.url}, **ONE_BY_ONE)
    with transaction.atomic():
        for report in reports:
            retitle(report, "Changed")
    barrier.wait(batches=6)
    barrier.release()
    assert_converges()


def test_a_hosts_task_runs_during_a_long_rebuild_with_one_wake_up_waiting(waiting, broker, start):
    add_reports(3000)
    drain()
    forget_wakeups(broker)
    query(SLOW)
    try:
        worker = start("prefork", "--concurrency=2", "--prefetch-multiplier=4", **ONE_BY_ONE)
        operations.rebuild(plan_for(FlatReport), "test")
        wait_until(lambda: worker.log.count("refreshed") >= 4)
        assert broker.llen("celery") <= 1
        celery_app.send_task("celery.accumulate", [1], ignore_result=False).get(30, interval=0.05)
        assert Outbox.objects.exists()
        worker.stop()
    finally:
        query("DROP FUNCTION slow CASCADE")
