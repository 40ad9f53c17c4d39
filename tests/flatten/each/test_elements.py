"""Which elements a value has, and what `Element()` means."""

from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from django.contrib.postgres.aggregates import ArrayAgg
from django.contrib.postgres.fields import ArrayField
from django.db import DataError, transaction
from django.db.models import (
    BooleanField,
    Case,
    Count,
    DateField,
    DateTimeField,
    DecimalField,
    Exists,
    ExpressionWrapper,
    F,
    IntegerField,
    JSONField,
    Max,
    Min,
    OuterRef,
    Q,
    Subquery,
    Sum,
    TextField,
    Value,
    When,
)
from django.db.models.fields.json import HasKey
from django.db.models.functions import Cast, Coalesce, Now, Round, TruncDate, Upper
from django.db.models.lookups import Exact, In, IsNull, LessThan, Range, StartsWith

from flatten.checks import check_model
from flatten.models import Element, Series
from flatten.plan.registry import plan_for
from tests.flatten.groups.sales import customer, order
from tests.flatten.tables import execute
from tests.shop.models import Customer, Order, Product

VIENNA, DAY, HOUR = ZoneInfo("Europe/Vienna"), timedelta(days=1), timedelta(hours=1)


def computed(tables, of, each, field, expression=None, where=None, **options):
    """The column's values by the definition's own query, which must number them from 1."""
    column = expression or Element(), field
    flat = tables.declare(of, where, each=each, value=column, **options)
    assert [each for each in check_model(flat) if each.is_serious()] == []
    with transaction.atomic():
        rows = sorted(execute(plan_for(flat).rows), key=lambda row: row[:2])
    assert where or [row[1] for row in rows] == list(range(1, len(rows) + 1))
    return [row[2] for row in rows]


def local(*parts):
    return datetime(2025, *parts, tzinfo=VIENNA)


SERIES = {
    "numbers": (Series(2, "weight"), [2, 3, 4]),
    "one": (Series("weight", "weight"), [4]),
    "none": (Series("weight", 3), []),
    "null": (Series(1, "payer__number"), []),
    "short of the end": (Series(1, F("weight") + 2, 2), [1, 3, 5]),
    "downwards": (Series("weight", 1, -2), [4, 2]),
    "tenths": (Series(0, 0.3, 0.1), [Decimal(n) / 10 for n in range(4)]),
    "days": (
        Series(date(2024, 2, 28), date(2024, 3, 1)),
        [date(2024, 2, 28) + n * DAY for n in range(3)],
    ),
    "weeks": (
        Series(date(2025, 1, 1), date(2025, 1, 14), "week"),
        [date(2025, 1, 1), date(2025, 1, 8)],
    ),
    "two days": (
        Series(date(2025, 1, 3), date(2025, 1, 1), -2 * DAY),
        [date(2025, 1, 3), date(2025, 1, 1)],
    ),
    "months": (
        Series(date(2025, 1, 31), date(2025, 4, 29), "month"),
        [date(2025, 1, 31), date(2025, 2, 28), date(2025, 3, 31)],
    ),
    "years": (
        Series(date(2024, 2, 29), date(2026, 2, 27), "year"),
        [date(2024, 2, 29), date(2025, 2, 28)],
    ),
    "nights": (
        Series(TruncDate("placed_at"), Value(date(2025, 3, 31)) - DAY),
        [date(2025, 3, 29), date(2025, 3, 30)],
    ),
    "up to a moment": (
        Series(date(2025, 3, 28), "placed_at"),
        [date(2025, 3, 28), date(2025, 3, 29)],
    ),
    "by the clock": (
        Series("placed_at", local(3, 31, 0, 30), "day"),
        [local(3, n, 0, 30) for n in (29, 30, 31)],
    ),
    "by elapsed time": (
        Series("placed_at", local(3, 31, 2), 2 * DAY),
        [local(3, 29, 0, 30), local(3, 31, 1, 30)],
    ),
    "back by part of an hour": (
        Series(local(3, 1, 3), local(3, 1, 0), -1.5 * HOUR),
        [local(3, 1, 3), local(3, 1, 1, 30), local(3, 1, 0)],
    ),
    "hours of a date": (
        Series(date(2025, 3, 30), local(3, 30, 3), HOUR),
        [local(3, 30, n) for n in (0, 1, 3)],
    ),
}


