"""The reports that a request asks for, and links to scopes near it."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import QueryDict
from django.urls import reverse
from django.utils.http import urlencode

from reports.analysis.filters import ReportFilter
from reports.models import FlatReport, Team


class Chip(NamedTuple):
    """One filter in force, and the link that lifts it."""

    label: str
    value: str
    url: str


class Scope:
    def __init__(self, team: Team, query: QueryDict) -> None:
        self.team = team
        self.team_rows = FlatReport.objects.filter(team=team)
        self._filters = ReportFilter(query, self.team_rows)
        self.form = self._filters.form
        self._given = {
            name: values
            for name in self.form.fields
            if (values := [value for value in query.getlist(name) if value.strip()])
        }

    @property
    def is_filtered(self) -> bool:
        return bool(self._given)

    def among(self, rows: QuerySet[FlatReport]) -> QuerySet[FlatReport]:
        """django-filter would skip a bad value, and so select too much. This selects nothing."""
        if not self.form.is_valid():
            return rows.none()
        return self._filters.filter_queryset(rows.filter(team=self.team))

    @cached_property
    def rows(self) -> QuerySet[FlatReport]:
        return self.among(FlatReport.objects.all())

    # Links

    def url(self, view: str, **changes: Any) -> str:
        """A page with these filters, changed as given. None lifts a filter."""
        wanted = self._given | changes
        query = urlencode({k: v for k, v in wanted.items() if v is not None}, doseq=True)
        return self._paths[view] + (f"?{query}" if query else "")

    def adding(self, name: str, value: str) -> str:
        """The list of those selected reports that also have this author, tag, section or gap."""
        kept = [] if name == "author" else self.form.cleaned_data[name]
        return self.url("list", **{name: list(dict.fromkeys([*kept, value]))})

    def within(self, start: str, low: Any, end: str, high: Any) -> str:
        """The list of those selected reports that also fall in this range."""
        chosen = self.form.cleaned_data
        if chosen[start] is not None:
            low = max(low, chosen[start])
        if chosen[end] is not None:
            high = min(high, chosen[end])
        return self.url("list", **{start: low, end: high})

    def chips(self, view: str, **kept: Any) -> Iterator[Chip]:
        for name, values in self._given.items():
            for value in dict.fromkeys(values):
                others = [other for other in values if other != value]
                yield Chip(self.form[name].label, value, self.url(view, **kept, **{name: others}))

    @cached_property
    def _paths(self) -> dict[str, str]:
        views = ("list", "dashboard", "export")
        return {view: reverse(f"reports:{view}", args=[self.team.slug]) for view in views}
