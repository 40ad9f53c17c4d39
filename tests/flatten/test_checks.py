"""What cannot be kept right is refused, naming the column and the fix."""

import pytest
from django.contrib.postgres.aggregates import ArrayAgg
from django.contrib.postgres.fields import DateTimeRangeField
from django.contrib.postgres.functions import RandomUUID, TransactionNow
from django.core import checks
from django.core.exceptions import ImproperlyConfigured
from django.db import models
from django.db.models import (
    Case,
    Count,
    DateTimeField,
    Exists,
    F,
    Func,
    Max,
    OuterRef,
    Q,
    Subquery,
    Sum,
    TextField,
    Value,
    When,
    Window,
)
from django.db.models.expressions import RawSQL
from django.db.models.functions import Cast, Coalesce, Concat, Greatest, Now, NullIf, Random, Rank
from django.utils.timezone import now

from flatten.checks import check_model
from flatten.models import derived, source
from tests.flatten.tables import execute
from tests.shop.models import Customer, Order, Product


def messages():
    return [each for each in checks.run_checks() if each.id.startswith("flatten.")]


def codes():
    return [each.id.removeprefix("flatten.") for each in messages()]


class Today(Func):
    template = "CURRENT_DATE"


orders = Order.objects.filter(customer=OuterRef("number"))
REFUSED = {
    "unknown field": ("E010", "nmae"),
    "no expression": ("E010", lambda: 5),
    "filtered relation": ("E010", models.FilteredRelation("orders", condition=Q(orders__weight=1))),
    "nested aggregate": ("E010", Sum(Count("orders"))),
    "bad date": ("E010", Count("orders", filter=Q(orders__placed_at__gt="last year"))),
    "now": ("E011", Now()),
    "transaction now": ("E011", TransactionNow()),
    "random": ("E011", Random()),
    "random uuid": ("E011", RandomUUID()),
    "now in a filter": ("E011", Count("orders", filter=Q(orders__placed_at__lt=Now()))),
    "now in a subquery": ("E011", Exists(orders.filter(placed_at__lt=Now()))),
    "random order": ("E011", Subquery(orders.order_by("?").values("status")[:1])),
    "now at import": ("E011", Exists(orders.filter(placed_at__lt=now().replace(microsecond=5)))),
    "now by name": ("E011", Func(function="now")),
    "age": ("E011", Func(Subquery(orders.values("placed_at")[:1]), function="age")),
    "custom clock": ("E011", Today()),
    "now as text": ("E011", Cast(Value("now"), DateTimeField())),
    "today as text": ("E011", Cast(Coalesce("name", Value(" Today 10:00")), DateTimeField())),
    "now in a range": ("E011", Cast(Value("[now,)"), DateTimeRangeField())),
    "now beside a time": ("E011", Greatest(Max("orders__placed_at"), Value("now"))),
    "now in a lookup": ("E011", Count("orders", filter=Q(orders__placed_at__lt=Value("now")))),
    "now in a template": ("E011", Func(template="'Tomorrow 10:00'::timestamptz")),
    "failing function": ("E010", lambda: Customer.objects.get()),
    "raw SQL": ("E012", RawSQL("1", [])),
    "extra": ("E012", Exists(orders.extra(where=["true"]))),
    "select in a template": ("E012", Func(template="(SELECT count(*) FROM shop_order)")),
    "column in a template": ("E012", Func("number", template="%(expressions)s || name")),
    "window in a subquery": (
        "E013",
        Subquery(orders.annotate(place=Window(Rank(), order_by="weight")).values("place")[:1]),
    ),
    "window in a window": ("E013", Window(Max(Window(Rank(), order_by="number")))),
    "two partitions": ("E013", Window(Rank(), partition_by="name") + Window(Rank())),
    "to-many": ("E014", "orders__status"),
    "to-many condition": ("E014", Case(When(orders__status="new", then=1))),
    "to-many beside an aggregate": ("E014", Count("orders") + F("orders__weight")),
    "aggregate of the row": ("E015", Sum("number")),
    "two relations": ("E015", Sum(F("orders__weight") * F("paid_orders__weight"))),
    "ordered by another": ("E015", ArrayAgg("orders__status", order_by="paid_orders__weight")),
    "untied": ("E016", Exists(Order.objects.all())),
    "inequality": ("E016", Exists(Order.objects.filter(weight__gt=OuterRef("number")))),
    "tie under OR": ("E016", Exists(Order.objects.filter(Q(payer=OuterRef("pk")) | Q(weight=1)))),
    "tie under NOT": ("E016", Exists(Order.objects.exclude(customer=OuterRef("number")))),
    "in a queryset": ("E016", Q(number__in=Order.objects.values("weight"))),
    "untied within tied": ("E016", Exists(orders.filter(Exists(Product.objects.all())))),
    "union": ("E016", Subquery(orders.values("status").union(orders.values("note"))[:1])),
    "many rows": ("E019", Func("number", "number", function="generate_series")),
}


@pytest.mark.parametrize(("code", "expression"), REFUSED.values(), ids=REFUSED)
def test_an_untrackable_expression_is_refused(tables, code, expression):
    tables.declare(Customer, fine=("name", TextField()), culprit=(expression, TextField()))
    [message] = messages()
    assert message.id == f"flatten.{code}"
    assert message.is_serious()
    assert "'culprit'" in message.msg
    assert message.hint


def test_the_projects_own_tables_pass(db):
    assert codes() == []


