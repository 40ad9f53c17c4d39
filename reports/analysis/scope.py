"""The reports that a request asks for, and links to scopes near it."""

from collections.abc import Collection, Iterator
from copy import copy
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.http import QueryDict
from django.urls import reverse
from django.utils.http import urlencode

from reports.analysis.filters import RESULTS, WITHOUT, FilterForm
from reports.models import FlatReport, Team

WORDING = {"missing": WITHOUT, "result": {name: text for name, (text, _) in RESULTS.items()}}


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
        self.team_rows: QuerySet[FlatReport] = FlatReport.objects.filter(team=team)
        self.is_fresh = False
        self.form = FilterForm(team, query)
        self.form.full_clean()
        self._given = self.form.given
        self._paths: dict[str, str] = {}

    def fresh(self, keys: list[int] | None = None) -> "Scope":
        """The same scope as if all had been drained, and only among `keys` if they are given."""
        other, rows = copy(self), FlatReport.objects.fresh().filter(team=self.team)
        other.team_rows, other.is_fresh = rows if keys is None else rows.filter(pk__in=keys), True
        return other

    @property
    def is_filtered(self) -> bool:
        return bool(self._given)

    @property
    def is_by_dates_alone(self) -> bool:
        return self._given.keys() <= {"date_from", "date_to"}

    def condition(self, *only: str, but: Collection[str] = ()) -> Q:
        """That of the named filters, or of all. Raises if one of them could not be read."""
        if not self.form.is_valid():
            raise ValueError(self.form.errors)
        found = [(name, each) for name, each in self.form.conditions if name not in but]
        return Q(*(each for name, each in found if name in only or not only))

    def among(self, rows: QuerySet[FlatReport]) -> QuerySet[FlatReport]:
        return rows.filter(self.condition(), team=self.team)

    @property
    def rows(self) -> QuerySet[FlatReport]:
        return self.team_rows.filter(self.condition())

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
        kept = [] if name in ("author", "subject") else self.form.cleaned_data[name]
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
                text = WORDING.get(name, {}).get(value, value)
                yield Chip(
                    str(self.form[name].label), text, path + self.query(**kept, **{name: others})
                )

    def hints(self, path: str, **kept: Any) -> Iterator[Hint]:
        for kind, meanings in self.form.meanings.items() if self.form.is_valid() else ():
            for typed, names, alike in meanings:
                if not names:
                    rest = [each.typed for each in meanings if each.typed != typed]
                    urls = (path + self.query(**kept, **{kind: [*rest, name]}) for name in alike)
                    yield Hint(kind, typed, list(zip(alike, urls, strict=True)))
