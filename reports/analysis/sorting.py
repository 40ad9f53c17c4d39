"""Finds a page's keys and the number of matches, reading the team's rows as few times as it can."""

from typing import Any, NamedTuple

from django.db.models import Count, F, QuerySet, Window

from reports.analysis import sampling
from reports.analysis.scope import Scope
from reports.models import FlatReport
from reports.models.flat import alphabetical

# A probe looks through this many index entries for each row that it needs, up to a limit.
PROBE_RATIO, PROBE_LIMIT = 4, 2_000

Keys = QuerySet[FlatReport, int]


class Sort(NamedTuple):
    label: str  # Empty for an order that only an address can ask for.
    keys: tuple[Any, ...]
    # Dates and results have no index, start from the top, and put reports without one last.
    numeric: bool = False


SORTS = {
    "title": Sort("Title", (alphabetical("title"),)),
    "author": Sort("Author", (alphabetical("author_name"),)),
    "date": Sort("Date", (F("published_on"),), numeric=True),
    "result": Sort("Result", (F("percent"), F("total_score")), numeric=True),
    "total": Sort("", (F("total_score"),), numeric=True),
}


def keys(
    scope: Scope, table: QuerySet[FlatReport], sort: str, start: int, length: int
) -> tuple[list[int], int]:
    """`length` keys from position `start`, and how many of the team's `table` are selected."""
    ordering, stop = _ordering(sort), start + length
    rows = scope.among(table)
    ordered = rows.order_by(*ordering).values_list("pk", flat=True)
    indexed = not sort or not SORTS[sort.removeprefix("-")].numeric
    if not indexed and (sampled := sampling.page(rows, scope.team_rows, ordering, start, stop)):
        return sampled
    if not scope.is_filtered:
        size = ordered.count()
        return _from_nearer_end(ordered, start, min(stop, size), size), size
    if indexed:
        # This order has an index. Where matches are many, the start of it holds the page.
        first = table.order_by(*ordering)[: min(PROBE_RATIO * stop, PROBE_LIMIT)]
        found = list(ordered.filter(pk__in=first.values("pk"))[start:stop])
        if len(found) == length:
            return found, ordered.count()
    # Filters have no index, so counting reads every row, and the same pass can sort. Leading with
    # the count, equal in all rows, stops the planner from making that pass in an index's order.
    counted = rows.annotate(size=Window(Count("*"))).order_by("size", *ordering)
    page = list(counted.values_list("pk", "size")[start:stop])
    if not page:
        return [], ordered.count() if start else 0
    return [key for key, _ in page], page[0][1]


def _ordering(sort: str) -> list[Any]:
    if not sort:
        return ["-pk"]
    _, columns, numeric = SORTS[sort.removeprefix("-")]
    nulls_last = numeric or None
    if sort.startswith("-"):
        return [*(key.desc(nulls_last=nulls_last) for key in columns), "-pk"]
    return [*(key.asc(nulls_last=nulls_last) for key in columns), "pk"]


def _from_nearer_end(ordered: Keys, start: int, stop: int, size: int) -> list[int]:
    if start >= stop:
        return []
    if start <= size - stop:
        return list(ordered[start:stop])
    return list(ordered.reverse()[size - stop : size - start])[::-1]
