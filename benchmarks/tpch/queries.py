"""How each query is read from its tables, and the parameters that it is tried with.

The first set of parameters is TPC-H's own for validation. A read gets a queryset for each table.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from django.apps import apps
from django.db.models import F, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce

Read = Callable[..., Any]


@dataclass(frozen=True)
class Query:
    read: Read
    labels: list[str]
    parameters: list[dict[str, Any]]


QUERIES: dict[int, Query] = {}


def query(number: int, tables: str, **tried: list[Any]) -> Callable[[Read], Read]:
    def register(read: Read) -> Read:
        sets = [dict(zip(tried, each, strict=True)) for each in zip(*tried.values(), strict=True)]
        QUERIES[number] = Query(read, [f"tpch.{t}" for t in tables.split()], sets or [{}])
        return read

    return register


def answer(number: int, parameters: dict[str, Any]) -> tuple[float, list[Any]]:
    """Runs in the site's client. Gives the seconds too."""
    each, started = QUERIES[number], time.perf_counter()
    tables = [apps.get_model(label).objects.all() for label in each.labels]
    rows = list(each.read(*tables, **parameters))
    return time.perf_counter() - started, rows


def columns(rows: Any, names: str, order: str = "") -> Any:
    return rows.order_by(*order.split()).values_list(*names.split())


@query(1, "PricingSummary")
def pricing_summary(rows: Any) -> Any:
    sums, means = "quantity price revenue charge", "mean_quantity mean_price mean_discount"
    return columns(rows, f"return_flag status {sums} {means} lines", "return_flag status")


@query(2, "CheapestOffer", size=[15, 7], metal=["BRASS", "TIN"], region=["EUROPE", "ASIA"])
def cheapest_supplier(rows: Any, size: int, metal: str, region: str) -> Any:
    rows = rows.filter(size=size, type__endswith=metal, region=region)
    names = "balance supplier nation offer_part_id maker address phone comment"
    return columns(rows, names, "-balance nation supplier offer_part_id")[:100]


@query(3, "UnshippedOrder", segment=["BUILDING", "MACHINERY"])
def shipping_priority(rows: Any, segment: str) -> Any:
    names = "order_id revenue placed_on ship_priority"
    return columns(rows.filter(segment=segment), names, "-revenue placed_on order_id")[:10]


@query(4, "LateOrders", quarter=[date(1993, 7, 1), date(1996, 1, 1)])
def order_priority(rows: Any, quarter: date) -> Any:
    return columns(rows.filter(quarter=quarter), "priority orders", "priority")


@query(5, "LocalRevenue", region=["ASIA", "EUROPE"], year=[1994, 1997])
def local_supplier_volume(rows: Any, region: str, year: int) -> Any:
    return columns(rows.filter(region=region, year=year), "nation revenue", "-revenue nation")


@query(6, "DiscountsGiven", year=[1994, 1996])
def revenue_change(rows: Any, year: int) -> Any:
    return columns(rows.filter(year=year), "given")


@query(7, "Trade", nation=["FRANCE", "CANADA"], partner=["GERMANY", "JAPAN"])
def volume_shipping(rows: Any, nation: str, partner: str) -> Any:
    rows = rows.filter(Q(seller=nation, buyer=partner) | Q(seller=partner, buyer=nation))
    return columns(rows, "seller buyer year revenue", "seller buyer year")


@query(
    8,
    "Market NationInMarket",
    nation=["BRAZIL", "CANADA"],
    region=["AMERICA", "ASIA"],
    type=["ECONOMY ANODIZED STEEL", "PROMO BRUSHED TIN"],
)
def market_share(markets: Any, nations: Any, nation: str, region: str, type: str) -> Any:
    own = nations.filter(nation=nation, region=region, type=type, year=OuterRef("year"))
    share = Coalesce(Subquery(own.values("revenue")), Decimal(0)) / F("revenue")
    rows = markets.filter(region=region, type=type).annotate(share=share)
    return columns(rows, "year share", "year")


