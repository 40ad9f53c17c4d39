"""The dashboard's numbers. What is unscored stays out of every average."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import chain
from typing import Any

from reports.analysis.groups import Counted, Kept, as_sums
from reports.models.grouped import Standing


@dataclass
class ReportSums:
    """Some reports: how many have each kind of result, and the sums of those results."""

    reports: int = 0
    with_percent: int = 0
    with_points: int = 0  # And no percentage.
    passed: int = 0
    failed: int = 0
    incomplete: int = 0
    percents: Decimal = Decimal()
    points: Decimal = Decimal()

    def add(self, *figures: Any) -> None:
        """Takes one figure for each field, in their order."""
        own = vars(self)
        for name, figure in zip(own, figures, strict=True):
            own[name] += figure

    def averaged(self, in_percent: bool) -> int:
        return self.with_percent if in_percent else self.with_points

    def average(self, in_percent: bool) -> Decimal | None:
        if in_percent:
            return self.percents / self.with_percent if self.with_percent else None
        return self.points / self.with_points if self.with_points else None

    @property
    def judged(self) -> int:
        return self.passed + self.failed

    @property
    def pass_rate(self) -> Decimal | None:
        return Decimal(100 * self.passed) / self.judged if self.judged else None


@dataclass
class SectionSums:
    """The scores under one name. Those with a maximum and those without are kept apart."""

    bounded: int = 0
    lost: int = 0  # How many of those are below their maximum.
    earned: Decimal = Decimal()
    possible: Decimal = Decimal()
    unbounded: int = 0
    points: Decimal = Decimal()

    def add(self, lost: bool | None, scores: int, points: Decimal, maximums: Decimal) -> None:
        if lost is not None:
            self.bounded += scores
            self.lost += scores * lost
            self.earned += points
            self.possible += maximums
        elif scores:
            self.unbounded += scores
            self.points += points

    @property
    def percent(self) -> Decimal | None:
        return 100 * self.earned / self.possible if self.bounded else None

    @property
    def average(self) -> Decimal | None:
        return self.points / self.unbounded if self.unbounded else None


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
            sums = as_sums(standing, outcome, reports, results)
            self.all.add(*sums)
            self.months[month].add(*sums)
            if standing == (Standing.PERCENT if self.in_percent else Standing.POINTS):
                self.bands[band].add(*sums)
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
