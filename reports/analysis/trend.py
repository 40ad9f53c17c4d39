"""A line through results. Positions are SVG percentages, so text keeps its size at any width."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import count, pairwise
from math import ceil, floor

from reports.analysis.charts import Number, shown

GRID_LINES = 5
TICKS = 4  # As many dates as fit a phone.


@dataclass
class Point:
    label: str
    value: Decimal | None  # None keeps a place on the axis, and draws nothing.
    url: str = ""
    detail: str = ""
    failing: bool = False
    tick: str = ""
    text: str = ""
    x: str = ""
    y: str = ""
    left: str = ""  # Of the strip in which pointing at it shows its value.


class Trend:
    def __init__(
        self, points: list[Point], in_percent: bool, pass_marks: Iterable[Decimal] = ()
    ) -> None:
        self.points = [point for point in points if point.value is not None]
        marks = sorted(pass_marks)
        values = [point.value for point in points if point.value is not None] + marks or [Decimal()]
        step = round_step(
            min(values), max(values), GRID_LINES - 1, Decimal(1) if in_percent else None
        )
        low, high = floor(min(values) / step), ceil(max(values) / step)
        if low == high:
            low, high = low - 1, high + (not in_percent or high * step < 100)

        def height(value: Number) -> str:
            return f"{100 * (high - value / step) / (high - low):.2f}%"

        unit = "%" * in_percent
        lines = [n * step for n in range(low, high + 1)]
        self.grid = [(height(value), f"{value.normalize():,f}{unit}") for value in lines]
        self.marks = [(height(mark), shown(mark, True)) for mark in marks]
        strip = 100 / max(len(points), 1)
        self.strip = f"{strip:.3f}%"
        for number, point in enumerate(points):
            point.left, point.x = f"{number * strip:.3f}%", f"{(number + 0.5) * strip:.3f}%"
            if point.value is not None:
                point.y, point.text = height(point.value), shown(point.value, in_percent)
        self.ticks = [point for point in points[:: -ceil(len(points) / TICKS) or -1] if point.tick]

    @property
    def segments(self) -> Iterator[tuple[Point, Point]]:
        return pairwise(self.points)

    @property
    def has_failures(self) -> bool:
        return any(point.failing for point in self.points)


def round_step(
    lowest: Decimal, highest: Decimal, most: int, least: Decimal | None = None
) -> Decimal:
    """The smallest of 0.01, 0.02, 0.05, 0.1 and so on that covers the range in `most` steps."""
    steps = (
        (least or Decimal("0.01")) * digit * 10**power for power in count() for digit in (1, 2, 5)
    )
    return next(s for s in steps if floor(highest / s) - floor(lowest / s) < most)
