"""Workers that meet in one group."""

import pytest
from django.db.models import Count, F, Max, Sum

from flatten import operations
from flatten.drain.run import Run
from flatten.plan.queues import BULK, EDITS, RANGES, State
from flatten.plan.registry import plan_for
from flatten.testing import drain
from tests.flatten.batches import as_bulk, batch, list_rebuild
from tests.flatten.groups.sales import by_status, order, stored, totals
from tests.flatten.tables import execute, queued, unseen
from tests.flatten.threads import Elsewhere, never_waiting
from tests.shop.models import Order

pytestmark = pytest.mark.django_db(transaction=True)


def elsewhere(flat, queue=EDITS, **stops):
    if queue == BULK:
        as_bulk(flat)
    return Elsewhere(lambda: batch(flat, queue), **stops)


def meet(first, second):
    second.wait_until_blocked_or_done()
    first.finish(), second.finish()


@pytest.mark.parametrize("joiner_first", [False, True])
@pytest.mark.parametrize("staying", [[], [1]], ids=["emptied", "highest lost"])
def test_a_recount_keeps_a_row_that_joins_meanwhile(tables, joiner_first, staying):
    leaving, *_ = [order("a", weight) for weight in (9, *staying)]
    flat = by_status(tables, Max("weight"))
    drain()
    leaving.delete()
    assert elsewhere(flat, BULK).finish()
    if joiner_first:
        order("a", 5)
    first = elsewhere(flat, BULK if joiner_first else EDITS, after="refresh")
    if not joiner_first:
        order("a", 5)
    meet(first, elsewhere(flat, EDITS if joiner_first else BULK))
    assert totals(flat) == [("a", 5)]


@pytest.mark.parametrize("stop", ["refresh", "revise_totals"])
@pytest.mark.parametrize(
    ("total", "weights", "expected"),
    [
        (Count("weight", distinct=True), [(1, 7), (1, 7)], 2),
        (Count("weight", distinct=True), [(7, 1), (7, 1)], 1),
        (Count("weight", distinct=True), [(7, 1), (1, 7)], 2),
        (Max("weight"), [(9, 0), (8, 0)], 1),
        (Max("weight"), [(8, 0), (9, 0)], 1),
        (Max("weight"), [(1, 5), (9, 0)], 5),
    ],
    ids=["both bring", "both take", "swapped", "top two", "top two reversed", "next is new"],
)
def test_batches_side_by_side_see_each_others_values(tables, total, weights, expected, stop):
    order("a", 1)
    one, other = ((order("a", old), new) for old, new in weights)
    flat = by_status(tables, total)
    drain()
    Order.objects.filter(pk=one[0].pk).update(weight=one[1])
    first = elsewhere(flat, BULK, after=stop)
    Order.objects.filter(pk=other[0].pk).update(weight=other[1])
    second = elsewhere(flat, BULK)
    second.wait_until_blocked_or_done()
    assert second.is_blocked()
    meet(first, second)
    assert totals(flat) == [("a", expected)]


@pytest.mark.parametrize("queue", [EDITS, BULK], ids=["edits", "bulk"])
def test_two_workers_with_one_source_row_add_it_once(tables, queue):
    order("a", 1)
    flat = by_status(tables)
    drain()
    Order.objects.update(weight=2)
    first = elsewhere(flat, queue, after="refresh")
    Order.objects.update(weight=3)
    meet(first, elsewhere(flat, queue))
    assert totals(flat) == [("a", 3)]


def test_writers_and_readers_do_not_wait_for_a_worker_that_holds_their_group(tables):
    order("a", 1)
    flat = by_status(tables)
    drain()
    order("a", 2)
    holder = elsewhere(flat, after="refresh")
    with never_waiting():
        order("a", 4)
        assert (stored(flat), stored(flat.objects.fresh())) == ([("a", 1)], [("a", 7)])
    holder.finish()
    assert totals(flat) == [("a", 7)]


def test_an_edit_during_a_rebuild_shows_no_half_built_total(tables, one_by_one):
    order("a", 1), order("a", 1)
    flat = by_status(tables)
    drain()
    execute(unseen("UPDATE shop_order SET weight = 10"))
    list_rebuild(flat)
    assert batch(flat, RANGES)
    order("a", 5)
    assert batch(flat)
    assert stored(flat) == [("a", 2)]
    assert totals(flat) == [("a", 25)]


def test_a_rebuilds_recount_keeps_a_row_that_joins_meanwhile(tables):
    order("a", 1)
    flat = by_status(tables)
    drain()
    execute(f"UPDATE {plan_for(flat).totals.table} SET x0_sum = 7")
    operations.rebuild(plan_for(flat), "test")
    recount = elsewhere(flat, after="bound")
    order("a", 5)
    meet(recount, elsewhere(flat, BULK))
    assert totals(flat) == [("a", 6)]


def test_a_row_that_is_edited_during_its_range_is_added_once(tables, one_by_one):
    edited, _ = order("a", 1), order("a", 1)
    flat = by_status(tables)
    list_rebuild(flat)
    first = elsewhere(flat, RANGES, after="refresh")
    Order.objects.filter(pk=edited.pk).update(status="b")
    meet(first, elsewhere(flat))
    assert totals(flat) == [("a", 1), ("b", 1)]


def test_a_slow_worker_cannot_show_an_older_total_over_a_newer_one(tables):
    flat = by_status(tables)
    drain()
    order("a", 1)
    slow = elsewhere(flat, before="add_tally")
    Order.objects.all().delete()
    meet(slow, elsewhere(flat))
    assert totals(flat) == []


def test_the_groups_wait_for_a_range_that_is_still_being_added(tables, one_by_one, settings):
    order("a", 1), order("a", 1)
    flat = by_status(tables)
    list_rebuild(flat)
    assert batch(flat, RANGES)
    last = elsewhere(flat, RANGES, after="refresh")
    while batch(flat, RANGES):
        pass
    assert not batch(flat)  # As a worker would whose survey is out of date.
    assert stored(flat) == []
    last.finish()
    assert totals(flat) == [("a", 2)]


def test_the_groups_wait_while_a_bad_rows_neighbours_are_set_apart(tables, settings, monkeypatch):
    settings.FLATTEN = {"MAX_ATTEMPTS": 1}
    monkeypatch.setattr("flatten.drain.bulk.SLICE", 0)
    flat = by_status(tables, Sum(10 / F("weight")))
    drain()
    order("a", 0), order("a", 1), order("a", 1)
    assert elsewhere(flat, BULK).finish()
    assert queued(flat).filter(state=State.SUSPECT).count() == 3
    seen = set()
    Run([plan_for(flat)], on_outcome=lambda outcome: seen.update(stored(flat))).drain()
    assert seen == {("a", 20)}
