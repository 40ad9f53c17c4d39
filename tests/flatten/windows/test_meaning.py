"""Windows mean what they do in annotate() and filter()."""

import pytest
from django.contrib.postgres.aggregates import ArrayAgg
from django.contrib.postgres.fields import ArrayField
from django.db.models import (
    Avg,
    Case,
    Count,
    F,
    FloatField,
    IntegerField,
    Max,
    Min,
    Q,
    RowRange,
    Sum,
    TextField,
    Value,
    When,
    Window,
)
from django.db.models.functions import Cast, Lag, Rank, RowNumber
from django.db.models.lookups import Exact, GreaterThan

from flatten.checks import check_model
from flatten.testing import assert_no_drift, drain
from tests.flatten.groups.sales import by_status, customer, order
from tests.flatten.tables import values
from tests.flatten.windows.ledger import by_day, column, post, statement, top
from tests.shop.models import Customer, Label, Labelling, Order, Product, Region


def listed(flat, *names):
    return [value for _, value in sorted(values(flat, *names).items())]


def test_a_backdated_row_changes_every_later_one_and_a_move_both_partitions(tables):
    first, *_ = post("a", 1, 2, 4)
    post("b", 10)
    flat = statement(tables, change=(F("weight") - by_day(Lag("weight")), IntegerField()))
    assert listed(flat, "balance", "change") == [(1, None), (3, 1), (7, 2), (10, None)]
    post("a", 100, day="a")
    assert listed(flat, "balance") == [101, 103, 107, 10, 100]
    Order.objects.filter(pk=first.pk).update(status="b")
    assert listed(flat, "balance", "change") == [
        (1, None),
        (102, -98),
        (106, 2),
        (11, 9),
        (100, None),
    ]


def test_a_row_that_ties_changes_its_peers(tables):
    post("a", 1, 2)
    flat = tables.create(Order, sum=(Window(Sum("weight"), order_by="note"), IntegerField()))
    assert listed(flat, "sum") == [3, 3]
    post("b", 4)
    assert listed(flat, "sum") == [7, 7, 7]


def test_the_fourth_enters_when_the_first_of_a_top_three_is_deleted(tables):
    best, second, third, fourth, _ = post("a", 9, 8, 7, 6, 6)
    flat = top(tables)
    assert values(flat, "place") == {best.pk: 1, second.pk: 2, third.pk: 3}
    best.delete()
    assert values(flat, "place") == {second.pk: 1, third.pk: 2, fourth.pk: 3}
    [new] = post("a", 20)
    assert values(flat, "place") == {new.pk: 1, second.pk: 2, third.pk: 3}


def test_a_top_by_rank_keeps_its_ties(tables):
    post("a", 9, 6, 6, 6, 1)
    assert listed(top(tables, 2, Rank), "place") == [1, 2, 2, 2]


def test_plain_conditions_apply_before_the_windows_and_the_others_after(tables):
    _, _, kept, last = post("a", 1, -50, 2, 4)
    running = by_day(Sum("weight"))
    where = Q(weight__gt=0) & (Q(GreaterThan(running, 5)) | Q(weight=2))
    flat = tables.create(Order, where, balance=(running, IntegerField()))
    assert values(flat, "balance") == {kept.pk: 3, last.pk: 7}


def test_partitions_follow_a_join_and_its_collation_and_null_is_one(tables):
    north, also = (Region.objects.create(code=c, name=n) for c, n in [("1", "N"), ("2", "n")])
    for region in (north, also, None, None):
        order(by=customer(region=region))
    size = Window(Count("*"), partition_by="customer__region__name")
    flat = tables.create(Order, size=(size, IntegerField()))
    assert listed(flat, "size") == [2, 2, 2, 2]
    Customer.objects.filter(region=also).update(region=None)
    assert listed(flat, "size") == [1, 3, 3, 3]


@pytest.mark.parametrize("odd", ["0.3", "NaN", "Infinity"])
def test_a_running_sum_of_floats_is_the_same_however_it_was_built_up(tables, odd):
    number = Cast("customer__name", FloatField())
    columns = {
        "sum": (by_day(Sum(number)), FloatField()),
        "mean": (by_day(Avg(number)), FloatField()),
    }
    flat = tables.create(Order, **columns)
    for text in ("0.1", "0.2", odd, "1e16", "-1e16"):
        order(by=customer(text))
        drain(flat)
        assert_no_drift(flat)
    sums = column(flat, "sum")
    assert (sums[1], str(sums[-1])) == (0.3, {"0.3": "0.6", "NaN": "nan"}.get(odd, "inf"))


def test_a_running_extreme_has_one_spelling_however_it_was_built_up(tables):
    ends = {f.name.lower(): (Window(f("name"), order_by="pk"), TextField()) for f in (Min, Max)}
    flat = tables.create(Region, **ends)
    for code, name in enumerate(["north", "North"]):
        Region.objects.create(code=code, name=name)
        found = listed(flat, *ends)
    assert found == [("north", "north"), ("North", "North")]


def test_a_filter_a_default_a_frame_and_a_guard_around_a_window(tables):
    post("a", 0, 5, 0, 3)
    flat = tables.create(
        Order,
        credits=(by_day(Sum("weight", filter=Q(weight__gt=0), default=-1)), IntegerField()),
        recent=(by_day(ArrayAgg("weight"), frame=RowRange(-1, 0)), ArrayField(IntegerField())),
        share=(
            Case(When(Exact(by_day(RowNumber()), 2), then=Value(10) / F("weight"))),
            IntegerField(),
        ),
    )
    assert listed(flat, "credits", "recent", "share") == [
        (-1, [0], None),
        (5, [0, 5], 2),
        (5, [5, 0], None),
        (8, [0, 3], None),
    ]


def test_over_a_grouped_table_they_give_shares_of_a_total(tables):
    post("a", 10, 20), post("b", 70)
    totals = by_status(tables, model="Totals")
    share = (F("total") * 100 / Window(Sum("total")), IntegerField())
    flat = tables.create(totals, status=("status", TextField()), share=share)
    assert sorted(values(flat, "status", "share").values()) == [("a", 30), ("b", 70)]
    post("c", 100)
    assert sorted(values(flat, "status", "share").values()) == [("a", 15), ("b", 35), ("c", 50)]


def test_a_composite_key_orders_and_breaks_ties(tables):
    product = Product.objects.create()
    flat = tables.create(
        Labelling, n=(Window(RowNumber(), order_by=("rank", "-pk")), IntegerField())
    )
    for name in "bca":
        Labelling.objects.create(product=product, label=Label.objects.create(name=name))
        drain(flat)
    assert listed(flat, "n") == [3, 2, 1]


def test_a_second_partition_is_refused_by_name_with_the_fix(tables):
    other = (Window(Rank(), partition_by="note", order_by="weight"), IntegerField())
    [message] = check_model(statement(tables, make="declare", place=other))
    assert message.id == "flatten.E013"
    assert all(f"olumn '{name}'" in message.msg for name in ("place", "balance"))
    assert "another table" in message.hint


def test_a_window_in_a_grouped_table_is_refused_with_the_fix(tables):
    flat = by_status(tables, Window(Rank(), order_by="status"), declare=True)
    [message] = check_model(flat)
    assert (message.id, "second table" in message.hint) == ("flatten.E013", True)