def test_a_moving_where_is_refused(tables):
    tables.declare(Order, Q(placed_at__lt=Now()))
    assert [each.msg[:15] for each in messages()] == ["where= uses Now"]


def test_a_clock_word_is_refused_only_where_it_becomes_a_time(tables):
    words = {
        "label": (Concat(Value("today: "), "placed_at", output_field=TextField()), TextField()),
        "chosen": (Case(When(note=Value("now"), then="placed_at")), DateTimeField()),
        "parsed": (Cast(NullIf("note", Value("now")), DateTimeField()), DateTimeField()),
    }
    assert check_model(tables.declare(Order, **words)) == []
    [message] = check_model(tables.declare(Order, at=(Value("now"), DateTimeField())))
    assert (message.id, message.msg[:22]) == ("flatten.E011", "Column 'at' uses 'now'")


def test_the_advice_for_unnest_is_each(tables):
    [message] = check_model(tables.declare(Order, a=(Func("note", function="unnest"), TextField())))
    assert (message.id, "each=" in message.hint) == ("flatten.E019", True)


def test_a_table_that_reads_a_broken_one_does_not_crash_the_check(tables):
    tables.declare(tables.declare(Customer, rebuild_on=["shop.Nothing"]), model="Second")
    assert codes() == ["E002"]


def test_the_advice_for_now_is_today(tables):
    [message] = check_model(tables.declare(Order, Q(placed_at__lt=Now())))
    assert "Today()" in message.hint


@pytest.mark.parametrize(("volatility", "found"), [("STABLE", ["E019"]), ("IMMUTABLE", [])])
def test_a_function_of_ones_own_must_be_immutable(tables, volatility, found):
    execute(f"CREATE FUNCTION rate(int) RETURNS int LANGUAGE sql {volatility} AS 'SELECT 1'")
    tables.declare(Customer, rate=(Func("number", function="rate"), models.IntegerField()))
    assert codes() == found


@pytest.mark.parametrize("kind", ["VIEW", "MATERIALIZED VIEW"])
def test_a_view_is_refused_by_the_check_and_by_migrate(tables, kind):
    execute(f"CREATE {kind} shop_visit AS SELECT 1 AS id, id AS customer_id FROM shop_customer")
    with pytest.raises(ImproperlyConfigured, match="view"):
        tables.create(Customer, visits=(Count("visits"), models.IntegerField()))
    [message] = [each for each in messages() if each.is_serious()]
    assert (message.id, "'visits'" in message.msg) == ("flatten.E018", True)


@pytest.mark.parametrize(
    "declaration",
    [
        {"name": ("name", TextField(unique=True))},
        {"meta": {"unique_together": [("origin", "name")]}},
        {"meta": {"constraints": [models.UniqueConstraint(fields=["name"], name="one")]}},
    ],
)
def test_uniqueness_beyond_the_key_is_refused(tables, declaration):
    tables.declare(Customer, **{"name": ("name", TextField()), **declaration})
    assert codes() == ["E004"]


@pytest.mark.parametrize(
    "expression",
    [Func("name", function="lenght"), Sum("orders__status"), F("id"), models.Value({"a": 1})],
)
def test_migrate_refuses_what_the_database_rejects(tables, expression):
    with pytest.raises(ImproperlyConfigured, match="'culprit' is rejected by the database"):
        tables.create(
            Customer, fine=("name", TextField()), culprit=(expression, models.IntegerField())
        )


def test_an_unknown_model_in_rebuild_on_is_named(tables):
    [message] = check_model(tables.declare(Customer, rebuild_on=["shop.Nothing"]))
    assert (message.id, message.msg) == (
        "flatten.E002",
        "'shop.Nothing' is not an installed model.",
    )


def test_a_flat_model_needs_a_source(tables):
    tables.declare(None, name=("name", TextField()))
    assert codes() == ["E002"]


def test_a_column_that_nothing_fills_is_refused(tables):
    tables.declare(Customer, plain=TextField())
    assert codes() == ["E003"]


def test_a_cycle_is_refused(tables):
    def reads(model):
        return Exists(model.objects.filter(origin=OuterRef("pk")))

    first = tables.declare(Customer)
    second = tables.declare(Customer, model="Second", a=(reads(first), models.BooleanField()))
    derived(reads(second), models.BooleanField()).contribute_to_class(first, "b")
    assert codes() == ["E007", "E007"]


def test_a_join_column_without_an_index_gets_a_warning(tables):
    same_name = Exists(Product.objects.filter(name=OuterRef("pk")))
    tables.declare("shop.Label", used=(same_name, models.BooleanField()))
    [message] = messages()
    assert (message.id, message.is_serious()) == ("flatten.W001", False)
    assert "shop.Product.name" in message.msg


@pytest.mark.parametrize(
    "flatten", [{"MAX_ATEMPTS": 3}, {"MAX_ATTEMPTS": 0}, {"IDLE_TIMEOUT": None}]
)
def test_a_bad_setting_is_named(db, settings, flatten):
    settings.FLATTEN = flatten
    [message] = messages()
    assert next(iter(flatten)) in message.msg


def test_columns_appear_in_migrations_as_plain_nullable_fields():
    _, path, _, options = derived("name", TextField(default="made up")).deconstruct()
    assert (path, options) == ("django.db.models.TextField", {"null": True, "blank": True})
    _, path, _, options = source(Order, where=Q(weight=1)).deconstruct()
    assert (path, options["db_constraint"]) == ("django.db.models.OneToOneField", False)
    assert "where" not in options
