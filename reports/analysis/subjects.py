"""Each subject's latest result, and how it has changed."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import partial

from django import forms
from django.core.paginator import Paginator
from django.urls import reverse

from reports.analysis.charts import shown
from reports.analysis.groups import run
from reports.analysis.paging import PageForm, SortHeading, page_links
from reports.analysis.scope import Scope
from reports.analysis.trend import Point, Trend
from reports.models import Team
from reports.models.folding import UNICODE

PAGE_SIZE = 50
TREND_VISITS = 8

# Newest first, with undated visits counted as the oldest. A subject's results are those of the
# same kind as its latest: percentages, or else points. `{{rows}}` is filled in later.
SUBJECTS = """
    WITH visits AS (
        SELECT name, count(*) AS visits, count(*) FILTER (WHERE passed) AS passes,
            count(passed) AS judged, max(day) AS day,
            (array_agg(percent IS NOT NULL) FILTER (WHERE total IS NOT NULL))[1] AS in_percent,
            (array_agg(percent) FILTER (WHERE percent IS NOT NULL))[:{recent}] AS percents,
            (array_agg(total) FILTER (WHERE percent IS NULL AND total IS NOT NULL))[:{recent}]
                AS totals,
            (array_agg(passed) FILTER (WHERE percent IS NOT NULL))[:{recent}] AS verdicts,
            (array_agg(mark) FILTER (WHERE percent IS NOT NULL))[1] AS mark
        FROM (
            SELECT name COLLATE "C", day, total, percent, passed, mark
            FROM ({{rows}}) AS selected (id, name, day, total, percent, passed, mark)
            ORDER BY 1, day DESC NULLS LAST, id DESC
        ) AS newest_first
        GROUP BY name
    ), subjects AS (
        SELECT name, visits, passes, judged, day, in_percent,
            CASE WHEN in_percent THEN percents ELSE totals END AS results,
            CASE WHEN in_percent THEN verdicts END AS verdicts,
            CASE WHEN in_percent THEN mark END AS mark
        FROM visits
    )
    SELECT count(*) OVER (), count(*) FILTER (WHERE verdicts[1]) OVER (),
        count(*) FILTER (WHERE NOT verdicts[1]) OVER (), count(*) FILTER (WHERE change < 0) OVER (),
        subjects.*
    FROM subjects, LATERAL (SELECT results[1] - results[2] AS change) AS latest
    ORDER BY {order}, name COLLATE "{collation}"
    LIMIT %s OFFSET %s
"""
# A heading, the sort that it gives first, and its SQL. Percentages and points never interleave.
SORTS = {
    "name": ("Subject", "name", f'name COLLATE "{UNICODE}" {{way}}'),
    "visits": ("Visits", "-visits", "visits {way}"),
    "latest": ("Latest", "latest", "in_percent DESC NULLS LAST, results[1] {way}"),
    "change": (
        "Change",
        "change",
        "sign(change) {way} NULLS LAST, in_percent DESC NULLS LAST, change {way}",
    ),
}
LARGEST_FALL = "change"


class SubjectsForm(PageForm):
    sort = forms.ChoiceField(
        required=False, choices=[(sign + name,) * 2 for name in SORTS for sign in ("", "-")]
    )


@dataclass
class SubjectRow:
    name: str
    visits: int
    passes: int
    judged: int
    last_visit: date | None
    in_percent: bool
    results: list[Decimal] | None  # Newest first.
    verdicts: list[bool | None] | None
    pass_mark: Decimal | None
    url: str = ""

    @property
    def passed(self) -> bool | None:
        return self.verdicts[0] if self.verdicts else None

    @property
    def shown(self) -> list[str]:
        return [shown(result, self.in_percent) for result in self.results or ()]

    @property
    def change(self) -> Decimal | None:
        results = self.results or []
        return results[0] - results[1] if len(results) > 1 else None

    @property
    def trend(self) -> Trend:
        results = self.results or []
        verdicts = self.verdicts or [None] * len(results)
        points = [
            Point("", result, failing=passed is False)
            for result, passed in zip(results, verdicts, strict=True)
        ]
        return Trend(
            points[::-1], self.in_percent, [] if self.pass_mark is None else [self.pass_mark]
        )


class Subjects:
    """One sorted page of the subjects of the selected reports."""

    def __init__(self, scope: Scope, sort: str, number: int) -> None:
        self.scope, self.sort = scope, sort or LARGEST_FALL
        found = self._read(number) or (self._read(number := 1) if number > 1 else [])
        self.size, self.passing, self.failing, self.fallen = found[0][:4] if found else (0,) * 4
        self.page = Paginator(range(self.size), PAGE_SIZE).get_page(number)
        self.rows = [SubjectRow(*row[4:]) for row in found]
        urls = links(scope.team, [row.name for row in self.rows])
        for row in self.rows:
            row.url = urls.get(row.name, "") and urls[row.name] + scope.query(subject=None)

    def _read(self, number: int) -> list[tuple]:
        order = SORTS[self.sort.removeprefix("-")][2]
        order = order.format(way="DESC" if self.sort.startswith("-") else "ASC")
        visits = self.scope.rows.filter(subject_name__isnull=False).values_list(
            "pk", "subject_name", "published_on", "total_score", "percent", "passed", "pass_mark"
        )
        statement = SUBJECTS.format(order=order, recent=TREND_VISITS, collation=UNICODE)
        return run(statement, visits, PAGE_SIZE, (number - 1) * PAGE_SIZE)

    def headings(self) -> dict[str, SortHeading]:
        url = partial(self.scope.url, "subjects")
        return {
            name: SortHeading.of(label, first, self.sort, url)
            for name, (label, first, _) in SORTS.items()
        }

    def page_links(self) -> list[tuple[int | str, str]]:
        return page_links(self.page, partial(self.scope.url, "subjects", sort=self.sort))


def links(team: Team, names: Iterable[str | None]) -> dict[str | None, str]:
    """The page of each subject. One that has just been renamed has none."""
    found = team.subjects.filter(name__in=set(names) - {None}).values_list("name", "pk")
    return {name: reverse("reports:subject", args=[team.slug, pk]) for name, pk in found}
