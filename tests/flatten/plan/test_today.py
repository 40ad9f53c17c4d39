"""What Today() means, in a definition and in an ordinary queryset."""

import pickle
from datetime import UTC, date, datetime, timedelta
from unittest.mock import ANY
from zoneinfo import ZoneInfo

import pytest
from django.db.models import (
    BooleanField,
    Case,
    Count,
    DateField,
    DateTimeField,
    DurationField,
    Exists,
    ExpressionWrapper,
    F,
    IntegerField,
    JSONField,
    Max,
    OuterRef,
    Q,
    TextField,
    When,
)
from django.db.models.functions import (
    Cast,
    Coalesce,
    ExtractDay,
    ExtractYear,
    Greatest,
    JSONObject,
    TruncDate,
    TruncMonth,
)
from django.db.models.lookups import GreaterThan
from django.utils import timezone

from flatten.checks import check_model
from flatten.models import Call, Today
from flatten.testing import drain, today_is
from tests.flatten.tables import values
from tests.shop.models import Customer, Order

DAY, SECOND = timedelta(days=1), timedelta(seconds=1)
TODAY = date(2025, 4, 10)  # Both zones have changed their clocks in the 40 days before.


@pytest.fixture(params=["America/Los_Angeles", "Pacific/Auckland"])
def at(request, db, settings):
    settings.TIME_ZONE = request.param
    with today_is(TODAY), timezone.override("Asia/Kolkata"):
        yield lambda *parts: datetime(2025, *parts, tzinfo=ZoneInfo(request.param)).astimezone(UTC)


def place(*moments):
    customer = Customer.objects.create(number=1, name="Ann")
    return [Order.objects.create(customer=customer, placed_at=m, weight=2).pk for m in moments]


def test_values(tables, at):
    [order] = place(at(4, 8, 12))
    terms = ExpressionWrapper(F("weight") * DAY, DurationField())
    expected = {
        "today": (Today(), DateField(), TODAY),
        "midnight": (Today(), DateTimeField(), at(4, 10)),
        "earlier": (Today() - 39 * DAY - DAY, DateTimeField(), at(3, 1)),
        "later": (DAY + Today(), DateField(), date(2025, 4, 11)),
        "noon": (Today() + DAY / 2, DateTimeField(), at(4, 10, 12)),
        "year": (ExtractYear(Today()), IntegerField(), 2025),
        "yesterday": (ExtractDay(Today() - DAY), IntegerField(), 9),
        "month": (TruncMonth(Today()), DateField(), date(2025, 4, 1)),
        "month_start": (TruncMonth(Today() - 30 * DAY), DateTimeField(), at(3, 1)),
        "month_end": (TruncMonth(Today()) - DAY, DateField(), date(2025, 3, 31)),
        "last_day": (ExtractDay(TruncMonth(Today()) - DAY), IntegerField(), 31),
        "by_terms": (Today() - terms, DateTimeField(), at(4, 8)),
        "date_by_terms": (TruncDate(Today() - terms), DateField(), date(2025, 4, 8)),
        "age": (Today() - F("placed_at"), DurationField(), 1.5 * DAY),
        "days": (ExtractDay(Today() - TruncDate("placed_at")), IntegerField(), 2),
        "json": (
            JSONObject(on=Today(), at="placed_at"),
            JSONField(),
            {"on": "2025-04-10", "at": ANY},
        ),
        "cast": (Cast(Today(), DateTimeField()), DateTimeField(), at(4, 10)),
        "latest": (Greatest("placed_at", Today()), DateTimeField(), at(4, 10)),
        "first": (Coalesce(Today(), "placed_at"), DateTimeField(), at(4, 10)),
        "chosen": (
            Case(When(weight=2, then=Today()), default="placed_at", output_field=DateTimeField()),
            DateTimeField(),
            at(4, 10),
        ),
    }
    flat = tables.create(Order, **{name: column[:2] for name, column in expected.items()})
    assert check_model(flat) == []
    found = dict(zip(expected, values(flat, *expected)[order], strict=True))
    assert found == {name: column[2] for name, column in expected.items()}
    for name in ("age", "days", "cast", "latest", "first", "chosen", "date_by_terms", "last_day"):
        expression, field, value = expected[name]
        rows = Order.objects.values_list(ExpressionWrapper(expression, field), flat=True)
        with timezone.override(None):
            assert rows.get() == value, name


