"""Redis only wakes workers, so nothing that happens to it may lose a change or delay a save."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from signal import SIGCONT, SIGSTOP

import pytest
from django.db import connection
from django.urls import reverse

from flatten.testing import drain
from flatten.worker import broker as publishing
from flatten.worker import flags, wakeup
from flatten.worker.broker import publisher
from reports.models import FlatReport, Role
from tests.faults.database import assert_converges, query, retitle
from tests.faults.fixtures import forget_wakeups, wait_for_publisher
from tests.processes import wait_until


@contextmanager
def refusing(redis):
    redis.stop()
    yield
    redis.start()


@contextmanager
def frozen(redis):
    redis.process.signal_group(SIGSTOP)
    yield
    redis.process.signal_group(SIGCONT)


@contextmanager
def full(redis):
    redis.client.config_set("maxmemory", 1)
    yield
    redis.client.config_set("maxmemory", 0)


@contextmanager
def flushed(redis):
    redis.client.flushall()
    yield
    redis.client.flushall()


def wait_for_a_task_that_drains():
    """Only a task lowers the flag, and each raising and lowering adds one to it."""
    flag = f"SELECT last_value FROM {flags.SEQUENCES[flags.DRAIN_TASK]}"
    [(before,)] = query(flag)
    wait_until(lambda: query(flag)[0][0] >= before + 4, timeout=60)


def test_the_table_converges_during_each_fault_and_wake_ups_resume_after_it(
    pgbouncer, redis, traffic, start
):
    start(env={"DATABASE_URL": pgbouncer.url}, SWEEP_INTERVAL=0.3)
    for fault in (flushed, frozen, refusing, full):
        traffic.start()
        wait_for_a_task_that_drains()
        with fault(redis):
            traffic.flow()
            if fault is not flushed:  # Lower the flag until this process's writers raise it.
                wait_until(lambda: publisher.failing or flags.reset(connection))
            traffic.stop()
            assert_converges()
    traffic.start()
    wait_for_a_task_that_drains()
    traffic.stop()
    assert_converges()


def test_a_worker_that_took_a_message_while_redis_was_frozen_takes_the_next(
    redis, witness, barrier, start, settings
):
    forget_wakeups(redis.client)
    start(SWEEP_INTERVAL=None)
    barrier.hold(witness)
    retitle(witness, "Changed once")
    barrier.wait()
    wakeup.wake()  # The worker fetches this one, and starts on it after the held batch.
    wait_for_publisher()
    wait_until(lambda: not redis.client.llen("celery"))

    with frozen(redis):
        barrier.release()
        assert_converges()
        time.sleep(settings.CELERY_BROKER_TRANSPORT_OPTIONS["socket_timeout"] + 0.5)

    for number in range(3):
        retitle(witness, f"Changed {number} more times")
        assert_converges()


def test_a_worker_started_while_redis_is_down_drains(redis, traffic, start):
    redis.stop()
    traffic.start()
    worker = start(wait=False)
    worker.wait_for_log("Cannot connect")
    traffic.stop()
    assert_converges()


def test_a_wake_up_that_could_not_be_sent_goes_out_when_redis_is_back(redis, witness):
    forget_wakeups(redis.client)
    with refusing(redis):
        retitle(witness, "Changed once")
        wait_until(lambda: publisher.failing)
    wait_until(lambda: redis.client.llen("celery") == 1)


@pytest.mark.parametrize("fault", [refusing, frozen])
def test_form_saves_do_not_wait_for_the_broker(
    fault, redis, witness, client, django_user_model, monkeypatch
):
    editor = django_user_model.objects.create_user("editor")
    witness.team.memberships.create(user=editor, role=Role.EDITOR)
    client.force_login(editor, "django.contrib.auth.backends.ModelBackend")
    url = reverse("reports:report_new", args=[witness.team.slug])
    form = {"title": "Saved", "author": "Ada", "section_name": "Pipes", "section_score": "4.5"}
    forget_wakeups(redis.client)
    # The publisher now waits for a frozen Redis for longer than this whole test takes.
    monkeypatch.setattr(publishing, "TIMEOUT", 60)
    publisher.disconnect()

    with fault(redis):
        for _ in range(10):
            assert client.post(url, form).status_code == 302
        if fault is frozen:
            wait_until(lambda: publisher.sending)
            assert client.post(url, form).status_code == 302
            assert (publisher.sending, publisher.failing) == (True, False)
        else:
            wait_until(lambda: publisher.failing)

    drain()
    assert FlatReport.objects.filter(title="Saved", total_score=4.5).count() >= 10
    assert_converges()


def test_the_queue_stays_bounded_while_all_workers_are_down(redis, traffic, start_process):
    wait_for_publisher()
    script = "for _ in range(20): Report.objects.filter(external_id='0').update(title='Again')"
    writers = [start_process("python", "manage.py", "shell", "-c", script) for _ in range(2)]
    traffic.start()
    traffic.flow(50)
    assert [writer.wait(60) for writer in writers] == [0, 0]
    traffic.stop()
    wait_for_publisher()

    # The fixtures' own wake-up was there first, and did for everyone.
    assert redis.client.llen("celery") == 1


def test_each_message_may_be_delivered_three_times(pgbouncer, redis, traffic, start):
    """The workers read from one Redis database, and the writers' messages are copied into it."""
    copies = f"{redis.url.removesuffix('/0')}/1"
    worker = start(
        "prefork",
        "--concurrency=3",
        env={"DATABASE_URL": pgbouncer.url, "CELERY_BROKER_URL": copies},
        SWEEP_INTERVAL=None,
    )
    finished = threading.Event()

    def repeat():
        with redis.client.from_url(copies) as target:
            while (found := redis.client.brpop("celery", 0.1)) or not finished.is_set():
                if found:
                    target.lpush("celery", *[found[1]] * 3)

    with ThreadPoolExecutor() as threads:
        repeater = threads.submit(repeat)
        try:
            traffic.start()
            traffic.flow(50)
            traffic.stop()
            wait_for_publisher()
        finally:
            finished.set()
        repeater.result()

    assert_converges()
    assert "Traceback" not in worker.log
    assert "not recorded" not in worker.log
