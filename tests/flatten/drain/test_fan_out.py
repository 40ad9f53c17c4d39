"""A change to a row that very many flat rows read."""

import pytest
from django.db import connection
from django.db.models import Count, IntegerField, TextField

from flatten.drain import cursor as cursors
from flatten.drain.guard import guarded
from flatten.drain.run import Run
from flatten.plan.queues import CURSORS, EDITS, LISTED, REQUESTS, Kind
from flatten.plan.registry import plan_for
from flatten.plan.targets import Step
from flatten.testing import assert_no_drift, drain
from tests.flatten.batches import batch
from tests.flatten.groups.sales import customer, stored
from tests.flatten.tables import queued
from tests.shop.models import Customer, Label, Labelling, Order, Product

MANY, OTHERS = 600, 120


@pytest.fixture(params=["flat", "grouped"])
def flat(request, tables, settings, monkeypatch):
    settings.FLATTEN = {"BATCH_SIZE": 60}
    monkeypatch.setattr("flatten.drain.cursor.PER_PAGE", 4)
    large, other = customer("Large"), customer("Other")
    Order.objects.bulk_create(Order(customer=by) for by in [large] * MANY + [other] * OTHERS)
    columns = {"status": ("status", TextField()), "name": ("customer__name", TextField())}
    if request.param == "flat":
        made = tables.create(Order, **columns)
    else:
        made = tables.grouped(Order, **columns, n=(Count("*"), IntegerField()))
    drain(made)
    return made


def rename(flat, name):
    Customer.objects.exclude(name="Other").update(name=name)
    batch(flat, EDITS)


def source_keys(flat):
    """Drain, and return the source keys in the order in which they were refreshed."""
    keys = []

    def note(batch):
        keys.extend(map(int, batch.keys) if not batch.target.step else [])

    Run([plan_for(flat)], on_outcome=note).drain()
    assert_no_drift(flat)
    return keys


def test_renames_that_wait_merge_into_one_pass(flat):
    for name in "abcde":
        rename(flat, name)
    assert len(source_keys(flat)) == MANY
    assert {row[1] for row in stored(flat)} == {"e", "Other"}


def test_renames_during_a_pass_cost_one_more_and_reach_the_rows_that_it_had_done(flat):
    rename(flat, "first")
    assert batch(flat, REQUESTS)
    assert batch(flat, CURSORS)
    assert batch(flat, LISTED)
    for name in "abcde":
        rename(flat, name)
    assert {row[1] for row in stored(flat.objects.fresh())} == {"e", "Other"}
    assert len(source_keys(flat)) == 2 * MANY - 60
    assert {row[1] for row in stored(flat)} == {"e", "Other"}


def test_a_bulk_update_does_not_wait_behind_a_rename(flat):
    rename(flat, "Renamed")
    assert batch(flat, REQUESTS)
    assert batch(flat, CURSORS)
    others = Order.objects.filter(customer__name="Other")
    others.update(status="paid")
    assert set(others.values_list("pk", flat=True)) <= set(source_keys(flat)[: 3 * OTHERS])


def test_a_rename_lists_its_keys_only_as_they_are_needed(flat):
    rename(flat, "Renamed")
    listed = []

    def note(batch):
        listed.append(sum(queued(flat).filter(kind=Kind.LISTED).values_list("size", flat=True)))

    Run([plan_for(flat)], on_outcome=note).drain()
    assert max(listed) == 4 * 60


def test_a_later_page_of_composite_keys_reads_no_more_of_the_index_than_the_first(tables):
    label = Label.objects.create(name="New")
    products = Product.objects.bulk_create(Product(sku=f"{n:04}") for n in range(3000))
    Labelling.objects.bulk_create(Labelling(product=each, label=label) for each in products)
    plan = plan_for(tables.create(Labelling, price=("product__price", IntegerField())))
    [route] = [name for name in plan.routes if "product_id" in name]
    keys = [str(each.pk) for each in products[::20]]
    with connection.cursor() as cursor:  # As where the foreign key has db_index=False.
        indexes = connection.introspection.get_constraints(cursor, "shop_labelling")
        [own] = [n for n, i in indexes.items() if i["index"] and i["columns"] == ["product_id"]]
        cursor.execute(f"SET CONSTRAINTS ALL IMMEDIATE; DROP INDEX {own}; ANALYZE shop_labelling")

    def pages_read(after):
        so_far = "SELECT pg_stat_get_xact_blocks_fetched('shop_labelling_pkey'::regclass)"
        with guarded(plan), connection.cursor() as cursor:
            cursor.execute(so_far)
            [before] = cursor.fetchone()
            cursors.list_page(plan.targets[Step.ROWS], route, keys, after, "2025-01-01")
            cursor.execute(so_far)
            return cursor.fetchone()[0] - before

    first = pages_read(None)
    assert 0 < pages_read(f"{{{keys[-2]},{label.pk}}}") < 1.5 * first
