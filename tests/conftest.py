import gc
import os

import pytest
from django.conf import settings
from django.db import connections
from django.test import TransactionTestCase
from redis import Redis

from devenv import ROOT, procfile
from devenv.pgbouncer import PgBouncer
from devenv.server import HOST, accepts_connections, free_port
from tests.browser import browser, page  # noqa: F401
from tests.processes import LoggedProcess, database_url, environment, wait_until

# What tests the whole system, or starts a browser or a process such as a worker.
SLOW_FOLDERS = [ROOT / "tests" / name for name in ("bin", "faults", "package", "upgrade")]
SLOW_FIXTURES = {"browser", "spawn"}


def pytest_configure():
    if not {"DATABASE_URL", "REDIS_URL"} <= os.environ.keys():
        raise pytest.UsageError("Run bin/test, or set DATABASE_URL and REDIS_URL to spare servers.")


def pytest_itemcollected(item):
    if SLOW_FIXTURES & set(item.fixturenames) or any(map(item.path.is_relative_to, SLOW_FOLDERS)):
        item.add_marker("slow")


def pytest_collection_finish():
    gc.freeze()  # Or each collection of garbage goes through all modules and tests.


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Do the first builds that migrate has queued, which each test would otherwise do again."""
    from flatten.testing import drain
    from tests.flushing import flush

    TransactionTestCase._fixture_teardown = lambda case: flush()
    with django_db_blocker.unblock():
        drain()


@pytest.fixture(scope="module", autouse=True)
def new_connection(django_db_blocker):
    """A session keeps the plans of every trigger that it has run, and each DDL walks them all."""
    yield
    with django_db_blocker.unblock():
        connections.close_all()


@pytest.fixture
def broker():
    """A client of the Redis database that this test's wake-ups go to, emptied first."""
    with Redis.from_url(settings.CELERY_BROKER_URL) as client:
        client.flushdb()
        yield client


@pytest.fixture
def spawn(tmp_path):
    """`spawn(command, env)` starts a `LoggedProcess`, killed at the end with its log shown."""
    started = []

    def start(command, env, cwd=ROOT):
        started.append(LoggedProcess(command, tmp_path / f"process-{len(started)}.log", env, cwd))
        return started[-1]

    yield start
    for process in started:
        process.stop(timeout=0)
        print(f"--- {' '.join(map(str, process.args))}\n{process.log}")


@pytest.fixture
def start_process(transactional_db, broker, spawn):
    """`start_process("python", "manage.py", ..., env={...}, MAX_ATTEMPTS=2)`, on test data."""
    return lambda *command, **options: spawn(command, environment(**options))


@pytest.fixture
def start_worker(start_process):
    """`start_worker(SWEEP_INTERVAL=None)` returns the Procfile's Celery worker, ready for tasks."""

    def start(concurrency=1, wait=True, **options):
        command = [*procfile.command("worker"), f"--concurrency={concurrency}"]
        worker = start_process(*command, **options)
        if wait:
            worker.wait_for_log(" ready.")
        return worker

    return start


@pytest.fixture
def start_web(start_process):
    """`start_web()` returns the Procfile's gunicorn, with its address as `.url`."""

    def start(**options):
        port = free_port()
        command = [*procfile.command("web"), f"--bind={HOST}:{port}", "--workers=1"]
        web = start_process(*command, **options)
        web.url = f"http://{HOST}:{port}"
        wait_until(lambda: web.poll() is not None or accepts_connections(port), timeout=60)
        assert web.poll() is None
        return web

    return start


@pytest.fixture
def pgbouncer(transactional_db, tmp_path):
    """PgBouncer in transaction mode: `start_worker(env={"DATABASE_URL": pgbouncer.url})`."""
    with PgBouncer(tmp_path / "pgbouncer", database_url()) as server:
        yield server
