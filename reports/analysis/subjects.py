"""Each subject's latest result, and how it has changed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db.models import BooleanField, ExpressionWrapper, Q
from django.urls import reverse

from reports.analysis.charts import Tile, shown
from reports.analysis.filters import MISSING_FROM_RESULTS, ON_THE_RESULT
from reports.analysis.groups import run
from reports.analysis.paging import PageForm, SortHeading, page_links
from reports.analysis.scope import Scope
from reports.analysis.trend import Point, Trend
from reports.models import FlatReport, Team, Template
from reports.models.folding import UNICODE
from reports.models.grouped import RESULT

PAGE_SIZE = 50
TREND_VISITS = 8
SUBJECTS = Path(__file__).with_suffix(".sql").read_text("utf-8")
# An unscored or incomplete report is a visit, but no result.
IS_RESULT = Q(total_score__isnull=False) & ~Q(incomplete=True)

# A heading, the sort that it gives first, and its SQL. Percentages and points never interleave.
SORTS = {
    "name": ("Subject", "name", f'name COLLATE "{UNICODE}" {{way}}'),
    "visits": ("Visits", "-visits", "visits {way}"),
    "latest": ("Latest", "latest", "results IS NULL, in_percent DESC, results[1] {way}"),
    "change": (
        "Change",
        "change",
        "sign(change) {way} NULLS LAST, results IS NULL, in_percent DESC, change {way}",
    ),
}
LARGEST_FALL = "change"


class SubjectsForm(PageForm):
    sort = forms.ChoiceField(
        required=False, choices=[(sign + name,) * 2 for name in SORTS for sign in ("", "-")]
    )
    change = forms.ChoiceField(required=False, choices={"worse": "Getting worse"})


@dataclass
class SubjectRow:
    latest: FlatReport  # The last visit, if the subject has no result.
    last_visit: FlatReport
    name: str
    visits: int
    passes: int
    judged: int
    in_percent: bool
    results: list[Decimal] | None  # From the latest backwards.
    verdicts: list[bool | None]
    previous_day: date | None
    kind: str = ""
    url: str = ""

    @property
    def shown(self) -> list[str]:
        return [shown(result, self.in_percent) for result in self.results or ()]

    @property
    def change(self) -> Decimal | None:
        results = self.results or []
        return results[0] - results[1] if len(results) > 1 else None

    @property
    def trend(self) -> Trend:
        points = [
            Point("", result, failing=passed is False)
            for result, passed in zip(self.results or (), self.verdicts, strict=False)
        ]
        mark = self.latest.pass_mark if self.in_percent else None
        return Trend(points[::-1], self.in_percent, [] if mark is None else [mark])


class Subjects:
    """One sorted page of the subjects that had a visit in the chosen range.

    Filters on the result apply to each one's latest. The others say which reports may be that.
    """

    def __init__(self, scope: Scope, sort: str, change: str, page: int) -> None:
        self.scope, self.sort, self.change = scope, sort or LARGEST_FALL, change
        self.url = partial(scope.url, "subjects", sort=sort or None, change=change or None)
        found = self._read(page) or (self._read(page := 1) if page > 1 else [])
        self.size, self.passing, self.failing, self.fallen = found[0][:4] if found else (0,) * 4
        self.page = Paginator(range(self.size), PAGE_SIZE).get_page(page)
        reports = scope.team_rows.defer("search_text", "section_names", "section_notes").in_bulk(
            {key for row in found for key in row[4:6]}
        )
        self.rows = [
            SubjectRow(reports[latest], reports[last], *rest)
            for _, _, _, _, latest, last, *rest in found
            if latest in reports and last in reports  # Or one has just been deleted.
        ]
        urls, kinds = (
            links(scope.team, [row.name for row in self.rows]),
            kind_names(reports.values()),
        )
        # A subject's page shows all the visits that its row counts, whatever their results.
        gaps = [g for g in scope.form.cleaned_data["missing"] if g not in MISSING_FROM_RESULTS]
        query = scope.query(subject=None, missing=gaps, **dict.fromkeys(ON_THE_RESULT))
        for row in self.rows:
            row.url = urls.get(row.name, "") and urls[row.name] + query
            row.kind = kinds.get(row.latest.template_id, "")

    def _read(self, number: int) -> list[tuple[Any, ...]]:
        scope, dates = self.scope, ("date_from", "date_to")
        # Visits without a date count as the oldest.
        until = scope.condition("date_to")
        rows = scope.team_rows.filter(
            scope.condition("subject"),
            until and until | Q(published_on=None),
            subject_name__isnull=False,
        )
        visits = rows.values_list(
            "subject_name",
            "template",
            _truth(Q(percent__isnull=False)),
            _truth(IS_RESULT),
            "published_on",
            "pk",
            RESULT,
            "passed",
            _truth(scope.condition(but=("subject", "result", *dates))),
            _truth(scope.condition(*dates)),
            _truth(scope.condition("result")),
        )
        order = SORTS[self.sort.removeprefix("-")][2]
        statement = SUBJECTS.format(
            rows="{rows}",
            order=order.format(way="DESC" if self.sort.startswith("-") else "ASC"),
            recent=TREND_VISITS,
            collation=UNICODE,
        )
        results_first = scope.form.cleaned_data["result"] != "incomplete"
        start = (number - 1) * PAGE_SIZE
        return run(statement, visits, results_first, bool(self.change), PAGE_SIZE, start)

    def tiles(self) -> Iterator[Tile]:
        yield Tile.counting("Subjects", self.size, self.url())
        yield Tile.counting("Getting worse", self.fallen, self.url(change="worse"))
        if self.passing or self.failing:
            yield Tile.counting("Passing", self.passing, self.url(result="passed"))
            yield Tile.counting("Failing", self.failing, self.url(result="failed"))

    def headings(self) -> dict[str, SortHeading]:
        return {
            name: SortHeading.of(label, first, self.sort, self.url)
            for name, (label, first, _) in SORTS.items()
        }

    def page_links(self) -> list[tuple[int | str, str]]:
        return page_links(self.page, self.url)


def _truth(condition: Q) -> "ExpressionWrapper[Q]":
    return ExpressionWrapper(condition, BooleanField())


def kind_names(reports: Iterable[FlatReport]) -> dict[int | None, str]:
    """The names of the templates that these reports were made from."""
    keys = {report.template_id for report in reports if report.template_id}
    return dict(Template.objects.filter(pk__in=keys).values_list("pk", "name"))


def links(team: Team, names: Iterable[str | None]) -> dict[str | None, str]:
    """The page of each subject. One that has just been renamed has none."""
    found = team.subjects.filter(name__in=set(names) - {None}).values_list("name", "pk")
    return {name: reverse("reports:subject", args=[team.slug, pk]) for name, pk in found}
