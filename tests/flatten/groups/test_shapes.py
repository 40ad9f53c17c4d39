"""Definitions of the kinds that shops and content sites write, beside values().annotate()."""

from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import pytest
from django.contrib.postgres.aggregates import ArrayAgg, BitOr, BoolAnd, Corr, JSONBAgg, StringAgg
from django.contrib.postgres.expressions import ArraySubquery
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import (
    Aggregate,
    Avg,
    Case,
    Count,
    Exists,
    F,
    Max,
    Min,
    OuterRef,
    Q,
    Subquery,
    Sum,
    Value,
    When,
)
from django.db.models.fields.json import KeyTextTransform
from django.db.models.functions import (
    Cast,
    Coalesce,
    Concat,
    ExtractYear,
    JSONObject,
    NullIf,
    Round,
    TruncDate,
    TruncMonth,
    TruncWeek,
)
from django.db.models.lookups import GreaterThan

from flatten.checks import check_model
from flatten.plan.orm.definition import evaluated
from tests.flatten.groups.sales import customer, order, totals
from tests.flatten.tables import execute
from tests.shop.models import Company, Customer, Label, Labelling, Line, Order, Product, Visit

TEXT, NUMBER, FLOAT = models.TextField(), models.IntegerField(), models.FloatField()
FLAG, JSON, SPAN = models.BooleanField(), models.JSONField(), models.DurationField()
MONEY = models.DecimalField(max_digits=12, decimal_places=2)
STATUS, ROWS = ("status", TEXT), (Count("*"), NUMBER)
AGE = F("placed_at") - datetime(2025, 1, 1, tzinfo=UTC)


class Percentile(Aggregate):
    template = "percentile_cont(%(share)s) WITHIN GROUP (ORDER BY %(expressions)s)"
    output_field = FLOAT


def lines():
    return Line.objects.filter(order=OuterRef("pk")).order_by("-quantity").values("quantity")


def key(model, **options):
    return models.ForeignKey(model, models.CASCADE, **options)


# The source, the grouping columns and the aggregates.
SHAPES = {
    "dates": (
        Order,
        [
            (ExtractYear("placed_at"), NUMBER),
            (TruncWeek("placed_at"), models.DateTimeField()),
            ("placed_at__time", models.TimeField()),
        ],
        [
            (Max("placed_at") - Min("placed_at"), SPAN),
            (TruncDate(Max("placed_at")), models.DateField()),
            (Sum(AGE), SPAN),
        ],
    ),
    "JSON": (
        Order,
        [("customer__data", JSON), (KeyTextTransform("tier", "customer__data"), TEXT)],
        [
            (JSONBAgg(JSONObject(weight="weight"), order_by="-note"), JSON),
            (JSONObject(orders=Count("*"), weight=Sum("weight")), JSON),
        ],
    ),
    "conditions": (
        Order,
        [
            (Case(When(weight__gt=2, then=Value("100%")), default=Value("{it's}")), TEXT),
            (Q(customer__hidden=False), FLAG),
            (Q(status__in=[]), FLAG),
        ],
        [
            (Sum(Case(When(status="a", then=1), default=0)), NUMBER),
            (Count("pk", filter=Q(status__in=[])), NUMBER),
            (BoolAnd("customer__hidden"), FLAG),
            (BitOr("weight"), NUMBER),
        ],
    ),
    "foreign keys": (
        Order,
        [("payer", key(Customer)), ("customer", key(Customer, to_field="number"))],
        [
            (Count("lines", filter=Q(lines__quantity__gt=1)), NUMBER),
            (Count("pk", filter=Q(lines__quantity__gt=1), distinct=True), NUMBER),
            (Count("pk", filter=Q(lines=None), distinct=True), NUMBER),
        ],
    ),
    "many-to-many": (
        Product,
        [("labels", key(Label))],
        [(Avg("price"), FLOAT), (Count("labellings"), NUMBER)],
    ),
    "decimals": (
        Line,
        [("product__price", MONEY)],
        [(Sum(F("product__price") * F("quantity")), MONEY), (Max("product__price"), MONEY)],
    ),
    "subqueries": (
        Order,
        [(lambda: ArraySubquery(lines()), ArrayField(NUMBER)), (lambda: Exists(lines()), FLAG)],
        [(lambda: Sum(Subquery(lines()[:1])), NUMBER)],
    ),
    "constants": (
        Order,
        [(Value(1), FLOAT), (Value("all"), TEXT)],
        [((Sum("weight") + 1) / 2, FLOAT), (Sum(Value(1)), NUMBER), (Max(Value("z")), TEXT)],
    ),
    "grouping columns beside aggregates": (
        Order,
        [STATUS, ("weight", FLOAT)],
        [
            (Count("*") / (F("weight") + 1), FLOAT),
            (Case(When(status="a", then=Sum("weight")), default=-1), NUMBER),
            (Concat("status", Cast(Count("*"), TEXT), output_field=TEXT), TEXT),
        ],
    ),
    "functions of aggregates": (
        Order,
        [(AGE, SPAN)],
        [
            (Coalesce(Sum("lines__quantity"), 0), NUMBER),
            (Round(Avg("lines__product__price"), 2), MONEY),
            (Cast(Sum("lines__quantity"), FLOAT) / NullIf(Count("lines"), 0), FLOAT),
            (GreaterThan(Sum("lines__quantity"), 2), FLAG),
        ],
    ),
    "recounts": (
        Order,
        [STATUS],
        [
            (Percentile("weight", share=0.9), FLOAT),
            (Corr("weight", "packed_weight"), FLOAT),
            (StringAgg("customer__name", ", ", distinct=True, order_by="customer__name"), TEXT),
            (ArrayAgg("payer", order_by=("-weight", "pk")), ArrayField(models.UUIDField())),
        ],
    ),
    "inheritance": (Company, [("name", TEXT)], [(Sum("staff"), NUMBER), (Max("number"), NUMBER)]),
}