def test_a_series_includes_both_ends(tables, settings):
    settings.TIME_ZONE = "Europe/Vienna"
    order(weight=4, placed_at=local(3, 29, 0, 30))
    fields = {date: DateField(), datetime: DateTimeField()}
    for name, (series, expected) in SERIES.items():
        number = DecimalField(max_digits=5, decimal_places=2)
        field = fields.get(type(next(iter(expected), 0)), number).clone()
        assert computed(tables, Order, series, field) == expected, name
    backwards = Series(date(2025, 1, 31), date(2025, 1, 30), "month")
    assert computed(tables, Order, backwards, DateField()) == []


@pytest.mark.parametrize("data", [{}, {"a": None}, {"a": []}, [1], "text"])
def test_nothing_gives_no_row(tables, data):
    customer(data=data)
    assert computed(tables, Customer, "data__a", TextField()) == []


def test_an_array_keeps_its_order_its_nulls_and_its_type(tables):
    order(note="{2025-03-01,NULL,2024-01-01}")
    days = Cast("note", ArrayField(DateField()))
    assert computed(tables, Order, days, IntegerField(), Element("year")) == [2025, None, 2024]
    Order.objects.update(note="{{1,2},{3,4}}")
    pairs = Cast("note", ArrayField(ArrayField(IntegerField())))
    assert computed(tables, Order, pairs, ArrayField(IntegerField())) == [[1, 2], [3, 4]]


def test_aggregates_may_give_the_elements_and_use_them(tables):
    ada = customer()
    order(weight=2, by=ada), order(weight=4, by=ada), order(weight=4, by=ada)
    weights = Series(Min("orders__weight"), Max("orders__weight"))
    count = Count("orders", filter=Q(orders__weight=Element()))
    assert computed(tables, Customer, weights, IntegerField(), count) == [1, 0, 2]
    assert computed(tables, Customer, ArrayAgg("orders__weight"), IntegerField()) == [2, 4, 4]


def price():
    return Subquery(Product.objects.filter(sku=Element("sku")).values("price")[:1])


def is_ordered():
    return Exists(Order.objects.filter(customer=OuterRef("number"), weight=Element("n") + 1))


FIRST = {"sku": "pen", "n": 2, "ok": True, "on": "2025-01-02", "deep": {"list": [7]}}
USES = {
    "key": (Element("sku"), TextField(), ["pen", "ink"]),
    "path": (Element("deep__list__0"), IntegerField(), [7, None]),
    "date": (Element("on"), DateField(), [date(2025, 1, 2), None]),
    "cast": (Upper(Cast(Element("sku"), TextField())), TextField(), ["PEN", "INK"]),
    "cast null": (Cast(Element("n"), IntegerField()) + 1, IntegerField(), [3, None]),
    "arithmetic": (10 * Element("n") - Element("deep__list__0"), IntegerField(), [13, None]),
    "rounded": (
        Round(Element("n") / 3, 1),
        DecimalField(max_digits=2, decimal_places=1),
        [Decimal("0.7"), None],
    ),
    "function of text": (Upper(Element("sku")), TextField(), ["PEN", "INK"]),
    "fallback": (Coalesce(Element("n"), 0), IntegerField(), [2, 0]),
    "fallback field": (Coalesce(Element("on"), "name"), TextField(), ["2025-01-02", "ink"]),
    "fallback element": (
        Coalesce(Element("on"), Element("sku")),
        TextField(),
        ["2025-01-02", "ink"],
    ),
    "either as text": (
        Upper(Coalesce(Element("n"), Element("sku"))),
        TextField(),
        ["2", "INK"],
    ),
    "beside an element": (LessThan(Element("n"), Element("sku")), BooleanField(), [False, None]),
    "wrapped": (ExpressionWrapper(Element("on"), TextField()), TextField(), ["2025-01-02", None]),
    "chosen alone": (Case(When(name="ink", then=Element("n"))) * 2, IntegerField(), [4, None]),
    "chosen": (Case(When(name="ink", then=Element("n")), default=1), IntegerField(), [2, None]),
    "summed": (Sum(F("orders__weight") * Element("n"), default=0), IntegerField(), [6, 0]),
    "listed": (Q(name__in=[Element("sku"), Value("nib")]), BooleanField(), [False, True]),
    "text": (Exact(Element("sku"), "pen"), BooleanField(), [True, False]),
    "flag": (Case(When(Exact(Element("ok"), True), then=1), default=0), IntegerField(), [1, 0]),
    "in": (In(Element("sku"), ["ink", "nib"]), BooleanField(), [False, True]),
    "range": (Range(Element("n"), (1, 2)), BooleanField(), [True, None]),
    "pattern": (StartsWith(Element("sku"), "p"), BooleanField(), [True, False]),
    "missing": (IsNull(Element("ok"), True), BooleanField(), [False, True]),
    "has key": (HasKey(Element(), "ok"), BooleanField(), [True, False]),
    "as JSON": (Exact(Element("n"), Value(2, JSONField())), BooleanField(), [True, False]),
    "beside a field": (Q(name=Element("sku")), BooleanField(), [False, True]),
    "looked up": (price, IntegerField(), [5, None]),
    "in a subquery": (is_ordered, BooleanField(), [True, False]),
}


