"""The flat and grouped tables that answer the 22 queries, in the queries' order."""

from datetime import date
from decimal import Decimal
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import (
    Avg,
    Count,
    DateField,
    Exists,
    F,
    Func,
    IntegerField,
    Max,
    OuterRef,
    Q,
    Subquery,
    Sum,
    TextField,
    Value,
)
from django.db.models.functions import ExtractYear, Left, TruncMonth, TruncQuarter
from django.db.models.lookups import In

from benchmarks.tpch.models.sources import Customer, LineItem, Order, Part, PartSupp, decimal
from flatten.models import FlatModel, derived, groups, source

REVENUE = F("price") * (1 - F("discount"))
LATE = Q(received_on__gt=F("due_on"))
TWO_YEARS = (date(1995, 1, 1), date(1996, 12, 31))
URGENT = Q(order__priority__in=["1-URGENT", "2-HIGH"])
IDES = date(1995, 3, 15)
CODES = Q(In(Left("phone", 2), ["13", "31", "23", "29", "30", "18", "17"]))


def text(expression: Any, **options: Any) -> Any:
    return derived(expression, TextField(**options))


def whole(expression: Any, **options: Any) -> Any:
    return derived(expression, IntegerField(**options))


def amount(expression: Any) -> Any:
    return derived(expression, decimal(6))


def day(expression: Any, **options: Any) -> Any:
    return derived(expression, DateField(**options))


def same_offer(model: Any) -> Any:
    return model.objects.filter(part=OuterRef("part"), supplier=OuterRef("supplier"))


class PricingSummary(FlatModel):
    id = groups(LineItem, where=Q(shipped_on__lte=date(1998, 9, 2)))
    return_flag = text("return_flag")
    status = text("status")
    quantity = amount(Sum("quantity"))
    price = amount(Sum("price"))
    revenue = amount(Sum(REVENUE))
    charge = amount(Sum(REVENUE * (1 + F("tax"))))
    mean_quantity = amount(Avg("quantity"))
    mean_price = amount(Avg("price"))
    mean_discount = amount(Avg("discount"))
    lines = whole(Count("*"))


def is_cheapest_in_its_region() -> Q:
    region = OuterRef("supplier__nation__region__name")
    rivals = PartSupp.objects.filter(part=OuterRef("part"), supplier__nation__region__name=region)
    return Q(~Exists(rivals.filter(cost__lt=OuterRef("cost"))))


class CheapestOffer(FlatModel):
    offer = source(PartSupp, where=is_cheapest_in_its_region)
    region = text("supplier__nation__region__name")
    size = whole("part__size", db_index=True)
    type = text("part__type")
    maker = text("part__maker")
    supplier = text("supplier__name")
    nation = text("supplier__nation__name")
    balance = amount("supplier__balance")
    address = text("supplier__address")
    phone = text("supplier__phone")
    comment = text("supplier__comment")


class UnshippedOrder(FlatModel):
    order = source(Order, where=Q(placed_on__lt=IDES, lines__shipped_on__gt=IDES))
    segment = text("customer__segment")
    placed_on = day("placed_on")
    ship_priority = whole("ship_priority")
    revenue = amount(
        Sum(F("lines__price") * (1 - F("lines__discount")), filter=Q(lines__shipped_on__gt=IDES))
    )


class LateOrders(FlatModel):
    id = groups(Order, where=Q(lines__received_on__gt=F("lines__due_on")))
    quarter = day(TruncQuarter("placed_on"))
    priority = text("priority")
    orders = whole(Count("*"))


class LocalRevenue(FlatModel):
    id = groups(LineItem, where=Q(supplier__nation=F("order__customer__nation")))
    region = text("supplier__nation__region__name")
    nation = text("supplier__nation__name")
    year = whole(ExtractYear("order__placed_on"))
    revenue = amount(Sum(REVENUE))


class DiscountsGiven(FlatModel):
    id = groups(
        LineItem, where=Q(discount__range=(Decimal("0.05"), Decimal("0.07")), quantity__lt=24)
    )
    year = whole(ExtractYear("shipped_on"))
    given = amount(Sum(F("price") * F("discount")))


class Trade(FlatModel):
    id = groups(LineItem, where=Q(shipped_on__range=TWO_YEARS))
    seller = text("supplier__nation__name")
    buyer = text("order__customer__nation__name")
    year = whole(ExtractYear("shipped_on"))
    revenue = amount(Sum(REVENUE))


class NationInMarket(FlatModel):
    id = groups(LineItem, where=Q(order__placed_on__range=TWO_YEARS))
    region = text("order__customer__nation__region__name")
    type = text("part__type", db_index=True)
    year = whole(ExtractYear("order__placed_on"))
    nation = text("supplier__nation__name")
    revenue = amount(Sum(REVENUE))


class Market(FlatModel):
    id = groups(NationInMarket)
    region = text("region")
    type = text("type")
    year = whole("year")
    revenue = amount(Sum("revenue"))


class GreenProfit(FlatModel):
    id = groups(LineItem, where=Q(part__name__contains="green"))
    nation = text("supplier__nation__name")
    year = whole(ExtractYear("order__placed_on"))
    profit = amount(
        lambda: Sum(REVENUE - F("quantity") * Subquery(same_offer(PartSupp).values("cost")))
    )


class Returns(FlatModel):
    id = groups(LineItem, where=Q(return_flag="R"))
    quarter = day(TruncQuarter("order__placed_on"), db_index=True)
    customer = whole("order__customer")
    name = text("order__customer__name")
    balance = amount("order__customer__balance")
    nation = text("order__customer__nation__name")
    address = text("order__customer__address")
    phone = text("order__customer__phone")
    comment = text("order__customer__comment")
    revenue = amount(Sum(REVENUE))


