"""Turns a scope's figures into charts, each bar and point linked to the reports that it counts."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from functools import partial

from django.utils.dates import MONTHS, MONTHS_3

from reports.analysis import spread
from reports.analysis.charts import Bar, Chart, Link, Tile, counted, is_below, shown
from reports.analysis.figures import Figures
from reports.analysis.filters import WITHOUT
from reports.analysis.groups import end_of_month
from reports.analysis.scope import Scope
from reports.analysis.sums import ReportSums
from reports.analysis.trend import Point, Trend

# A longer run of months without reports shows as one gap, so a mistyped year costs two columns.
EMPTY_MONTHS = 6
WORST_NAMES = 10
ALL_NAMES = 2_000
MARKS_DRAWN = 3


class Dashboard:
    """The chart named by `expanded` shows all its names."""

    def __init__(self, scope: Scope, figures: Figures, expanded: str) -> None:
        self.scope, self.figures, self.expanded = scope, figures, expanded
        self.in_percent = figures.in_percent
        self.measure = "percentage" if self.in_percent else "total"
        # An average is judged only where all reports that have a percentage share a pass mark.
        shared = list(figures.pass_marks.values()) == [figures.all.with_percent]
        self.pass_mark = min(figures.pass_marks) if shared else None
        self.months, self.trend = self._by_month()
        self.spread = self._spread()
        self.sections = self._by_section()
        self.groups = {
            "author": self._by_name("author", figures.authors),
            "tag": self._by_name("tag", figures.tags),
        }

    def tiles(self) -> Iterator[Tile]:
        every, lowest, highest = self.figures.all, self.figures.lowest, self.figures.highest
        url = partial(self.scope.url, "list")
        yield Tile.counting("Reports", every.reports, url())
        if averaged := every.averaged(self.in_percent):
            average = shown(every.average(self.in_percent), self.in_percent)
            basis = f"of {counted(averaged)}"
            yield Tile(f"Average {self.measure}", average, self._between(lowest, None), basis)
        if every.judged:
            # A filter on the result that is in force already selects only judged reports.
            judged = url(result=self.scope.form.cleaned_data["result"] or "judged")
            basis = f"{every.passed:,} of {every.judged:,} judged"
            yield Tile("Pass rate", shown(every.pass_rate, True), judged, basis)
            yield Tile.counting("Failed", every.failed, url(result="failed"))
        if count := every.incomplete:
            yield Tile.counting("Incomplete", count, url(result="incomplete"), "in no pass rate")
        for name, value in (("Lowest", lowest), ("Highest", highest)) if averaged else ():
            yield Tile(name, shown(value, self.in_percent), self._between(value, value))

    def _between(self, low: Decimal | None, high: Decimal | None) -> str:
        name = "percent" if self.in_percent else "score"
        return self.scope.within(f"{name}_min", low, f"{name}_max", high)

    def points_only(self) -> Link | None:
        """The reports that averages of percentages leave out."""
        if not (self.in_percent and (reports := self.figures.all.with_points)):
            return None
        return Link(counted(reports), self.scope.adding("missing", "maximum", "dashboard"))

    def _by_month(self) -> tuple[Chart, Trend]:
        bars, points, months = [], [], self.figures.months
        for month in _months(sorted(filter(None, months))):
            if month is None:
                bars.append(Bar("No reports", None, tick=("…", "")))
                points.append(Point("", None))
                continue
            sums, url = months.get(month, ReportSums()), ""
            if sums.reports:
                url = self.scope.within("date_from", month, "date_to", end_of_month(month))
            label = f"{MONTHS[month.month]} {month.year}"
            tick = (MONTHS_3[month.month].title(), str(month.year))
            bars.append(Bar(label, sums.reports, sums.reports, url, failed=sums.failed, tick=tick))
            average = sums.average(self.in_percent)
            failing = is_below(average, self.pass_mark)
            points.append(Point(label, average, url, self._detail(sums), failing, " ".join(tick)))
        undated = self._without("date", months.get(None, ReportSums()).reports)
        marks = self.figures.pass_marks
        drawn = sorted(marks, key=lambda mark: (-marks[mark], mark))[:MARKS_DRAWN]
        return Chart("Reports by month", bars, more=undated), Trend(points, self.in_percent, drawn)

    def _spread(self) -> Chart:
        figures, bars = self.figures, []
        if figures.lowest is not None and figures.highest is not None:
            for start, low, high, label, tick in spread.ranges(
                figures.lowest, figures.highest, self.in_percent
            ):
                inside = [
                    sums
                    for band, sums in figures.bands.items()
                    if start <= band and (high is None or band <= high)
                ]
                reports, failed = sum(t.reports for t in inside), sum(t.failed for t in inside)
                url = self._between(low, high) if reports else ""
                bars.append(Bar(label, reports, reports, url, failed=failed, tick=(tick, "")))
        every = figures.all
        unscored = self._without("score", every.reports - every.with_percent - every.with_points)
        return Chart(f"Spread of {self.measure}s", bars, more=unscored)

    def _by_section(self) -> dict[str, Chart]:
        bounded, unbounded = [], []
        for name, sums in self.figures.sections.items():
            if sums.bounded:
                detail = f"lost points {sums.lost:,} of {counted(sums.bounded, 'time')}"
                bounded.append(Bar(name, sums.percent, sums.bounded, detail=detail))
            if sums.unbounded:
                detail = counted(sums.unbounded, "score")
                unbounded.append(Bar(name, sums.average, sums.unbounded, detail=detail))
        charts = {}
        if bounded:
            chart = self._ranked("section", "What fails most", bounded, True)
            chart.note = f"Points earned, of those possible. {chart.note}"
            charts["section"] = chart
        if unbounded:
            chart = self._ranked("points", "Sections without a maximum", unbounded, False)
            chart.note = f"Average points, which may be on different scales. {chart.note}"
            charts["points"] = chart
        for kind, chart in charts.items():
            unit = "points" if kind == "points" else "percent"
            for bar in chart.bars:
                bar.url = self.scope.url("section", name=bar.label, unit=unit)
        return charts

    def _by_name(self, group: str, by_group: dict[str | None, ReportSums]) -> Chart:
        bars = [
            Bar(name, sums.average(self.in_percent), sums.reports, detail=self._detail(sums))
            for name, sums in by_group.items()
            if name is not None
        ]
        chart = self._ranked(group, f"Average {self.measure} by {group}", bars, self.in_percent)
        for bar in chart.bars:
            bar.url = self.scope.adding(group, bar.label)
        if None in by_group:
            chart.more += self._without(group, by_group[None].reports)
        if not bars:
            chart.note = f"These reports have no {group}s."
        return chart

    def _ranked(self, name: str, title: str, bars: list[Bar], in_percent: bool) -> Chart:
        """Worst first, so that shortening it never hides the worst."""
        bars.sort(key=lambda bar: (bar.value is None, bar.value or 0, bar.label))
        kept = bars[: ALL_NAMES if name == self.expanded else WORST_NAMES]
        chart = Chart(title, kept, in_percent, self.pass_mark if in_percent else None)
        if len(kept) < len(bars):
            chart.note = f"The lowest {len(kept):,} of {len(bars):,}."
            if name != self.expanded:
                text = "Show all" if len(bars) <= ALL_NAMES else "Show more"
                chart.more = (Link(text, self.scope.url("dashboard", all=name) + f"#by-{name}"),)
        return chart

    def _without(self, what: str, reports: int) -> tuple[Link, ...]:
        text = f"{counted(reports)} without {WITHOUT[what]}"
        return (Link(text, self.scope.adding("missing", what)),) if reports else ()

    def _detail(self, sums: ReportSums) -> str:
        """Says what the average and the passes are of, where that is not all the reports."""
        text, averaged = counted(sums.reports), sums.averaged(self.in_percent)
        if 0 < averaged < sums.reports:
            text += f", {averaged:,} averaged"
        if not sums.judged:
            return text
        passed = f"{sums.passed:,} of {sums.judged:,} passed"
        return passed if sums.judged == averaged == sums.reports else f"{text}; {passed}"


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
