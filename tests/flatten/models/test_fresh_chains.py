"""fresh() on tables that read other flat tables."""

from datetime import UTC, date, datetime
from random import Random

import pytest
from django.db import DataError, NotSupportedError, transaction
from django.db.models import (
    CASCADE,
    BooleanField,
    Count,
    F,
    ForeignKey,
    IntegerField,
    Max,
    OuterRef,
    Q,
    Subquery,
    Sum,
    TextField,
    Value,
    Window,
)
from django.db.models.functions import Rank, Upper

from flatten import operations
from flatten.models import Call, Element, Series, Today, source
from flatten.plan.registry import plan_for
from flatten.testing import drain, today_is
from tests.flatten.groups.sales import by_status, customer, order, stored, totals
from tests.flatten.plan.generated.writes import Writer
from tests.flatten.tables import execute, settle_constraints, values
from tests.shop.models import Customer, Labelling, Order


def number(expression):
    return expression, IntegerField()


def text(expression):
    return expression, TextField()


def first(rows, column):
    return number(Subquery(rows.order_by(F(column).desc(nulls_last=True)).values(column)[:1]))


def network(tables):
    """Every way to read a flat table: as the source, by a join, by a subquery, and as a whole."""
    orders = tables.create(
        Order,
        ~Q(weight=0),
        model="Orders",
        payer=("payer", ForeignKey(Customer, CASCADE)),
        region=text("customer__region__name"),
        status=text("status"),
        units=number(Sum("lines__quantity")),
    )
    cells = tables.grouped(
        orders, model="Cells", region=text("region"), status=text("status"), n=number(Sum("units"))
    )
    regions = tables.grouped(
        cells, model="Regions", region=text("region"), n=number(Sum("n")), top=number(Max("n"))
    )
    total = tables.grouped(regions, model="Total", n=number(Sum("n")), regions=number(Count("*")))
    diamond = tables.create(
        cells,
        model="Diamond",
        rebuild_on=[total],
        n=number("n"),
        of_region=first(regions.objects.filter(region=OuterRef("region")), "n"),
        of_all=first(total.objects.all(), "n"),
        best_peer=first(cells.objects.filter(status=OuterRef("status")), "n"),
    )
    payers = tables.create(
        Customer,
        model="Payers",
        largest=first(orders.objects.filter(payer=OuterRef("pk")), "units"),
        of_region=first(regions.objects.filter(region=OuterRef("name")), "top"),
    )
    joined = tables.create(
        Order, model="Joined", payer=("payer", ForeignKey(payers, CASCADE)), weight=number("weight")
    )
    sizes = tables.grouped(
        joined, model="Sizes", size=number("payer__largest"), weight=number(Sum("weight"))
    )
    pairs = tables.create(Labelling, model="Pairs", weight=number(F("label__weight") + F("rank")))
    heavy = tables.create(pairs, Q(weight__gt=3), model="Heavy", weight=number("weight"))
    ranks = tables.create(cells, model="Ranks", rank=number(Window(Rank(), order_by="-n")))
    steps = tables.create(
        None, model="Steps", origin=source(ranks, each=Series(1, "rank")), step=number(Element())
    )
    stairs = tables.grouped(steps, model="Stairs", step=number("step"), n=number(Count("*")))
    joins = [diamond, payers, joined, sizes]
    return [orders, cells, regions, total, *joins, pairs, heavy, ranks, steps, stairs]


def test_it_foretells_every_table_of_a_network_however_far_each_has_been_drained(tables):
    random = Random(0)
    writer = Writer(random)
    writer.fill()
    models = network(tables)

    def read(fresh):
        chosen = {m.__name__: m.objects.fresh() if fresh else m.objects.all() for m in models}
        return {name: sorted(rows.values_list(), key=repr) for name, rows in chosen.items()}

    behind = set()
    for _ in range(10):
        foretold, old = read(fresh=True), read(fresh=False)
        with transaction.atomic():
            drain(*models)
            assert foretold == read(fresh=False)
            transaction.set_rollback(random.random() < 0.5)
        behind |= {name for name in old if old[name] != foretold[name] and old[name]}
        if random.random() < 0.2:
            operations.rebuild(plan_for(random.choice(models)), "test")
        for _ in range(2):
            drain(random.choice(models[:3]))
            for _ in range(12):
                writer.write()
    assert behind == {model.__name__ for model in models}