def test_it_is_saved_as_local_midnight(at):
    [order] = place(Today())
    orders = Order.objects.filter(pk=order)
    assert orders.get().placed_at == at(4, 10)
    assert orders.filter(placed_at__in=[Today()]).update(placed_at=Today() - 40 * DAY) == 1
    assert orders.get().placed_at == at(3, 1)


def test_a_datetime_is_compared_with_local_midnight(tables, at):
    orders = place(at(3, 1) - SECOND, at(3, 1), at(4, 10) - SECOND, at(4, 10))
    expected = {
        "recent": (Q(placed_at__gte=Today() - 40 * DAY), [1, 2, 3]),
        "past": (Q(placed_at__lt=Today()), [0, 1, 2]),
        "sharp": (Q(placed_at=Today()), [3]),
        "between": (Q(placed_at__range=(Today() - 40 * DAY, Today() - SECOND)), [1, 2]),
        "since_march": (Q(placed_at__gte=TruncMonth(Today() - 30 * DAY)), [1, 2, 3]),
        "listed": (Q(placed_at__in=[Today(), Today() - 40 * DAY]), [1, 3]),
        "reversed": (GreaterThan(Today(), F("placed_at")), [0, 1, 2]),
        "same_date": (Q(placed_at__date=Today() - DAY), [2]),
        "same_month": (Q(placed_at__date__gte=TruncMonth(Today())), [2, 3]),
        "overdue": (GreaterThan(Today(), TruncDate("placed_at") + DAY), [0, 1]),
    }
    columns = {name: (condition, BooleanField()) for name, (condition, _) in expected.items()}
    found = values(tables.create(Order, **columns), *columns)
    for number, (name, (condition, chosen)) in enumerate(expected.items()):
        wanted = [orders[each] for each in chosen]
        assert [key for key in orders if found[key][number]] == wanted, name
        with timezone.override(None):
            assert sorted(each.pk for each in Order.objects.filter(condition)) == wanted, name


def test_it_works_in_where_aggregates_and_subqueries(tables, at):
    place(at(4, 9, 23), at(4, 10, 1))
    todays = Order.objects.filter(customer=OuterRef("number"), placed_at__gte=Today())
    flat = tables.create(
        Customer,
        Q(orders__placed_at__gte=Today() - DAY),
        recent=(Count("orders", filter=Q(orders__placed_at__gte=Today())), IntegerField()),
        active=(Exists(todays), BooleanField()),
        idle=(Today() - Max("orders__placed_at"), DurationField()),
    )
    for days, rows in enumerate([[(1, True, -DAY / 24)], [(0, False, DAY * 23 / 24)], []]):
        with today_is(TODAY + days * DAY):
            assert list(values(flat, "recent", "active", "idle").values()) == rows


def test_it_works_in_each_part_of_a_grouped_table(tables, at):
    place(at(4, 1), at(4, 9), at(4, 10))
    flat = tables.grouped(
        Order,
        Q(placed_at__gte=Today() - 9 * DAY),
        past=(Q(placed_at__lt=Today()), BooleanField()),
        recent=(Count("pk", filter=Q(placed_at__gte=Today() - DAY)), IntegerField()),
        age=(ExtractDay(Today() - Max("placed_at")), IntegerField()),
    )
    assert set(values(flat, "past", "recent", "age").values()) == {(True, 1, 1), (False, 1, 0)}
    with today_is(TODAY + 2 * DAY):
        assert set(values(flat, "past", "recent", "age").values()) == {(True, 0, 2)}


@pytest.mark.parametrize("grouped", [False, True])
def test_a_python_column_follows_it_as_an_input(tables, at, grouped):
    place(at(4, 1))
    create = tables.grouped if grouped else tables.create
    flat = create(Order, text=(Call(str, Today()), TextField()))
    for day in (TODAY, TODAY + DAY):
        with today_is(day):
            drain(flat)
            assert flat.objects.get().text == str(day)


def test_a_queryset_takes_the_date_when_it_runs(at):
    place(at(4, 10))
    rows = Order.objects.filter(placed_at__lte=Today()).annotate(day=Today() - DAY)
    rows.query = pickle.loads(pickle.dumps(rows.query))
    assert rows.get().day == TODAY - DAY
    with today_is(TODAY + DAY):
        assert list(rows.values("day").annotate(n=Count("pk"))) == [{"day": TODAY, "n": 1}]
