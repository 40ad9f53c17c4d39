"""What the dashboard adds up for some reports, and for the scores under one name."""

from dataclasses import dataclass
from decimal import Decimal

from reports.models.grouped import Outcome, Standing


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

    @classmethod
    def of_alike(cls, standing: int, outcome: int, reports: int, results: Decimal) -> "ReportSums":
        """For reports that have one standing and one outcome."""
        in_percent, in_points = standing == Standing.PERCENT, standing == Standing.POINTS
        return cls(
            reports=reports,
            with_percent=reports * in_percent,
            with_points=reports * in_points,
            passed=reports * (outcome == Outcome.PASSED),
            failed=reports * (outcome == Outcome.FAILED),
            incomplete=reports * (outcome == Outcome.INCOMPLETE),
            percents=results if in_percent else Decimal(),
            points=results if in_points else Decimal(),
        )

    def add(self, other: "ReportSums") -> None:
        own = vars(self)
        for name, figure in vars(other).items():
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
