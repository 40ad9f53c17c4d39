"""Fixtures for the fault suite and the tests of the Celery edge."""

import pytest
from django.core.management import call_command
from django.db import connection
from redis import Redis as Client

from config import celery_app
from devenv import procfile
from devenv.pgbouncer import PgBouncer
from devenv.postgres import THROW_AWAY, Postgres
from devenv.redis import Redis
from flatten.testing import drain
from flatten.worker import flags
from flatten.worker.broker import publisher
from tests.faults.barrier import Barrier
from tests.faults.database import add_reports
from tests.faults.traffic import Traffic
from tests.processes import database_url, wait_until

__all__ = ["barrier", "postgres", "redis", "route", "start", "traffic", "witness"]


def wait_for_publisher():
    """Until this process has sent all the messages that it wants to send."""

    def is_idle():
        with publisher.changed:
            return not (publisher.wanted or publisher.sending)

    wait_until(is_idle)


def forget_wakeups(broker):
    """As if none had been sent. Emptying Redis alone would lose one, which workers send again."""
    wait_for_publisher()
    broker.flushdb()
    flags.reset(connection)


@pytest.fixture
def start(start_process):
    """`start("prefork")`, another Celery pool or "work" returns a worker that is ready."""

    def start(kind="prefork", *arguments, wait=True, **options):
        if kind == "work":
            command, ready = ["python", "manage.py", "flatten", "work"], "Working on"
        else:
            command = [*procfile.command("worker"), f"--pool={kind}", "--concurrency=1"]
            ready = " ready."
        # However slow the machine, a batch that a test holds must not time out.
        worker = start_process(*command, *arguments, STATEMENT_TIMEOUT=600, **options)
        if wait:
            worker.wait_for_log(ready)
        return worker

    return start


@pytest.fixture
def redis(transactional_db, tmp_path, monkeypatch):
    """A Redis that the test may stop, as the broker of this process and of those that it starts."""
    wait_for_publisher()
    assert celery_app.producer_pool  # Made on first use, it would keep this server's address.
    with (
        Redis(tmp_path / "redis") as server,
        Client.from_url(server.url) as server.client,
        monkeypatch.context() as patch,
    ):
        patch.setenv("CELERY_BROKER_URL", server.url)
        publisher.disconnect()
        flags.reset(connection)
        yield server
    wait_for_publisher()


@pytest.fixture
def postgres(transactional_db, tmp_path, monkeypatch):
    """A PostgreSQL that the test may stop, in place of the test database. Ask for it first."""
    with Postgres(tmp_path / "postgres", **THROW_AWAY) as server, monkeypatch.context() as patch:
        connection.close()
        patch.setenv("DATABASE_URL", server.url)
        login = {"NAME": "postgres", "USER": "flatten", "PASSWORD": server.password}
        for key, value in {**login, "HOST": "127.0.0.1", "PORT": server.port}.items():
            patch.setitem(connection.settings_dict, key, value)
        call_command("migrate", verbosity=0)
        yield server
        connection.close()


@pytest.fixture(params=["direct", "pgbouncer"])
def route(request, transactional_db, tmp_path):
    """A worker's `env`, for each way to the database."""
    if request.param == "direct":
        yield {}
    else:
        with PgBouncer(tmp_path / "pgbouncer", database_url()) as pool:
            yield {"DATABASE_URL": pool.url}


@pytest.fixture
def witness(transactional_db):
    """A flattened report that only the test itself changes, so no later write can mend its row."""
    [report] = add_reports(1, "Witness")
    drain()
    return report


@pytest.fixture
def barrier(transactional_db):
    with Barrier() as barrier:
        yield barrier


@pytest.fixture
def traffic(transactional_db):
    traffic = Traffic()
    drain()
    yield traffic
    traffic.stop()
