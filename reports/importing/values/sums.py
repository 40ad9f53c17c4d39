"""Scores that add up others, and so would count them twice."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import add, le, sub

from reports.importing.files.cells import first_of, quoted
from reports.models import ReportState

# How many reports are looked at.
SAMPLE = 50


def sums(reports: list[ReportState]) -> Iterator[str]:
    """Remarks on those that equal all the others, or their neighbours on one side, in each row."""
    layouts = {tuple(section.name for section in report.sections) for report in reports}
    if len(layouts) != 1:  # With one row a section, each report may have others.
        return
    (names,) = layouts
    columns = list(zip(*([s.score or 0 for s in r.sections] for r in reports), strict=True))
    zero = (0,) * len(reports)
    running = list(accumulate(columns, lambda a, b: (*map(add, a, b),), initial=zero))
    places = {totals: place for place, totals in enumerate(running)}
    for index, column in enumerate(columns):
        start = places.get((*map(sub, running[index], column),), index)
        end = places.get((*map(add, running[index + 1], column),), index)
        whole = running[-1] == (*map(add, column, column),)
        spans: list[Sequence[int]] = [range(len(names))] if whole else []
        # Among a few rows of small numbers, one value may be the sum of a few others by chance.
        if len(set(column)) > 1:
            spans += range(start, index), range(index + 1, end), _smaller(columns, index)
        for span in spans:
            parts = [i for i in span if i != index and any(columns[i])]
            if len(parts) > 1:
                listed = first_of([quoted(names[i]) for i in parts], 4)
                yield (
                    f"{quoted(names[index])} equals the sum of {listed}. "
                    "As a score, it counts them twice."
                )
                break


def _smaller(columns: list[tuple], index: int) -> list[int]:
    """Those that never exceed a column, if they add up to it. A count of floors is no part."""
    left, parts = columns[index], []
    for place, column in enumerate(columns):
        if place != index and all(map(le, column, columns[index])):
            left = (*map(sub, left, column),)
            if min(left) < 0:
                return []
            parts.append(place)
    return [] if any(left) else parts
