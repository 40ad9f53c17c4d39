"""A figure that is kept without reading its group is PostgreSQL's own, to the last digit."""

from random import Random

import pytest
from django.contrib.postgres.aggregates import BoolAnd, BoolOr
from django.contrib.postgres.fields import ArrayField, DecimalRangeField
from django.db import models
from django.db.models import Count, Max, Min, Q, StdDev, Value, Variance
from django.db.models.functions import Cast, Collate, NullIf

from tests.flatten.groups.sales import customer, order, totals
from tests.shop.models import Order

TEXT = models.TextField
NOTE = NullIf("note", Value(""))


class Number(models.DecimalField):
    def db_type(self, connection):
        return "numeric"


def noise(seed, length=9000):
    """Text that does not compress."""
    return Random(seed).randbytes(length // 2).hex()


def follow(tables, aggregates, notes, rounds=6):
    """Rows come, change, move and go, and each figure prints as that of a plain query."""
    columns = {f"total{n}": Cast(each, TEXT()) for n, each in enumerate(aggregates)}
    flat = tables.grouped(
        Order, status=("status", TEXT()), **{name: (each, TEXT()) for name, each in columns.items()}
    )
    random, ada = Random(0), customer()
    orders = [order("a", n % 2, ada, note=note) for n, note in enumerate([*notes, *notes, ""])]
    for left in range(rounds, -1, -1):
        plain = Order.objects.values_list("status").annotate(**columns)
        assert totals(flat) == sorted(plain, key=repr)
        random.shuffle(orders)
        for _ in range(len(orders) // (left + 1)):
            orders.pop().delete()
        for each in orders[:2]:
            each.status, each.note = random.choice("aab"), random.choice([*notes, ""])
            each.save()


SPREADS = {
    "integers": (models.IntegerField(), ["1", "2", "2", "-7", "2147483647", "40000", "123"]),
    "large": (models.BigIntegerField(), [str(9 * 10**18 + n) for n in (0, 1, 77, 12345, 10**9)]),
    "decimals": (Number(), ["0.10", "19.99", "-3.33", "1000000.01", "0.00", "512.25"]),
    "tiny": (Number(), ["0.000000000011", "0.000000000012", "0.000000000097"]),
    "odd": (Number(), ["1", "5", "6", "NaN", "Infinity"]),
}


@pytest.mark.parametrize("name", SPREADS)
def test_a_variance_and_a_deviation(tables, name):
    field, notes = SPREADS[name]
    kinds = [(kind, sample) for kind in (StdDev, Variance) for sample in (False, True)]
    follow(tables, [kind(Cast(NOTE, field), sample=sample) for kind, sample in kinds], notes)


def test_any_and_all(tables):
    value = Cast(NOTE, models.BooleanField())
    aggregates = [BoolOr(value), BoolAnd(value), BoolAnd(value, filter=Q(weight=1))]
    follow(tables, aggregates, ["true", "false"], rounds=5)


DISTINCT = {
    "decimals": (Cast(NOTE, Number()), ["1", "1.0", "1." + "0" * 600, "-1", "NaN"]),
    "floats": (Cast(NOTE, models.FloatField()), ["0", "-0", "NaN", "0.1", "0.10000000000000002"]),
    "durations": (Cast(NOTE, models.DurationField()), ["1 day", "24:00", "1 mon", "30 days"]),
    "json": (Cast(NOTE, models.JSONField()), ["null", '{"a": 1}', '{"a": 1.0}', '"1"', "1"]),
    "ranges": (Cast(NOTE, DecimalRangeField()), ["[1,2)", "[1.0,2)", "empty", "[1,1)"]),
    "any case": (Collate(NOTE, "any_case"), ["a", "A", 'b "\\,(', "NULL"]),
    "long": (NOTE, [noise(1), noise(1) + "!", "short"]),
    # The first two have one hash.
    "arrays": (
        Cast(NOTE, ArrayField(models.BigIntegerField())),
        ["{1}", "{4294967296}", "{}", "{NULL}"],
    ),
}


@pytest.mark.parametrize("name", DISTINCT)
def test_a_distinct_count(tables, name):
    value, notes = DISTINCT[name]
    counts = [Count(value, distinct=True), Count(value, distinct=True, filter=Q(weight=1))]
    follow(tables, counts, notes)


EXTREMES = {
    "text": (NOTE, [noise(1), "0" + noise(2), "z" + noise(3), "zz", "0", "7", noise(4, 500)]),
    "decimals": (Cast(NOTE, Number()), ["1", "-2", str(Random(0).getrandbits(14000)) * 3, "7"]),
    "arrays": (
        Cast(NOTE, ArrayField(models.BigIntegerField())),
        [
            "{" + ",".join(map(str, Random(n).choices(range(10), k=n))) + "}"
            for n in (1, 2, 249, 9000)
        ],
    ),
}


@pytest.mark.parametrize("name", EXTREMES)
def test_extremes_of_values_too_long_for_an_index(tables, name):
    value, notes = EXTREMES[name]
    follow(tables, [Max(value), Min(value), Max(value, filter=Q(weight=1))], notes)
