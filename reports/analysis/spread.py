"""How results are spread, as ranges with a bar each."""

from collections.abc import Iterator
from decimal import Decimal
from math import floor
from typing import NamedTuple

from reports.analysis.trend import round_step
from reports.models.grouped import BAND, BAND_DIGITS

CENT = Decimal("0.01")
MOST_BARS = 12


class Interval(NamedTuple):
    start: Decimal
    # Both ends are included. None is open.
    low: Decimal | None
    high: Decimal | None
    label: str
    tick: str


def percent_ranges(lowest: Decimal) -> Iterator[Interval]:
    if lowest < 0:
        yield Interval(Decimal(-BAND), None, -CENT, "Below 0%", "<0")
    for start in map(Decimal, range(0, 100, BAND)):
        high = start + BAND - CENT if start + BAND < 100 else None
        yield Interval(start, start, high, f"{start} to {high or 100}%", f"{start}%")


def point_ranges(lowest: Decimal, highest: Decimal) -> Iterator[Interval]:
    """No narrower than the bands in which totals are counted."""
    band = Decimal(10) ** (len(str(int(max(highest, -lowest)))) - BAND_DIGITS)
    step = round_step(lowest, highest, MOST_BARS, band)
    for number in range(floor(lowest / step), floor(highest / step) + 1):
        low = (number * step).quantize(CENT)
        high = low + step - CENT
        label = f"{low:,f} to {high:,f}" if high > low else f"{low:,f}"
        yield Interval(low, low, high, label, f"{low.normalize():,f}")


def ranges(lowest: Decimal, highest: Decimal, in_percent: bool) -> list[Interval]:
    return list(percent_ranges(lowest) if in_percent else point_ranges(lowest, highest))
