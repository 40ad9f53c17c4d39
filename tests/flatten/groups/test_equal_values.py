"""Equal values make one group, and different ones never do."""

from datetime import UTC, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest
from django.contrib.postgres.fields import ArrayField, DateTimeRangeField, DecimalRangeField
from django.db.models import (
    Count,
    DateTimeField,
    DurationField,
    FloatField,
    IntegerField,
    JSONField,
    Sum,
    TextField,
    Value,
)
from django.db.models.functions import Cast, Collate, NullIf, Trunc, TruncDate

from flatten.testing import assert_no_drift, drain
from tests.flatten.groups.sales import order, totals
from tests.flatten.tables import execute
from tests.shop.models import Order

# The first two are equal. The third, an empty one and NULL are three more groups.
SPELLINGS = {
    "floats": (ArrayField(FloatField()), "{-0,1e-05,-0}", "{0,1e-05,0}", "{-0.5,1e-05,0}", "{}"),
    "matrix": (ArrayField(ArrayField(FloatField())), "{{-0},{1}}", "{{0},{1}}", "{{0,1}}", "{}"),
    "json": (ArrayField(JSONField()), '{1.0,"null"}', '{1,"null"}', "{1,NULL}", "{}"),
    "durations": (ArrayField(DurationField()), '{"1 day"}', "{24:00}", "{25:00}", "{}"),
    "range": (DecimalRangeField(), "[1.0,2.50)", "[1,2.5)", "[1,2.5]", "empty"),
    "ranges": (ArrayField(DecimalRangeField()), '{"[1.0,)"}', '{"[1,)"}', '{"(,1]"}', "{}"),
}


def by_value(tables, value, field):
    return tables.grouped(Order, value=(value, field), n=(Count("*"), IntegerField()))


@pytest.mark.parametrize("name", SPELLINGS)
def test_values_that_print_differently_are_one_group(tables, name):
    field, *notes = SPELLINGS[name]
    flat = by_value(tables, Cast(NullIf("note", Value("")), field), field.clone())
    for note in [*notes, ""]:
        order(note=note)
        drain()
    assert sorted(n for _, n in totals(flat)) == [1, 1, 1, 2]
    assert "-0.0" not in repr(totals(flat))


def test_arrays_of_text_are_compared_by_their_collation(tables):
    texts = ArrayField(TextField())
    flat = by_value(tables, Collate(Cast(NullIf("note", Value("")), texts), "any_case"), texts)
    for note in ("{a}", "{A}", "{}", ""):
        order(note=note)
    assert totals(flat) == [(None, 1), (["A"], 2), ([], 1)]


@pytest.mark.parametrize(
    ("field", "note"),
    [
        (ArrayField(DateTimeField()), "{2025-01-01T00:00Z}"),
        (DateTimeRangeField(), "[2025-01-01T00:00Z,)"),
    ],
)
def test_a_groups_key_does_not_follow_the_sessions_zone(tables, field, note):
    flat = by_value(tables, Cast("note", field), field.clone())
    order(note=note)
    drain()
    execute("SET LOCAL TIME ZONE 'Asia/Tokyo'")
    order(note=note)
    drain()
    assert list(flat.objects.values_list("n", flat=True)) == [2]
    assert_no_drift(flat)


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("zone", "kind", "day", "times", "starts"),
    [
        ("Europe/Vienna", "hour", "2025-10-26", ["00:30", "01:30"], ["00:00", "01:00"]),
        ("Europe/Vienna", "minute", "2025-10-26", ["00:30:05", "01:30:05"], ["00:30", "01:30"]),
        ("Europe/Vienna", "second", "2025-10-26", ["00:30:05.5"], ["00:30:05"]),
        ("Asia/Kathmandu", "hour", "2025-10-26", ["01:10", "01:20"], ["00:15", "01:15"]),
        (timedelta(hours=5.5), "hour", "2025-10-26", ["01:10"], ["00:30"]),
        (timedelta(hours=-5), "day", "2025-10-26", ["07:10"], ["05:00"]),
        ("America/Havana", "day", "2025-11-02", ["04:30", "05:30"], ["04:00"]),  # Two midnights.
        ("America/Havana", "month", "2020-11-01", ["04:30", "15:30"], ["04:00"]),
        ("America/Havana", "day", "2025-03-09", ["05:30"], ["05:00"]),  # None.
        ("America/Nuuk", "day", "2025-03-30", ["01:30"], ["01:00"]),  # None of the hour before.
    ],
)
def test_a_truncated_moment_is_the_start_of_its_own_period(tables, zone, kind, day, times, starts):
    zone = ZoneInfo(zone) if isinstance(zone, str) else timezone(zone)
    flat = tables.grouped(Order, start=(Trunc("placed_at", kind, tzinfo=zone), DateTimeField()))
    for time in times:
        order(placed_at=utc(f"{day}T{time}"))
    assert sorted(totals(flat)) == [(utc(f"{day}T{start}"),) for start in starts]


def test_a_date_in_a_column_of_moments_is_its_first_midnight(tables, settings):
    settings.TIME_ZONE = "America/Havana"
    day, total = (TruncDate("placed_at"), DateTimeField()), (Sum("weight"), IntegerField())
    flat = tables.grouped(Order, day=day, total=total)
    order(weight=1, placed_at=utc("2025-11-02T12:00"))
    assert totals(flat) == [(utc("2025-11-02T04:00"), 1)]
