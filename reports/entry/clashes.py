"""A value that two people changed differently, and how the one who saves later settles it.

The form carries its clashes until it is done with. Whatever the person types in a clash's place
settles it. Otherwise they choose a side, and choosing theirs is the same as typing their value.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from reports.entry.versions import Marks, Version, mark, marks
from reports.models import SectionState
from reports.models.history import as_text

MINE, THEIRS = "mine", "theirs"
WHOLE = list(SectionState._fields)
# How the values that JSON has no type for are read back.
READERS: dict[str, Any] = {
    **dict.fromkeys(["score", "max_score", "pass_mark"], Decimal),
    "published_on": date.fromisoformat,
}


class Place(NamedTuple):
    """Some fields of the report or the template itself or, with a `key`, of one section."""

    fields: list[str]
    key: int | None = None
    name: str = ""  # The mark of that section's name.
    # The `row_ids` that the section's row may have in the form, and that of the row above it.
    rows: Sequence[str] = ()
    below: str = ""

    @property
    def nothing(self) -> str:
        return "(removed)" if self.fields == WHOLE else "(empty)"

    def overlaps(self, other: "Place") -> bool:
        same = self.key == other.key or not set(self.rows).isdisjoint(other.rows)
        return same and not set(self.fields).isdisjoint(other.fields)

    def index_in(self, ids: list[str]) -> int | None:
        return next((ids.index(row) for row in self.rows if row in ids), None)

    def holder(self, typed: Version, ids: list[str]) -> Any:
        """What has these fields in the form. None if the form lacks that section."""
        if self.key is None:
            return typed.state
        index = self.index_in(ids)
        return None if index is None else typed.state.sections[index]

    def marks(self, holder: Any) -> Marks | None:
        return holder and marks(holder, self.fields)

    def text(self, holder: Any) -> str | None:
        if holder is None:
            return None
        values = {name: getattr(holder, name) for name in self.fields}
        if "max_score" in values and "score" in values:
            return str(SectionState("")._replace(**values))
        return next(filter(None, map(as_text, reversed(values.values()))), None)


class Clash(NamedTuple):
    name: str
    what: str
    theirs: str | None
    mine: str | None
    place: Place
    # As JSON holds them. None if they removed the section.
    their_values: dict[str, Any] | None
    my_marks: Marks | None
    who: str = ""
    # Settled by typing. It is no longer shown, but the person has still seen their value.
    typed_over: bool = False

    @classmethod
    def between(cls, name: str, what: str, place: Place, mine: Any, theirs: Any) -> "Clash":
        values = theirs and {field: _plain(getattr(theirs, field)) for field in place.fields}
        return cls(
            name, what, place.text(theirs), place.text(mine), place, values, place.marks(mine)
        )

    @classmethod
    def from_json(cls, values: list[Any]) -> "Clash":
        clash = cls(*values)
        return clash._replace(place=Place(*clash.place))

    def saved_values(self) -> dict[str, Any]:
        return {
            name: READERS[name](value) if name in READERS and value is not None else value
            for name, value in (self.their_values or {}).items()
        }

    def credited(self, changes: Iterable[tuple[str, str]]) -> "Clash":
        """`changes` are pairs of what changed and who changed it, the latest first.

        A clash over a whole section goes to whoever last changed any part of it.
        """
        ending = self.what.removeprefix("Section")
        endings = (ending, ending.replace("Score of", "Answer of", 1))
        who = next((who for what, who in changes if what.endswith(endings)), "")
        return self._replace(who=self.who or who)


def row_ids(typed: Version) -> list[str]:
    """A row is known by its key or, while it has none, by its name."""
    ids, namesakes = [], Counter[str]()
    for key, section in typed.rows():
        if key is None:
            namesakes[section.name] += 1
        ids.append(str(key) if key else new_row_id(section.name, namesakes[section.name]))
    return ids


def new_row_id(name: str, number: int = 1) -> str:
    return f"{mark(name)} {number}"


def reviewed(
    typed: Version, clashes: Iterable[Clash], choices: Mapping[str, str]
) -> list[tuple[Clash, str | None]]:
    """Each clash with the side that stands, if any."""
    sides: list[tuple[Clash, str | None]] = []
    ids = row_ids(typed)
    for clash in clashes:
        place, side = clash.place, choices.get(clash.name)
        if clash.typed_over or place.marks(place.holder(typed, ids)) != clash.my_marks:
            sides.append((clash._replace(typed_over=True), MINE))
        else:
            sides.append((clash, side if side in (MINE, THEIRS) else None))
    return sides


def with_theirs(typed: Version, clashes: Iterable[Clash]) -> tuple[Version, list[str]]:
    """The form, had the person typed the other side of these clashes, and its `row_ids`."""
    state, ids = typed.state, row_ids(typed)
    rows: list[tuple[Any, Any]] = typed.rows()
    for clash in clashes:
        place, values = clash.place, clash.saved_values()
        if place.key is None:
            state = state._replace(**values)
        elif (index := place.index_in(ids)) is not None:
            key, section = rows[index]
            rows[index] = key, (section._replace(**values) if section and values else None)
        elif values and place.fields == WHOLE:
            index = ids.index(place.below) + 1 if place.below in ids else 0
            rows.insert(index, (place.key, SectionState(**values)))
            ids.insert(index, str(place.key))
    ids = [row for row, (_, section) in zip(ids, rows, strict=True) if section]
    state = state._replace(sections=tuple(section for _, section in rows if section))
    return Version(state, [key for key, section in rows if section]), ids


def _plain(value: object) -> object:
    return str(value) if isinstance(value, Decimal | date) else value
