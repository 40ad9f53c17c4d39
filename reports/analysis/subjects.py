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
from django.db.models import BooleanField, Case, ExpressionWrapper, Q, When
from django.urls import reverse

from reports.analysis.charts import Tile, shown
from reports.analysis.filters import MISSING_FROM_RESULTS, ON_THE_RESULT
from reports.analysis.groups import run
from reports.analysis.paging import PageForm, SortHeading, page_links
from reports.analysis.scope import Scope
from reports.analysis.trend import Point, Trend
from reports.models import FlatReport, SubjectResult, Team, Template
from reports.models.folding import UNICODE
from reports.models.grouped import RESULT
from reports.models.windowed import IS_RESULT

PAGE_SIZE = 50
SUBJECTS = Path(__file__).with_suffix(".sql").read_text("utf-8")

# A heading, the sort that it gives first, and its SQL. Percentages and points never interleave.
SORTS = {
    "name": ("Subject", "name", f'name COLLATE "{UNICODE}" {{way}}'),
    "visits": ("Visits", "-visits", "visits {way}"),
    "latest": ("Latest", "latest", "result IS NULL, in_percent DESC, result {way}"),
    "change": (
        "Change",
        "change",
        "sign(change) {way} NULLS LAST, result IS NULL, in_percent DESC, change {way}",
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
    # These are None if it has no result.
    change: Decimal | None
    previous_day: date | None
    results: list[Decimal] | None
    verdicts: list[bool | None] | None
    kind: str = ""
    url: str = ""

    @property
    def in_percent(self) -> bool:
        return self.latest.percent is not None

    @property
    def shown(self) -> list[str]:
        """From the latest backwards."""
        own = [] if self.latest.result is None or self.latest.incomplete else [self.latest.result]
        earlier = (self.results or [])[-2::-1]
        return [shown(result, self.in_percent) for result in own + earlier]

    @property
    def trend(self) -> Trend:
        points = [
            Point("", result, failing=passed is False)
            for result, passed in zip(self.results or (), self.verdicts or (), strict=True)
        ]
        mark = self.latest.pass_mark if self.in_percent else None
        return Trend(points, self.in_percent, [] if mark is None else [mark])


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
        urls = links(scope.team, [row.name for row in self.rows])
        kinds = kind_names(reports.values())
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
        visits = scope.team_rows.filter(
            scope.condition(but=("result", *dates)),
            until and until | Q(published_on=None),
            subject_name__isnull=False,
        )
        may_be_latest = Q() if scope.form.cleaned_data["result"] == "incomplete" else IS_RESULT
        truths = _truth(scope.condition(*dates)), _truth(may_be_latest)
        wanted = scope.team_rows.filter(scope.condition("result"))
        result = _truth(Q(percent__isnull=False)), Case(When(IS_RESULT, then=RESULT))
        compared = SubjectResult.objects.fresh() if scope.is_fresh else SubjectResult.objects.all()
        order = SORTS[self.sort.removeprefix("-")][2]
        order = order.format(way="DESC" if self.sort.startswith("-") else "ASC")
        return run(
            SUBJECTS.replace("{order}", order).replace("{collation}", UNICODE),
            *(bool(self.change), PAGE_SIZE, (number - 1) * PAGE_SIZE),
            visits=visits.values_list("subject_name", "published_on", "pk", "passed", *truths),
            wanted=wanted.values_list("pk", "passed", *result),
            compared=compared.values_list("pk", "change", "previous_day", "results", "verdicts"),
        )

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
