"""Finds a page in an order that has no index, without sorting all the rows.

A sample tells between which two values the page should lie. One pass then counts all rows, counts
those ahead of that stretch, and sorts only those inside it. The counts show if the guess was right.
"""

from math import ceil, floor, sqrt
from typing import Any

from django.contrib.postgres.aggregates import ArrayAgg
from django.contrib.postgres.fields import ArrayField
from django.db.models import BigIntegerField, Count, Func, Max, Min, Q, QuerySet
from django.db.models.expressions import RawSQL

from reports.models import FlatReport

SAMPLE = 500
MARGIN = 3  # Standard deviations.
WIDEST_STRETCH = 1 / 3  # Of the sample. Sorting more than that saves nothing.

Rows = QuerySet[FlatReport]


def page(
    rows: Rows, team_rows: Rows, ordering: list[Any], start: int, stop: int
) -> tuple[list[int], int] | None:
    """The keys from `start` to `stop`, and the number of rows. None if the sample is no help.

    `ordering` starts with a column, and puts its nulls last.
    """
    column = ordering[0].expression.name
    ends = team_rows.aggregate(first=Min("pk"), last=Max("pk"))
    if ends["first"] is None:
        return None
    step = (ends["last"] - ends["first"]) // SAMPLE | 1  # Odd, as reports often alternate.
    spaced = RawSQL("SELECT generate_series(%s, %s, %s)", [ends["first"], ends["last"], step])
    sample = list(rows.filter(pk__in=spaced).order_by(ordering[0]).values_list(column, flat=True))
    near = floor(start / step - MARGIN * sqrt(start / step))
    far = ceil(stop / step + MARGIN * (sqrt(stop / step) + 1))
    if far >= len(sample) or sample[far] is None:
        return None
    near = max(near, 0)
    stretch = set(sample[near : far + 1])
    if sum(value in stretch for value in sample) > WIDEST_STRETCH * len(sample):
        return None
    before, after = ("gt", "lt") if ordering[0].descending else ("lt", "gt")
    inside, ahead = Q(**{f"{column}__{before}e": sample[far]}), Q(pk=None)
    if near:
        inside &= Q(**{f"{column}__{after}e": sample[near]})
        ahead = Q(**{f"{column}__{before}": sample[near]})
    skipped = Count("pk", filter=ahead)
    in_order = ArrayAgg("pk", filter=inside, order_by=ordering, default=[])
    found = rows.aggregate(size=Count("*"), keys=_slice(in_order, start - skipped, stop - skipped))
    # A page that begins before the stretch, or ends after it, comes back short.
    return (found["keys"], found["size"]) if len(found["keys"]) == stop - start else None


def _slice(keys: ArrayAgg, start: Any, stop: Any) -> Func:
    """Counts from 0 as Python does, but a place before the start holds nothing."""
    bounds = Func(start + 1, stop, template="%(expressions)s", arg_joiner=":")
    field = ArrayField(BigIntegerField())
    return Func(keys, bounds, template="(%(expressions)s]", arg_joiner=")[", output_field=field)
