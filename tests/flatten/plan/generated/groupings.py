"""Random grouped definitions, and plain Python that computes their rows.

A *way* is one choice of a row, or of None, for each step of some paths from a source row. The
grouping columns give each way its group. An aggregate takes each row of its own path once for each
source row and group, however many ways lead there.
"""

from collections import defaultdict
from decimal import ROUND_HALF_UP, Decimal
from statistics import pstdev, pvariance, stdev, variance
from typing import NamedTuple

from django.contrib.postgres.aggregates import ArrayAgg, BoolAnd, BoolOr
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import (
    Avg,
    Count,
    Exists,
    F,
    IntegerField,
    Max,
    Min,
    StdDev,
    Sum,
    Value,
    Variance,
)
from django.db.models.functions import Coalesce
from django.db.models.lookups import GreaterThan

from tests.flatten.plan.generated.definitions import NUMBERS, TEXTS, Generator, lookup, walk


class Reading(NamedTuple):
    """A value of the row at the end of a path."""

    expression: object
    path: tuple
    compute: object

    def of(self, data, way):
        return None if way[self.path] is None else self.compute(data, way[self.path])


def ways(data, row, paths):
    found = [{(): row}]
    prefixes = {path[:length] for path in paths for length in range(1, len(path) + 1)}
    for path in sorted(prefixes, key=len):
        found = [
            way | {path: other}
            for way in found
            for other in (way[path[:-1]] and walk(data, way[path[:-1]], path[-1:])) or [None]
        ]
    return found


def folded(value):
    """Only the column whose collation ignores case has capitals."""
    return value.lower() if isinstance(value, str) else value


def rounded(number):
    return Decimal(number).quantize(Decimal("0.001"), ROUND_HALF_UP)


def mean(numbers):
    return rounded(Decimal(sum(numbers)) / len(numbers))


def spread(kind, sample):
    of = [(pvariance, variance), (pstdev, stdev)][kind is StdDev][sample]
    return lambda numbers: rounded(of(map(Decimal, numbers))) if len(numbers) > sample else None


REDUCE = {Count: len, Sum: sum, Min: min, Max: max, Avg: mean, ArrayAgg: sorted}
REDUCE |= {BoolOr: any, BoolAnd: all}


