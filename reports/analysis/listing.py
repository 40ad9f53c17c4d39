"""One sorted page of the list."""

from typing import NamedTuple

from django import forms
from django.core.paginator import Paginator
from django.db import DatabaseError, transaction
from django.db.models import QuerySet

from reports.analysis import sorting
from reports.analysis.scope import Scope
from reports.analysis.sorting import SORTS
from reports.models import FlatReport, Report

PAGE_SIZE = 50
JUST_SAVED = 20


class PageForm(forms.Form):
    sort = forms.ChoiceField(
        required=False, choices=[(sign + name,) * 2 for name in SORTS for sign in ("", "-")]
    )
    page = forms.IntegerField(required=False, min_value=1, max_value=10**9)


class Heading(NamedTuple):
    label: str
    direction: str  # As aria-sort spells it; empty unless the list is sorted by this column.
    url: str


class Listing:
    """While workers are behind, the page's rows are read fresh and the newest reports lead it."""

    def __init__(self, scope: Scope, sort: str, number: int, *, behind: bool) -> None:
        self.scope, self.sort = scope, sort
        # Before the page is read, so that a report drained in between is in one or the other.
        unbuilt = _unbuilt(scope) if behind and number == 1 else []
        stored, size = sorting.keys(scope, sort, (number - 1) * PAGE_SIZE, PAGE_SIZE)
        self.page = Paginator(range(size), PAGE_SIZE).get_page(number)
        if self.page.number < number:
            start = (self.page.number - 1) * PAGE_SIZE
            stored, size = sorting.keys(scope, sort, start, PAGE_SIZE)
        self.just_saved = [key for key in unbuilt if key not in stored]
        keys = self.just_saved + stored
        rows = _fresh(scope, keys) if behind else None
        if rows is None:
            rows = _by_key(scope.team_rows, keys)
        self.rows = [rows[key] for key in keys if key in rows]
        self.size = size + len(self.rows) - len(stored)

    def headings(self) -> dict[str, Heading]:
        headings = {}
        for name, sort in SORTS.items():
            first, second = (f"-{name}", name) if sort.numeric else (name, f"-{name}")
            direction = {name: "ascending", f"-{name}": "descending"}.get(self.sort, "")
            url = self.scope.url("list", sort=second if self.sort == first else first)
            headings[name] = Heading(sort.label, direction, url)
        return headings

    def page_links(self) -> list[tuple[int | str, str]]:
        """Page numbers with their links. The current page and the gaps have none."""
        here, sort = self.page.number, self.sort or None
        numbers = self.page.paginator.get_elided_page_range(here, on_each_side=2, on_ends=1)
        return [
            (number, self.scope.url("list", sort=sort, page=number))
            if isinstance(number, int) and number != here
            else (number, "")
            for number in numbers
        ]


def _unbuilt(scope: Scope) -> list[int]:
    """Those of the team's newest reports that have no flat row yet."""
    reports = Report.objects.filter(team=scope.team).order_by("-pk")
    newest = list(reports.values_list("pk", flat=True)[:JUST_SAVED])
    built = set(scope.team_rows.filter(pk__in=newest).values_list("pk", flat=True))
    return [key for key in newest if key not in built]


def _fresh(scope: Scope, keys: list[int]) -> dict[int, FlatReport] | None:
    """None if one of the rows cannot be computed, which must not take the list down."""
    try:
        with transaction.atomic():
            return _by_key(scope.among(FlatReport.objects.fresh()), keys)
    except DatabaseError:
        return None


def _by_key(rows: QuerySet[FlatReport], keys: list[int]) -> dict[int, FlatReport]:
    shown = rows.filter(pk__in=keys).defer("section_names", "section_notes", "search_text")
    return {row.pk: row for row in shown}
