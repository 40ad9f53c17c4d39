"""One section across the selected reports: its spread, and where it scored lowest."""

from collections import Counter
from decimal import Decimal
from functools import partial
from typing import Any, NamedTuple

from django import forms
from django.core.paginator import Paginator

from reports import limits
from reports.analysis import names, spread
from reports.analysis.charts import Bar, Chart
from reports.analysis.figures import SectionSums
from reports.analysis.groups import run
from reports.analysis.history import Score
from reports.analysis.paging import PageForm, page_links
from reports.analysis.scope import Scope
from reports.models import FlatReport

PAGE_SIZE = 20

# Each time that the section was scored. A report can have a name more than once.
SCORES = """
    SELECT id, place, scores[place] AS score, nullif(maximums[place], 0) AS maximum
    FROM ({rows}) AS selected (id, names, scores, maximums),
        unnest(array_positions(names, %s::text)) AS place
    WHERE scores[place] IS NOT NULL
"""
COUNTS = f"SELECT score, maximum, count(*) FROM ({SCORES}) AS scores GROUP BY 1, 2"
LOWEST = f"""
    SELECT id, place FROM ({SCORES}) AS scores
    ORDER BY score / maximum NULLS LAST, score, id DESC, place LIMIT %s OFFSET %s
"""


class SectionNameForm(PageForm):
    name = forms.CharField(label="Section", max_length=2 * limits.NAME_LENGTH, strip=False)


class Low(NamedTuple):
    report: FlatReport
    section: Score


class SectionFigures:
    """In percent if any of its scores has a maximum. The spread is then of those."""

    def __init__(self, scope: Scope, name: str, number: int) -> None:
        self.scope = scope
        self.name = names.meanings(scope.team, "section", [name])[0].spellings[0]
        arrays = scope.rows.values_list("pk", "section_names", "section_scores", "section_maximums")
        self.sums = SectionSums()
        percents, points = Counter[Decimal](), Counter[Decimal]()
        for score, maximum, times in run(COUNTS, arrays, self.name):
            if maximum and maximum > 0:
                self.sums.add(score < maximum, times, times * score, times * maximum)
                percents[round(100 * score / maximum, 2)] += times
            else:
                self.sums.add(None, times, times * score, Decimal())
                points[score] += times
        self.size = self.sums.bounded + self.sums.unbounded
        self.spread = _spread(percents or points, in_percent=bool(percents))
        self.page = Paginator(range(self.size), PAGE_SIZE).get_page(number)
        start = (self.page.number - 1) * PAGE_SIZE
        self.lowest = self._with_reports(run(LOWEST, arrays, self.name, PAGE_SIZE, start))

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

    def page_links(self) -> list[tuple[int | str, str]]:
        return page_links(self.page, partial(self.scope.url, "section", name=self.name))


def _spread(times: Counter[Decimal], in_percent: bool) -> Chart:
    bars = []
    for _, low, high, label, tick in (
        spread.ranges(min(times), max(times), in_percent) if times else ()
    ):
        inside = (v for v in times if (low is None or low <= v) and (high is None or v <= high))
        scores = sum(times[value] for value in inside)
        bars.append(Bar(label, scores, scores, tick=(tick, "")))
    return Chart("Spread of scores", bars)
