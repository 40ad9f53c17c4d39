"""Whenever a table may be behind, for any reason, every way of asking says so."""

from datetime import timedelta
from decimal import Decimal

import pytest
from django.core.management.sql import emit_post_migrate_signal, emit_pre_migrate_signal
from django.db import migrations
from django.db.models import DateField, F, IntegerField, Value
from django.db.models.functions import Now

from flatten import operations
from flatten.drain.run import Run
from flatten.models import Today
from flatten.models.failures import Failure
from flatten.models.tables import Table
from flatten.monitoring.metrics import figures
from flatten.plan.registry import plan_for, plans
from flatten.status import lag_seconds, pending, staleness, table_status
from flatten.testing import drain
from tests.flatten.tables import execute, queued, settle_constraints
from tests.shop.models import Product

HOUR_AGO = Now() - timedelta(hours=1)


@pytest.fixture
def lower(tables):
    return tables.create(Product, share=(Value(Decimal(10)) / F("price"), IntegerField()))


@pytest.fixture(params=["itself", "downstream"])
def asked(request, lower, tables):
    """The table to ask, and how its reasons end."""
    upper = tables.create(lower, model="Upper", share=("share", IntegerField()))
    Product.objects.create(sku="a", price=1)
    drain()
    return (lower, "") if request.param == "itself" else (upper, " in shop.Flat")


def in_view(model):
    query = "SELECT behind, lag_seconds, retrying, dead FROM flatten_status WHERE name = %s"
    [row] = execute(query, [model._meta.label])
    return row


def answer(model, client):
    status, metrics = table_status(model), figures(plan_for(model)).values
    assert status.reasons == staleness(model).reasons
    assert status.behind == metrics["behind"] == bool(status.reasons)
    late = status.lag_seconds > 3000
    assert late == (lag_seconds(model) > 3000) == (metrics["lag_seconds"] > 3000)
    behind, lag, *counts = in_view(model)
    assert (behind, lag > 3000, counts) == (status.behind, late, [status.retrying, status.dead])
    problems = client.get("/flatten/health").json()["problems"]
    return status.reasons, any(each.startswith(f"{model._meta.label}:") for each in problems)


def fail():
    Product.objects.update(price=0)
    Run(plans()).drain()


def test_a_drained_table_is_not_behind(asked, client):
    assert answer(asked[0], client) == ([], False)


def test_a_pending_change_counts(asked, lower, client):
    model, place = asked
    Product.objects.update(price=2)
    assert (pending(model), answer(model, client)) == (1, ([f"changes pending{place}"], False))
    queued(lower).update(created_at=HOUR_AGO)
    assert answer(model, client)[1]


def test_a_retrying_row_counts_from_its_first_failure(asked, client):
    model, place = asked
    fail()
    assert answer(model, client) == ([f"rows retrying{place}"], False)
    Failure.objects.update(first_failed_at=HOUR_AGO)
    assert answer(model, client)[1]
    assert staleness(model).queue_seconds == 0


def test_a_dead_letter_counts_but_is_lag_only_when_nobody_takes_its_retry(
    asked, lower, client, settings
):
    model, place = asked
    settings.FLATTEN = {"MAX_ATTEMPTS": 1}
    fail()
    Failure.objects.update(first_failed_at=HOUR_AGO)
    assert answer(model, client) == ([f"dead letters{place}"], False)
    operations.retry(plan_for(lower), "test")
    Failure.objects.update(due_at=HOUR_AGO)
    assert answer(model, client)[1]


def test_triggers_that_are_not_ok_count(asked, client):
    model, place = asked
    settle_constraints()
    execute("ALTER TABLE shop_product DISABLE TRIGGER USER")
    assert answer(model, client) == ([f"triggers disabled{place}"], True)


@pytest.mark.parametrize(
    "change",
    [
        "ALTER TABLE shop_product DISABLE TRIGGER USER, ENABLE TRIGGER USER",
        "ALTER TABLE shop_product ALTER price TYPE numeric(12, 2) USING price + 1",
        "ALTER TABLE shop_product RENAME TO away; ALTER TABLE away RENAME TO shop_product",
        "ALTER TABLE shop_product RENAME price TO cost",
        "ALTER TABLE shop_product DROP price, ADD price numeric(10, 2)",
        "DO $$ BEGIN EXECUTE (SELECT format('DROP TRIGGER %I ON shop_product', min(tgname)) "
        "FROM pg_trigger WHERE tgrelid = 'shop_product'::regclass AND NOT tgisinternal); END $$",
    ],
)
def test_a_change_of_schema_that_may_hide_a_write_counts(asked, client, change):
    settle_constraints()
    execute(change)
    assert answer(asked[0], client)[1]


def test_a_harmless_change_of_schema_does_not(asked, client):
    settle_constraints()
    execute("ALTER TABLE shop_product ADD note text, ALTER price SET DEFAULT 1")
    assert answer(asked[0], client) == ([], False)


def test_an_uninstalled_table_counts(asked, lower, client):
    settle_constraints()
    operations.uninstall(plan_for(lower), "test")
    assert answer(asked[0], client) == ([f"triggers not installed{asked[1]}"], True)


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Etc/GMT+12"])  # Never on the same day.
def test_the_day_is_that_of_the_time_zone(tables, client, settings, zone):
    settings.TIME_ZONE = zone
    model = tables.create(Product, today=(Today(), DateField()))
    emit_post_migrate_signal(0, False, "default")
    drain()
    assert answer(model, client) == ([], False)
    table = Table.objects.filter(label="shop.Flat")
    table.update(day=F("day") - 2)
    assert answer(model, client) == (["new day pending"], True)
    table.update(day=F("day") + 4)
    assert answer(model, client) == (["computed for a later day"], True)


def test_a_migration_can_alter_what_the_view_reads_and_its_readers_keep_their_rights(lower):
    def read():
        execute("SET LOCAL ROLE status_reader")
        found = in_view(lower), execute("SELECT count(*) > 0 FROM their_own")
        execute("RESET ROLE")
        return found

    drain()
    execute(
        "CREATE ROLE status_reader; CREATE VIEW their_own AS SELECT name FROM flatten_status;"
        "GRANT SELECT ON flatten_status, their_own TO status_reader"
    )
    assert read() == ((False, 0, 0, 0), [(True,)])
    plan = [(migrations.Migration("9999_later", "flatten"), False)]
    emit_pre_migrate_signal(0, False, "default", plan=plan)
    execute("ALTER TABLE flatten_outbox ALTER lane TYPE integer")
    assert read() == ((True, None, None, None), [(True,)])
    emit_post_migrate_signal(0, False, "default")
    assert read() == ((False, 0, 0, 0), [(True,)])
