"""A table that uses Today() follows midnight, once, and is never silently behind."""

from datetime import UTC, date, datetime, timedelta

import pytest
from django.core.management import call_command
from django.db.models import DateField, DurationField, Max, TextField
from django.db.models.functions import TruncDate
from django.utils import timezone

from flatten.capture import install, installed, midnight
from flatten.drain import verify
from flatten.drain.run import Run
from flatten.models import Today
from flatten.plan.compiled import Plan
from flatten.plan.registry import plan_for
from flatten.status import lag_seconds, pending, staleness
from flatten.testing import assert_no_drift, drain, today_is
from flatten.worker.sweep import Sweep
from tests.flatten.tables import execute, queued, settle_constraints, values
from tests.flatten.threads import Elsewhere, worker
from tests.shop.models import Customer, Order

MONDAY, TUESDAY, FRIDAY = date(2025, 6, 2), date(2025, 6, 3), date(2025, 6, 6)


@pytest.fixture
def clock(settings, monkeypatch):
    """Sets Django's clock to a time in Tokyo."""
    settings.TIME_ZONE = "Asia/Tokyo"

    def set_to(day, hour=0):
        moment = datetime(day.year, day.month, day.day, tzinfo=UTC) + timedelta(hours=hour - 9)
        monkeypatch.setattr(timezone, "now", lambda: moment)

    set_to(MONDAY, 23)
    return set_to


@pytest.fixture
def flat(clock, tables):
    Customer.objects.create(number=1, name="Ann")
    model = tables.create(Customer, day=(Today(), DateField()), name=("name", TextField()))
    drain()
    return model


def work(flat):
    return Run([plan_for(flat)]).drain()


def test_it_is_behind_from_midnight_until_it_is_rebuilt(flat, clock):
    assert staleness(flat).reasons == []
    clock(TUESDAY, 2)
    assert (staleness(flat).reasons, pending(flat)) == (["new day pending"], 1)
    assert lag_seconds(flat) == 7200
    assert (flat.objects.get().day, flat.objects.fresh().get().day) == (MONDAY, TUESDAY)
    assert flat.objects.fresh().get(pk=Customer.objects.get().pk).day == TUESDAY
    assert list(verify.drift(plan_for(flat))) == []
    with pytest.raises(AssertionError, match="computed for 2025-06-02"):
        assert_no_drift(flat)
    assert midnight.move(plan_for(flat))
    assert staleness(flat).reasons == ["changes pending"]
    assert lag_seconds(flat) >= 7200
    assert flat.objects.fresh().get().day == TUESDAY
    assert list(verify.drift(plan_for(flat))) == []
    work(flat)
    assert (flat.objects.get().day, staleness(flat).reasons) == (TUESDAY, [])


def test_the_drain_command_catches_up_with_days_of_downtime(flat, clock):
    clock(FRIDAY)
    call_command("flatten", "drain", "shop.Flat")
    assert flat.objects.get().day == FRIDAY


def test_a_table_downstream_is_behind_too(flat, clock, tables):
    second = tables.create(flat, model="Second", day=("day", DateField()))
    drain()
    clock(TUESDAY, 1)
    assert staleness(second).reasons == ["new day pending in shop.Flat"]
    assert lag_seconds(second) == 3600
    drain(second)
    assert second.objects.get().day == TUESDAY


def test_a_worker_whose_clock_is_behind_never_moves_the_day_back(flat, clock):
    clock(TUESDAY)
    work(flat)
    clock(MONDAY, 23.99)
    assert not midnight.move(plan_for(flat))
    Customer.objects.create(number=2, name="Bo")
    settle_constraints()
    execute("UPDATE flatten_table SET shape = ''")
    install.recheck(plan_for(flat), at_once=True)
    work(flat)
    assert {row.day for row in flat.objects.all()} == {TUESDAY}
    assert staleness(flat).reasons == []


def test_a_day_set_by_a_wrong_clock_is_reported_and_a_rebuild_mends_it(flat, clock):
    clock(FRIDAY)
    work(flat)
    clock(TUESDAY)
    assert staleness(flat).problems == ["computed for a later day"]
    call_command("flatten", "rebuild", "shop.Flat")
    work(flat)
    assert (flat.objects.get().day, staleness(flat).reasons) == (TUESDAY, [])


def test_a_test_may_set_the_day_either_way(flat, clock):
    for day in (FRIDAY, date(1999, 1, 1)):
        with today_is(day):
            assert list(values(flat, "day").values()) == [day]
    for day in (TUESDAY, date(1999, 1, 1)):
        clock(day)
        assert list(values(flat, "day").values()) == [day]


def test_the_hash_follows_the_zone_and_not_the_day(flat, clock, settings):
    clock(FRIDAY)
    assert installed.is_current(Plan(flat))
    settings.TIME_ZONE = "America/Lima"
    assert not installed.is_current(Plan(flat))


def test_groups_that_wait_for_their_rebuild_are_not_drift(clock, tables):
    customer = Customer.objects.create(number=1, name="Ann")
    Order.objects.create(customer=customer, placed_at=timezone.now())
    flat = tables.grouped(Order, idle=(Today() - Max(TruncDate("placed_at")), DurationField()))
    drain()
    clock(TUESDAY)
    for _ in range(2):
        assert list(verify.drift(plan_for(flat))) == []
        assert flat.objects.fresh().get().idle.days == 1
        midnight.move(plan_for(flat))
    work(flat)
    assert flat.objects.get().idle.days == 1


def test_a_sweep_that_does_not_drain_wakes_a_worker_once_a_day(flat, clock):
    sweep, woken = Sweep([plan_for(flat)]), []
    sweep.on_backlog = lambda: [woken.append(timezone.localdate()), work(flat)]
    for day in (MONDAY, MONDAY, TUESDAY, TUESDAY):
        clock(day)
        sweep.resume()
    assert woken == [TUESDAY]


@pytest.mark.django_db(transaction=True)
def test_two_workers_that_see_midnight_queue_one_rebuild(flat, clock):
    clock(TUESDAY)
    plan = plan_for(flat)
    first = Elsewhere(lambda: midnight.move(plan), after="enqueue")
    second = Elsewhere(lambda: midnight.move(plan))
    second.wait_until_blocked_or_done()
    assert (first.finish(), second.finish(), queued(flat).count()) == (True, False, 1)


@pytest.mark.django_db(transaction=True)
def test_a_batch_that_began_before_midnight_writes_no_old_day(flat, clock):
    Customer.objects.update(name="Anne")
    slow = worker("shop.Flat", before="refresh")
    clock(TUESDAY)
    assert midnight.move(plan_for(flat))
    clock(MONDAY, 23.99)
    slow.finish()
    work(flat)
    assert flat.objects.values_list("name", "day").get() == ("Anne", TUESDAY)
