"""What a change costs, and builds, failures and verifying, for tables with windows."""

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.models import F, IntegerField, SmallIntegerField, TextField, Value, Window
from django.db.models.functions import Lag, Lead, Rank

from flatten import operations
from flatten.capture import install
from flatten.drain import verify
from flatten.drain.guard import guarded
from flatten.drain.run import Run
from flatten.models import Call
from flatten.models.failures import Failure
from flatten.plan.queues import BULK
from flatten.plan.registry import plan_for
from flatten.plan.targets import Step
from flatten.signals import rows_changed
from flatten.status import dead_sources, table_status
from flatten.testing import assert_no_drift, drain
from tests.flatten.batches import batch
from tests.flatten.tables import execute, settle_constraints, unseen, values
from tests.flatten.windows.ledger import by_day, column, post, statement, top
from tests.shop.models import Order


def inputs_read(flat):
    query = """
        SELECT sum(pg_stat_get_xact_tuples_fetched(oid) + pg_stat_get_xact_tuples_returned(oid))
        FROM pg_class WHERE starts_with(relname, %s)
    """
    return execute(query, [plan_for(flat).inputs.table])[0][0]


def rows_read(flat, write):
    """How many of its stored inputs a drain fetches for a write."""
    drain(flat)
    write()
    before = inputs_read(flat)
    drain(flat)
    after = inputs_read(flat)
    assert_no_drift(flat)
    return after - before


def by_time(tables):
    order = (F("placed_at").desc(nulls_last=True), "weight")
    place, after = (Window(each, order_by=order) for each in (Rank(), Lead("note")))
    return tables.create(Order, place=(place, IntegerField()), after=(after, TextField()))


@pytest.mark.parametrize("make", [statement, top, by_time])
def test_a_new_row_reads_only_its_neighbours(tables, make):
    post("a", *range(2000))
    assert 0 < rows_read(make(tables), lambda: post("a", 2000)) < 60


def test_a_backdated_row_reads_only_the_later_ones(tables):
    post("a", *range(2000), day="a"), post("a", *range(100), day="c")
    assert 100 < rows_read(statement(tables), lambda: post("a", 1, day="b")) < 600


def test_listing_the_partitions_does_not_read_their_rows(tables):
    post("a", *range(1000)), post("b", *range(1000))
    drain(flat := statement(tables))
    before, plan = inputs_read(flat), plan_for(flat)
    with guarded(plan):
        assert len(verify.next_keys(plan.targets[Step.PARTITIONS], None)) == 2
    assert inputs_read(flat) - before < 20


def test_a_bulk_write_and_a_first_build_each_appear_at_once(tables, settings):
    settings.FLATTEN = {"BATCH_SIZE": 2}
    post("a", *[1] * 25)
    flat, seen = statement(tables), []
    run = Run([plan_for(flat)], on_outcome=lambda _: seen.append(tuple(column(flat))))
    run.drain()
    Order.objects.update(weight=2)
    run.drain()
    assert list(dict.fromkeys(seen)) == [(), tuple(range(1, 26)), tuple(range(2, 51, 2))]


def test_fresh_is_right_while_the_inputs_are_ahead_of_the_rows(tables, settings):
    first, *_ = post("a", 1, 1, 1, 1)
    flat = statement(tables)
    drain(flat)
    settings.FLATTEN = {"BATCH_SIZE": 2}
    Order.objects.update(weight=2)
    first.delete()
    batch(flat), batch(flat, BULK)
    assert (column(flat), column(flat.objects.fresh())) == ([1, 2, 3, 4], [2, 4, 6])
    assert not list(verify.drift(plan_for(flat)))


def test_a_running_total_that_overflows_is_that_rows_dead_letter(tables, settings):
    settings.FLATTEN = {"MAX_ATTEMPTS": 1}
    _, peak, _ = post("a", 1, 2, -30_000)
    flat = statement(tables, SmallIntegerField())
    drain(flat)
    Order.objects.filter(pk=peak.pk).update(weight=40_000)
    post("b", 5)
    Run([plan_for(flat)]).drain()
    letter = Failure.objects.get()
    assert (letter.key, letter.error) == (str(peak.pk), "smallint out of range")
    assert list(dead_sources(flat)) == [peak]
    assert column(flat) == [1, 3, 10_001, 5]
    post("a", 1)
    assert column(flat.objects.fresh()) == [1, 3, 10_001, 5, 10_002]
    Order.objects.filter(pk=peak.pk).update(weight=2)
    assert list(values(flat, "balance").values()).count(3) == 1