def test_a_rollup_of_a_rollup_is_a_queryset_like_any_other(tables):
    order("a", 1), order("b", 1), order("c", 5)
    sizes = tables.grouped(
        by_status(tables), model="Sizes", total=number("total"), n=number(Count("*"))
    )
    named = tables.create(sizes, model="Named", total=number("total"), n=number("n"))
    drain()
    key = named.objects.get(total=5).pk
    order("b", 4), order("d", 7)
    assert stored(named) == [(1, 2), (5, 1)]
    assert named.objects.fresh().get(pk=key).n == 2
    assert list(named.objects.fresh().order_by("-total").values_list("total", "n")[:2]) == [
        (7, 1),
        (5, 2),
    ]
    assert sizes.objects.fresh().filter(total__lt=7).aggregate(Sum("n")) == {"n__sum": 3}


def test_a_table_upstream_may_be_in_another_schema_and_follow_the_day(tables):
    execute("CREATE SCHEMA reporting")
    order(placed_at=datetime(2030, 1, 1, 12, tzinfo=UTC))
    late = tables.create(
        Order,
        meta={"db_table": '"reporting"."late"'},
        late=(Q(placed_at__date__lt=Today()), BooleanField()),
    )
    count = tables.grouped(late, model="Late", n=number(Count("pk", filter=Q(late=True))))
    with today_is(date(2030, 1, 1)):
        assert totals(count) == [(0,)]
    with today_is(date(2030, 1, 2)):
        assert totals(count) == [(1,)]


def test_a_python_column_upstream_is_refused_only_where_sql_needs_it(tables):
    made = order("a", note="x")
    loud = tables.create(Order, status=text("status"), loud=text(Call(str.upper, "note")))
    apart = tables.create(
        loud, model="Apart", status=text("status"), quoted=text(Call(repr, "loud"))
    )
    assert values(apart, "status") == {made.pk: "a"}
    needs = tables.create(loud, model="Needs", loud=text(Upper("loud")))
    further = tables.grouped(needs, model="Further", n=number(Count("*")))
    with pytest.raises(NotSupportedError, match=r"shop.Needs reads shop.Flat.loud, which is comp"):
        further.objects.fresh()


def test_a_failing_row_is_served_stored_unless_what_it_reads_changes(tables):
    order(weight=1)
    tens = tables.create(Order, weight=number(F("weight") / 10 - 1))
    share = tables.create(tens, model="Share", share=number(Value(10) / F("weight")))
    drain()
    Order.objects.update(weight=10)
    with pytest.raises(DataError, match="division by zero"):
        drain()
    Order.objects.update(weight=11)
    assert share.objects.fresh().get().share == -10
    Order.objects.update(weight=30)
    assert share.objects.fresh().get().share == 5


@pytest.mark.parametrize("enabled_again", [False, True])
def test_a_write_that_disabled_triggers_missed_is_seen(tables, enabled_again):
    made = order("a", 1, by=customer("Ada"))
    orders = tables.create(Order, model="Orders", name=text("customer__name"))
    direct = tables.grouped(Order, model="Direct", name=text("customer__name"))
    chained = tables.grouped(orders, model="Chained", name=text("name"))
    drain()
    settle_constraints()
    with transaction.atomic():  # So that the catalog's rows get another transaction's id.
        execute("ALTER TABLE shop_customer DISABLE TRIGGER USER")
        Customer.objects.update(name="Bo")
        settle_constraints()
        if enabled_again:
            execute("ALTER TABLE shop_customer ENABLE TRIGGER USER")
    assert orders.objects.fresh().get(pk=made.pk).name == "Bo"
    for model in (orders, direct, chained):
        assert (model.objects.get().name, model.objects.fresh().get().name) == ("Ada", "Bo")
