"""With `source(each=)`, the table has a row for each element, and every promise holds for it."""

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.autodetector import MigrationAutodetector
from django.db.migrations.migration import Migration
from django.db.migrations.operations import RunSQL
from django.db.migrations.state import ModelState, ProjectState
from django.db.models import Count, IntegerField, JSONField, Max, OuterRef, Subquery, Sum, TextField
from django.db.models.functions import Cast

from flatten import operations
from flatten.admin.visibility import failures_of
from flatten.capture import install
from flatten.checks import check_model
from flatten.models import Call, Element, Series, source
from flatten.models.failures import Failure
from flatten.plan.registry import plan_for
from flatten.signals import rows_changed
from flatten.status import dead_sources, staleness
from flatten.testing import assert_no_drift, drain
from tests.flatten.groups.sales import customer, order, totals
from tests.flatten.tables import execute, settle_constraints, unseen, values
from tests.shop.models import Customer, Label, Labelling, Order, Product


def tags(tables, **more):
    return tables.create(Customer, each="data", tag=(Element(), TextField()), **more)


def store(row, data):
    Customer.objects.filter(pk=row.pk).update(data=data)


def test_rows_come_and_go_with_the_elements(tables):
    ada, bo = customer(data=["a", "a", "b"]), customer("Bo", data=[])
    flat = tags(tables, name=("name", TextField()))
    assert not check_model(flat)
    assert values(flat, "tag") == {(ada.pk, 1): "a", (ada.pk, 2): "a", (ada.pk, 3): "b"}
    store(ada, ["b"]), store(bo, ["c", None])
    assert values(flat, "tag") == {(ada.pk, 1): "b", (bo.pk, 1): "c", (bo.pk, 2): None}
    Customer.objects.filter(pk=bo.pk).update(name="Bob")
    ada.delete()
    assert flat.objects.fresh().get(pk=(bo.pk, 2)).name == "Bob"
    assert [row.name for row in flat.objects.fresh().filter(origin=bo)] == ["Bob", "Bob"]
    assert values(flat, "name") == {(bo.pk, 1): "Bob", (bo.pk, 2): "Bob"}
    assert flat.objects.get(origin=bo, position=2).origin == bo


def test_a_source_with_a_composite_key_gains_the_position_too(tables):
    pen = Product.objects.create(sku="pen")
    Labelling.objects.create(product=pen, label=Label.objects.create(name="a,b"), rank=2)
    flat = tables.create(Labelling, each=Series(1, "rank"), n=(Element() * 10, IntegerField()))
    assert values(flat, "n") == {(pen.pk, "a,b", 1): 10, (pen.pk, "a,b", 2): 20}
    Labelling.objects.update(rank=1)
    assert values(flat, "n") == {(pen.pk, "a,b", 1): 10}


def test_other_tables_read_it(tables):
    ada = customer(data=[[1, 2], [3]])
    key = source(Customer, each="data", related_name="lists")
    lists = tables.create(None, origin=key, items=(Element(), JSONField()))
    items = tables.create(lists, model="Items", each="items", n=(Element(), IntegerField()))
    total = tables.grouped(items, model="Total", n=(Sum("n"), IntegerField()))
    count = tables.create(Customer, model="Lists", n=(Count("lists__position"), IntegerField()))

    def largest():
        own = items.objects.filter(origin_origin=OuterRef("pk"))
        return Subquery(own.values("origin_origin").annotate(m=Max("n")).values("m"))

    most = tables.create(Customer, model="Most", n=(largest, IntegerField()))
    assert values(items, "n") == {(ada.pk, 1, 1): 1, (ada.pk, 1, 2): 2, (ada.pk, 2, 1): 3}
    assert (totals(total), values(count, "n")) == ([(6,)], {ada.pk: 2})
    drain()
    store(ada, [[7]])
    assert (values(most, "n"), totals(total)) == ({ada.pk: 7}, [(7,)])
    assert values(count, "n") == {ada.pk: 1}


TAMPERINGS = {
    "source": unseen("""UPDATE shop_customer SET data = '["x"]'"""),
    "value": "UPDATE shop_flat SET tag = 'x' WHERE position = 2",
    "lost": "DELETE FROM shop_flat WHERE position = 1",
    "extra": "INSERT INTO shop_flat (origin_id, position) SELECT id, 3 FROM shop_customer",
    "stray": "INSERT INTO shop_flat (origin_id, position) VALUES (gen_random_uuid(), 5)",
}


@pytest.mark.parametrize("mend", ["repair", "rebuild"])
@pytest.mark.parametrize("tampering", TAMPERINGS)
def test_drift_is_found_and_mended(tables, settings, tampering, mend):
    settings.FLATTEN = {"BATCH_SIZE": 1}  # So that a rebuild goes by ranges.
    customer(data=["a", "b"]), customer(data=["c", "d"])
    flat = tags(tables)
    drain(flat)
    execute(TAMPERINGS[tampering])
    with pytest.raises(CommandError, match="Drift is left"):
        call_command("flatten", "verify", "shop.Flat")
    if mend == "repair":
        call_command("flatten", "verify", "--repair", "shop.Flat")
    else:
        operations.rebuild(plan_for(flat), "test")
        drain(flat)
    assert_no_drift(flat)
    expected = [tag for each in Customer.objects.order_by("pk") for tag in each.data]
    assert [row.tag for row in flat.objects.order_by("pk")] == expected


