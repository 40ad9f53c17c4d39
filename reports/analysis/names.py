"""What a name typed in a filter means, and what to suggest when it means nothing."""

import re
import unicodedata
from collections import Counter
from difflib import get_close_matches
from typing import NamedTuple

from django.db.models import Count
from django.utils.text import normalize_newlines

from reports.models import Author, FlatReport, Subject, Tag, Team
from reports.models.labels import Label

LABELS: dict[str, type[Label]] = {"subject": Subject, "author": Author, "tag": Tag}
KINDS = (*LABELS, "section")
SUGGESTIONS = 2_000
ACCENTS_AND_SPACES = re.compile(r"[\u0300-\u036f\s]")


class Meaning(NamedTuple):
    typed: str
    # The team's names that it stands for or, if there are none, some that are like it.
    names: list[str]
    alike: list[str]

    @property
    def spellings(self) -> list[str]:
        """With the typed one, which the flat table still has just after a rename."""
        return list(dict.fromkeys([*self.names, self.typed]))


def meanings(team: Team, kind: str, typed: list[str]) -> list[Meaning]:
    """The name itself if the team has it, or else those that differ in case, accents or spaces."""
    if kind in LABELS:
        exact = {text: row.name for text, row in LABELS[kind].find(team.pk, typed).items()}
    else:
        rows = FlatReport.objects.filter(team=team)
        exact = {
            text: text for text in typed if rows.filter(section_names__contains=[text]).exists()
        }
    known: dict[str, list[str]] = {}
    for name in [] if exact.keys() == set(typed) else _all(team, kind):
        known.setdefault(_loose(name), []).append(name)
    return [Meaning(t, [exact[t]], []) if t in exact else _guess(t, known) for t in typed]


def suggestions(team: Team) -> dict[str, list[str]]:
    """Of each kind, the names that the team uses most."""
    rows = FlatReport.objects.filter(team=team)
    columns = {
        "subject": "subject_name",
        "author": "author_name",
        "tag": "tags",
        "section": "section_names",
    }
    found = {}
    for kind, column in columns.items():
        uses: Counter[str] = Counter()
        for value, reports in rows.values_list(column).annotate(Count("pk")):
            for name in value if isinstance(value, list) else filter(None, [value]):
                uses[name] += reports
        found[kind] = sorted(dict(uses.most_common(SUGGESTIONS)), key=str.casefold)
    return found


def _all(team: Team, kind: str) -> set[str]:
    if kind in LABELS:
        return set(LABELS[kind]._default_manager.filter(team=team).values_list("name", flat=True))
    lists = FlatReport.objects.filter(team=team).values_list("section_names", flat=True)
    return {name for names in lists.distinct() for name in names or ()}


def _loose(name: str) -> str:
    return ACCENTS_AND_SPACES.sub("", unicodedata.normalize("NFKD", name.casefold()))


def _guess(typed: str, known: dict[str, list[str]]) -> Meaning:
    sought = _loose(typed)
    if names := known.get(sought):
        # A browser sends every line break in a form as CRLF.
        same = [name for name in names if normalize_newlines(name) == normalize_newlines(typed)]
        return Meaning(typed, sorted(same or names), [])
    alike = sorted(key for key in known if sought in key)[:3]
    alike = alike or get_close_matches(sought, sorted(known)[:SUGGESTIONS], cutoff=0.7)
    return Meaning(typed, [], [min(known[key]) for key in alike])
