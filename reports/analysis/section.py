"""One section across the selected reports: its spread, and where it scored lowest."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from typing import Any, NamedTuple

from django import forms
from django.core.paginator import Paginator
from django.template.defaultfilters import floatformat

from reports import limits
from reports.analysis import spread
from reports.analysis.charts import Bar, Chart, Link, Tile, counted, shown
from reports.analysis.filters import NumberField
from reports.analysis.groups import run
from reports.analysis.history import Score
from reports.analysis.paging import PageForm, page_links
from reports.analysis.scope import Scope
from reports.analysis.sums import SectionSums
from reports.models import FlatReport

PAGE_SIZE = 20

# Each time that the section was scored. A report can have a name more than once.
SCORES = """
    SELECT id, place, scores[place] AS score, nullif(maximums[place], 0) AS maximum
    FROM ({rows}) AS selected (id, names, scores, maximums),
        unnest(array_positions(names, %s::text)) AS place
    WHERE scores[place] IS NOT NULL
"""
VALUE = "coalesce(round(100 * score / maximum, 2), score)"
COUNTS = f"SELECT {VALUE}, score, maximum, count(*) FROM ({SCORES}) AS scores GROUP BY 2, 3"
LOWEST = f"""
    SELECT id, place FROM ({SCORES}) AS scores
    WHERE (maximum IS NOT NULL) = %s AND {VALUE} <@ numrange(%s, %s, '[]')
        AND (score < maximum OR NOT %s)
    ORDER BY {VALUE}, score, id DESC, place LIMIT %s OFFSET %s
"""


class SectionForm(PageForm):
    name = forms.CharField(label="Section", max_length=2 * limits.NAME_LENGTH, strip=False)
    unit = forms.ChoiceField(required=False, choices={"percent": "Percent", "points": "Points"})
    # These narrow the list of scores, and leave the figures above it alone.
    low = NumberField("Lowest score")
    high = NumberField("Highest score")
    lost = forms.ChoiceField(required=False, choices={"yes": "Yes"})

    def clean(self) -> None:
        super().clean()
        low, high = self.cleaned_data.get("low"), self.cleaned_data.get("high")
        if low is not None and high is not None and low > high:
            self.add_error("high", "The highest score is below the lowest.")


class Low(NamedTuple):
    report: FlatReport
    section: Score


class SectionFigures:
    """Of the scores that have a maximum, in percent, or else of those that have none."""

    def __init__(self, scope: Scope, name: str, chosen: dict[str, Any]) -> None:
        self.scope, self.name = scope, name
        self.low, self.high, self.lost = chosen["low"], chosen["high"], bool(chosen["lost"])
        arrays = scope.rows.values_list("pk", "section_names", "section_scores", "section_maximums")
        counts = run(COUNTS, name, rows=arrays)
        self.sums = SectionSums()
        for _, score, maximum, times in counts:
            lost = score < maximum if maximum else None
            self.sums.add(lost, times, times * score, times * (maximum or 0))
        self.times = {"percent": self.sums.bounded, "points": self.sums.unbounded}
        unit = chosen["unit"] or ("percent" if self.sums.bounded else "points")
        self.scored = self.times[unit]
        self.in_percent = unit == "percent"
        self.url = partial(scope.url, "section", name=name, unit=unit)
        values, self.size = Counter[Decimal](), 0
        for value, score, maximum, times in counts:
            if bool(maximum) == self.in_percent:
                values[value] += times
                is_lost = bool(maximum) and score < maximum
                if _within(value, self.low, self.high) and (is_lost or not self.lost):
                    self.size += times
        self.spread = self._spread(values)
        self.page = Paginator(range(self.size), PAGE_SIZE).get_page(chosen["page"])
        start = (self.page.number - 1) * PAGE_SIZE
        narrowing = (self.in_percent, self.low, self.high, self.lost)
        places = run(LOWEST, name, *narrowing, PAGE_SIZE, start, rows=arrays)
        self.lowest = self._with_reports(places)

    def tiles(self) -> Iterator[Tile]:
        sums, every = self.sums, self.url() + "#scores"
        if self.in_percent:
            earned, possible = (floatformat(n, "-2g") for n in (sums.earned, sums.possible))
            basis = f"{earned} of {possible} points"
            yield Tile("Points earned", shown(sums.percent, True), every, basis)
        else:
            basis = f"of {counted(self.scored, 'score')}"
            yield Tile("Average points", shown(sums.average, False), every, basis)
        yield Tile.counting("Times scored", self.scored, every)
        if self.in_percent:
            url = self.url(lost="yes") + "#scores"
            yield Tile.counting("Times it lost points", sums.lost, url)

    def left_out(self) -> Link | None:
        """The scores in the other unit."""
        unit = "points" if self.in_percent else "percent"
        times = self.times[unit]
        return Link(counted(times, "score"), self.url(unit=unit)) if times else None

    def narrowing(self) -> Link | None:
        """What the list is narrowed to, and the way back."""
        ends = [("from", self.low), ("up to", self.high)]
        words = [f"{word} {shown(end, self.in_percent)}" for word, end in ends if end is not None]
        words += ["below the maximum"] * self.lost
        return Link(" ".join(words), self.url() + "#scores") if words else None

    def page_links(self) -> list[tuple[int | str, str]]:
        narrowed = partial(self.url, low=self.low, high=self.high, lost="yes" * self.lost or None)
        return page_links(self.page, lambda page: narrowed(page=page) + "#scores")

    def _spread(self, times: Counter[Decimal]) -> Chart:
        bars = []
        for _, low, high, label, tick in (
            spread.ranges(min(times), max(times), self.in_percent) if times else ()
        ):
            scores = sum(times[value] for value in times if _within(value, low, high))
            url = self.url(low=low, high=high) + "#scores" if scores else ""
            bars.append(Bar(label, scores, scores, url, tick=(tick, "")))
        return Chart("Spread of scores", bars)

    def _with_reports(self, places: list[tuple[Any, ...]]) -> list[Low]:
        reports = self.scope.team_rows.defer("search_text").in_bulk([pk for pk, _ in places])
        lows = []
        for pk, place in places:
            # The report may have changed since its place was read.
            if (row := reports.get(pk)) and row.section_names[place - 1 : place] == [self.name]:
                arrays = (row.section_scores, row.section_maximums, row.section_notes)
                score, maximum, notes = (array[place - 1] for array in arrays)
                lows.append(Low(row, Score(score, maximum, notes, row.pass_mark)))
        return lows


def _within(value: Decimal, low: Decimal | None, high: Decimal | None) -> bool:
    return (low is None or low <= value) and (high is None or value <= high)
