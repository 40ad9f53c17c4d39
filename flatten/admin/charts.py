"""The geometry of the overview's charts: one column a minute, in a box 100 high."""

from dataclasses import dataclass
from typing import NamedTuple

from flatten.admin.times import duration, moment
from flatten.conf import setting
from flatten.monitoring.throughput import Minute

HEIGHT = 100
THINNEST = 1.5  # One failure among a million successes must still show.


class Bar(NamedTuple):
    top: float
    height: float
    bad: bool


class ChartColumn(NamedTuple):
    label: str
    bars: list[Bar]


@dataclass
class Chart:
    title: str
    summary: str
    ceiling: str
    ticks: list[str]
    columns: list[ChartColumn]


def stack(good: float, bad: float, ceiling: float) -> list[Bar]:
    """The bad part stands at the bottom, where it is drawn last and cannot be covered."""
    bars = []
    for value, is_bad in ((good and good + bad, False), (bad, True)):
        if value:
            height = round(max(HEIGHT * value / ceiling, THINNEST), 2)
            bars.append(Bar(round(HEIGHT - height, 2), height, is_bad))
    return bars


def clock(minute: Minute) -> str:
    return moment(minute.start, "H:i")


def ticks(minutes: list[Minute]) -> list[str]:
    return [clock(minutes[0]), clock(minutes[len(minutes) // 2]), "now"]


def outcomes(successes: int, failures: int) -> str:
    return f"{successes:,} refreshed, {failures:,} failed"


def throughput(minutes: list[Minute]) -> Chart:
    ceiling = max(1, *(each.successes + each.failures for each in minutes))
    columns = [
        ChartColumn(
            f"{clock(each)}: {outcomes(each.successes, each.failures)}",
            stack(each.successes, each.failures, ceiling),
        )
        for each in minutes
    ]
    total = outcomes(
        sum(each.successes for each in minutes), sum(each.failures for each in minutes)
    )
    return Chart("Rows a minute", f"{total} in an hour", f"{ceiling:,}", ticks(minutes), columns)


def lag(minutes: list[Minute]) -> Chart:
    threshold, longest = setting("LAG_THRESHOLD"), max(each.lag for each in minutes)
    ceiling = max(longest, 1)
    columns = [
        ChartColumn(
            f"{clock(each)}: {duration(each.lag)}",
            stack(0, each.lag, ceiling) if each.lag > threshold else stack(each.lag, 0, ceiling),
        )
        for each in minutes
    ]
    summary = f"at most {duration(longest)}; the threshold is {duration(threshold)}"
    return Chart("Lag", summary, duration(ceiling), ticks(minutes), columns)
