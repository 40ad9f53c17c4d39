"""Builds, deploys, failures and verifying, for grouped tables."""

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.models import (
    BigIntegerField,
    Count,
    F,
    IntegerField,
    Max,
    SmallIntegerField,
    Sum,
    TextField,
)
from django.db.models.functions import Now
from django.utils.html import escape

from flatten import operations
from flatten.capture import install
from flatten.drain import verify
from flatten.drain.run import Run
from flatten.models.failures import Failure
from flatten.models.tables import Verification
from flatten.plan.registry import plan_for
from flatten.status import dead_sources, table_status
from flatten.testing import drain
from tests.flatten.groups.sales import by_status, order, stored, totals
from tests.flatten.tables import execute, settle_constraints, unseen
from tests.shop.models import Order


@pytest.fixture(autouse=True)
def small_batches(settings):
    settings.FLATTEN = {"BATCH_SIZE": 2, "MAX_ATTEMPTS": 1}


def states(flat):
    """What a reader sees after each batch of a drain, without repeats. fresh() is always exact."""
    seen, exact = [stored(flat)], stored(flat.objects.fresh())

    def look(batch):
        assert stored(flat.objects.fresh()) == exact
        if stored(flat) != seen[-1]:
            seen.append(stored(flat))

    assert not Run([plan_for(flat)], on_outcome=look).drain().errors
    return seen


def test_a_first_build_shows_no_partial_sum_though_edits_come_meanwhile(tables):
    *_, last = [order("a", 1) for _ in range(30)]
    flat = by_status(tables)
    Order.objects.filter(pk=last.pk).update(weight=2)
    assert table_status(flat).rebuild_progress is not None
    assert states(flat) == [[], [("a", 31)]]
    assert table_status(flat).rebuild_progress is None


def test_a_new_column_is_null_until_it_is_whole(tables):
    for _ in range(9):
        order("a", 2)
    by_status(tables)
    drain()
    columns = {"status": ("status", TextField()), "total": (Sum("weight"), BigIntegerField())}
    wider = tables.grouped(Order, declare=True, **columns, n=(Count("*"), IntegerField()))
    settle_constraints()
    with connection.schema_editor() as editor:
        editor.add_field(wider, wider._meta.get_field("n"))
    assert stored(wider.objects.fresh()) == [("a", 18, 9)]
    install.sync("default")
    order("a", 2)
    assert states(wider) == [[("a", 18, None)], [("a", 20, 10)]]
    assert len(workspace()) == 2


def workspace():
    return execute("SELECT tablename FROM pg_tables WHERE tablename LIKE 'flatten\\_flat\\_%'")


def test_a_truncate_shows_the_old_totals_and_then_the_new(tables):
    for _ in range(9):
        order("a", 2)
    flat = by_status(tables)
    drain()
    settle_constraints()
    execute("TRUNCATE shop_order CASCADE")
    order("a", 5)
    assert [("a", 18)] in (seen := states(flat))
    assert {total for rows in seen for _, total in rows} <= {18, 23, 5}
    assert seen[-1] == [("a", 5)]


def test_a_first_build_waits_for_the_neighbours_of_a_bad_row(tables, monkeypatch):
    monkeypatch.setattr("flatten.drain.bulk.SLICE", 0)
    bad, *_ = [order("a", weight) for weight in (0, 1, 1, 1)]
    flat = by_status(tables, Sum(10 / F("weight")))
    seen = set()
    Run([plan_for(flat)], on_outcome=lambda batch: seen.update(stored(flat))).drain()
    assert seen == {("a", 30)}
    assert list(dead_sources(flat)) == [bad]


def test_a_total_that_overflows_is_a_dead_letter_named_by_its_values(tables):
    heavy = [order("big", 20_000), order("small", 1)][0]
    flat = by_status(tables, field=SmallIntegerField())
    drain()
    Order.objects.update(weight=F("weight") * 2)
    Run([plan_for(flat)]).drain()
    assert stored(flat) == [("big", 20_000), ("small", 2)]
    letter = Failure.objects.get()
    assert (letter.name, letter.error) == ('status="big"', "smallint out of range")
    assert list(dead_sources(flat)) == [heavy]
    assert table_status(flat).reasons == ["dead letters"]
    assert not list(verify.drift(plan_for(flat)))
    operations.retry(plan_for(flat), "test")
    with pytest.raises(Exception, match="out of range") as raised:
        drain()
    assert 'status="big"' in raised.value.__notes__[0]
    heavy.delete()
    assert totals(flat) == [("small", 2)]


def test_the_mail_and_the_console_name_a_dead_group_by_its_values(
    tables, settings, mailoutbox, admin_client
):
    settings.ADMINS = [("On call", "on-call@example.com")]
    order('<b> "big"\n', 40_000)
    by_status(tables, field=SmallIntegerField())
    call_command("flatten", "drain")
    name = r'status="<b> \"big\"\n"'
    assert f"Keys: ({name})\n" in mailoutbox[0].body
    assert escape(name) in admin_client.get("/admin/flatten/failure/", {"q": name}).text


