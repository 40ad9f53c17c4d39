"""Calls in processes of their own, as `flatten drain` runs them, and their leases."""

import ctypes
import os
import sys
import threading

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.models import CharField, TextField

from flatten.capture import table_lock
from flatten.drain.run import Run
from flatten.models import Call
from flatten.models.failures import Failure
from flatten.plan.queues import State
from flatten.plan.registry import plan_for
from flatten.plan.targets import Step
from flatten.status import dead_sources, table_status
from flatten.testing import assert_no_drift, drain
from tests.flatten.groups.sales import stored
from tests.flatten.leases.by_hand import expire, fulfil, take
from tests.flatten.tables import execute, queued
from tests.flatten.threads import Elsewhere, uncommitted
from tests.shop.models import Product

pytestmark = pytest.mark.django_db(transaction=True)

FAULTS = {
    "raise": (lambda: 1 / 0, "ZeroDivisionError"),
    "exit": (lambda: sys.exit(3), "SystemExit"),
    "long": (lambda: "x" * 11, "does not fit the column 'value': value too long"),
    "nul": (lambda: "\0", "does not fit the column 'value'"),
    "lock": (threading.Lock, "cannot pickle"),
    "query": (lambda: Product.objects.count(), "may not query the database"),
    "hang": (lambda: threading.Event().wait(), "did not return within"),
    "quit": (lambda: os._exit(7), "exitcode 7"),
    "crash": (lambda: ctypes.string_at(0), "SIGSEGV"),
}


def risky(name):
    return FAULTS[name][0]() if name in FAULTS else name.upper()


def all_risky(names):
    return [risky(name) for name in names]


def products(*names):
    return Product.objects.bulk_create(Product(sku=n, name=name) for n, name in enumerate(names))


def calling(tables, function=risky, **options):
    return tables.create(
        Product, value=(Call(function, "name", **options), CharField(max_length=10))
    )


@pytest.mark.parametrize("batch", [False, True], ids=["one by one", "in batches"])
def test_each_kind_of_fault_costs_its_own_row_its_attempts(tables, settings, batch):
    settings.FLATTEN = {"MAX_ATTEMPTS": 1 if batch else 2, "RETRY_DELAY": 0, "STATEMENT_TIMEOUT": 1}
    products(*(name for fault in FAULTS for name in ("good", fault)))
    flat = calling(tables, all_risky if batch else risky, batch=batch)
    call_command("flatten", "drain", "shop.Flat")
    assert stored(flat) == [("GOOD",)] * len(FAULTS) + [(None,)] * len(FAULTS)
    letters = {Product.objects.get(pk=each.key).name: each for each in Failure.objects.all()}
    assert {each.name for each in dead_sources(flat)} == FAULTS.keys()
    for name, (_, words) in FAULTS.items():
        assert words in letters[name].error
        assert letters[name].attempts == settings.FLATTEN["MAX_ATTEMPTS"]
    for name in ("raise", "query", "hang", "crash"):
        assert "in risky" in letters[name].traceback


def test_an_async_function_that_blocks_its_loop_is_one_rows_failure(tables, settings):
    async def blocking(name):
        return risky(name)

    settings.FLATTEN = {"MAX_ATTEMPTS": 1, "STATEMENT_TIMEOUT": 1}
    _, bad, _ = products("a", "hang", "b")
    flat = calling(tables, blocking)
    call_command("flatten", "drain", "shop.Flat")
    assert stored(flat) == [("A",), ("B",), (None,)]
    assert list(dead_sources(flat)) == [bad]


def test_a_result_that_cannot_get_its_tables_lock_costs_its_row_nothing(tables, settings):
    products("a")
    flat = calling(tables)
    taken = lease(flat)
    settings.FLATTEN = {"IDLE_TIMEOUT": 0.2}
    lock = table_lock.statement([plan_for(flat)], table_lock.Mode.WITH_RANGES)
    with uncommitted(lambda: execute(lock)), pytest.raises(OperationalError, match="lock timeout"):
        fulfil(taken)
    assert list(queued(flat).values_list("state", "strikes")) == [(State.WAITING, 0)]
    settings.FLATTEN = {}
    drain(flat)
    assert stored(flat) == [("A",)]


