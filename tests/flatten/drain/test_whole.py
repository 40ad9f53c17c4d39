"""A reader sees each transaction whole or not at all, whichever batches have run."""

import pytest
from django.db import transaction
from django.db.models import F, IntegerField, OuterRef, Subquery, Sum, TextField, Value

from flatten.drain.run import Run
from flatten.plan.queues import BULK, RANGES, Lane
from flatten.plan.registry import plan_for, with_upstream
from flatten.testing import assert_no_drift, drain
from tests.flatten.batches import batch, list_rebuild
from tests.flatten.groups.sales import customer, order, stored
from tests.flatten.tables import queued
from tests.shop.models import Line, Order

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def small_batches(settings, monkeypatch):
    settings.FLATTEN = {"BATCH_SIZE": 3, "MAX_ATTEMPTS": 1}
    monkeypatch.setattr("flatten.drain.cursor.RANGE_SIZE", 1)


@pytest.fixture
def accounts(transactional_db):
    by = customer()
    return [order(by=by) for _ in range(8)]


def copy_of(tables, source=Order, name="Rows"):
    flat = tables.create(source, model=name, weight=("weight", IntegerField()))
    drain(flat)
    return flat


def transfer(giver, taker):
    with transaction.atomic():
        for each, amount in ((giver, -1), (taker, 1)):
            Order.objects.filter(pk=each.pk).update(weight=F("weight") + amount)


def total(flat):
    return flat.objects.aggregate(total=Sum("weight"))["total"]


def totals_seen(flat):
    seen = [total(flat)]
    plans = with_upstream(plan_for(flat))
    Run(plans, on_outcome=lambda _: seen.append(total(flat))).drain()
    assert_no_drift(flat)
    return list(dict.fromkeys(seen))


def test_a_backlog_of_small_transactions_lands_whole_down_a_chain(tables, accounts):
    last = copy_of(tables, copy_of(tables), "Last")
    for number in range(4):
        transfer(accounts[number], accounts[-1 - number])
    assert totals_seen(last) == [0]


def test_a_transaction_is_measured_in_the_tables_own_rows(tables, accounts):
    flat = tables.create(Order, weight=(Sum("lines__quantity", default=0), IntegerField()))
    drain(flat)
    with transaction.atomic():
        for _ in range(60):
            Line.objects.create(order=accounts[0], quantity=-1)
            Line.objects.create(order=accounts[1], quantity=1)
    Order.objects.filter(pk__gt=accounts[3].pk).delete()
    assert batch(flat)
    assert [weight for (weight,) in stored(flat) if weight] == [-60, 60]
    assert set(queued(flat).values_list("lane", flat=True)) == {Lane.BULK}


def test_a_range_leaves_half_a_transfer_to_the_edits(tables, accounts):
    flat = copy_of(tables)
    list_rebuild(flat)
    transfer(accounts[0], accounts[-1])
    assert batch(flat, RANGES)
    assert totals_seen(flat) == [0]


def test_a_bad_row_is_set_apart_and_the_transfers_beside_it_land_whole(tables, accounts):
    columns = {
        "weight": ("weight", IntegerField()),
        "share": (Value(1) / (F("weight") - 9), IntegerField()),
    }
    flat = tables.create(Order, **columns)
    drain(flat)
    transfer(accounts[0], accounts[-1]), transfer(accounts[1], accounts[-2])
    Order.objects.filter(pk=accounts[4].pk).update(weight=9)
    assert batch(flat)
    assert (total(flat), flat.objects.exclude(weight=0).count()) == (0, 4)


def test_groups_wait_for_bulk_work_two_tables_up_and_for_the_edits_that_finish_it(tables, accounts):
    first = copy_of(tables)
    second = copy_of(tables, first, "Second")
    grouped = tables.grouped(second, weight=(Sum("weight"), IntegerField()))
    drain(grouped)
    Order.objects.update(weight=1)
    batch(first)
    transfer(accounts[0], accounts[1])
    for model in (first, second):
        while batch(model, BULK):
            pass
        batch(grouped, BULK), batch(grouped)
        assert total(grouped) == 0
    batch(first), batch(grouped)
    assert total(grouped) == 0
    assert totals_seen(grouped) == [0, 8]


def test_groups_move_though_every_batch_finds_the_last_of_some_bulk_work(tables, accounts):
    grouped = tables.grouped(Order, weight=(Sum("weight"), IntegerField()))
    drain(grouped)
    Order.objects.filter(pk=accounts[0].pk).update(weight=5)
    queued(grouped).update(lane=Lane.BULK)
    transfer(accounts[1], accounts[2])
    assert batch(grouped)
    assert total(grouped) == 5


def test_a_table_that_joins_a_flat_table_to_its_source_sees_both_at_one_moment(tables, accounts):
    rows = copy_of(tables)
    difference = (F("weight") - F("origin__weight"), IntegerField())
    both = tables.create(rows, weight=difference, status=("origin__status", TextField()))
    drain(both)
    Order.objects.filter(pk=accounts[0].pk).update(weight=5)
    assert batch(both)
    assert (total(rows), total(both)) == (5, 0)


def test_a_table_that_joins_groups_waits_for_as_long_as_they_do(tables, accounts):
    grouped = tables.grouped(Order, order=("pk", IntegerField()), n=(Sum("weight"), IntegerField()))
    of_group = Subquery(grouped.objects.filter(order=OuterRef("pk")).values("n"))
    both = tables.create(Order, model="Both", weight=(F("weight") - of_group, IntegerField()))
    drain(both)
    list_rebuild(grouped)
    Order.objects.filter(pk=accounts[0].pk).update(weight=5)
    batch(both)
    assert totals_seen(both) == [0]