TAMPERINGS = {
    "source": unseen("UPDATE shop_order SET weight = 7"),
    "inputs": "UPDATE {inputs} SET x0 = 7",
    "inputs and totals": "UPDATE {inputs} SET x0 = 7; UPDATE {totals} SET x0_sum = 7 * n",
    "lost inputs": "DELETE FROM {inputs}",
    "totals and rows": "UPDATE {totals} SET x0_sum = 7; UPDATE {flat} SET total = 7",
    "lost totals": "DELETE FROM {totals}",
    "rows": "UPDATE {flat} SET total = 7",
    "stray row": "INSERT INTO {flat} (id, status) VALUES (gen_random_uuid(), 'stray')",
}


def by_command(plan):
    call_command("flatten", "verify", "--repair", plan.label)


def by_schedule(plan):
    Verification.objects.filter(table=plan.label).update(running=True, started_at=Now())
    while verify.advance_schedule(plan):
        drain(plan.model)


def by_rebuild(plan):
    operations.rebuild(plan, "test")
    drain(plan.model)


@pytest.mark.parametrize("mend", [by_command, by_schedule, by_rebuild])
@pytest.mark.parametrize("tampering", TAMPERINGS)
def test_drift_in_any_step_is_found_and_mended(tables, tampering, mend):
    order("a", 1), order("a", 2), order("b", 3)
    plan = plan_for(by_status(tables))
    drain(plan.model)
    names = {name: getattr(plan, name).table for name in ("inputs", "totals", "flat")}
    execute(TAMPERINGS[tampering].format(**names))
    assert list(verify.drift(plan))
    mend(plan)
    exact = sorted(Order.objects.values_list("status").annotate(Sum("weight")))
    assert stored(plan.model) == exact
    order("c", 1)
    assert totals(plan.model) == [*exact, ("c", 1)]


@pytest.mark.parametrize("mend", [by_command, by_schedule, by_rebuild])
@pytest.mark.parametrize(
    ("total", "column"),
    [(Max("weight"), "x0_max"), (Count("weight", distinct=True), "x0_distinct")],
)
def test_drift_in_a_figure_that_an_index_keeps_is_found_and_mended(tables, total, column, mend):
    order("a", 1), order("a", 2), order("a", 2)
    plan = plan_for(by_status(tables, total))
    drain(plan.model)
    for tampering in (
        f"UPDATE {plan.totals.table} SET {column} = 7",
        f"DELETE FROM {plan.inputs.table}",
    ):
        execute(tampering)
        assert list(verify.drift(plan))
        mend(plan)
        assert totals(plan.model) == [("a", 2)]


def test_the_printed_sql_of_a_batch_is_all_that_it_runs(tables, capsys):
    first, _ = order("a", 1), order("a", 2)
    plan = plan_for(by_status(tables, Count("weight", distinct=True)))
    drain()
    key = first.pk
    first.delete()
    call_command("flatten", "sql", plan.label)
    printed = capsys.readouterr().out.partition("step 0, with its keys in '{}'")[2]
    execute(printed.partition("\n-- ")[0].replace("'{}'::text[]", f"'{{{key}}}'::text[]"))
    assert execute(f"SELECT x0_distinct FROM {plan.totals.table}") == [(1,)]


def test_verify_names_a_wrong_group_by_its_values(tables, capsys):
    order("a", 1)
    drain(by_status(tables))
    execute("UPDATE shop_flat SET total = 7")
    call_command("flatten", "verify", "--repair", "shop.Flat")
    assert 'Keys include (status="a")' in capsys.readouterr().out


def test_drain_counts_the_source_rows_that_it_read_and_the_groups_that_it_wrote(tables, capsys):
    order("a"), order("a"), order("b")
    by_status(tables)
    call_command("flatten", "drain", "shop.Flat")
    assert capsys.readouterr().out == "Refreshed 3 rows: 2 written, 0 failed.\n"


def test_a_dropped_table_of_the_engine_shows_and_is_built_again(tables):
    order("a", 1)
    flat = by_status(tables)
    drain()
    execute(f"DROP TABLE {plan_for(flat).totals.table}")
    assert table_status(flat).triggers == "missing"
    install.recheck(plan_for(flat))
    order("a", 1)
    assert totals(flat) == [("a", 2)]


def test_removing_the_model_removes_the_engines_tables(tables):
    by_status(tables)
    assert workspace()
    tables.forget("Flat")
    install.sync("default")
    assert not workspace()


def test_a_first_build_on_a_flat_table_waits_until_that_is_whole(tables):
    for _ in range(80):
        order("a", 1)
    rows = tables.create(Order, model="Rows", weight=("weight", IntegerField()))
    flat, seen = tables.grouped(rows, total=(Sum("weight"), IntegerField())), set()
    Run(
        [plan_for(flat), plan_for(rows)], on_outcome=lambda batch: seen.update(stored(flat))
    ).drain()
    assert seen == {(80,)}
