"""One sorted page of the list."""

from functools import partial

from django import forms
from django.core.paginator import Paginator
from django.db.models import QuerySet

from reports.analysis import sorting, subjects
from reports.analysis.freshness import backlog_is_small, if_it_can_be_computed
from reports.analysis.paging import PageForm, SortHeading, page_links
from reports.analysis.scope import Scope
from reports.analysis.sorting import SORTS
from reports.models import FlatReport, Report

PAGE_SIZE = 50
JUST_SAVED = 20


class ListForm(PageForm):
    sort = forms.ChoiceField(
        required=False, choices=[(sign + name,) * 2 for name in SORTS for sign in ("", "-")]
    )


class Listing:
    """While workers are behind, it is read fresh, so that its count and its pages agree.

    Behind a large backlog the count and the order are as stored. Only the page's own rows are
    fresh then, and the newest reports lead the first page.
    """

    def __init__(self, scope: Scope, sort: str, number: int, *, behind: bool) -> None:
        self.scope, self.sort = scope, sort
        # Before the page is read, so that a report drained in between is in one or the other.
        self.just_saved = _unbuilt(scope) if behind else []
        fresh = FlatReport.objects.fresh().filter(team=scope.team) if behind else scope.team_rows
        self.is_current = not behind
        if behind and backlog_is_small():
            with if_it_can_be_computed():
                self.rows = _in_order(fresh, self._keys(fresh, number))
                self.is_current = True
                return
        keys = self._keys(scope.team_rows, number)
        self.rows = _in_order(scope.team_rows, keys)
        if behind:
            leading = [key for key in self.just_saved if key not in keys and number == 1]
            with if_it_can_be_computed():
                self.rows = _in_order(scope.among(fresh), leading + keys)

    def _keys(self, table: QuerySet[FlatReport], number: int) -> list[int]:
        find = partial(sorting.keys, self.scope, table, self.sort, length=PAGE_SIZE)
        keys, self.size = find((number - 1) * PAGE_SIZE)
        self.page = Paginator(range(self.size), PAGE_SIZE).get_page(number)
        return find((self.page.number - 1) * PAGE_SIZE)[0] if self.page.number < number else keys

    def with_subject_links(self) -> list[tuple[FlatReport, str]]:
        links = subjects.links(self.scope.team, [row.subject_name for row in self.rows])
        return [(row, links.get(row.subject_name, "")) for row in self.rows]

    def headings(self) -> dict[str, SortHeading]:
        url = partial(self.scope.url, "list")
        return {
            name: SortHeading.of(sort.label, "-" * sort.numeric + name, self.sort, url)
            for name, sort in SORTS.items()
            if sort.label
        }

    def page_links(self) -> list[tuple[int | str, str]]:
        return page_links(self.page, partial(self.scope.url, "list", sort=self.sort or None))


def _unbuilt(scope: Scope) -> list[int]:
    """Those of the team's newest reports that have no flat row yet."""
    reports = Report.objects.filter(team=scope.team).order_by("-pk")
    newest = list(reports.values_list("pk", flat=True)[:JUST_SAVED])
    built = set(scope.team_rows.filter(pk__in=newest).values_list("pk", flat=True))
    return [key for key in newest if key not in built]


def _in_order(rows: QuerySet[FlatReport], keys: list[int]) -> list[FlatReport]:
    shown = rows.filter(pk__in=keys).defer("section_names", "section_notes", "search_text")
    found = {row.pk: row for row in shown}
    return [found[key] for key in keys if key in found]