class PartStock(FlatModel):
    id = groups(PartSupp)
    nation = text("supplier__nation__name", db_index=True)
    part = whole("part")
    value = amount(Sum(F("cost") * F("available")))


class NationStock(FlatModel):
    id = groups(PartSupp)
    nation = text("supplier__nation__name")
    value = amount(Sum(F("cost") * F("available")))


class LateByMode(FlatModel):
    id = groups(LineItem, where=LATE & Q(shipped_on__lt=F("due_on")))
    mode = text("mode")
    year = whole(ExtractYear("received_on"))
    urgent = whole(Count("number", filter=URGENT))
    other = whole(Count("number", filter=~URGENT))


class CustomerOrders(FlatModel):
    customer = source(Customer)
    orders = whole(Count("orders", filter=~Q(orders__comment__regex="special.*requests")))


class CustomersByOrders(FlatModel):
    id = groups(CustomerOrders)
    orders = whole("orders")
    customers = whole(Count("*"))


class Promotion(FlatModel):
    id = groups(LineItem)
    month = day(TruncMonth("shipped_on"))
    percent = amount(
        100 * Sum(REVENUE, filter=Q(part__type__startswith="PROMO"), default=0) / Sum(REVENUE)
    )


class SupplierRevenue(FlatModel):
    id = groups(LineItem)
    quarter = day(TruncQuarter("shipped_on"), db_index=True)
    supplier = whole("supplier")
    name = text("supplier__name")
    address = text("supplier__address")
    phone = text("supplier__phone")
    revenue = amount(Sum(REVENUE))


class TopRevenue(FlatModel):
    id = groups(SupplierRevenue)
    quarter = day("quarter")
    revenue = amount(Max("revenue"))


class SuppliersOfKind(FlatModel):
    id = groups(PartSupp, where=~Q(supplier__comment__regex="Customer.*Complaints"))
    brand = text("part__brand")
    type = text("part__type")
    size = whole("part__size")
    suppliers = whole(Count("supplier", distinct=True))


def small_orders_of_the_part() -> Subquery:
    every = LineItem.objects.filter(part=OuterRef(OuterRef("pk"))).values("part")
    fifth = Subquery(every.annotate(fifth=Avg("quantity") / 5).values("fifth"))
    small = LineItem.objects.filter(part=OuterRef("pk"), quantity__lt=fifth).values("part")
    return Subquery(small.annotate(total=Sum("price")).values("total"))


class SmallOrders(FlatModel):
    id = groups(Part)
    brand = text("brand")
    container = text("container")
    yearly = amount(lambda: Sum(small_orders_of_the_part()) / 7)


class OrderVolume(FlatModel):
    order = source(Order)
    customer = whole("customer")
    name = text("customer__name")
    placed_on = day("placed_on")
    total_price = amount("total_price")
    quantity = whole(Sum("lines__quantity"), db_index=True)


def is_promoted() -> Q:
    kinds = [
        ("Brand#12", "SM", ["CASE", "BOX", "PACK", "PKG"], 1, 5),
        ("Brand#23", "MED", ["BAG", "BOX", "PKG", "PACK"], 10, 10),
        ("Brand#34", "LG", ["CASE", "BOX", "PACK", "PKG"], 20, 15),
    ]
    conditions = (
        Q(
            part__brand=brand,
            part__container__in=[f"{prefix} {each}" for each in containers],
            part__size__range=(1, size),
            quantity__range=(least, least + 10),
        )
        for brand, prefix, containers, least, size in kinds
    )
    return reduce(or_, conditions) & Q(
        mode__in=["AIR", "AIR REG"], instructions="DELIVER IN PERSON"
    )


class PromotedRevenue(FlatModel):
    id = groups(LineItem, where=is_promoted)
    revenue = amount(Sum(REVENUE))


def is_overstocked() -> Q:
    lines = same_offer(LineItem).filter(shipped_on__year=1994)
    half = lines.values("part").annotate(half=Sum("quantity") / 2).values("half")
    return Q(available__gt=Subquery(half))


class Overstocked(FlatModel):
    id = groups(PartSupp, where=is_overstocked)
    colour = text(
        Func("part__name", Value(" "), 1, function="split_part", output_field=TextField()),
        db_index=True,
    )
    nation = text("supplier__nation__name")
    supplier = whole("supplier")
    name = text("supplier__name")
    address = text("supplier__address")
    parts = whole(Count("*"))


def is_the_only_late_supplier() -> Q:
    others = LineItem.objects.filter(order=OuterRef("order")).exclude(supplier=OuterRef("supplier"))
    return Q(LATE, Exists(others), ~Exists(others.filter(LATE)), order__status="F")


class KeptWaiting(FlatModel):
    id = groups(LineItem, where=is_the_only_late_supplier)
    nation = text("supplier__nation__name")
    name = text("supplier__name")
    lines = whole(Count("*"))


class MeanBalance(FlatModel):
    id = groups(Customer, where=CODES & Q(balance__gt=0))
    balance = derived(Avg("balance"), decimal(16))


def is_rich_and_idle() -> Q:
    mean = Subquery(MeanBalance.objects.values("balance"))
    return CODES & Q(~Exists(Order.objects.filter(customer=OuterRef("pk"))), balance__gt=mean)


class Prospects(FlatModel):
    id = groups(Customer, where=is_rich_and_idle, rebuild_on=[MeanBalance])
    code = text(Left("phone", 2))
    customers = whole(Count("*"))
    balance = amount(Sum("balance"))
