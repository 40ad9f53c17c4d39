"""Joins what one person typed with what others saved after that person opened the form.

A value that only one side changed keeps the change. A value that both changed, differently, is a
*clash*. Reports and templates merge alike.
"""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from itertools import takewhile
from secrets import token_hex
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError

from reports.entry import clashes
from reports.entry.clashes import MINE, THEIRS, WHOLE, Clash, Place
from reports.entry.versions import Marks, Opened, Version, mark, marks
from reports.models import SectionState
from reports.models.checklist import checked
from reports.models.history import OWN_FIELDS, SECTION_PARTS, Origins

# The parts of a section that merge one by one. An answer and its score go together.
PARTS = {
    label: [name, "answer"] if name == "score" else [name]
    for label, name in zip(SECTION_PARTS, SectionState._fields, strict=True)
    if name != "answer"
}
# These must fit each other.
SCORING = ["score", "max_score", "answer", "answers", "critical"]
MERGED = "Others changed this {} while you had it open. Their changes are kept too."


class Edit(NamedTuple):
    """All that a form sends about a report or a template."""

    typed: Version
    opened: Opened
    clashes: Sequence[Clash] = ()
    # A clash's name → the side that was chosen.
    choices: Mapping[str, str] = {}


class Merge:
    """`state` is the result, which is fit to store only if `settled`."""

    def __init__(self, edit: Edit, saved: Version) -> None:
        self.edit = edit
        self.typed_rows = clashes.row_ids(edit.typed)
        # Every clash that the form has met, and the side that stands.
        self.sides = clashes.reviewed(edit.typed, edit.clashes, edit.choices)
        conceded = [clash for clash, side in self.sides if side == THEIRS]
        self.mine, self.my_rows = clashes.with_theirs(edit.typed, conceded)
        # The person has seen these values of theirs, so to differ from them is a change.
        self.seen = [clash for clash in edit.clashes if clash.name not in edit.opened.settled]
        # The sections that the form knows of: its own, and theirs that a clash has shown.
        self.known = {c.place.key: {"name": c.place.name} for c in self.seen if c.place.key}
        self.known |= dict(edit.opened.sections)
        self.saved = _recognised(saved, self.known)
        self.my_keys = self._identified()
        own = {name: self._own(name) for name in saved.state._fields if name != "sections"}
        rows = self._sections()
        self.keys = [key for key, _ in rows]
        self.state = saved.state._replace(**own, sections=tuple(section for _, section in rows))
        places = {key: index for index, key in enumerate(self.saved.keys)}
        self.origins: Origins = [places.get(key) for key in self.keys]

    @property
    def settled(self) -> bool:
        return all(side for _, side in self.sides)

    @property
    def holds_theirs(self) -> bool:
        """Whether the result differs from what was typed."""
        typed = Version(self.edit.typed.state, [None] * len(self.edit.typed.keys))
        return Opened.of(typed) != Opened.of(Version(self.state, [None] * len(self.keys)))

    def as_saved(self, stored_keys: Sequence[int]) -> Opened:
        """What the form's next changes are changes of, once the result has those keys."""
        stored = dict(zip(self.keys, stored_keys, strict=True))
        shown = Version(self.mine.state, [stored.get(key, key) for key in self.my_keys])
        return Opened.of(shown)._replace(settled=[clash.name for clash, _ in self.sides])

    def typed_keys(self, stored_keys: Sequence[int]) -> list[int | None]:
        """The key that each row of the form has in the result. None if the result lacks it."""
        stored = dict(zip(self.keys, stored_keys, strict=True))
        keys = dict(zip(self.my_rows, self.my_keys, strict=True))
        return [stored.get(keys.get(row)) for row in self.typed_rows]

    def _own(self, name: str) -> Any:
        mine, theirs = getattr(self.mine.state, name), getattr(self.saved.state, name)
        was = self._as_seen(None, self.edit.opened.own) or {}
        if isinstance(mine, frozenset):
            known, kept = set(was.get(name) or ()), set(map(mark, mine))
            added = {item for item in mine if mark(item) not in known}
            return frozenset(added | {item for item in theirs if mark(item) not in known - kept})
        side = _changed_side(was.get(name), mark(mine, name), mark(theirs, name))
        if side is None:
            self._clash(OWN_FIELDS.get(name, name.capitalize()), Place([name]), self.saved.state)
        return mine if side == MINE else theirs

    def _identified(self) -> list[Any]:
        """The key of each of my sections. New keys are negative.

        One without a key is its namesake, if I removed that, saved it before, or they added it.
        """
        opened, claimed = self.known, set(self.mine.keys)
        added = {key: marks(section) for key, section in self.saved.rows() if key not in opened}
        namesakes = _by_name({key: opened[key] for key in opened if key not in claimed} | added)
        keys: dict[int, None] = {}
        for number, (key, mine) in enumerate(self.mine.rows(), 1):
            if key not in opened or key in keys:
                free = namesakes[mark(mine.name)]
                key = free.popleft() if free else -number
            keys[key] = None
        return list(keys)

    def _sections(self) -> list[tuple[Any, SectionState]]:
        opened, saved = dict(self.edit.opened.sections), dict(self.saved.rows())
        typed = dict(zip(self.my_keys, self.mine.state.sections, strict=True))
        merged = {
            key: self._section(key, self.known.get(key), typed.get(key), saved.get(key))
            for key in typed | saved
        }
        moved = [key for key in typed if key in opened] != [key for key in opened if key in typed]
        untouched = list(saved) == list(opened)
        orders = (list(typed), list(saved)) if moved or untouched else (list(saved), list(typed))
        return [(key, section) for key in _woven(*orders) if (section := merged[key])]

    def _section(
        self, key: int, was: Marks | None, mine: SectionState | None, theirs: SectionState | None
    ) -> SectionState | None:
        if mine == theirs:
            return theirs
        was = self._as_seen(key, was)
        if mine and theirs:
            return self._parts(key, was or {}, mine, theirs)
        side = _changed_side(was, mine and marks(mine), theirs and marks(theirs))
        if side is None:
            [name] = [section.name for section in (mine, theirs) if section]
            self._clash(f"Section “{name}”", self._place(key, WHOLE), theirs)
        return mine if side == MINE else theirs

    def _parts(self, key: int, was: Marks, mine: SectionState, theirs: SectionState) -> Any:
        both = theirs
        for label, fields in PARTS.items():
            before = {name: was[name] for name in fields if was.get(name)}
            side = _changed_side(before, marks(mine, fields), marks(theirs, fields))
            if side is None:
                self._clash(f"{label} of “{theirs.name}”", self._place(key, fields), theirs)
            elif side == MINE:
                both = both._replace(**{name: getattr(mine, name) for name in fields})
        try:
            return both if marks(both, SCORING) == marks(theirs, SCORING) else checked(both)
        except ValidationError:
            # Each is right alone, but one's score may be above the other's maximum.
            self._clash(f"Section “{theirs.name}”", self._place(key, SCORING), theirs)
            return theirs

    def _as_seen(self, key: int | None, was: Marks | None) -> Marks | None:
        for clash in self.seen:
            if clash.place.key == key:
                theirs = {name: mark(value, name) for name, value in clash.saved_values().items()}
                was = {**(was or {}), **theirs} if theirs else None
                if was and key is not None:
                    was = {name: each for name, each in was.items() if each}
        return was

    def _place(self, key: int, fields: list[str]) -> Place:
        """A row that is removed comes back by Undo, by being typed again, or as their side."""
        ids = dict(zip(self.my_keys, self.my_rows, strict=True))
        sections = dict(self.saved.rows()) | dict(zip(ids, self.mine.state.sections, strict=True))
        row, name = ids.get(key, str(key)), sections[key].name
        retyped = clashes.new_row_id(name)
        rows = [row] if retyped in self.typed_rows else [row, retyped]
        if row in self.typed_rows:
            return Place(fields, key, mark(name), rows)
        above = [ids[k] for k in takewhile(lambda k: k != key, self.saved.keys) if k in ids]
        return Place(WHOLE, key, mark(name), rows, above[-1] if above else "")

    def _clash(self, what: str, place: Place, theirs: Any) -> None:
        """A choice covers only the value that was shown, so this replaces an earlier clash."""
        mine = place.holder(self.edit.typed, self.typed_rows)
        clash = Clash.between(token_hex(6), what, place, mine, theirs)
        self.sides = [pair for pair in self.sides if not pair[0].place.overlaps(place)]
        self.sides.append((clash, None))


def _recognised(saved: Version, known: dict[int, Marks]) -> Version:
    """A section that they removed and added again has the key that my form knows it by."""
    present = set(saved.keys)
    removed = _by_name({key: section for key, section in known.items() if key not in present})
    keys = []
    for key, section in saved.rows():
        namesakes = None if key in known else removed[mark(section.name)]
        keys.append(namesakes.popleft() if namesakes else key)
    return Version(saved.state, keys)


def _by_name(sections: dict[int, Marks]) -> defaultdict[str, deque[int]]:
    keys: defaultdict[str, deque[int]] = defaultdict(deque)
    for key, section in sections.items():
        keys[section.get("name", "")].append(key)
    return keys


def _changed_side(was: Any, mine: Any, theirs: Any) -> str | None:
    """Whose value stands, or None for a clash."""
    if mine in (was, theirs):
        return THEIRS
    return MINE if theirs == was else None


def _woven(leading: list[Any], other: list[Any]) -> list[Any]:
    """The leading order, with each key that only the other has after its predecessor there."""
    known, last = set(leading), None
    followers = defaultdict(list)
    for key in other:
        if key in known:
            last = key
        else:
            followers[last].append(key)
    return [*followers[None], *(each for key in leading for each in (key, *followers[key]))]
