"""What a name typed in a filter means, and what to suggest when it means nothing."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

from django.db.models import Count

from reports.models import FlatReport, Team
from reports.models.labels import KINDS

# Where a flat row has each kind of name.
COLUMNS = {
    "subject": "subject_name",
    "author": "author_name",
    "tag": "tags",
    "section": "section_names",
}
SUGGESTIONS = 2_000
ACCENTS_AND_SPACES = re.compile(r"[\u0300-\u036f\s]")


class Meaning(NamedTuple):
    typed: str
    # The team's names that it stands for, by their keys or, if there are none, some like it.
    names: dict[int, str]
    alike: list[str]

    @property
    def spellings(self) -> list[str]:
        """With the typed one, which the flat table still has just after a rename."""
        return list(dict.fromkeys([*self.names.values(), self.typed]))


def meanings(team: Team, kind: str, typed: list[str]) -> list[Meaning]:
    """The name itself if the team has it, or else those that differ in case, accents or spaces."""
    found = KINDS[kind].find(team.pk, typed)
    exact = {text: Meaning(text, {row.pk: row.name}, []) for text, row in found.items()}
    every = KINDS[kind]._default_manager.filter(team=team).order_by("name")
    known: dict[str, dict[int, str]] = {}
    for key, name in [] if exact.keys() == set(typed) else every.values_list("pk", "name"):
        known.setdefault(_loose(name), {})[key] = name
    return [exact.get(text) or _guess(text, known) for text in typed]


def current(team: Team, kind: str, keys: Iterable[int]) -> dict[int, str]:
    """The names that these labels have now. One that is gone is left out."""
    labels = KINDS[kind]._default_manager.filter(team=team, pk__in=keys).order_by("name")
    return dict(labels.values_list("pk", "name"))


def suggestions(team: Team) -> dict[str, list[str]]:
    """Of each kind, the names that the team uses most."""
    rows = FlatReport.objects.filter(team=team)
    found = {}
    for kind, column in COLUMNS.items():
        uses: Counter[str] = Counter()
        for value, reports in rows.values_list(column).annotate(Count("pk")):
            for name in value if isinstance(value, list) else filter(None, [value]):
                uses[name] += reports
        found[kind] = sorted(dict(uses.most_common(SUGGESTIONS)), key=str.casefold)
    return found


def _loose(name: str) -> str:
    return ACCENTS_AND_SPACES.sub("", unicodedata.normalize("NFKD", name.casefold()))


def _guess(typed: str, known: dict[str, dict[int, str]]) -> Meaning:
    sought = _loose(typed)
    if names := known.get(sought):
        return Meaning(typed, names, [])
    alike = sorted(key for key in known if sought in key)[:3]
    alike = alike or get_close_matches(sought, sorted(known)[:SUGGESTIONS], cutoff=0.7)
    return Meaning(typed, {}, [min(known[key].values()) for key in alike])
