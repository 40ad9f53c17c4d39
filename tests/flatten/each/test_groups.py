"""With `groups(each=)`, every element counts as a source row."""

from datetime import UTC, date, datetime

import pytest
from django.contrib.postgres.aggregates import ArrayAgg
from django.contrib.postgres.fields import ArrayField
from django.db.models import Count, DateField, IntegerField, Max, Q, Sum, TextField
from django.db.models.functions import Cast, Coalesce, Collate, TruncMonth
from django.db.models.lookups import GreaterThan

from flatten.models import Element, Series, Today
from flatten.testing import today_is
from tests.flatten.groups.sales import customer, order, totals
from tests.shop.models import Customer, Order


def test_equal_elements_each_count(tables):
    ada, bo = customer(data={"tags": ["a", "a", "b"]}), customer("Bo", data={"tags": ["b", None]})
    customer("Cy")
    flat = tables.grouped(
        Customer,
        each="data__tags",
        tag=(Element(), TextField()),
        uses=(Count("*"), IntegerField()),
        users=(Count("pk", distinct=True), IntegerField()),
    )
    assert totals(flat) == [("a", 2, 1), ("b", 2, 2), (None, 1, 1)]
    Customer.objects.filter(pk=ada.pk).update(data={"tags": ["b", "a"]})
    bo.delete()
    assert totals(flat) == [("a", 1, 1), ("b", 1, 1)]


def test_aggregates_read_elements_and_relations_without_multiplying(tables):
    lines = [{"n": 3, "price": 1}, {"n": 0, "price": 9}, {"n": 2.0, "price": 5}, {"n": None}]
    ada = customer(data={"lines": lines})
    order(weight=1, by=ada), order(weight=3, by=ada)
    n = Cast(Element("n"), IntegerField())
    flat = tables.grouped(
        Customer,
        Q(GreaterThan(Element("n"), 0)),
        each="data__lines",
        name=("name", TextField()),
        items=(Sum(Element("n"), default=0), IntegerField()),
        value=(Sum(Element("n") * Element("price")), IntegerField()),
        most=(Max(n), IntegerField()),
        in_order=(ArrayAgg(n), ArrayField(IntegerField())),
        heavy=(Count("orders", filter=Q(orders__weight__gt=Element("n"))), IntegerField()),
    )
    assert totals(flat) == [("Ada", 5, 13, 3, [3, 2], 1)]
    Order.objects.update(weight=9)
    assert totals(flat) == [("Ada", 5, 13, 3, [3, 2], 4)]


def test_the_elements_of_an_array_keep_its_collation(tables):
    order(note="{b,B,a}")
    words = Collate(Cast("note", ArrayField(TextField())), "any_case")
    word, n = (Element(), TextField()), (Count("*"), IntegerField())
    assert totals(tables.grouped(Order, each=words, word=word, n=n)) == [("B", 2), ("a", 1)]


@pytest.mark.parametrize("zone", ["Asia/Tokyo", "America/Lima"])
def test_a_series_up_to_today_grows_with_the_months(tables, settings, zone):
    settings.TIME_ZONE = zone
    for month, weight in [(1, 10), (2, 5)]:
        order(weight=weight, placed_at=datetime(2025, month, 15, tzinfo=UTC))
    with today_is(date(2025, 2, 28)):
        flat = tables.grouped(
            Order,
            each=Series(
                TruncMonth("placed_at"), Coalesce("customer__user__last_login", Today()), "month"
            ),
            month=(Element(), DateField()),
            revenue=(Sum("weight"), IntegerField()),
        )
        assert totals(flat) == [(date(2025, 1, 1), 10), (date(2025, 2, 1), 15)]
    with today_is(date(2025, 3, 1)):
        assert totals(flat)[-1] == (date(2025, 3, 1), 15)