def test_a_call_holds_no_transaction_and_no_other_table_waits_for_it(tables):
    started, release = threading.Event(), threading.Event()

    def held(name):
        started.set()
        assert release.wait(30)
        return name

    products("a")
    slow = calling(tables, held)
    other = tables.create(Product, model="Other", value=(Call(risky, "name"), TextField()))
    taken = lease(slow)
    call = Elsewhere(lambda: fulfil(taken))
    assert started.wait(30)
    drain(other)
    open_ones = """SELECT 1 FROM pg_stat_activity WHERE datname = current_database()
        AND xact_start IS NOT NULL AND backend_type = 'client backend'"""
    assert len(execute(open_ones)) == 1  # This query's own.
    assert (stored(slow), stored(other)) == ([(None,)], [("A",)])
    release.set()
    call.finish()
    assert stored(slow) == [("a",)]


def lease(flat):
    return take(flat, Step.CALLS)


def test_a_result_from_older_inputs_is_dropped(tables):
    products("old")
    flat = calling(tables)
    fulfil(lease(flat), meanwhile=lambda: Product.objects.update(name="new"))
    assert stored(flat) == [(None,)]
    drain(flat)
    assert stored(flat) == [("NEW",)]


def test_a_result_cannot_slip_in_while_its_input_goes_back(tables):
    products("a")
    flat = calling(tables)
    drain(flat)
    Product.objects.update(name="b")
    taken = lease(flat)
    storing = Elsewhere(lambda: fulfil(taken), after="store_results")
    Product.objects.update(name="a")
    batch = Elsewhere(Run([plan_for(flat)]).drain)
    batch.wait_until_blocked_or_done()
    storing.finish(), batch.finish()
    drain(flat)
    assert stored(flat) == [("A",)]


def test_a_row_that_is_being_computed_is_not_leased_again(tables):
    products("a")
    flat = tables.create(
        Product, sku=("sku", TextField()), value=(Call(risky, "name"), TextField())
    )
    first = lease(flat)
    Product.objects.update(sku="other")
    assert lease(flat) is None
    fulfil(first)
    fulfil(lease(flat), meanwhile=lambda: pytest.fail("It was called again."))
    assert stored(flat) == [("other", "A")]


def test_a_dead_workers_lease_is_taken_over_and_a_killer_is_blamed_in_the_end(tables, settings):
    settings.FLATTEN = {"MAX_ATTEMPTS": 1}
    killer, _ = products("killer", "good")
    flat = calling(tables)
    for _ in range(20):
        if taken := lease(flat):
            if str(killer.pk) in taken.keys:
                expire(flat)
            else:
                fulfil(taken)
    assert stored(flat) == [("GOOD",), (None,)]
    assert list(dead_sources(flat)) == [killer]


def test_an_outage_makes_no_dead_letter_and_ends_by_itself(tables, settings, tmp_path):
    settings.FLATTEN = {"MAX_ATTEMPTS": 1}
    down, tries = tmp_path / "down", tmp_path / "tries"

    def service(name):
        if down.exists():
            with tries.open("a") as log:
                log.write("x")
            raise ConnectionError("The service is down.")
        return risky(name)

    products(*["a"] * 200)
    flat = calling(tables, service)
    drain(flat)
    down.touch()
    Product.objects.update(name="b")
    for _ in range(3):
        with pytest.raises(CommandError, match=r"backs off.*The service is down"):
            call_command("flatten", "drain", "shop.Flat")
    status = table_status(flat)
    assert (status.dead, status.pending) == (0, 200)
    assert "calls backing off" in status.reasons
    assert len(tries.read_text()) < 25
    down.unlink()
    call_command("flatten", "drain", "shop.Flat")
    assert set(stored(flat)) == {("B",)}
    assert not table_status(flat).behind
    assert_no_drift(flat)


def test_many_bad_rows_in_a_row_are_no_outage(tables, settings):
    settings.FLATTEN = {"MAX_ATTEMPTS": 2, "RETRY_DELAY": 0}
    products(*["a"] * 30)
    flat = calling(tables)
    drain(flat)
    Product.objects.exclude(sku="0").update(name="raise")
    call_command("flatten", "drain", "shop.Flat")
    status = table_status(flat)
    assert (status.dead, status.backing_off) == (29, "")


def test_a_child_leaves_its_parents_connection_alone(tables):
    products("a")
    calling(tables)
    before = execute("SELECT pg_backend_pid()")
    call_command("flatten", "drain", "shop.Flat")
    assert connection.is_usable()
    assert execute("SELECT pg_backend_pid()") == before
