"""fresh() on a grouped table is a queryset like any other."""

import pytest
from django.db import models
from django.db.models import Count, Max, OuterRef, Q, Subquery, Sum

from flatten import operations
from flatten.plan.registry import plan_for
from flatten.testing import drain
from tests.flatten.groups.sales import customer, order
from tests.shop.models import Customer, Order

READS = {
    "filter": lambda rows: list(rows.filter(total__gt=2).order_by("-total").values_list("total")),
    "exclude": lambda rows: rows.exclude(Q(status="a") | Q(payer=None)).get().total,
    "slice": lambda rows: [row.status for row in rows.order_by("-total")[1:]],
    "aggregate": lambda rows: rows.aggregate(Sum("total"), Count("pk")),
    "regroup": lambda rows: sorted(rows.values_list("status").annotate(Max("total"))),
    "key": lambda rows: rows.get(pk=rows.get(status="b").pk).total,
    "keys": lambda rows: sorted(rows.in_bulk(list(rows.values_list("pk", flat=True)))),
    "join": lambda rows: rows.select_related("payer").get(payer__name="Bo").payer.name,
    "subquery": lambda rows: sorted(
        Customer.objects.filter(pk__in=rows.values("payer")).values_list(
            Subquery(rows.filter(payer=OuterRef("pk")).values("total"))
        )
    ),
    "union": lambda rows: rows.filter(status="a").union(rows.filter(status="b")).count(),
    "gone": lambda rows: rows.filter(status="gone").exists(),
}


@pytest.mark.parametrize("rebuilding", [False, True])
def test_every_kind_of_read_sees_the_pending_changes(tables, rebuilding):
    order("a", 1, payer=customer()), order("gone", 9), order("c", 4)
    flat = tables.grouped(
        Order,
        status=("status", models.TextField()),
        payer=("payer", models.ForeignKey(Customer, models.CASCADE)),
        total=(Sum("weight"), models.IntegerField()),
    )
    drain()
    order("b", 7, payer=customer("Bo"))
    Order.objects.filter(status="a").update(weight=3)
    Order.objects.filter(status="gone").delete()
    if rebuilding:
        operations.rebuild(plan_for(flat), "test")
    foretold = {name: read(flat.objects.fresh()) for name, read in READS.items()}
    drain()
    assert foretold == {name: read(flat.objects.all()) for name, read in READS.items()}
    assert foretold["filter"] == [(7,), (4,), (3,)]
