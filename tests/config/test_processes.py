import signal
from contextlib import closing
from datetime import timedelta
from http.client import HTTPConnection
from select import select

import pytest
from django.db import connection
from django.utils import timezone
from django_celery_results.models import TaskResult

from config import celery_app
from devenv.redis import Redis
from tests.processes import wait_until


def run_a_task(queue="celery", broker_url=None):
    """Have a worker run Celery's own clean-up task, which needs the database, and wait for it."""
    TaskResult.objects.create(task_id="expired")
    expired = TaskResult.objects.filter(task_id="expired")
    expired.update(date_done=timezone.now() - timedelta(days=30))
    with celery_app.connection_for_write(broker_url) as broker:
        celery_app.send_task("celery.backend_cleanup", queue=queue, connection=broker)
    wait_until(lambda: not expired.exists())


def others_connected():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pid FROM pg_stat_activity WHERE datname = current_database() "
            "AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
        )
        return {pid for (pid,) in cursor}


def test_the_worker_consumes_the_default_and_dead_letter_queues(start_worker):
    start_worker(DEAD_LETTER_QUEUE="graveyard", SWEEP_INTERVAL=None)
    run_a_task("celery")
    run_a_task("graveyard")


def test_the_worker_keeps_its_connection_and_replaces_a_broken_one(start_worker):
    before = others_connected()
    start_worker(SWEEP_INTERVAL=None)
    run_a_task()
    kept = others_connected() - before
    run_a_task()
    assert kept & others_connected()

    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_terminate_backend(pid, 5000) FROM unnest(%s) pid", [list(kept)])
    run_a_task()


def test_the_worker_runs_behind_pgbouncer(pgbouncer, start_worker):
    start_worker(env={"DATABASE_URL": pgbouncer.url}, SWEEP_INTERVAL=None)
    run_a_task()


def test_the_worker_waits_for_redis_and_comes_back_after_its_restart(
    start_worker, settings, tmp_path
):
    redis = Redis(tmp_path / "redis")
    broker_url = f"{redis.url.removesuffix('/0')}/{settings.CELERY_BROKER_URL.rsplit('/')[-1]}"
    worker = start_worker(env={"REDIS_URL": redis.url}, wait=False, SWEEP_INTERVAL=None)
    worker.wait_for_log("Cannot connect")
    for _ in range(2):
        with redis:
            run_a_task(broker_url=broker_url)


@pytest.mark.parametrize("starter", ["start_worker", "start_web"])
def test_sigterm_to_the_group_ends_a_process_cleanly(request, starter):
    process = request.getfixturevalue(starter)()
    process.signal_group(signal.SIGTERM)
    assert process.wait(timeout=5) == 0


def test_web_keeps_an_idle_connection_and_still_stops_in_time(start_web):
    web = start_web()
    with closing(HTTPConnection(web.url.removeprefix("http://"), timeout=60)) as router:
        router.request("GET", "/live")
        assert router.getresponse().read() == b"ok\n"
        assert not select([router.sock], [], [], 3.5)[0]  # By default it hangs up after 2 s.
        web.signal_group(signal.SIGTERM)
        assert web.wait(timeout=5) == 0
