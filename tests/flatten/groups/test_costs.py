"""No edit's cost follows the size of its group, counted in the stored inputs that it reads."""

import pytest
from django.contrib.postgres.aggregates import BoolAnd, BoolOr
from django.db import models
from django.db.models import Count, F, Max, Min, Q, StdDev, Value, Variance
from django.db.models.functions import Cast, Collate, Concat, Repeat

from flatten.plan.registry import plan_for
from flatten.testing import assert_no_drift, drain
from tests.flatten.groups.sales import customer, stored
from tests.flatten.tables import execute
from tests.shop.models import Order

SIZE, FEW = 3000, 40
TEXT = models.TextField
LONG = Concat(Repeat(Value("x"), 600), "note", output_field=TEXT())
COSTS = {
    "numbers": [Max("weight"), Min("weight"), Max(F("weight") % 2), Min("placed_at")],
    "unsized": [
        Max("note"),
        Min(Cast("weight", models.DecimalField(max_digits=9, decimal_places=2))),
    ],
    "long ties": [Max(Repeat("status", 600))],
    "distinct": [
        Count("weight", distinct=True),
        Count("customer", distinct=True),
        Count("note", distinct=True, filter=Q(weight__gt=5)),
        Count(Collate("status", "any_case"), distinct=True),
        Count(LONG, distinct=True),
    ],
    "running": [
        BoolOr(Q(weight=SIZE)),
        BoolAnd(Q(weight__gt=1)),
        StdDev("weight"),
        Variance("weight", sample=True),
    ],
}


def rows_read(flat, work):
    query = """
        SELECT sum(pg_stat_get_xact_tuples_fetched(oid) + pg_stat_get_xact_tuples_returned(oid))
        FROM pg_class WHERE oid = %(t)s::regclass
          OR oid IN (SELECT indexrelid FROM pg_index WHERE indrelid = %(t)s::regclass)
    """
    table = {"t": plan_for(flat).inputs.table}
    [(before,)] = execute(query, table)
    work()
    return execute(query, table)[0][0] - before


@pytest.mark.parametrize("name", COSTS)
def test_an_edit_and_a_fresh_read_look_at_a_few_inputs(tables, name):
    ada, other = customer(), customer()
    Order.objects.bulk_create(
        Order(customer=ada, status="a", weight=n, note=f"{n:05}") for n in range(1, SIZE + 1)
    )
    columns = {f"total{n}": (each, TEXT()) for n, each in enumerate(COSTS[name])}
    flat = tables.grouped(Order, status=(Collate("status", "any_case"), TEXT()), **columns)
    drain(flat)
    writes = [
        lambda: Order.objects.filter(weight=SIZE).delete(),
        lambda: Order.objects.filter(weight=1).update(weight=50, note="00050", customer=other),
        lambda: execute(f"ANALYZE {plan_for(flat).inputs.table}"),
        lambda: Order.objects.filter(weight=SIZE - 1).update(status="b"),
        lambda: Order.objects.filter(customer=other).delete(),
    ]
    for write in writes:
        write()
        assert rows_read(flat, lambda: stored(flat.objects.fresh())) <= FEW * len(columns)
        assert rows_read(flat, lambda: drain(flat)) <= FEW * len(columns)
    assert rows_read(flat, lambda: assert_no_drift(flat)) > SIZE