@pytest.mark.parametrize("grouped", [False, True])
@pytest.mark.parametrize(
    ("bad", "words"),
    [
        ({"a": 1}, "each= needs an array, and has a JSON object"),
        ([1] * 100_001, "each= has 100001 elements, and the limit is 100000"),
        ([1, "x"], 'invalid input syntax for type numeric: "x"'),
    ],
    ids=["no array", "too many", "bad element"],
)
def test_a_bad_source_row_keeps_its_rows_and_holds_up_no_other(
    tables, settings, admin_client, grouped, bad, words
):
    settings.FLATTEN = {"MAX_ATTEMPTS": 1}
    ada, bo = customer(data=[5, 6]), customer("Bo", data=[])
    create = tables.grouped if grouped else tables.create
    flat = create(Customer, each="data", n=(Element(), IntegerField()))
    drain(flat)
    store(ada, bad), store(bo, [7])
    call_command("flatten", "drain", "shop.Flat")
    for rows in (flat.objects, flat.objects.fresh()):
        assert sorted(rows.values_list("n", flat=True)) == [5, 6, 7]
    assert list(dead_sources(flat)) == [ada]
    failure = Failure.objects.get()
    assert failure.error.splitlines()[0].endswith(words)
    assert admin_client.get(f"/admin/flatten/failure/{failure.pk}/change/").status_code == 200
    store(ada, [8])
    assert sorted(values(flat, "n").values()) == [7, 8]


def test_a_first_build_sets_a_bad_source_row_apart(tables, settings):
    settings.FLATTEN = {"BATCH_SIZE": 1, "MAX_ATTEMPTS": 1}
    bad, _, _ = customer(data=7), customer(data=["a"]), customer(data=["a", "b"])
    flat = tags(tables)
    call_command("flatten", "drain", "shop.Flat")
    assert (flat.objects.count(), list(dead_sources(flat))) == (3, [bad])


def test_receivers_hear_of_the_rows_that_changed(tables):
    def receiver(sender, written, deleted, **kwargs):
        heard.append((sorted(written), sorted(deleted)))

    heard, ada = [], customer(data=["a", "b", "c"])
    flat = tags(tables)
    rows_changed.connect(receiver, sender=flat)
    drain(flat)
    store(ada, ["a", "x"])
    drain(flat)
    first, second, third = ((ada.pk, n) for n in (1, 2, 3))
    assert heard == [([first, second, third], []), ([second], [third])]


called = []


def shout(tag):
    called.append(tag)
    return tag.upper() if tag != "bad" else None.upper()


def test_a_python_column_is_called_for_each_element_that_changed(tables, settings):
    settings.FLATTEN = {"BATCH_SIZE": 1}
    ada, _ = customer(data=["a", "b", "c"]), customer(data=[])
    flat = tags(tables, loud=(Call(shout, Element()), TextField()))
    drain(flat)
    called.clear()
    store(ada, ["a", "x"])
    drain(flat)
    assert ([row.loud for row in flat.objects.order_by("pk")], called) == (["A", "X"], ["x"])
    receipts = plan_for(flat).calls.receipts.table
    assert execute(f"SELECT count(*) FROM {receipts}") == [(2,)]
    execute("UPDATE shop_flat SET loud = 'wrong' WHERE position = 1")
    with pytest.raises(AssertionError):
        assert_no_drift(flat)
    operations.rebuild(plan_for(flat), "test")
    drain(flat)
    assert_no_drift(flat)


def test_a_failing_call_leads_to_its_source_row_and_goes_with_its_element(
    tables, settings, admin_client
):
    settings.FLATTEN = {"MAX_ATTEMPTS": 1}
    made = order(note='["bad", "a"]')
    each = Cast("note", JSONField())
    flat = tables.create(Order, each=each, loud=(Call(shout, Element()), TextField()))
    call_command("flatten", "drain", "shop.Flat")
    assert Failure.objects.get().key == f"{{{made.pk},1}}"
    assert list(dead_sources(flat)) == [made]
    assert "This order has no admin page" in admin_client.get("/admin/flatten/failure/").text
    failing = Failure.objects.filter(failures_of(plan_for(flat), Order.objects.all()))
    assert failing.count() == 1
    assert not Failure.objects.filter(failures_of(plan_for(flat), Order.objects.filter(weight=1)))
    Order.objects.update(note="[]")
    drain(flat)
    assert not staleness(flat).reasons


def test_the_printed_sql_runs(tables, capsys):
    customer(data=["a"])
    tags(tables, loud=(Call(shout, Element()), TextField()))
    call_command("flatten", "sql", "shop.Flat")
    settle_constraints()
    execute(capsys.readouterr().out)


def migrate(tables, old, first=(), **declaration):
    """Declare the model otherwise, and apply the migration that Django writes for that."""
    before = ProjectState.from_apps(old._meta.apps)
    new = tables.declare(Customer, **declaration)
    after = before.clone()
    after.models["shop", "flat"] = ModelState.from_model(new)
    [found] = MigrationAutodetector(before, after)._detect_changes()["shop"]
    migration = Migration("next", "shop")
    migration.operations = [*first, *found.operations]
    settle_constraints()
    with connection.schema_editor() as editor:
        migration.apply(before, editor)
    install.sync("default")
    return new


def test_a_migration_gives_a_table_its_position_and_takes_it_away(tables):
    ada, name = customer(data=["a", "b"]), ("name", TextField())
    flat = tables.create(Customer, tag=name)
    drain(flat)
    flat = migrate(tables, flat, each="data", tag=(Element(), TextField()))
    assert values(flat, "tag") == {(ada.pk, 1): "a", (ada.pk, 2): "b"}
    first = [RunSQL("DELETE FROM shop_flat WHERE position > 1")]
    flat = migrate(tables, flat, first, tag=("name", TextField()))
    assert values(flat, "tag") == {ada.pk: "Ada"}
