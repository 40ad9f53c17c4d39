"""Each kind of expression gives the right value, and follows a change to what it reads."""

from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import pytest
from django.contrib.postgres.aggregates import ArrayAgg, JSONBAgg, StringAgg
from django.contrib.postgres.expressions import ArraySubquery
from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.search import SearchVector, SearchVectorField
from django.db import DataError
from django.db.models import (
    Avg,
    BooleanField,
    Case,
    CharField,
    Count,
    DateField,
    DateTimeField,
    DecimalField,
    Exists,
    F,
    FloatField,
    Func,
    IntegerField,
    JSONField,
    Max,
    OuterRef,
    Q,
    Subquery,
    Sum,
    TextField,
    Value,
    When,
)
from django.db.models.functions import (
    Cast,
    Coalesce,
    Concat,
    JSONObject,
    TruncDate,
    TruncMonth,
    Upper,
)
from django.db.models.lookups import GreaterThan

from flatten.plan.registry import plan_for
from flatten.testing import drain
from tests.flatten.tables import values
from tests.shop.models import Code, Customer, Label, Line, Order, Product, Region


@pytest.fixture
def ann(db):
    """Two orders: 2 apples at 1.50 and 2 pears at 4; and 3 of a product that is gone."""
    ann = Customer.objects.create(
        number=1, name="Ann", data={"tier": "gold", "size": 3, "no": None}
    )
    apple = Product.objects.create(sku="a", name="Apple", price="1.50")
    pear = Product.objects.create(sku="p", name="Pear", price=4)
    apple.labels.set([Label.objects.create(name=name) for name in ("red", "round")])
    first = Order.objects.create(customer=ann, payer=ann, status="paid", weight=1)
    second = Order.objects.create(customer=ann, payer=ann, status="new", weight=1)
    for order, product, quantity in [(first, apple, 2), (first, pear, 2), (second, None, 3)]:
        Line.objects.create(order=order, product=product, quantity=quantity)
    return ann


def money():
    return DecimalField(max_digits=10, decimal_places=2)


def texts():
    return ArrayField(TextField())


def change(model, where=None, **new):
    return lambda: model._base_manager.filter(**where or {}).update(**new)


orders = Order.objects.filter(customer=OuterRef("number"))
lines = Line.objects.filter(order__customer=OuterRef("number"))
pay_all = change(Order, status="paid")
rename = change(Customer, name="Bo")
rename_pear = change(Product, {"sku": "p"}, name="Almond")
one_of_each = change(Line, quantity=1)

