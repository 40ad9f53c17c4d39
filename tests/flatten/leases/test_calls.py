"""Python columns: when they run, what they get, and how they fail."""

from datetime import UTC, datetime
from decimal import Decimal
from functools import partial

import pytest
from django.contrib.postgres.aggregates import ArrayAgg
from django.contrib.postgres.fields import ArrayField
from django.core.management import call_command
from django.db import NotSupportedError, models
from django.db.models import Avg, Count, F, Sum
from django.db.models.functions import Upper

from flatten import operations
from flatten.capture import install
from flatten.checks import check_model
from flatten.drain import verify
from flatten.drain.run import Run
from flatten.models import Call
from flatten.models.failures import Failure
from flatten.plan.registry import plan_for
from flatten.status import table_status
from flatten.testing import assert_no_drift, drain
from tests.flatten.groups.sales import customer, order, stored
from tests.flatten.tables import execute
from tests.shop.models import Customer, Label, Labelling, Line, Order, Product

TEXT = models.TextField
seen = []


@pytest.fixture(autouse=True)
def nothing_seen():
    seen.clear()


def shout(note):
    seen.append(note)
    if note == "bad":
        raise ValueError("No shouting.")
    return note.upper() or None


def whisper(note):
    seen.append(note)
    return note.lower()


def shouting(tables, call=None, make="create"):
    status, loud = ("status", TEXT()), (call or Call(shout, "note"), TEXT())
    return getattr(tables, make)(Order, status=status, loud=loud)


def drained(flat):
    """The rows, and the calls since the last time."""
    drain(flat)
    assert_no_drift(flat)
    calls = sorted(seen)
    seen.clear()
    return stored(flat), calls


@pytest.mark.parametrize("last_refusals", [1, 2], ids=["a waiting row", "another row"])
def test_an_outage_that_ends_between_a_row_and_its_witness_costs_no_attempt(tables, last_refusals):
    def recovering(note):
        seen.append(note)
        if len(seen) <= refusals:
            raise ConnectionError("The service is down.")
        return note.upper()

    for note in "abcdefgh":
        order(note=note)
    flat, refusals = shouting(tables, Call(recovering, "note")), 1000
    with pytest.raises(ConnectionError):
        drain(flat)
    refusals = len(seen) + last_refusals
    drain(flat)
    assert not Failure.objects.exists()
    assert sorted(flat.objects.values_list("loud", flat=True)) == list("ABCDEFGH")


def test_it_runs_only_for_rows_whose_inputs_changed(tables):
    first, _, _ = order(note="a"), order(note="b"), order(note="")
    flat = shouting(tables)
    assert drained(flat) == ([("new", "A"), ("new", "B"), ("new", None)], ["", "a", "b"])
    Order.objects.update(status="paid")
    Order.objects.filter(pk=first.pk).update(note="c")
    assert drained(flat) == ([("paid", "B"), ("paid", "C"), ("paid", None)], ["c"])
    Order.objects.filter(pk=first.pk).update(note="d")
    Order.objects.filter(pk=first.pk).update(note="c")
    assert drained(flat)[1] == []


def test_a_rebuild_a_reinstall_another_column_and_verify_call_nothing(tables):
    order(note="a")
    flat = shouting(tables)
    drained(flat)
    operations.rebuild(plan_for(flat), "test")
    assert drained(flat)[1] == []
    operations.uninstall(plan_for(flat), "test")
    assert drained(flat)[1] == []
    changed = tables.declare(
        Order, status=(Upper("status"), TEXT()), loud=(Call(shout, "note"), TEXT())
    )
    assert drained(changed) == ([("NEW", "A")], [])


@pytest.mark.parametrize("call", [Call(whisper, "note"), Call(shout, "note", version=2)])
def test_new_code_or_a_new_version_runs_it_again_and_the_old_value_stays_meanwhile(tables, call):
    order(note="a")
    drained(shouting(tables))
    changed = shouting(tables, call, "declare")
    install.sync("default")
    Run([plan_for(changed)]).drain()
    assert (stored(changed), table_status(changed).behind) == ([("new", "A")], True)
    assert drained(changed)[1] == ["a"]


def test_a_functions_fingerprint_is_the_same_in_every_process():
    class Model:
        def __call__(self, text): ...

    assert Call(partial(shout, object())).fingerprint == Call(partial(shout, object())).fingerprint
    assert Call(Model()).fingerprint == Call(Model()).fingerprint
    functions = [str.upper, str.lower, partial(shout, 1), partial(shout, 2), shout, whisper]
    assert len({Call(function).fingerprint for function in functions}) == len(functions)