def test_an_element_works_wherever_a_field_does(tables):
    order("pen", 3, by=customer("ink", data=[FIRST, {"sku": "ink", "n": None, "on": None}]))
    Product.objects.create(sku="pen", price=5)
    for name, (expression, field, expected) in USES.items():
        found = computed(tables, Customer, "data", field, expression, rebuild_on=[Product])
        assert found == expected, name
    not_ordered = ~Q(orders__status=Element("sku"))
    assert computed(tables, Customer, "data", TextField(), Element("sku"), not_ordered) == ["ink"]


TOO_MANY = "each= has 100001 elements, and the limit is 100000"
FAILING = {
    "object": ({"a": 1}, "customer__data", "needs an array, and has a JSON object"),
    "string": ("[1]", "customer__data", "has a JSON string"),
    "long JSON": ([0] * 100_001, "customer__data", TOO_MANY),
    "long array": ("{%s0}" % ("0," * 100_000), Cast("note", ArrayField(IntegerField())), TOO_MANY),
    "long series": (0, Series("weight", 100_000), TOO_MANY),
    "endless": (
        "infinity",
        Series(date(2025, 1, 1), Cast("note", DateField()), "month"),
        "Infinity",
    ),
}


@pytest.mark.parametrize("name", FAILING)
def test_what_has_no_elements_or_too_many_fails_unless_it_is_left_out(tables, name):
    value, each, words = FAILING[name]
    order(by=customer("Bad", data=value), note=str(value))
    with pytest.raises(DataError, match=words):
        computed(tables, Order, each, TextField())
    execute("SET LOCAL join_collapse_limit = 1")
    left_out = ~Q(customer__name="Bad") | Q(lines__quantity=1)
    assert computed(tables, Order, each, TextField(), where=left_out) == []


def test_the_limit_itself_is_allowed(tables):
    order(weight=1)
    last = Q(Exact(Element(), 100_000))
    assert computed(tables, Order, Series("weight", 100_000), IntegerField(), where=last) == [
        100_000
    ]


REFUSED = {
    "no array": ("E025", "each=", "name", None),
    "unknown": ("E010", "each=", "nmae", None),
    "to-many": ("E014", "each=", Series(1, "orders__weight"), None),
    "clock": ("E011", "each=", Series(datetime(2025, 1, 1, tzinfo=UTC), Now(), "day"), None),
    "of itself": ("E025", "each=", Element("a"), None),
    "mixed ends": ("E025", "each=", Series(1, date(2025, 1, 1)), None),
    "JSON ends": ("E025", "each=", Series("data__a", "data__b"), None),
    "no step": ("E025", "each=", Series(1, 2, 0), None),
    "unit of numbers": ("E025", "each=", Series(1, 2, "day"), None),
    "unknown unit": ("E025", "each=", Series(date(2025, 1, 1), date(2025, 1, 2), "moon"), None),
    "no each": ("E025", "Column 'value'", None, Element()),
    "series as a column": ("E025", "Column 'value'", "data", Series(1, 2)),
    "aggregate of it": ("E015", "Column 'value'", "data", Sum(Element())),
    "untied": ("E016", "Column 'value'", "data", price),
}


@pytest.mark.parametrize(("code", "blamed", "each", "column"), REFUSED.values(), ids=REFUSED)
def test_what_cannot_be_kept_right_is_refused(tables, code, blamed, each, column):
    flat = tables.declare(Customer, each=each, value=(column or "name", TextField()))
    [message] = check_model(flat)
    assert (message.id, message.msg[: len(blamed)]) == (f"flatten.{code}", blamed)
    assert message.hint


def test_a_column_cannot_take_the_name_of_the_position(tables):
    [message] = check_model(tables.declare(Customer, each="data", position=("name", TextField())))
    assert (message.id, message.hint) == ("flatten.E025", "Give the column another name.")


@pytest.mark.parametrize(
    ("code", "each", "total"),
    [("E015", Series(1, 2), Count("*") + Element()), ("E025", ArrayAgg("name"), Count("*"))],
)
def test_a_group_refuses_what_has_no_one_value_in_it(tables, code, each, total):
    flat = tables.grouped(Customer, declare=True, each=each, total=(total, IntegerField()))
    assert [message.id for message in check_model(flat)] == [f"flatten.{code}"]