# The expression and its column; its value; a write; its value after that.
CASES = {
    "functions": (
        Concat(Upper("name"), Value(" 100%"), output_field=TextField()),
        TextField(),
        "ANN 100%",
        rename,
        "BO 100%",
    ),
    "custom function": (Func("name", function="reverse"), TextField(), "nnA", rename, "oB"),
    "case": (Case(When(name="Ann", then=1), default=2), IntegerField(), 1, rename, 2),
    "condition": (Q(name__in={"Bo", "Cy"}), BooleanField(), False, rename, True),
    "JSON text": ("data__tier", TextField(), "gold", change(Customer, data={"tier": "tin"}), "tin"),
    "JSON number": ("data__size", IntegerField(), 3, change(Customer, data={"size": None}), None),
    "JSON as JSON": ("data__tier", JSONField(), "gold", change(Customer, data={"tier": [1]}), [1]),
    "JSON in an array": (
        ArrayAgg("orders__payer__data__tier"),
        texts(),
        ["gold", "gold"],
        change(Customer, data={"tier": 1}),
        ["1", "1"],
    ),
    "function of JSON": (
        Func("data", function="jsonb_typeof"),
        TextField(),
        "object",
        change(Customer, data=[]),
        "array",
    ),
    "JSON list as an array": (
        "data__list",
        texts(),
        None,
        change(Customer, data={"list": ["a", 1]}),
        ["a", "1"],
    ),
    "text as JSON": ("name", JSONField(), "Ann", rename, "Bo"),
    "impossible subquery": (
        Coalesce(Subquery(orders.filter(pk__in=[]).values("note")), "name"),
        TextField(),
        "Ann",
        rename,
        "Bo",
    ),
    "aggregate by name": (
        Subquery(lines.annotate(n=Coalesce(Func("quantity", function="Sum"), 0)).values("n")[:1]),
        IntegerField(),
        7,
        one_of_each,
        3,
    ),
    "grouped slice": (
        Subquery(
            lines.values("quantity").annotate(n=Count("pk")).order_by("-n").values("quantity")[:1]
        ),
        IntegerField(),
        2,
        one_of_each,
        1,
    ),
    "filtered": (Count("orders", filter=Q(orders__status="paid")), IntegerField(), 1, pay_all, 2),
    "negated filter": (
        Count("orders", filter=~Q(orders__status="paid")),
        IntegerField(),
        1,
        pay_all,
        0,
    ),
    "filter on a further to-many": (
        Sum("orders__weight", filter=Q(orders__lines__quantity=2)),
        IntegerField(),
        1,
        change(Line, quantity=2),
        2,
    ),
    "filter on another to-many": (
        Count("orders", filter=Q(paid_orders__weight=1)),
        IntegerField(),
        2,
        change(Order, payer=None),
        0,
    ),
    "distinct": (Count("orders__status", distinct=True), IntegerField(), 2, pay_all, 1),
    "several hops": (
        Sum(F("orders__lines__quantity") * F("orders__lines__product__price")),
        money(),
        Decimal(11),
        change(Product, price=1),
        Decimal(4),
    ),
    "a missing row beside a present value": (
        Sum(Coalesce("orders__lines__product__price", Decimal(100))),
        money(),
        Decimal("105.5"),
        change(Line, product=None),
        Decimal(300),
    ),
    "the source inside an aggregate": (
        Sum(F("orders__weight") * F("number")),
        IntegerField(),
        2,
        change(Order, weight=4),
        8,
    ),
    "arithmetic between relations": (
        Sum("orders__lines__quantity") * 100 + Count("orders") * 10 + Count("paid_orders"),
        IntegerField(),
        722,
        change(Order, payer=None),
        720,
    ),
    "case over an aggregate": (
        Case(
            When(GreaterThan(Avg("orders__lines__quantity"), 2), then=Value("big")),
            default=Value("small"),
        ),
        TextField(),
        "big",
        one_of_each,
        "small",
    ),
    "default": (
        Max("paid_orders__weight", default=-1),
        IntegerField(),
        1,
        change(Order, payer=None),
        -1,
    ),
    "array without missing rows": (
        ArrayAgg("orders__lines__product__name", order_by="-orders__lines__product__name"),
        texts(),
        ["Pear", "Apple"],
        rename_pear,
        ["Apple", "Almond"],
    ),
    "array of keys": (
        ArrayAgg("orders__lines__product", default=[]),
        texts(),
        ["a", "p"],
        change(Line, product=None),
        [],
    ),
    "array with a null value": (
        ArrayAgg("orders__lines__product__price"),
        ArrayField(money()),
        [Decimal("1.5"), 4],
        change(Product, {"sku": "a"}, price=None),
        [None, 4],
    ),
    "string": (
        StringAgg("orders__status", delimiter="+", order_by="orders__status"),
        TextField(),
        "new+paid",
        pay_all,
        "paid+paid",
    ),
    "JSON aggregate": (
        JSONBAgg(JSONObject(status="orders__status"), order_by="-orders__pk"),
        JSONField(),
        [{"status": "new"}, {"status": "paid"}],
        pay_all,
        [{"status": "paid"}] * 2,
    ),
    "search vector": (
        SearchVector(
            "name", StringAgg("orders__lines__product__name", delimiter=" "), config="simple"
        ),
        SearchVectorField(),
        "'ann':1 'apple':2 'pear':3",
        rename_pear,
        "'almond':3 'ann':1 'apple':2",
    ),
    "latest": (
        Subquery(orders.order_by("-weight").values("status")[:1]),
        TextField(),
        "new",
        pay_all,
        "paid",
    ),
    "subquery ordered through a join": (
        Subquery(lines.order_by("product").values("product_id")[:1]),
        TextField(),
        "a",
        rename_pear,
        "p",
    ),
    "subquery's default ordering": (
        Subquery(Product.objects.filter(lines__order__payer=OuterRef("pk")).values("sku")[:1]),
        TextField(),
        "a",
        rename_pear,
        "p",
    ),
    "grouped subquery": (
        Subquery(lines.values("order__customer").annotate(n=Sum("quantity")).values("n")),
        IntegerField(),
        7,
        one_of_each,
        3,
    ),
    "array subquery": (
        ArraySubquery(orders.values("status")),
        texts(),
        ["paid", "new"],
        pay_all,
        ["paid"] * 2,
    ),
    "exists": (~Exists(orders.filter(status="new")), BooleanField(), False, pay_all, True),
    "nested exists": (
        Exists(orders.filter(Exists(Line.objects.filter(order=OuterRef("pk"), quantity=1)))),
        BooleanField(),
        False,
        one_of_each,
        True,
    ),
    "exists in a filter": (
        Count("orders", filter=Exists(Line.objects.filter(order=OuterRef("orders"), quantity=2))),
        IntegerField(),
        1,
        one_of_each,
        0,
    ),
    "subquery that reads more of the row": (
        Exists(orders.filter(status=OuterRef("name"))),
        BooleanField(),
        False,
        change(Customer, name="new"),
        True,
    ),
}


