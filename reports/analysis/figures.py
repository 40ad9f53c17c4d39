"""The dashboard's numbers. What is unscored stays out of every average."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from itertools import chain
from typing import Any

from reports.analysis.groups import Counted, Kept
from reports.analysis.sums import ReportSums, SectionSums
from reports.models.grouped import Standing


class Figures:
    """Percentages lead if any report has one. The spread and the extremes are then of those."""

    def __init__(self, *parts: Counted | Kept) -> None:
        months = [row for part in parts for row in part.months()]
        self.in_percent = any(row[3] == Standing.PERCENT for row in months)
        self.all = ReportSums()
        self.months: dict[date | None, ReportSums] = defaultdict(ReportSums)
        self.bands: dict[Decimal, ReportSums] = defaultdict(ReportSums)
        # Of the reports that have a percentage.
        self.pass_marks: Counter[Decimal] = Counter()
        extremes = []
        for month, band, pass_mark, standing, outcome, reports, results, lowest, highest in months:
            sums = ReportSums.of_alike(standing, outcome, reports, results)
            self.all.add(sums)
            self.months[month].add(sums)
            if standing == (Standing.PERCENT if self.in_percent else Standing.POINTS):
                self.bands[band].add(sums)
                extremes += [lowest, highest]
            if standing == Standing.PERCENT and pass_mark is not None:
                self.pass_marks[pass_mark] += reports
        self.lowest: Decimal | None = min(extremes, default=None)
        self.highest: Decimal | None = max(extremes, default=None)
        self.authors = by_name(ReportSums, *(part.authors() for part in parts))
        self.tags = by_name(ReportSums, *(part.tags() for part in parts))
        self.sections = by_name(SectionSums, *(part.sections() for part in parts))


def by_name(kind: type[Any], *groups: Iterable[Any]) -> dict[Any, Any]:
    by_group: dict[Any, Any] = defaultdict(kind)
    for name, *figures in chain(*groups):
        by_group[name].add(*figures)
    return dict(by_group)
