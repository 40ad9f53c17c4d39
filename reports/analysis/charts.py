"""Bars and their geometry. The templates draw them."""

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from django.template.defaultfilters import floatformat, pluralize

Number = Decimal | int


class Link(NamedTuple):
    text: str
    url: str


class Tile(NamedTuple):
    """A headline figure. Its link leads to exactly what it is a figure of."""

    name: str
    figure: str
    url: str  # Empty when there are none.
    basis: str = ""  # What a rate or an average is of.

    @classmethod
    def counting(cls, name: str, count: int, url: str, basis: str = "") -> "Tile":
        return cls(name, f"{count:,}", url if count else "", basis)


def shown(value: Number | None, in_percent: bool) -> str:
    if value is None:
        return "–"
    return f"{floatformat(value, '-2g')}%" if in_percent else floatformat(value, "2g")


def counted(number: int, noun: str = "report") -> str:
    return f"{number:,} {noun}{pluralize(number)}"


@dataclass
class Bar:
    label: str
    value: Number | None  # None draws nothing: there is no score to average.
    count: int = 0  # Of the reports or scores behind it.
    url: str = ""  # Leads to exactly those. Empty when there are none.
    detail: str = ""
    failed: int = 0  # In a bar that counts reports, the part that failed.
    failing: bool = False  # An average that is below the pass mark.
    tick: tuple[str, str] = ("", "")  # A short label in two lines, for under a column.
    text: str = ""
    # Where the bar starts on the axis and how far it runs, as SVG percentages.
    start: str = "0%"
    length: str = "0%"
    failed_length: str = "0%"


@dataclass
class Chart:
    title: str
    bars: list[Bar]
    in_percent: bool = False
    pass_mark: Decimal | None = None
    note: str = ""
    more: tuple[Link, ...] = ()  # To what the bars leave out.
    zero: str = "0%"
    mark: str = ""

    def __post_init__(self) -> None:
        """Bars grow from zero, so that negative values run the other way."""
        values: list[Number] = [0, 100 * self.in_percent, *(bar.value or 0 for bar in self.bars)]
        low = min(values)
        span = max(values) - low or 1

        def share(distance: Number) -> str:
            return f"{100 * distance / span:.2f}%"

        self.zero = share(-low)
        if self.pass_mark is not None:
            self.mark = share(self.pass_mark - low)
        for bar in self.bars:
            value = bar.value or 0
            bar.start, bar.length = share(min(value, 0) - low), share(max(value, -value))
            bar.failed_length = share(bar.failed)
            bar.text = shown(bar.value, self.in_percent)
            bar.failing = is_below(bar.value, self.pass_mark)

    @property
    def has_failures(self) -> bool:
        return any(bar.failed for bar in self.bars)


def is_below(value: Number | None, pass_mark: Decimal | None) -> bool:
    """As shown, to two places."""
    return value is not None and pass_mark is not None and value < pass_mark - Decimal("0.005")
