"""Whenever a table may be behind, for any reason, every way of asking says so."""

from datetime import timedelta
from decimal import Decimal

import pytest
from django.db.models import F, IntegerField, Value
from django.db.models.functions import Now

from flatten import operations
from flatten.drain.run import Run
from flatten.models.failures import Failure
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


def answer(model, client):
    status, metrics = table_status(model), figures(plan_for(model)).values
    assert status.reasons == staleness(model).reasons
    assert status.behind == metrics["behind"] == bool(status.reasons)
    late = status.lag_seconds > 3000
    assert late == (lag_seconds(model) > 3000) == (metrics["lag_seconds"] > 3000)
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