@pytest.mark.parametrize(
    ("expression", "field", "before", "write", "after"), CASES.values(), ids=CASES
)
def test_an_expression_is_right_and_stays_so(tables, ann, expression, field, before, write, after):
    flat = tables.create(Customer, value=(expression, field))
    assert values(flat, "value") == {ann.pk: before}
    write()
    assert values(flat, "value") == {ann.pk: after}


def test_an_empty_relation_gives_each_aggregates_default(tables):
    customer = Customer.objects.create(number=1)
    flat = tables.create(
        Customer,
        count=(Count("orders"), IntegerField()),
        total=(Sum(Coalesce("orders__weight", 5)), IntegerField()),
        states=(ArrayAgg("orders__status", default=[]), texts()),
    )
    assert values(flat, "count", "total", "states") == {customer.pk: (0, None, [])}


@pytest.mark.parametrize(
    ("expression", "field", "value"),
    [
        (ArrayAgg("orders__status"), texts(), ["first", "second"]),
        (
            Subquery(orders.values("customer").annotate(a=ArrayAgg("status")).values("a")),
            texts(),
            ["first", "second"],
        ),
        (Subquery(orders.order_by("weight").values("status")[:1]), TextField(), "first"),
        (Subquery(orders.distinct("customer").values("status")), TextField(), "first"),
    ],
)
def test_ties_do_not_depend_on_where_rows_lie(tables, expression, field, value):
    customer = Customer.objects.create(number=1)
    for key, status in [(2, "second"), (1, "first")]:
        Order.objects.create(pk=key, customer=customer, status=status)
    flat = tables.create(Customer, value=(expression, field))
    assert values(flat, "value") == {customer.pk: value}


def test_a_subquery_that_can_match_nothing_is_null(tables, ann):
    nothing = orders.filter(pk__in=[])
    flat = tables.create(
        Customer,
        a=(Subquery(nothing.values("note")), TextField()),
        b=(Exists(nothing), BooleanField()),
        c=(Q(pk__in=[]), BooleanField()),
    )
    assert values(flat, "a", "b", "c") == {ann.pk: (None, False, False)}