class Grouping(Generator):
    def __init__(self, random, source):
        super().__init__(random)
        self.source = source
        self.groups = [self.group() for _ in range(random.choice([0, 1, 1, 2, 2]))]
        self.totals = [self.total() for _ in range(3)]
        self.condition_on_rows, self.selects = self.where(source)

    @property
    def columns(self):
        groups = {f"group{n}": (by.expression, field) for n, (by, field) in enumerate(self.groups)}
        return groups | {f"total{n}": column for n, (column, _) in enumerate(self.totals)}

    def some_path(self, chance):
        return tuple(self.to_many_path(self.source)) if self.random.random() < chance else ()

    def reading(self, path):
        value, compute = self.number(path[-1].target if path else self.source, path)
        return Reading(value, path, compute)

    def group(self):
        kind = self.random.choice(["number"] * 4 + ["text"] * 3 + ["subquery", "exists"])
        if kind == "subquery":
            value, compute = self.largest(self.source)
            return Reading(value, (), compute), IntegerField()
        if kind == "exists":
            rows, path = self.subquery(self.source)
            exists = Reading(Exists(rows), (), lambda data, row: bool(walk(data, row, path)))
            return exists, models.BooleanField()
        if kind == "text":
            path = tuple(self.path(self.source, self.random.randint(0, 2), many=True))
            for column in TEXTS.intersection(NUMBERS[path[-1].target if path else self.source]):
                text = Reading(F(lookup(path, column)), path, lambda _, row, c=column: row[c])
                return text, models.TextField()
        return self.reading(self.some_path(0.4)), IntegerField()

    def group_of(self, data, way):
        return tuple(folded(by.of(data, way)) for by, _ in self.groups)

    def filter(self, path):
        """On the aggregate's own rows, on those that make the group, or on any others."""
        other = self.path(self.source, self.random.randint(1, 2), many=True)
        paths = [path, tuple(other), *(by.path for by, _ in self.groups)]
        chosen = self.random.choice([each for each in paths if each])
        test, passes = self.condition(chosen)
        return Reading(test, chosen, lambda data, row: passes(row))

    def values(self, data, rows, value, test):
        """What each group's aggregate runs over."""
        paths = [value.path, *(by.path for by, _ in self.groups), *([test.path] if test else [])]
        found = defaultdict(dict)
        for row in rows:
            for way in ways(data, row, paths):
                if way[value.path] is not None and (not test or test.of(data, way)):
                    once = tuple(id(way[value.path[:n]]) for n in range(len(value.path) + 1))
                    found[self.group_of(data, way)][once] = value.of(data, way)
        return {group: list(each.values()) for group, each in found.items()}

    def over_groups(self, kinds):
        """An aggregate, and a function that gives a look-up of its value by group."""
        kind, value = self.random.choice(kinds), self.reading(self.some_path(0.5))
        if kind == "rows":
            kind, value = Count, Reading("*", (), lambda data, row: 1)
        elif kind is ArrayAgg:
            known = value.compute
            value = value._replace(
                expression=Coalesce(value.expression, Value(-1)),
                compute=lambda data, row: -1 if (n := known(data, row)) is None else n,
            )
        elif kind in (BoolOr, BoolAnd):
            known, least = value.compute, self.random.randint(0, 3)
            value = value._replace(
                expression=GreaterThan(value.expression, least),
                compute=lambda data, row: None if (n := known(data, row)) is None else n > least,
            )
        elif not value.path and self.random.random() < 0.2:
            subquery, compute = self.largest(self.source)
            value = Reading(subquery, (), compute)
        plain = value.expression == "*"
        test = self.filter(value.path) if not plain and self.random.random() < 0.4 else None
        chance = {Count: 0.6, Sum: 0.25, Avg: 0.25, ArrayAgg: 0.25}.get(kind, 0)
        distinct = not plain and self.random.random() < chance
        options = {"filter": test and test.expression, "distinct": distinct}
        if kind is ArrayAgg:
            options["order_by"] = value.expression
        if kind in (StdDev, Variance):
            options["sample"] = self.random.random() < 0.5
        reduce = REDUCE.get(kind) or spread(kind, options["sample"])

        def compute(data, rows):
            results = defaultdict(lambda: 0 if kind is Count else None)
            for group, found in self.values(data, rows, value, test).items():
                if numbers := [number for number in found if number is not None]:
                    results[group] = reduce(set(numbers) if distinct else numbers)
            return results.__getitem__

        return kind(value.expression, **options), compute

    def total(self):
        whole, dice = ["rows", Count, Count, Sum, Sum, Min, Max], self.random.random()
        if dice < 0.35:
            kind, field = self.random.choice(
                [
                    (ArrayAgg, ArrayField(IntegerField())),
                    *(
                        (kind, models.DecimalField(max_digits=15, decimal_places=3))
                        for kind in (Avg, StdDev, Variance)
                    ),
                    *((kind, models.BooleanField()) for kind in (BoolOr, BoolAnd)),
                ]
            )
            expression, compute = self.over_groups([kind])
            return (expression, field), compute
        left, first = self.over_groups(whole)
        if dice < 0.75:
            return (left, IntegerField()), first
        right, second = self.over_groups(whole)
        if self.groups and type(self.groups[0][1]) is IntegerField and dice < 0.85:
            right, second = self.groups[0][0].expression, lambda data, rows: lambda group: group[0]

        def difference(data, rows):
            sides = first(data, rows), second(data, rows)
            return lambda group: None if None in (n := [f(group) for f in sides]) else n[0] - n[1]

        return (left - right, IntegerField()), difference

    def rows(self, data):
        rows = [row for row in data[self.source] if self.selects(data, row)]
        spellings = defaultdict(list)
        for row in rows:
            for way in ways(data, row, [by.path for by, _ in self.groups]):
                spellings[self.group_of(data, way)].append(
                    [b.of(data, way) for b, _ in self.groups]
                )
        totals = [compute(data, rows) for _, compute in self.totals]
        return [
            (*(min(set(each)) for each in zip(*seen, strict=True)), *(f(group) for f in totals))
            for group, seen in spellings.items()
        ]
