"""The reports that a request asks for, and links to scopes near it."""

from calendar import monthrange
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import QueryDict
from django.urls import reverse
from django.utils.http import urlencode

from reports.analysis.filters import WITHOUT, ReportFilter
from reports.models import FlatReport, Team


class Chip(NamedTuple):
    """One filter in force, and the link that lifts it."""

    label: str
    value: str
    url: str


class Hint(NamedTuple):
    """A name that the team does not have, and links that put a similar one in its place."""

    kind: str
    typed: str
    others: list[tuple[str, str]]


class Scope:
    def __init__(self, team: Team, query: QueryDict) -> None:
        self.team = team
        self.team_rows = FlatReport.objects.filter(team=team)
        self._filters = ReportFilter(team, query)
        self.form = self._filters.form
        self._paths: dict[str, str] = {}
        self._given = {
            name: values
            for name in self.form.fields
            if (values := [value for value in query.getlist(name) if value.strip()])
        }

    @property
    def is_filtered(self) -> bool:
        return bool(self._given)

    @property
    def is_whole_months(self) -> bool:
        """Whether it is filtered by dates alone, if at all, and they cut no month in two."""
        first, last = self.form.cleaned_data["date_from"], self.form.cleaned_data["date_to"]
        return (
            self._given.keys() <= {"date_from", "date_to"}
            and (first is None or first.day == 1)
            and (last is None or last.day == monthrange(last.year, last.month)[1])
        )

    def among(self, rows: QuerySet[FlatReport]) -> QuerySet[FlatReport]:
        """django-filter would skip a bad value, and so select too much. This selects nothing."""
        if not self.form.is_valid():
            return rows.none()
        return self._filters.filter_queryset(rows.filter(team=self.team))

    @cached_property
    def rows(self) -> QuerySet[FlatReport]:
        return self.among(FlatReport.objects.all())

    # Links

    def query(self, **changes: Any) -> str:
        """The end of an address with these filters, changed as given. None lifts a filter."""
        wanted = self._given | changes
        query = urlencode({k: v for k, v in wanted.items() if v is not None}, doseq=True)
        return f"?{query}" if query else ""

    def url(self, view: str, **changes: Any) -> str:
        if view not in self._paths:
            self._paths[view] = reverse(f"reports:{view}", args=[self.team.slug])
        return self._paths[view] + self.query(**changes)

    def adding(self, name: str, value: str, view: str = "list") -> str:
        """Those selected reports that also have this author, tag, section or gap."""
        kept = [] if name == "author" else self.form.cleaned_data[name]
        return self.url(view, **{name: list(dict.fromkeys([*kept, value]))})

    def within(self, start: str, low: Any, end: str, high: Any) -> str:
        """The list of those selected reports that also fall in this range. None is an open end."""
        chosen = self.form.cleaned_data
        low = max((bound for bound in (low, chosen[start]) if bound is not None), default=None)
        high = min((bound for bound in (high, chosen[end]) if bound is not None), default=None)
        return self.url("list", **{start: low, end: high})

    def chips(self, path: str, **kept: Any) -> Iterator[Chip]:
        for name, values in self._given.items():
            for value in dict.fromkeys(values):
                others = [other for other in values if other != value]
                text = WITHOUT.get(value, value) if name == "missing" else value
                yield Chip(self.form[name].label, text, path + self.query(**kept, **{name: others}))

    def hints(self, path: str, **kept: Any) -> Iterator[Hint]:
        for kind, meanings in self._filters.meanings.items() if self.form.is_valid() else ():
            for typed, names, alike in meanings:
                if not names:
                    rest = [each.typed for each in meanings if each.typed != typed]
                    urls = (path + self.query(**kept, **{kind: [*rest, name]}) for name in alike)
                    yield Hint(kind, typed, list(zip(alike, urls, strict=True)))