@pytest.mark.parametrize(
    ("expression", "field", "value"),
    [
        (TruncMonth("placed_at"), DateTimeField(), datetime(2024, 2, 1, 6, tzinfo=UTC)),
        (TruncDate("placed_at"), DateTimeField(), datetime(2024, 2, 29, 6, tzinfo=UTC)),
        ("placed_at", DateField(), date(2024, 2, 29)),
        (TruncDate("placed_at") + timedelta(days=1), DateField(), date(2024, 3, 1)),
    ],
)
def test_dates_follow_the_sites_time_zone(tables, ann, settings, expression, field, value):
    settings.TIME_ZONE = "America/Chicago"
    Order.objects.update(placed_at=datetime(2024, 3, 1, 2, tzinfo=UTC))
    assert set(values(tables.create(Order, value=(expression, field)), "value").values()) == {value}


def test_a_sum_of_floats_does_not_depend_on_where_rows_lie(tables):
    customer = Customer.objects.create(number=1)
    for key, note in [(1, "1e16"), (3, "-1e16"), (2, "1")]:
        Order.objects.create(pk=key, customer=customer, note=note)
    flat = tables.create(Customer, total=(Sum(Cast("orders__note", FloatField())), FloatField()))
    assert values(flat, "total") == {customer.pk: 1e16 + 1 - 1e16}


def test_the_order_of_a_set_is_not_part_of_the_definition(tables):
    models = [
        plan_for(tables.declare(Order, Q(status__in=choices))).digest
        for choices in (["a", "b"], ["b", "a"], ["a", "c"])
    ]
    assert models[0] == models[1] != models[2]


@pytest.mark.parametrize(
    ("expression", "field", "name"),
    [
        ("name", CharField(max_length=3), "Anna"),
        ("name", CharField(max_length=3), "Ann  "),
        ("name", Code(), "Anna"),
        (ArrayAgg("orders__payer__name"), ArrayField(CharField(max_length=3)), "Anna"),
    ],
)
def test_a_value_too_long_for_its_column_is_an_error(tables, ann, expression, field, name):
    flat = tables.create(Customer, value=(expression, field))
    drain()
    Customer.objects.update(name=name)
    with pytest.raises(DataError, match="too long"):
        drain()
    assert flat.objects.get().value in ("Ann", ["Ann", "Ann"])


class TestWhere:
    def test_rows_enter_and_leave(self, tables, ann):
        flat = tables.create(Customer, Q(region__name="North"), name=("name", TextField()))
        Customer.objects.update(region=Region.objects.create(code="n", name="South"))
        assert values(flat, "name") == {}
        Region.objects.update(name="North")
        assert values(flat, "name") == {ann.pk: "Ann"}
        Region.objects.update(name="South")
        assert values(flat, "name") == {}

    def test_a_to_many_condition_neither_repeats_a_row_nor_narrows_its_aggregate(self, tables, ann):
        total = (Sum("orders__lines__quantity"), IntegerField())
        flat = tables.create(Customer, Q(orders__lines__quantity=2), total=total)
        assert values(flat, "total") == {ann.pk: 7}
        one_of_each()
        assert values(flat, "total") == {}

    @pytest.mark.parametrize(
        "where",
        [
            ~Q(orders__status="new"),
            Q(orders__status="paid") & ~Q(orders__status="new"),
            ~Q(orders__lines__product__labels__name="red"),
            Q(orders__isnull=True) | Q(orders__status="new"),
            ~Q(region__name="North"),
            ~Q(region__children__name="North"),
            Q(Exists(orders.filter(status="new"))),
            Q(pk__in=[]),
        ],
    )
    def test_it_selects_what_filter_would(self, tables, ann, where):
        Customer.objects.create(number=2, region=Region.objects.create(code="n", name="North"))
        flat = tables.create(Customer, where, name=("name", TextField()))
        for write in (
            lambda: None,
            pay_all,
            Label.objects.all().delete,
            Order.objects.all().delete,
        ):
            write()
            chosen = Customer.objects.filter(where).values_list("pk", flat=True)
            assert set(values(flat, "name")) == set(chosen)

    def test_it_may_compare_an_aggregate(self, tables, ann):
        flat = tables.create(Customer, lambda: Q(GreaterThan(Count("orders"), 1)))
        assert values(flat) == {ann.pk: ()}
        Order.objects.first().delete()
        assert values(flat) == {}
