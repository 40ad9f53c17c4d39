"""A platform signals the whole process group, and the strictest kills it 5 s later."""

import os
from signal import SIGCONT, SIGINT, SIGSTOP, SIGTERM

import pytest
from celery import Celery
from django.core.management import call_command
from django_celery_results.models import TaskResult

from flatten.models.outbox import Outbox
from flatten.testing import drain
from flatten.worker import wakeup
from tests.faults.database import LABEL, assert_converges, retitle, write_unseen
from tests.faults.fixtures import forget_wakeups
from tests.faults.groups import members
from tests.processes import wait_until

GRACE = 5


def stop(worker, number):
    worker.signal_group(number)
    worker.wait(GRACE)
    wait_until(lambda: not members(worker))


@pytest.mark.parametrize(
    ("kind", "holder", "number", "route"),
    [
        ("prefork", "task", SIGTERM, "direct"),
        ("prefork", "task", SIGINT, "pgbouncer"),
        ("prefork", "sweep", SIGTERM, "pgbouncer"),
        ("prefork", "sweep", SIGINT, "direct"),
        ("solo", "task", SIGTERM, "direct"),
        ("threads", "task", SIGTERM, "direct"),
        ("work", "sweep", SIGTERM, "pgbouncer"),
        ("work", "sweep", SIGINT, "direct"),
    ],
    indirect=["route"],
    ids=lambda value: getattr(value, "name", None),
)
def test_a_worker_stops_in_the_middle_of_a_long_statement_at_no_cost(
    kind, holder, number, route, witness, barrier, traffic, broker, start
):
    forget_wakeups(broker)
    barrier.hold(witness)
    write_unseen("UPDATE reports_report SET title = 'Changed once' WHERE id = %s", witness.pk)
    if holder == "task":
        wakeup.wake()
    worker = start(kind, env=route, SWEEP_INTERVAL=1 if holder == "sweep" else None)
    barrier.wait()
    traffic.start()

    stop(worker, number)

    assert "Timeout (" not in worker.log, "It did not stop by itself."
    assert not TaskResult.objects.filter(status="FAILURE").exists()
    assert worker.returncode == 0 or (number == SIGINT and kind != "work")  # Celery gives 1.
    wait_until(barrier.is_empty, timeout=10)  # The statement was cancelled, not abandoned.
    assert Outbox.objects.filter(table=LABEL, keys=[str(witness.pk)]).exists()
    barrier.release()
    traffic.stop()
    drain()
    assert_converges()


def test_a_worker_stops_by_itself_just_after_it_has_handed_a_task_to_its_pool(redis, start):
    worker = start("prefork", SWEEP_INTERVAL=None)
    pool = max(members(worker) - {worker.pid})
    os.kill(pool, SIGSTOP)
    with Celery(broker=redis.url, fixups=[], set_as_current=False) as app:
        app.send_task("flatten.tasks.drain", ignore_result=True)
        wait_until(lambda: not redis.client.llen("celery"))
        wait_until(lambda: app.control.ping(limit=1))  # Its loop went on.

    worker.signal_group(SIGINT)
    wait_until(lambda: not redis.client.pubsub_numpat())  # It has stopped consuming.
    os.kill(pool, SIGCONT)

    worker.wait(GRACE)
    assert "Timeout (" not in worker.log, "It did not stop by itself."


@pytest.mark.parametrize("kind", ["prefork", "work"])
def test_a_worker_stops_in_time_though_redis_and_the_database_are_frozen(
    kind, redis, pgbouncer, witness, barrier, traffic, start
):
    worker = start(kind, env={"DATABASE_URL": pgbouncer.url})
    traffic.start()
    barrier.hold(witness)
    retitle(witness, "Changed once")
    barrier.wait()
    for server in (redis, pgbouncer):
        server.process.signal_group(SIGSTOP)

    stop(worker, SIGTERM)

    pgbouncer.stop()
    barrier.release()
    wait_until(barrier.is_empty)
    traffic.stop()
    call_command("flatten", "drain")
    assert_converges()
