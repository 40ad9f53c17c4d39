import logging
import socket

import pytest
from django.db import connections

from flatten import operations, views
from tests.flatten.admin.scenes import HEALTH, LABEL, age_outbox, execute, plan


def problems(client):
    """FlatReport's. The status must agree with the whole list."""
    response = client.get(HEALTH)
    found = response.json()["problems"]
    assert (response.status_code, response.json()["ok"]) == ((503, False) if found else (200, True))
    return [each.removeprefix(f"{LABEL}: ") for each in found if each.startswith(f"{LABEL}: ")]


@pytest.fixture
def refusing_database():
    """Points the default alias at a port that this test holds, where nothing listens."""
    real = connections["default"]
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        host, port = held.getsockname()
        connections["default"] = type(real)(real.settings_dict | {"HOST": host, "PORT": port})
        yield
        connections["default"] = real


def test_a_healthy_site_answers_strangers_uncached_and_without_a_redirect(client):
    for response in (client.get(HEALTH), client.get(f"{HEALTH}/"), client.head(HEALTH)):
        assert response.status_code == 200
        assert "no-store" in response["Cache-Control"]


def test_only_lag_past_the_threshold_fails(client, make_report, settings):
    make_report()
    age_outbox(100)
    assert problems(client) == []
    settings.FLATTEN = {"LAG_THRESHOLD": 99}
    [problem] = problems(client)
    assert problem.startswith("lag of 1")


def test_dead_letters_and_a_pause_alone_do_not_fail(client, make_failure):
    make_failure()
    operations.pause(plan(), "test")
    assert problems(client) == []


def test_triggers_that_are_not_ok_fail(client):
    execute("ALTER TABLE reports_section DISABLE TRIGGER USER")
    assert problems(client) == ["triggers disabled"]
    operations.uninstall(plan(), "test")
    assert problems(client) == ["triggers not installed"]


def test_a_database_without_the_engines_tables_fails(client):
    execute("DROP TABLE flatten_outbox CASCADE")
    assert problems(client) == ["database not migrated"]


@pytest.mark.parametrize("atomic_requests", [False, True])
def test_an_unreachable_database_fails_without_its_error(
    client, refusing_database, monkeypatch, caplog, atomic_requests
):
    monkeypatch.setitem(connections.settings["default"], "ATOMIC_REQUESTS", atomic_requests)
    assert problems(client) == ["database unreachable"]
    assert caplog.text.count("Connection refused") == 1


def test_a_slow_database_fails_in_time(client, monkeypatch):
    monkeypatch.setattr(views, "HEALTH_TIMEOUT", 0.05)
    execute("ALTER TABLE flatten_table RENAME TO slow")
    execute("CREATE VIEW flatten_table AS SELECT * FROM slow WHERE pg_sleep(3) IS NOT NULL")
    assert problems(client) == ["database timed out"]


def test_it_needs_no_sign_in_where_every_page_does(client, settings):
    required = "django.contrib.auth.middleware.LoginRequiredMiddleware"
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, required]
    assert client.get(HEALTH).status_code == 200


def test_a_failing_check_logs_a_warning_and_no_error_that_django_would_mail(client, caplog):
    operations.uninstall(plan(), "test")
    client.get(HEALTH)
    assert [record.levelno for record in caplog.records] == [logging.WARNING]