@pytest.fixture
def shop(db, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    buyers = [
        customer("Ada", data={"tier": "gold", "sizes": [1, 2.5]}),
        customer("Bo", data={"tier": "gold", "sizes": [1.0, 2.5]}, hidden=True),
        Company.objects.create(number=-1, name="Acme", staff=3),
    ]
    prices = enumerate([Decimal("1.5"), 2, None])
    products = [Product.objects.create(sku=f"s{n}", price=price) for n, price in prices]
    for n in (1, 2):
        Label.objects.create(name=f"l{n}").products.set(products[:n])
    for n, weight in enumerate([1, 4, 4, 9, 0, 2]):
        at = datetime(2025, 1, 28 + n % 4, 20, tzinfo=UTC) if weight else None
        payer = buyers[n % 2] if n else None
        made = order("ab"[n % 2], weight, buyers[n % 3], payer=payer, note=f"n{n}", placed_at=at)
        for extra in range(n % 3):
            made.lines.create(product=products[(n + extra) % 3], quantity=extra + 1)


@pytest.mark.parametrize("name", SHAPES)
def test_a_grouped_table_gives_what_the_orm_gives(tables, shop, name):
    source, groups, aggregates = SHAPES[name]
    columns = {f"c{n}": (e, field.clone()) for n, (e, field) in enumerate(groups + aggregates)}
    flat = tables.grouped(source, **columns)
    assert not check_model(flat)
    named = [(column, evaluated(expression)) for column, (expression, _) in columns.items()]
    rows = source._base_manager.order_by().values(**dict(named[: len(groups)]))
    rows = rows.annotate(**dict(named[len(groups) :])).values_list(*columns)

    def assert_same():
        found, expected = totals(flat), list(rows.all())
        assert (len(found), [row for row in expected if row not in found]) == (len(expected), [])

    assert_same()
    Order.objects.filter(weight=9).delete()
    Order.objects.filter(weight=1).update(status="b", weight=3)
    Labelling.objects.filter(label="l1").delete()
    Customer.everyone.filter(number=-1).update(name="Acme Ltd")
    assert_same()


def test_a_grouping_column_beside_an_aggregate_has_its_expressions_type(tables, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    order(weight=3, by=customer(data={"tier": "gold"}), placed_at=datetime(2025, 2, 2, tzinfo=UTC))
    flat = tables.grouped(
        Order,
        tier=("customer__data__tier", TEXT.clone()),
        month=(TruncMonth("placed_at"), models.DateField()),
        gold=(Case(When(customer__data__tier="gold", then=Sum("weight"))), NUMBER.clone()),
        into_month=(Max("placed_at") - TruncMonth("placed_at"), SPAN.clone()),
    )
    assert totals(flat) == [("gold", date(2025, 2, 1), 3, timedelta(days=1, hours=9))]


def test_a_subquery_that_is_a_grouping_column_may_stand_beside_an_aggregate(tables):
    def most():
        return Coalesce(Subquery(lines()[:1]), 0)

    order(weight=1), order(weight=2).lines.create(quantity=5)
    flat = tables.grouped(
        Order, most=(most, NUMBER.clone()), total=(lambda: Sum("weight") * most(), NUMBER.clone())
    )
    assert totals(flat) == [(0, 0), (5, 10)]


def test_json_is_one_group_exactly_when_it_is_equal(tables):
    for value in (10, 10.0, 1, 1.05, 1.5, "1.0", "1", 'a\\"1.0', 'a\\"1', None):
        customer(data={"size": value})
    customer()
    flat = tables.grouped(
        Customer, size=("data__size", JSON.clone()), n=(Count("*"), FLOAT.clone())
    )
    assert sorted(n for _, n in totals(flat)) == [1] * 9 + [2]


def test_a_share_of_the_whole_follows_the_other_groups(tables):
    def share():
        whole = Order.objects.annotate(all=Value(1)).values("all").annotate(sum=Sum("weight"))
        return 100 * Sum("weight") / Subquery(whole.values("sum"))

    order("a", 1), order("b", 3)
    columns = {"status": ("status", TEXT.clone()), "share": (share, NUMBER.clone())}
    flat = tables.grouped(Order, rebuild_on=[Order], **columns)
    assert totals(flat) == [("a", 25), ("b", 75)]
    order("b", 6)
    assert totals(flat) == [("a", 10), ("b", 90)]


def test_a_partitioned_source_in_a_named_schema_can_be_grouped(tables):
    execute(
        """
        CREATE SCHEMA "Old Books"; SET LOCAL search_path = public, "Old Books";
        CREATE TABLE "Old Books".shop_visit (id serial, customer_id uuid, year int, spent int)
        PARTITION BY LIST (year);
        CREATE TABLE "Old Books".first PARTITION OF shop_visit FOR VALUES IN (1);
        CREATE TABLE second PARTITION OF shop_visit FOR VALUES IN (2)
        """
    )
    for spent in (1, 2):
        Visit.objects.create(customer=customer(), year=1, spent=spent)
    columns = {"year": ("year", NUMBER.clone()), "spent": (Sum("spent"), NUMBER.clone())}
    flat = tables.grouped(Visit, meta={"db_table": '"Old Books"."totals"'}, **columns)
    assert totals(flat) == [(1, 3)]
    Visit.objects.filter(spent=2).update(year=2)
    assert totals(flat) == [(1, 1), (2, 2)]
    execute("DROP TABLE second")
    assert totals(flat) == [(1, 1)]
