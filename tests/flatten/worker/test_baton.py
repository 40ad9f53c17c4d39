"""One wake-up waits at a time, and that neither silences workers nor leaves any of them idle."""

from collections import deque
from types import SimpleNamespace

import pytest
from celery.worker import state
from django.db import connection, transaction
from django_celery_results.models import TaskResult

from config import celery_app
from flatten import operations, tasks
from flatten.drain.run import Run
from flatten.models.outbox import Outbox
from flatten.models.tables import Tally
from flatten.plan.registry import plan_for
from flatten.testing import drain
from flatten.worker import baton, lookout, relay, wakeup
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


@pytest.fixture
def work(monkeypatch):
    """`work(ticket)` runs the task in this process, as a worker would, however slow it is."""
    monkeypatch.setattr(relay.Relay, "hand_over_delay", lambda self: 600)
    monkeypatch.setattr(relay.Relay, "samples", deque(maxlen=16))

    def work(ticket):
        tasks.drain.push_request(id=baton.task_id(ticket))
        try:
            tasks.drain.run()
        finally:
            tasks.drain.pop_request()

    return work


def test_the_database_and_not_the_broker_says_that_a_wake_up_waits(witness, waiting, broker, work):
    retitle(witness, "First")
    assert waiting() == 1
    broker.flushdb()
    retitle(witness, "Second")
    assert waiting() == 0

    work(baton.holder(connection))
    retitle(witness, "Third")
    assert waiting() == 1


def test_a_write_that_finds_the_baton_held_after_the_last_batch_is_drained(
    witness, waiting, work, monkeypatch
):
    release = baton.release
    monkeypatch.setattr(baton, "release", lambda *args: [retitle(witness, "Late"), release(*args)])
    retitle(witness, "Early")
    assert waiting() == 1
    work(baton.holder(connection))
    assert FlatReport.objects.get().title == "Late"
    assert (waiting(), baton.holder(connection)) == (1, None)


@pytest.mark.parametrize(("interval", "is_left"), [(1, True), (5, False), (None, False)])
def test_in_a_stream_of_edits_the_tables_further_down_are_left_to_a_prompt_sweep(
    witness, waiting, work, settings, monkeypatch, interval, is_left
):
    settings.FLATTEN = {"SWEEP_INTERVAL": interval}
    for gap, expected in ((5, False), (0.1, is_left)):
        monkeypatch.setattr(baton, "seconds_between", lambda *tickets, gap=gap: gap)
        query("UPDATE reports_report SET published_on = coalesce(published_on, now()::date) + 40")
        work(baton.take(connection) or baton.holder(connection))
        assert not Outbox.objects.filter(table="reports.FlatReport").exists()
        assert Outbox.objects.exists() == expected


def test_only_one_copy_of_a_message_gets_the_baton(waiting):
    ticket = baton.take(connection)
    assert baton.receive(connection, ticket)
    assert not baton.receive(connection, ticket)


def test_a_task_that_was_overtaken_cannot_release_the_baton(waiting):
    earlier = baton.take(connection)
    later = baton.receive(connection, earlier)
    baton.release(connection, earlier)
    assert baton.holder(connection) == later


def test_a_task_that_takes_long_wakes_the_next_by_itself(waiting):
    """With real workers, the lookout would hide the lack of this by sending it 1.5 s later."""
    relay.Relay(baton.task_id(baton.take(connection)))
    assert waiting() == 1


def test_a_task_that_ends_with_work_left_sends_one_more(witness, waiting, work, monkeypatch):
    monkeypatch.setattr(Run, "drain", lambda run, seconds: setattr(run, "unfinished", True) or run)
    ticket = baton.take(connection)
    for _ in range(3):
        work(ticket)
        assert waiting() == 1


def test_a_task_gives_its_process_back_while_a_backlog_remains(transactional_db, work, settings):
    settings.FLATTEN = ONE_BY_ONE
    add_reports(10)
    drain()
    operations.rebuild(plan_for(FlatReport), "test")
    query(SLOW)
    try:
        work(baton.take(connection) or baton.holder(connection))
    finally:
        query("DROP FUNCTION slow CASCADE")
    assert Outbox.objects.exists()


def test_a_write_stands_though_the_baton_cannot_be_read(witness, waiting, caplog):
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
    monkeypatch.setattr(lookout, "time", clock)
    monkeypatch.setattr(state, "reserved_requests", [object()] * busy)
    monkeypatch.setattr(wakeup, "send", lambda *_: sent.append(second))
    baton.take(connection)
    watching = lookout.Lookout("default", processes=1)
    for second in range(100):  # noqa: B007
        watching.look(baton.holder(connection))
    assert sent == [0, *resent_at]


@pytest.mark.parametrize(
    ("saves_a_second", "task_seconds", "pause"),
    [(1, 0.2, 0), (40, 0.01, 0), (40, 0.015, 0), (40, 0.04, 0.2), (80, 0.005, 0.2)],
)
def test_wake_ups_pause_only_when_a_task_for_each_save_would_cost_too_much(
    saves_a_second, task_seconds, pause
):
    samples = deque([relay.Sample(saves_a_second / 5, 0.2, task_seconds)] * 16)
    assert relay.pause_for(samples) == pause


def test_a_process_that_gets_only_close_saves_goes_by_all_workers_rate(witness, monkeypatch):
    monkeypatch.setattr(relay.Relay, "samples", deque([relay.Sample(1, 0.008, 0.005)] * 50))
    monkeypatch.setattr(relay, "LATELY", 600)
    task = relay.Relay("no ticket")
    assert task.pause() == 0
    Tally.objects.exclude(table="reports.FlatReport").update(changes=100 * 600)
    assert task.pause() == 0
    Tally.objects.update(changes=100 * 600)
    assert task.pause() == relay.LONGEST_PAUSE


def test_a_pause_ends_though_its_own_larger_batches_are_slow():
    burst, paused = [relay.Sample(40, 0.2, 0.05)] * 50, [relay.Sample(8, 0.2, 0.025)] * 12
    assert relay.pause_for(burst) == relay.LONGEST_PAUSE
    assert relay.pause_for([relay.Sample(1, 5, 0.01), *burst, *paused]) == 0


def test_a_stream_of_saves_is_noticed_soon_after_a_quiet_spell():
    samples = [relay.Sample(1, 60, 0.01), *[relay.Sample(1, 0.01, 0.01)] * 20]
    assert relay.pause_for(samples[:6]) == 0
    assert relay.pause_for(samples) == relay.LONGEST_PAUSE


def test_a_lost_wake_up_is_sent_again_with_the_sweep_off(witness, waiting, route, start):
    start(env=route, SWEEP_INTERVAL=None)
    retitle(witness, "Changed once")
    assert_converges()
    wait_until(lambda: baton.take(connection))  # As a writer that died before it could send.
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
    add_reports(600)
    drain()
    forget_wakeups(broker)
    query(SLOW)
    try:
        worker = start("prefork", "--concurrency=2", "--prefetch-multiplier=4", **ONE_BY_ONE)
        operations.rebuild(plan_for(FlatReport), "test")
        wait_until(lambda: TaskResult.objects.count() >= 4)
        assert broker.llen("celery") <= 1
        celery_app.send_task("celery.accumulate", [1], ignore_result=False).get(30, interval=0.05)
        assert Outbox.objects.exists()
        worker.stop()
    finally:
        query("DROP FUNCTION slow CASCADE")
