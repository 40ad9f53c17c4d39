"""The page's table of first rows with a role above each column, and its boxes for words."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from django.utils.html import format_html_join

from reports.importing.files.cells import one_line, quoted, shown
from reports.importing.options import LABELS
from reports.importing.overview import Column, Group, groups_of
from reports.importing.uploads.choices import KEYED, ROLES, UNDECIDED, ChoicesForm
from reports.importing.uploads.sample import Sample
from reports.importing.values.column_map import ColumnMap
from reports.importing.values.companions import companions, is_of
from reports.importing.values.words import LISTED, plain

ROWS_SHOWN = 5
# Of the columns or sections in which a word can be given a worth of its own.
PLACES_SHOWN = 200


class Box(NamedTuple):
    word: str
    name: str
    value: str


@lru_cache(100)
def _role_options(role: str) -> str:
    """As one text, since a template would take seconds over a thousand columns."""
    own = "Choose…" if role == UNDECIDED else " and ".join(ROLES.get(r, "") for r in role.split())
    roles = ROLES if role in ROLES else {role: own} | ROLES
    rows = ((value, " selected" * (value == role), text) for value, text in roles.items())
    return format_html_join("", '<option value="{}"{}>{}</option>', rows)


@dataclass
class Grid:
    sample: Sample
    form: ChoicesForm
    column_map: ColumnMap
    # The words that have no worth yet.
    asked: list[str]

    @property
    def columns(self) -> list[tuple[Column, str, str, bool]]:
        """Each with its roles, what its heading has it read as, and whether one could do that."""
        found, beside = self.column_map, set[int]()
        read = {i: f"Read as the {name}" for name, i in found.columns.items() if name not in LABELS}
        for field, start in (("notes", "Notes on"), ("max_score", "Maximum of")):
            read |= {i: f"{start} {quoted(found.names[s])}" for s, i in found.beside[field].items()}
            if others := [c.place for c in self.sample.columns if not is_of(field, c.name)]:
                beside.update(companions(field, found.header, others, others).values())
        return [
            (c, _role_options(self.form.role(c.place)), read.get(c.place, ""), c.place in beside)
            for c in self.sample.columns
        ]

    @property
    def rows(self) -> list[tuple[int, list[str]]]:
        places = [column.place for column in self.sample.columns]
        return [
            (line, [shown(cells[place]) if place < len(cells) else "" for place in places])
            for line, cells in self.sample.rows[:ROWS_SHOWN]
        ]

    @property
    def groups(self) -> list[tuple[Group, bool]]:
        """Each with whether all of its columns are scores."""
        role, found = self.form.role, self.column_map
        if "section" in found.columns:
            return []
        beside = {place for pairs in found.beside.values() for place in pairs.values()}
        free = (c for c in self.sample.columns if role(c.place) in ("", "score", UNDECIDED))
        groups = groups_of([column for column in free if column.place not in beside])
        return [(group, all(role(c.place) == "score" for c in group.columns)) for group in groups]

    @property
    def words(self) -> tuple[list[Box], list[tuple[str, list[Box]]], list[Box]]:
        """Those of all columns, those of each, and the worths that this file has no use for."""
        worths = self.column_map.options.words
        given = {plain(key): Box(key, KEYED["words"] + key, v) for key, v in worths.items()}
        wanted, used = given.keys() | map(plain, self.asked), set()

        def box(word: str, key: str) -> Box:
            used.add(plain(key))
            return given.get(plain(key), Box("", KEYED["words"] + key, ""))._replace(word=word)

        common: dict[str, str] = {}
        own: list[tuple[str, list[Box]]] = []
        for place, texts in self._texts().items():
            mine = (t for t in texts if plain(t) in wanted or plain(f"{place}:{t}") in given)
            words = {plain(text): text for text in mine}
            common |= {key: word for key, word in words.items() if key not in common}
            if words and len(own) < PLACES_SHOWN:
                own.append((place, [box(w, f"{place}:{w}") for w in list(words.values())[:LISTED]]))
        below = [] if self.sample.complete else [b.word for k, b in given.items() if k not in used]
        common |= {plain(word): word for word in (*self.asked, *below) if plain(word) not in common}
        boxes = [box(word, word) for word in common.values()]
        if len(own) == 1 and not any(box.value for box in own[0][1]):
            own = []
        return boxes, own, [box for key, box in given.items() if key not in used]

    def _texts(self) -> dict[str, dict[str, None]]:
        """Each score column, or with one row a section each section → its different texts."""
        texts: dict[str, dict[str, None]] = defaultdict(dict)
        found, section = self.column_map, self.column_map.columns.get("section")
        for _, cells in self.sample.rows:
            for index in (i for i in found.scores if max(i, section or 0) < len(cells)):
                place = found.names[index] if section is None else one_line(cells[section])
                texts[place][one_line(cells[index])] = None
        return texts
