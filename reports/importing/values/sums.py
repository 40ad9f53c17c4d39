"""Score columns that add up others, and so would count them twice."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import accumulate
from operator import add, sub

from reports.importing.files.cells import first_of, quoted
from reports.models import ReportState

# How many reports are looked at.
SAMPLE = 50


def sums(reports: list[ReportState]) -> Iterator[str]:
    """Remarks on those that equal their neighbours on one side, or all the others, in each row."""
    if not reports:
        return
    names = [section.name for section in reports[0].sections]
    columns = list(zip(*([s.score or 0 for s in r.sections] for r in reports), strict=True))
    zero = (Decimal(),) * len(reports)
    running = list(accumulate(columns, lambda a, b: (*map(add, a, b),), initial=zero))
    places = {totals: place for place, totals in enumerate(running)}
    for index, column in enumerate(columns):
        start = places.get((*map(sub, running[index], column),), index)
        end = places.get((*map(add, running[index + 1], column),), index)
        whole = running[-1] == (*map(add, column, column),)
        for span in (range(start, index), range(index + 1, end), range(len(names) * whole)):
            parts = [quoted(names[i]) for i in span if i != index and any(columns[i])]
            # Among a few rows of small numbers, one value may be a sum by chance.
            if len(parts) > 1 and len(set(column)) > 1:
                yield (
                    f"{quoted(names[index])} equals the sum of {first_of(parts, 4)}. "
                    "As a score, it counts them twice."
                )
                break
