"""A grouped table means what values().annotate() means."""

from datetime import UTC, date, datetime
from decimal import Decimal
from math import inf, isnan, nan

import pytest
from django.contrib.postgres.aggregates import ArrayAgg, BoolOr, StringAgg
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Aggregate, Avg, Count, F, Max, Min, Q, StdDev, Subquery, Sum
from django.db.models.functions import Cast, NullIf, TruncMonth, Upper

from flatten import operations
from flatten.checks import check_model
from flatten.plan.registry import plan_for
from flatten.testing import assert_no_drift, drain
from tests.flatten.groups.sales import by_status, customer, order, stored, totals
from tests.flatten.tables import values
from tests.shop.models import Customer, Label, Labelling, Line, Order, Product, Region

TEXT, NUMBER, FLOAT = models.TextField, models.IntegerField, models.FloatField


def test_a_change_in_any_joined_table_moves_its_rows_between_groups(tables, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    north, south = (Region.objects.create(code=name, name=name) for name in ("North", "South"))
    ada, pen = customer(region=north), Product.objects.create(sku="pen", price=2)
    late = order(by=ada, placed_at=datetime(2025, 1, 31, 20, tzinfo=UTC))
    Line.objects.bulk_create(Line(order=late, product=pen, quantity=n) for n in (1, 2))
    Line.objects.create(order=order("void", by=ada), product=pen)
    flat = tables.grouped(
        Line,
        ~Q(order__status="void"),
        region=("order__customer__region__code", TEXT()),
        month=(TruncMonth("order__placed_at"), models.DateField()),
        revenue=(Sum(F("quantity") * F("product__price")), models.BigIntegerField()),
        orders=(Count("order", distinct=True), NUMBER()),
    )
    assert totals(flat) == [("North", date(2025, 2, 1), 6, 1)]
    Customer.objects.update(region=south)
    Product.objects.update(price=10)
    assert totals(flat) == [("South", date(2025, 2, 1), 30, 1)]
    Order.objects.update(status="paid")
    south.delete()
    assert totals(flat) == [(None, None, 10, 1), (None, date(2025, 2, 1), 30, 1)]


def test_with_no_grouping_column_it_is_the_one_row_that_aggregate_gives(tables):
    columns = {
        "orders": (Count("*"), NUMBER()),
        "weight": (Sum("weight"), NUMBER()),
        "heaviest": (Max("weight", default=-1), NUMBER()),
        "statuses": (Count("status", distinct=True), NUMBER()),
    }
    flat = tables.grouped(Order, **columns)
    assert totals(flat) == [(0, None, -1, 0)]
    order("a", 1), order("b", 2)
    assert totals(flat) == [(2, 3, 2, 2)]
    Order.objects.all().delete()
    assert totals(flat) == [(0, None, -1, 0)]
    operations.rebuild(plan_for(flat), "test")
    assert totals(flat) == [(0, None, -1, 0)]


def test_a_table_that_loses_its_grouping_column_keeps_none_of_its_groups(tables):
    order("a", 1), order("b", 2)
    by_status(tables)
    drain()
    flat = tables.grouped(Order, declare=True, total=(Sum("weight"), models.BigIntegerField()))
    assert totals(flat) == [(3,)]


def test_with_no_aggregate_it_lists_the_distinct_values(tables):
    flat = tables.grouped(Order, status=(Upper("status"), TEXT()))
    order("a"), order("A"), order("")
    assert totals(flat) == [("",), ("A",)]


def test_a_groups_key_survives_rebuilds_and_new_aggregates(tables):
    order("a", 1)
    flat = by_status(tables)
    drain()
    key = flat.objects.get().pk
    operations.rebuild(plan_for(flat), "test")
    changed = by_status(tables, Count("*"), declare=True)
    assert totals(changed) == [("a", 1)]
    assert changed.objects.get().pk == key


def test_aggregates_over_several_relations_do_not_multiply_each_other(tables):
    ada = customer()
    first, _ = order(weight=5, by=ada, payer=ada), order(weight=7, by=ada, payer=ada)
    Line.objects.bulk_create(Line(order=first, quantity=n) for n in (1, 2, 3))
    flat = tables.grouped(
        Customer,
        name=("name", TEXT()),
        customers=(Count("pk"), NUMBER()),
        weight=(Sum("orders__weight"), NUMBER()),
        items=(Sum("orders__lines__quantity"), NUMBER()),
        paid=(Count("paid_orders"), NUMBER()),
    )
    assert totals(flat) == [("Ada", 1, 12, 6, 2)]
    customer()
    first.delete()
    assert totals(flat) == [("Ada", 2, 7, None, 1)]


def test_a_row_counts_once_in_each_group_of_a_to_many_column(tables):
    ada, _ = customer(), customer("Bo")
    for status in ("a", "a", "b"):
        order(status, by=ada)
    flat = tables.grouped(Customer, status=("orders__status", TEXT()), n=(Count("pk"), NUMBER()))
    assert totals(flat) == [("a", 1), ("b", 1), (None, 1)]
    Order.objects.all().delete()
    assert totals(flat) == [(None, 2)]


def test_spellings_that_a_collation_takes_for_equal_are_one_group(tables):
    for code in ("north", "NORTH"):
        Region.objects.create(code=code, name=code)
    flat = tables.grouped(Region, name=("name", TEXT()), n=(Count("*"), NUMBER()))
    assert totals(flat) == [("NORTH", 2)]
    Region.objects.filter(code="NORTH").delete()
    assert totals(flat) == [("north", 1)]


class Median(Aggregate):
    template = "percentile_cont(0.5) WITHIN GROUP (ORDER BY %(expressions)s)"
    output_field = FLOAT()


AGGREGATES = {
    "average": (Avg("weight"), FLOAT()),
    "filtered": (Sum("weight", filter=Q(weight__gt=2), default=-1), NUMBER()),
    "distinct": (Sum("weight", distinct=True), NUMBER()),
    "ordered": (StringAgg("note", ",", order_by="-weight"), TEXT()),
    "array": (ArrayAgg("weight", distinct=True, order_by="weight"), ArrayField(NUMBER())),
    "median": (Median("weight"), FLOAT()),
    "deviation": (StdDev("weight"), FLOAT()),
    "any": (BoolOr(Q(weight=9)), models.BooleanField()),
    "arithmetic": ((Max("weight") - Min("weight")) * 10 / Count("*"), NUMBER()),
    "latest": (Max("placed_at"), models.DateTimeField()),
    "first note": (Min("note"), TEXT()),
    "duration": (Avg(F("placed_at") - datetime(2025, 1, 1, tzinfo=UTC)), models.DurationField()),
}


@pytest.mark.parametrize("name", AGGREGATES)
def test_an_aggregate_gives_what_the_orm_gives(tables, name):
    expression, field = AGGREGATES[name]

    def by_orm():
        return sorted(Order.objects.values_list("status").annotate(total=expression), key=repr)

    for number, weight in enumerate([1, 4, 4, 9]):
        order(
            "ab"[number % 2],
            weight,
            note=f"n{number}",
            placed_at=datetime(2025, 1, weight, tzinfo=UTC),
        )
    flat = by_status(tables, expression, field.clone())
    assert totals(flat) == by_orm()
    Order.objects.filter(weight=9).update(status="a")
    assert totals(flat) == by_orm()
    Order.objects.filter(weight__in=[1, 9]).delete()
    assert totals(flat) == by_orm()


@pytest.mark.parametrize(("extreme", "expected"), [(Max, [9, 9, 5]), (Min, [-9, -9, -5])])
def test_when_the_extreme_goes_the_next_takes_its_place(tables, extreme, expected):
    sign = 1 if extreme is Max else -1
    orders = [order("a", sign * weight) for weight in (9, 9, 5, 1)]
    flat = by_status(tables, extreme("weight"))
    for each, value in zip(orders, expected, strict=False):
        assert totals(flat) == [("a", value)]
        each.delete()


def test_a_float_that_came_and_went_leaves_no_drift(tables):
    order(note="1")
    flat = by_status(tables, Sum(Cast("note", FLOAT())), FLOAT())
    for visitor in ("1e16", "0.1", "1e300", "5e-324"):
        visiting = order(note=visitor)
        totals(flat)
        visiting.delete()
        assert totals(flat) == [("new", 1.0)]


@pytest.mark.parametrize("odd", [nan, inf, -inf])
def test_a_sum_recovers_when_an_odd_value_goes(tables, odd):
    order(note="1.5")
    flat = by_status(tables, Sum(Cast("note", FLOAT())), FLOAT())
    drain()
    visiting = order(note=str(odd))
    [(_, total)] = totals(flat)
    assert isnan(total) if isnan(odd) else total == odd
    visiting.delete()
    assert totals(flat) == [("new", 1.5)]


def test_a_sum_is_null_again_when_its_last_value_goes(tables):
    order(weight=3)
    flat = by_status(tables, Sum(NullIf("weight", 0)))
    assert totals(flat) == [("new", 3)]
    Order.objects.update(weight=0)
    assert totals(flat) == [("new", None)]


def test_a_grouped_table_can_be_the_source_of_another(tables):
    order("a", 1), order("a", 2), order("b", 3), order("c", 4)
    first = by_status(tables)
    second = tables.grouped(
        first, model="Second", total=("total", NUMBER()), n=(Count("*"), NUMBER())
    )
    drain(second)
    assert stored(second) == [(3, 2), (4, 1)]
    Order.objects.filter(status="c").update(status="b")
    drain(second)
    assert stored(second) == [(3, 1), (7, 1)]
    assert_no_drift(second)


def labelled():
    pen = Product.objects.create(sku="pen", name="Pen")
    for rank, name in enumerate(['a "b"', "{c,d}"], 1):
        Labelling.objects.create(product=pen, label=Label.objects.create(name=name), rank=rank)
    return pen


def test_a_source_with_a_composite_key_can_be_grouped(tables):
    labelled()
    flat = tables.grouped(Labelling, name=("product__name", TEXT()), ranks=(Sum("rank"), NUMBER()))
    assert totals(flat) == [("Pen", 3)]
    Product.objects.update(name="Quill")
    Labelling.objects.filter(rank=1).delete()
    assert totals(flat) == [("Quill", 2)]


def test_a_source_with_a_composite_key_can_be_flattened(tables):
    pen = labelled()
    flat = tables.create(Labelling, score=(F("rank") * F("label__weight"), NUMBER()))
    assert not check_model(flat)
    assert values(flat, "score") == {(pen.pk, 'a "b"'): 1, (pen.pk, "{c,d}"): 2}
    Label.objects.update(weight=5)
    Labelling.objects.filter(rank=1).delete()
    assert values(flat, "score") == {(pen.pk, "{c,d}"): 10}
    assert flat.objects.fresh().get(pk=(pen.pk, "{c,d}")).origin.rank == 2


def test_rebuild_on_follows_a_table_that_no_key_ties_to_the_row(tables):
    tax = Product.objects.create(sku="tax", price=2)
    made = order("a", 10)

    def rate():
        return Subquery(Product.objects.filter(sku="tax").values("price")[:1])

    flat = tables.create(Order, rebuild_on=[Product], due=(lambda: F("weight") * rate(), NUMBER()))
    grouped = by_status(
        tables, lambda: Sum(F("weight") * rate()), model="Due", rebuild_on=["Product"]
    )
    assert (values(flat, "due"), totals(grouped)) == ({made.pk: 20}, [("a", 20)])
    Product.objects.update(price=Decimal(3))
    assert (values(flat, "due"), totals(grouped)) == ({made.pk: 30}, [("a", 30)])
    tax.delete()
    assert (values(flat, "due"), totals(grouped)) == ({made.pk: None}, [("a", None)])


def test_rebuild_on_the_source_itself_gives_a_global_figure(tables):
    def heaviest():
        return Subquery(Order.objects.order_by("-weight").values("weight")[:1])

    light = order(weight=1)
    flat = tables.create(
        Order, rebuild_on=[Order], gap=(lambda: heaviest() - F("weight"), NUMBER())
    )
    drain()
    heavy = order(weight=5)
    assert values(flat, "gap") == {light.pk: 4, heavy.pk: 0}


@pytest.mark.parametrize(
    ("total", "code", "words"),
    [
        (Sum("weight") + F("weight"), "E015", "'weight' beside an aggregate"),
        (
            lambda: Sum(Subquery(Product.objects.values("price")[:1])),
            "E016",
            "rebuild_on=[Product]",
        ),
    ],
)
def test_what_has_no_one_value_in_a_group_or_no_key_is_refused(tables, total, code, words):
    [message] = check_model(by_status(tables, total, declare=True))
    assert message.id == f"flatten.{code}"
    assert "Column 'total'" in message.msg
    assert words in f"{message.msg} {message.hint}"
