"""Turns a scope's figures into charts, each bar linked to the reports that it counts."""

import calendar
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import count
from math import floor

from django.contrib.humanize.templatetags.humanize import intcomma
from django.template.defaultfilters import pluralize
from django.utils.dates import MONTHS, MONTHS_3

from reports import limits
from reports.analysis import figures
from reports.analysis.charts import Bar, Chart
from reports.analysis.figures import Subtotal
from reports.analysis.filters import WITHOUT
from reports.analysis.scope import Scope

SMALLEST_SCORE = Decimal(10) ** -limits.SCORE_PLACES
SPREAD_BARS = 12
# A longer run of months without reports shows as one gap, so a mistyped year costs two columns.
EMPTY_MONTHS = 6
TOP_NAMES = 10
ALL_NAMES = 2_000

GROUP_TITLES = {
    "author": "Average total by author",
    "tag": "Average total by tag",
    "section": "Average score by section",
}


class Dashboard:
    """The group named by `expanded` shows all its names."""

    def __init__(self, scope: Scope, expanded: str) -> None:
        self.scope = scope
        self.totals = figures.Totals(scope.rows)
        self.months = self._by_month()
        self.spread = self._spread()
        named = self.totals.named
        named = named | {"section": figures.section_scores(scope.rows, named["section"])}
        self.groups = {
            group: self._by_name(group, subtotals, group == expanded)
            for group, subtotals in named.items()
        }

    def _by_month(self) -> list[Chart]:
        counts, averages = [], []
        for month in _months(sorted(self.totals.months)):
            subtotal = self.totals.months.get(month, Subtotal()) if month else Subtotal()
            bar = Bar("No reports", None, tick=("…", ""))
            if month:
                bar = Bar(f"{MONTHS[month.month]} {month.year}", subtotal.reports, subtotal.reports)
                bar.tick = (MONTHS_3[month.month].title(), str(month.year))
            if month and subtotal.reports:
                last = month.replace(day=calendar.monthrange(month.year, month.month)[1])
                bar.url = self.scope.within("date_from", month, "date_to", last)
            counts.append(bar)
            averages.append(replace(bar, value=subtotal.average))
        undated = self._without("date", self.totals.undated.reports)
        charts = [Chart("Reports by month", counts, more=undated)]
        if counts:
            charts.append(Chart("Average total by month", averages, averages=True))
        return charts

    def _spread(self) -> Chart:
        totals, bars = self.totals, []
        if totals.lowest is not None and totals.highest is not None:
            step = _round_step(totals.lowest, totals.highest)
            found = figures.spread(self.scope.rows, step)
            expected = range(floor(totals.lowest / step), floor(totals.highest / step) + 1)
            for n in sorted({*expected, *found}):
                low, high, reports = n * step, (n + 1) * step - SMALLEST_SCORE, found.get(n, 0)
                label = f"{low:,f} to {high:,f}" if high > low else f"{low:,f}"
                bar = Bar(label, reports, reports, tick=(f"{low.normalize():,f}", ""))
                if reports:
                    bar.url = self.scope.within("score_min", low, "score_max", high)
                bars.append(bar)
        unscored = self._without("score", totals.all.reports - totals.all.scored)
        return Chart("Spread of totals", bars, more=unscored)

    def _by_name(self, group: str, subtotals: dict[str, Subtotal], expanded: bool) -> Chart:
        link = self.scope.adding
        shown = figures.most_used(subtotals, ALL_NAMES if expanded else TOP_NAMES)
        bars = [
            Bar(name, subtotals[name].average, subtotals[name].reports, link(group, name))
            for name in shown
        ]
        bars.sort(key=lambda bar: (bar.value is None, -(bar.value or 0)))
        chart = Chart(GROUP_TITLES[group], bars, averages=True)
        if group == "author":
            chart.more = self._without("author", self.totals.anonymous.reports)
        if not bars:
            chart.note = f"These reports have no {group}s."
        elif len(shown) < len(subtotals):
            chart.note = (
                f"The {intcomma(len(shown))} with most reports, of {intcomma(len(subtotals))}."
            )
            if not expanded:
                text = "Show all" if len(subtotals) <= ALL_NAMES else "Show more"
                chart.more = (text, self.scope.url("dashboard", all=group) + f"#by-{group}")
        return chart

    def _without(self, what: str, reports: int) -> tuple[str, str] | None:
        if not reports:
            return None
        text = f"{intcomma(reports)} report{pluralize(reports)} without {WITHOUT[what]}"
        return text, self.scope.adding("missing", what)


def _months(used: list[date]) -> Iterator[date | None]:
    """The months that have reports and the empty ones between them. None stands for a long gap."""
    previous = None
    for month in used:
        number = month.year * 12 + month.month - 1
        empty = range(number if previous is None else previous + 1, number)
        if len(empty) > EMPTY_MONTHS:
            yield None
        else:
            yield from (date(n // 12, n % 12 + 1, 1) for n in empty)
        yield month
        previous = number


def _round_step(lowest: Decimal, highest: Decimal) -> Decimal:
    """The smallest of 0.01, 0.02, 0.05, 0.1 and so on that covers the range in few enough bars."""
    steps = (SMALLEST_SCORE * digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(s for s in steps if floor(highest / s) - floor(lowest / s) < SPREAD_BARS)