def test_it_gets_and_gives_values_as_the_orm_does(tables):
    ada = customer(data={"tier": ["gold"]})
    made = order(by=ada, placed_at=datetime(2025, 1, 2, tzinfo=UTC), note="100% 'x'")
    pen = Product.objects.create(sku="pen", price="1.50")
    Line.objects.bulk_create(Line(order=made, product=pen, quantity=n) for n in (1, 2))

    def note(*values):
        seen.append(values)
        return {"note": values[0], "n": [1]}

    async def halves(quantities):
        return [each / 2 for each in quantities]

    inputs = ["note", "customer__data", "customer__id", "placed_at", Avg("lines__quantity")]
    flat = tables.create(
        Order,
        data=(lambda: Call(note, *inputs, Sum("lines__product__price")), models.JSONField()),
        halves=(Call(halves, ArrayAgg("lines__quantity")), ArrayField(models.FloatField())),
    )
    rows, calls = drained(flat)
    assert rows == [({"note": "100% 'x'", "n": [1]}, [0.5, 1.0])]
    assert repr(calls) == repr(
        [(made.note, ada.data, ada.pk, made.placed_at, 1.5, Decimal("3.00"))]
    )
    Product.objects.update(price=2)
    assert len(drained(flat)[1]) == 1


def test_a_batch_gets_one_list_for_each_input(tables):
    def repeat(notes, weights):
        seen.append(len(notes))
        return [note * weight for note, weight in zip(notes, weights, strict=True)]

    order(weight=1, note="a"), order(weight=2, note="b")
    flat = shouting(tables, Call(repeat, "note", "weight", batch=True))
    assert drained(flat) == ([("new", "a"), ("new", "bb")], [2])


def test_it_works_on_groups_and_composite_keys_and_feeds_other_tables(tables):
    def describe(status, count):
        seen.append(status)
        return f"{count} {status}"

    order("a"), order("a"), order("b")
    status, text = ("status", TEXT()), (Call(describe, "status", Count("*")), TEXT())
    grouped = tables.grouped(Order, status=status, text=text)
    reader = tables.create(grouped, model="Reader", text=(Upper("text"), TEXT()))
    assert drained(reader) == ([("1 B",), ("2 A",)], ["a", "b"])
    order("b")
    assert drained(reader) == ([("2 A",), ("2 B",)], ["b"])
    Labelling.objects.create(
        product=Product.objects.create(), label=Label.objects.create(name="x,")
    )
    pairs = tables.create(Labelling, model="Pairs", loud=(Call(shout, "label__name"), TEXT()))
    drain(pairs)
    assert pairs.objects.get().loud == "X,"


def test_a_deleted_row_leaves_nothing_behind(tables):
    order(note="a"), order(note="bad")
    flat = shouting(tables)
    with pytest.raises(ValueError, match="No shouting"):
        drain(flat)
    Order.objects.all().delete()
    assert drained(flat)[0] == []
    assert not execute(f"SELECT 1 FROM {plan_for(flat).calls.receipts.table}")


def test_a_failing_row_keeps_its_value_and_clears_when_its_input_goes_back(tables):
    order(note="a")
    flat = shouting(tables)
    drained(flat)
    Order.objects.update(note="bad", status="paid")
    with pytest.raises(ValueError, match="No shouting") as raised:
        drain(flat)
    assert "shop.Flat" in raised.value.__notes__[0]
    assert stored(flat) == [("paid", "A")]
    assert "in shout" in Failure.objects.get().traceback
    assert not list(verify.drift(plan_for(flat)))
    Order.objects.update(note="a")
    assert drained(flat) == ([("paid", "A")], ["bad"])


def test_a_query_is_refused_in_tests_too(tables):
    order()
    flat = shouting(tables, Call(lambda note: Customer.objects.count(), "note"))
    with pytest.raises(NotSupportedError, match="may not query"):
        drain(flat)


def test_verify_finds_a_tampered_value_without_a_call(tables):
    order(note="a"), order(note="b")
    flat = shouting(tables)
    drained(flat)
    execute("UPDATE shop_flat SET loud = 'X' WHERE loud = 'A'")
    [(target, keys)] = verify.drift(plan_for(flat))
    assert (len(keys), seen) == (1, [])
    verify.repair(target, keys)
    assert drained(flat) == ([("new", "A"), ("new", "B")], ["a"])
    call_command("flatten", "sql", "shop.Flat")


READS = {
    "attribute": lambda rows: rows.get().loud,
    "values": lambda rows: list(rows.values()),
    "values_list": lambda rows: list(rows.values_list("loud")),
    "filter": lambda rows: rows.filter(loud="A").count(),
    "order": lambda rows: list(rows.order_by("loud")),
    "annotation": lambda rows: list(rows.annotate(other=F("loud"))),
    "aggregate": lambda rows: rows.aggregate(Count("loud")),
    "only": lambda rows: rows.only("loud").get().loud,
}


@pytest.mark.parametrize("read", READS)
def test_fresh_refuses_a_python_column_and_serves_the_others(tables, read):
    order(note="a")
    flat = shouting(tables)
    drain(flat)
    Order.objects.update(status="paid", note="b")
    assert flat.objects.fresh().get().status == "paid"
    with pytest.raises(NotSupportedError, match=r"shop.Flat.loud is computed in Python"):
        READS[read](flat.objects.fresh())
    assert flat.objects.defer("loud").get().loud == "A"


@pytest.mark.parametrize(
    ("call", "words"),
    [(lambda: Upper(Call(shout, "note")), "whole column"), (Call(shout, "nothing"), "'nothing'")],
)
def test_a_call_that_cannot_be_compiled_is_refused_by_a_check(tables, call, words):
    [message] = check_model(shouting(tables, call, "declare"))
    assert "Column 'loud'" in message.msg
    assert words in message.msg