@query(9, "GreenProfit")
def product_profit(rows: Any) -> Any:
    return columns(rows, "nation year profit", "nation -year")


@query(10, "Returns", quarter=[date(1993, 10, 1), date(1994, 4, 1)])
def returned_items(rows: Any, quarter: date) -> Any:
    names = "customer name revenue balance nation address phone comment"
    return columns(rows.filter(quarter=quarter), names, "-revenue customer")[:20]


@query(
    11,
    "PartStock NationStock",
    nation=["GERMANY", "CANADA"],
    fraction=[Decimal("0.001"), Decimal("0.0001")],
)
def important_stock(parts: Any, nations: Any, nation: str, fraction: Decimal) -> Any:
    total = Subquery(nations.filter(nation=nation).values("value"))
    rows = parts.filter(nation=nation, value__gt=total * fraction)
    return columns(rows, "part value", "-value part")


@query(12, "LateByMode", modes=[["MAIL", "SHIP"], ["AIR", "RAIL"]], year=[1994, 1997])
def shipping_modes(rows: Any, modes: list[str], year: int) -> Any:
    return columns(rows.filter(mode__in=modes, year=year), "mode urgent other", "mode")


@query(13, "CustomersByOrders CustomerOrders")
def customer_distribution(rows: Any, customers: Any) -> Any:
    return columns(rows, "orders customers", "-customers -orders")


@query(14, "Promotion", month=[date(1995, 9, 1), date(1993, 2, 1)])
def promotion_effect(rows: Any, month: date) -> Any:
    return columns(rows.filter(month=month), "percent")


@query(15, "SupplierRevenue TopRevenue", quarter=[date(1996, 1, 1), date(1994, 7, 1)])
def top_supplier(suppliers: Any, tops: Any, quarter: date) -> Any:
    top = Subquery(tops.filter(quarter=quarter).values("revenue"))
    rows = suppliers.filter(quarter=quarter, revenue=top)
    return columns(rows, "supplier name address phone revenue", "supplier")


@query(
    16,
    "SuppliersOfKind",
    brand=["Brand#45", "Brand#11"],
    type=["MEDIUM POLISHED", "SMALL PLATED"],
    sizes=[[49, 14, 23, 45, 19, 3, 36, 9], [1, 2, 7, 15, 20, 33, 41, 50]],
)
def part_suppliers(rows: Any, brand: str, type: str, sizes: list[int]) -> Any:
    rows = rows.filter(size__in=sizes).exclude(brand=brand).exclude(type__startswith=type)
    return columns(rows, "brand type size suppliers", "-suppliers brand type size")


@query(17, "SmallOrders", brand=["Brand#23", "Brand#12"], container=["MED BOX", "SM CASE"])
def small_orders(rows: Any, brand: str, container: str) -> Any:
    return columns(rows.filter(brand=brand, container=container), "yearly")


@query(18, "OrderVolume", quantity=[300, 250])
def large_orders(rows: Any, quantity: int) -> Any:
    names = "name customer order_id placed_on total_price quantity"
    rows = rows.filter(quantity__gt=quantity)
    return columns(rows, names, "-total_price placed_on order_id")[:100]


@query(19, "PromotedRevenue")
def discounted_revenue(rows: Any) -> Any:
    return columns(rows, "revenue")


@query(20, "Overstocked", colour=["forest", "ivory"], nation=["CANADA", "FRANCE"])
def part_promotion(rows: Any, colour: str, nation: str) -> Any:
    return columns(rows.filter(colour=colour, nation=nation), "name address", "name")


@query(21, "KeptWaiting", nation=["SAUDI ARABIA", "CANADA"])
def kept_waiting(rows: Any, nation: str) -> Any:
    return columns(rows.filter(nation=nation), "name lines", "-lines name")[:100]


@query(22, "Prospects MeanBalance")
def sales_opportunity(rows: Any, mean: Any) -> Any:
    return columns(rows, "code customers balance", "code")
