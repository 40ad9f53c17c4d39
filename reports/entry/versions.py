"""A report or a template as it is stored or typed, and what a form remembers of it."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import Any, NamedTuple

from django.utils.text import normalize_newlines

from reports.entry.forms.fields import one_line
from reports.models import SectionState
from reports.models.history import as_text
from reports.text import tidy

# A field's name → the mark of its value. Empty values are left out.
Marks = dict[str, str]


class Version(NamedTuple):
    """A report's or a template's state, with the key of each section. A new one has None."""

    state: Any
    keys: Sequence[int | None]

    def rows(self) -> list[tuple[Any, SectionState]]:
        return list(zip(self.keys, self.state.sections, strict=True))


class Opened(NamedTuple):
    """What a form's changes are changes of: what it showed at first, or what it last saved.

    Marks tell what changed, and keep a long form small.
    """

    own: dict[str, Any] = {}
    sections: list[list[Any]] = []
    # The names of the clashes that the last save settled.
    settled: list[str] = []

    @classmethod
    def of(cls, version: Version) -> "Opened":
        own = {
            name: sorted(map(mark, value)) if isinstance(value, frozenset) else mark(value, name)
            for name, value in version.state._asdict().items()
            if name != "sections"
        }
        return cls(own, [[key, marks(section)] for key, section in version.rows()])

    def names(self) -> set[str]:
        """The marks of its author, subject, tags and section names."""
        own = self.own.get("author", ""), self.own.get("subject", ""), *self.own.get("tags", ())
        return {*own, *(section["name"] for _, section in self.sections if "name" in section)}


def marks(values: Any, fields: Iterable[str] = SectionState._fields) -> Marks:
    return {name: each for name in fields if (each := mark(getattr(values, name), name))}


def mark(value: object, name: str = "") -> str:
    """Equal for a stored value and what an untouched field sends back for it."""
    text = "" if value is False else as_text(value) or ""
    if name in ("notes", "comment"):
        text = normalize_newlines(text).strip()
    else:
        text = tidy(one_line(text))
    return text and blake2b(text.encode(), digest_size=6).hexdigest()