def test_a_row_whose_input_fails_goes_on_counting_with_its_last_good_values(tables, settings):
    settings.FLATTEN = {"MAX_ATTEMPTS": 1}
    bad, _ = post("a", 1, 2)
    flat = statement(tables, share=(Value(10) / F("weight"), IntegerField()))
    drain(flat)
    Order.objects.update(weight=F("weight") * 2 - 2)
    post("a", 4)
    Run([plan_for(flat)]).drain()
    assert (column(flat), list(dead_sources(flat))) == ([1, 3, 7], [bad])


def test_the_admin_links_a_dead_row(tables, settings, admin_client):
    settings.FLATTEN = {"MAX_ATTEMPTS": 1}
    [row] = post("a", 40_000)
    Run([plan_for(statement(tables, SmallIntegerField()))]).drain()
    page = admin_client.get("/admin/flatten/failure/").text
    assert str(row.pk) in page
    assert "This order has no admin page" in page


TAMPERINGS = {
    "source": unseen("UPDATE shop_order SET weight = 7"),
    "inputs": "UPDATE {inputs} SET x0 = 'other'",
    "lost inputs": "DELETE FROM {inputs}",
    "windows": "UPDATE {windows} SET w0 = 0",
    "lost windows": "DELETE FROM {windows}",
    "rows": "DELETE FROM {flat}",
}


@pytest.mark.parametrize("mend", ["verify --repair", "rebuild"])
@pytest.mark.parametrize("make", [statement, top])
@pytest.mark.parametrize("tampering", TAMPERINGS)
def test_drift_in_any_step_is_found_and_mended(tables, tampering, make, mend):
    post("a", 1, 2, 3, 4), post("b", 3)
    plan = plan_for(make(tables))
    drain(plan.model)
    names = {name: getattr(plan, name).table for name in ("inputs", "windows", "flat")}
    execute(TAMPERINGS[tampering].format(**names))
    assert list(verify.drift(plan))
    call_command("flatten", *mend.split(), plan.label)
    drain(plan.model)
    assert_no_drift(plan.model)
    assert execute(f"{plan.flat.rows} ORDER BY 1") == execute(f"{plan.rows} ORDER BY 1")


def test_a_changed_definition_keeps_the_old_rows_until_the_new_are_whole(tables):
    post("a", 1, 2)
    drain(statement(tables))
    wider = statement(tables, make="declare", before=(by_day(Lag("weight")), IntegerField()))
    settle_constraints()
    with connection.schema_editor() as editor:
        editor.add_field(wider, wider._meta.get_field("before"))
    assert column(wider.objects.fresh(), "before") == [None, 1]
    install.sync("default")
    assert (column(wider), table_status(wider).behind) == ([1, 3], True)
    assert sorted(values(wider, "balance", "before").values()) == [(1, None), (3, 1)]
    assert len(execute("SELECT 1 FROM pg_tables WHERE tablename LIKE 'flatten\\_flat\\_%'")) == 3


def test_a_truncate_empties_it(tables):
    post("a", 1, 2)
    flat = statement(tables)
    drain(flat)
    settle_constraints()
    execute("TRUNCATE shop_order CASCADE")
    assert values(flat, "balance") == {}
    assert not execute(f"SELECT 1 FROM {plan_for(flat).windows.table}")


def test_calls_get_windows_and_receivers_hear_of_the_later_rows(tables, capsys):
    _, second, third = post("a", 1, 2, 3)
    called, heard = [], []

    def describe(before):
        called.append(before)
        return f"after {before}"

    def receive(written, **kwargs):
        heard.extend(written)

    flat = statement(tables, text=(Call(describe, by_day(Lag("weight"))), TextField()))
    drain(flat)
    rows_changed.connect(receive, flat)
    called.clear()
    Order.objects.filter(pk=second.pk).update(weight=5)
    drain(flat)
    assert (column(flat, "text"), called) == (["after None", "after 1", "after 5"], [5])
    assert set(heard) == {second.pk, third.pk}
    operations.rebuild(plan_for(flat), "test")
    drain(flat)
    assert_no_drift(flat)
    call_command("flatten", "sql", "shop.Flat")
    assert (called, "OVER (PARTITION BY" in capsys.readouterr().out) == ([5], True)
