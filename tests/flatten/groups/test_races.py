"""Workers that meet in one group."""

import pytest
from django.db.models import F, Max, Sum

from flatten import operations
from flatten.drain.run import Run
from flatten.drain.survey import Job, survey
from flatten.plan.lanes import Lane
from flatten.plan.registry import plan_for
from flatten.plan.targets import Step
from flatten.testing import drain
from tests.flatten.groups.sales import by_status, order, stored, totals
from tests.flatten.tables import execute, queued, unseen
from tests.flatten.threads import Elsewhere, never_waiting
from tests.shop.models import Order

pytestmark = pytest.mark.django_db(transaction=True)


def batch(flat, step, lane=Lane.EDIT):
    plan = plan_for(flat)
    return lambda: Run([plan]).step(Job(plan, lane, step))


@pytest.mark.parametrize("joiner_first", [False, True])
def test_a_group_stays_when_one_worker_empties_it_while_another_joins_it(tables, joiner_first):
    leaving = order("a", 1)
    flat = by_status(tables)
    drain()
    leaving.delete()
    assert batch(flat, Step.ROWS)()
    order("a", 5)
    steps = [Step.ROWS, Step.TOTALS] if joiner_first else [Step.TOTALS, Step.ROWS]
    first = Elsewhere(batch(flat, steps[0]), after="refresh")
    second = Elsewhere(batch(flat, steps[1]))
    second.wait_until_blocked_or_done()
    first.finish(), second.finish()
    assert totals(flat) == [("a", 5)]


def test_a_recount_of_the_highest_value_keeps_a_row_that_joins_meanwhile(tables):
    highest, _ = order("a", 9), order("a", 1)
    flat = by_status(tables, Max("weight"))
    drain()
    highest.delete()
    assert batch(flat, Step.ROWS)()
    order("a", 5)
    joining = Elsewhere(batch(flat, Step.ROWS), after="refresh")
    recount = Elsewhere(batch(flat, Step.TOTALS))
    recount.wait_until_blocked_or_done()
    joining.finish(), recount.finish()
    assert totals(flat) == [("a", 5)]


def test_two_workers_with_one_source_row_add_it_once(tables):
    order("a", 1)
    flat = by_status(tables)
    drain()
    Order.objects.update(weight=2)
    first = Elsewhere(batch(flat, Step.ROWS), after="refresh")
    Order.objects.update(weight=3)
    second = Elsewhere(batch(flat, Step.ROWS))
    second.wait_until_blocked_or_done()
    first.finish(), second.finish()
    assert totals(flat) == [("a", 3)]


def test_writers_and_readers_do_not_wait_for_a_worker_that_holds_their_group(tables):
    order("a", 1)
    flat = by_status(tables)
    drain()
    order("a", 2)
    holder = Elsewhere(batch(flat, Step.ROWS), after="refresh")
    with never_waiting():
        order("a", 4)
        assert (stored(flat), stored(flat.objects.fresh())) == ([("a", 1)], [("a", 7)])
    holder.finish()
    assert totals(flat) == [("a", 7)]


def test_a_group_that_was_claimed_before_a_rebuild_shows_no_half_built_total(tables, settings):
    settings.FLATTEN = {"BATCH_SIZE": 1}
    order("a", 1), order("a", 1)
    flat = by_status(tables)
    drain()
    order("a", 0)
    assert batch(flat, Step.ROWS)()
    execute(unseen("UPDATE shop_order SET weight = 10"))
    operations.rebuild(plan_for(flat), "test")
    assert batch(flat, Step.ROWS, Lane.REQUEST)()
    late = Elsewhere(batch(flat, Step.GROUPS), after="lock_keys")
    assert batch(flat, Step.ROWS, Lane.REBUILD)()
    late.finish()
    assert stored(flat) == [("a", 2)]
    assert totals(flat) == [("a", 30)]


def run_until(flat, step, lane):
    """Drain up to the moment at which this lane has an entry."""
    plan = plan_for(flat)
    while not queued(flat).filter(step=step, lane=lane).exists():
        assert any(Run([plan]).step(job) for job in survey(plan.alias, [plan]))


def test_a_rebuilds_recount_keeps_a_row_that_joins_meanwhile(tables):
    order("a", 1)
    flat = by_status(tables)
    drain()
    execute(f"UPDATE {plan_for(flat).totals.table} SET x0_sum = 7")
    operations.rebuild(plan_for(flat), "test")
    run_until(flat, Step.TOTALS, Lane.REBUILD)
    order("a", 5)
    joining = Elsewhere(batch(flat, Step.ROWS), after="refresh")
    recount = Elsewhere(batch(flat, Step.TOTALS, Lane.REBUILD))
    recount.wait_until_blocked_or_done()
    joining.finish(), recount.finish()
    assert totals(flat) == [("a", 6)]


def test_a_row_that_is_edited_during_its_range_is_added_once(tables):
    order("a", 1)
    flat = by_status(tables)
    run_until(flat, Step.ROWS, Lane.REBUILD)
    Order.objects.update(weight=2)
    first = Elsewhere(batch(flat, Step.ROWS, Lane.REBUILD), after="refresh")
    Order.objects.update(status="b")
    second = Elsewhere(batch(flat, Step.ROWS))
    second.wait_until_blocked_or_done()
    first.finish(), second.finish()
    assert totals(flat) == [("b", 2)]


def test_a_slow_worker_cannot_show_an_older_total_over_a_newer_one(tables):
    flat = by_status(tables)
    drain()
    order("a", 1)
    assert batch(flat, Step.ROWS)()
    slow = Elsewhere(batch(flat, Step.GROUPS), after="refresh")
    Order.objects.all().delete()
    assert batch(flat, Step.ROWS)()
    assert batch(flat, Step.TOTALS)()
    fast = Elsewhere(batch(flat, Step.GROUPS))
    fast.wait_until_blocked_or_done()
    slow.finish(), fast.finish()
    assert totals(flat) == []


def test_the_hold_is_not_lifted_while_a_range_is_still_being_added(tables, settings):
    settings.FLATTEN = {"BATCH_SIZE": 1}
    order("a", 1), order("a", 1)
    flat = by_status(tables)
    run_until(flat, Step.ROWS, Lane.REBUILD)
    assert batch(flat, Step.ROWS, Lane.REBUILD)()
    last = Elsewhere(batch(flat, Step.ROWS, Lane.REBUILD), after="refresh")
    for lane in (Lane.HOLD, Lane.REBUILD):  # As a worker would whose survey is out of date.
        assert not batch(flat, Step.GROUPS, lane)()
    assert stored(flat) == []
    last.finish()
    assert totals(flat) == [("a", 2)]


def test_the_hold_is_not_lifted_while_a_bad_rows_neighbours_are_set_apart(
    tables, settings, monkeypatch
):
    settings.FLATTEN = {"MAX_ATTEMPTS": 1}
    monkeypatch.setattr("flatten.drain.batch.ISOLATION_SECONDS", 0)
    flat = by_status(tables, Sum(10 / F("weight")))
    drain()
    order("a", 0), order("a", 1), order("a", 1)
    queued(flat).delete()
    operations.rebuild(plan_for(flat), "test")
    run_until(flat, Step.ROWS, Lane.SPLIT)
    assert not batch(flat, Step.GROUPS, Lane.HOLD)()
    seen = set()
    Run([plan_for(flat)], on_batch=lambda batch: seen.update(stored(flat))).drain()
    assert seen == {("a", 20)}
