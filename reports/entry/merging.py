"""Joins what one person typed with what others saved after that person opened the form.

A value that only one side changed keeps the change. A value that both changed, differently, is a
*clash*, which the person settles by choosing a side. Reports and templates merge alike.
"""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from hashlib import blake2b
from typing import Any, NamedTuple

from django.utils.text import normalize_newlines

from reports.entry.forms.fields import one_line
from reports.models import SectionState
from reports.models.history import OWN_FIELDS, Origins, as_text, section_labels
from reports.text import tidy

MINE, THEIRS = "mine", "theirs"


class Version(NamedTuple):
    """A report's or a template's state, with the key of each section. A new one has None."""

    state: Any
    keys: Sequence[int | None]

    def rows(self) -> list[tuple[Any, SectionState]]:
        return list(zip(self.keys, self.state.sections, strict=True))


class Opened(NamedTuple):
    """What a form showed at first. Digests tell what changed, and keep a long form small."""

    own: dict[str, Any] = {}
    sections: list[list[Any]] = []

    @classmethod
    def of(cls, version: Version) -> "Opened":
        own = {
            name: sorted(map(_mark, value)) if isinstance(value, frozenset) else _mark(value, name)
            for name, value in version.state._asdict().items()
            if name != "sections"
        }
        return cls(own, [[key, _marks(section)] for key, section in version.rows()])


class Edit(NamedTuple):
    """All that a form sends about a stored report or template."""

    typed: Version
    opened: Opened
    # A clash's name → the side that was chosen.
    choices: Mapping[str, str] = {}


class Clash(NamedTuple):
    # Covers their value, so a choice lapses if they change it again.
    name: str
    what: str
    theirs: str | None
    mine: str | None
    who: str = ""


class Merge:
    """`state` is the result, which is fit to store only if `settled`."""

    def __init__(self, edit: Edit, saved: Version) -> None:
        self.edit, self.saved = edit, saved
        self.clashes: list[Clash] = []
        own = {name: self._own(name) for name in saved.state._fields if name != "sections"}
        rows = self._sections()
        self.state = saved.state._replace(**own, sections=tuple(section for _, section in rows))
        places = {key: index for index, key in enumerate(saved.keys)}
        self.origins: Origins = [places.get(key) for key, _ in rows]

    @property
    def settled(self) -> bool:
        return all(self.edit.choices.get(clash.name) in (MINE, THEIRS) for clash in self.clashes)

    def _own(self, name: str) -> Any:
        mine, theirs = getattr(self.edit.typed.state, name), getattr(self.saved.state, name)
        was = self.edit.opened.own.get(name)
        if mine == theirs:
            return theirs
        if isinstance(mine, frozenset):
            known, kept = set(was or ()), set(map(_mark, mine))
            added = {item for item in mine if _mark(item) not in known}
            return frozenset(added | {item for item in theirs if _mark(item) not in known - kept})
        side = _changed_side(was, _mark(mine, name), _mark(theirs, name))
        return self._take(side, OWN_FIELDS.get(name, name.capitalize()), None, mine, theirs)

    def _sections(self) -> list[tuple[Any, SectionState]]:
        opened, saved = dict(self.edit.opened.sections), dict(self.saved.rows())
        # Their new sections. One that has the name of one of mine is the same section.
        added = _by_name({key: _marks(row) for key, row in saved.items() if key not in opened})
        typed = self._identified(opened)
        merged: dict[Any, SectionState | None] = {}
        for key, mine in typed.items():
            was = opened.get(key)
            if key not in saved and (namesakes := added[_mark(mine.name)]):
                key = namesakes.popleft()
            merged[key] = self._section(key, was, mine, saved.get(key))
        my_order = list(merged)
        for key, theirs in saved.items():
            if key not in merged:
                merged[key] = self._section(key, opened.get(key), None, theirs)
        moved = [key for key in typed if key in opened] != [key for key in opened if key in typed]
        untouched = list(saved) == list(opened)
        orders = (my_order, list(saved)) if moved or untouched else (list(saved), my_order)
        return [(key, section) for key in _woven(*orders) if (section := merged[key])]

    def _identified(self, opened: dict[int, list[str]]) -> dict[Any, SectionState]:
        """My sections by key. One removed and typed again keeps its key; new keys are negative."""
        claimed = set(self.edit.typed.keys)
        removed = _by_name({key: marks for key, marks in opened.items() if key not in claimed})
        rows: dict[Any, SectionState] = {}
        for number, (key, section) in enumerate(self.edit.typed.rows(), 1):
            if key not in opened or key in rows:
                namesakes = removed[_mark(section.name)]
                key = namesakes.popleft() if namesakes else -number
            rows[key] = section
        return rows

    def _section(
        self,
        key: int,
        was: list[str] | None,
        mine: SectionState | None,
        theirs: SectionState | None,
    ) -> SectionState | None:
        if mine == theirs:
            return theirs
        if mine and theirs:
            marks = zip(was or _marks(SectionState("")), _marks(mine), _marks(theirs), strict=True)
            sides = [_changed_side(*three) for three in marks]
            parts = zip(sides, section_labels(theirs.name), mine, theirs, strict=True)
            both = SectionState(*(self._take(side, what, key, a, b) for side, what, a, b in parts))
            above = None not in (both.score, both.max_score) and both.score > both.max_score  # type: ignore[operator]
            # Each is right alone, but one's score may be above the other's maximum.
            if not above or both[1:3] in (mine[1:3], theirs[1:3]):
                return both
            mine, theirs = (
                both._replace(score=s.score, max_score=s.max_score) for s in (mine, theirs)
            )
            side = None
        else:
            side = _changed_side(was, mine and _marks(mine), theirs and _marks(theirs))
        [name, *_] = [section.name for section in (theirs, mine) if section]
        return self._take(side, f"Section “{name}”", key, mine, theirs)

    def _take(self, side: str | None, what: str, key: int | None, mine: Any, theirs: Any) -> Any:
        if side is None:
            name = _digest(f"{what} {key} {as_text(theirs)}")
            self.clashes.append(Clash(name, what, as_text(theirs), as_text(mine)))
            side = self.edit.choices.get(name)
        return mine if side == MINE else theirs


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


def _by_name(sections: dict[int, list[str]]) -> defaultdict[str, deque[int]]:
    keys: defaultdict[str, deque[int]] = defaultdict(deque)
    for key, marks in sections.items():
        keys[marks[0]].append(key)
    return keys


def _marks(section: SectionState) -> list[str]:
    return [_mark(value, name) for name, value in zip(section._fields, section, strict=True)]


def _mark(value: object, name: str = "") -> str:
    """Equal for a stored value and what an untouched field sends back for it."""
    if name in ("notes", "comment"):
        return _digest(normalize_newlines(str(value)).strip())
    return _digest(tidy(one_line(as_text(value) or "")))


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=6).hexdigest()
