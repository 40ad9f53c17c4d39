"""From a cell to a value that is read in only one way: an id, a name, notes, tags or a mark."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import Any

from reports import limits
from reports.importing.files.cells import BadValue, Cell, label, shown
from reports.importing.values.numbers import typed_number
from reports.models.labels import TAG_SEPARATOR

NAMES = ("subject", "author", "template", "section", "heading")
YES, NO = {"yes", "y", "true", "1", "x", "✓"}, {"no", "n", "false", "0", "-", ""}


def read_text(length: int, cell: Cell, clean: Callable[[Cell], str] = label) -> str:
    if isinstance(cell, tuple):
        raise BadValue(cell[1])
    text = clean(cell)
    if len(text) > length:
        raise BadValue(f"is longer than the limit of {length:,} characters")
    return text


def read_notes(cell: Cell, length: int = limits.NOTES_LENGTH) -> str:
    return "" if cell == "" else read_text(length, cell, _trimmed)


def read_pass_mark(cell: Cell) -> Decimal | None:
    if not (text := read_text(20, cell)):
        return None
    if not 0 <= (mark := typed_number(text.removesuffix("%"))) <= 100:
        raise BadValue("is not a percentage from 0 to 100")
    return mark


def read_yes(cell: Cell) -> bool:
    if (text := read_text(20, cell).casefold()) not in YES | NO:
        raise BadValue("is neither yes nor no")
    return text in YES


def read_tags(cell: Cell) -> frozenset[str]:
    text = read_text(limits.MAX_TAGS * (limits.NAME_LENGTH + 2), cell)
    tags = frozenset(tag.strip() for tag in text.split(TAG_SEPARATOR)) - {""}
    if len(tags) > limits.MAX_TAGS:
        raise BadValue(f"holds more than the limit of {limits.MAX_TAGS} tags")
    if any(len(tag) > limits.NAME_LENGTH for tag in tags):
        raise BadValue(f"holds a tag longer than the limit of {limits.NAME_LENGTH} characters")
    return tags


def _trimmed(cell: Cell) -> str:
    return shown(cell).replace("\0", "").strip()


# By field, and for the parts of a checklist's section, by their headings.
READERS: dict[str, Callable[[Cell], Any]] = {
    # Not tidied as names are: a changed id would miss the stored report, and make a second.
    "id": partial(read_notes, length=limits.ID_LENGTH),
    "title": partial(read_text, limits.TITLE_LENGTH),
    **dict.fromkeys(NAMES, partial(read_text, limits.NAME_LENGTH)),
    "tags": read_tags,
    "pass_mark": read_pass_mark,
    "comment": partial(read_notes, length=limits.COMMENT_LENGTH),
    "notes": read_notes,
    **dict.fromkeys(("answer", "answers"), partial(read_text, limits.ANSWERS_LENGTH)),
    **dict.fromkeys(("critical", "required"), read_yes),
    "guidance": partial(read_text, limits.GUIDANCE_LENGTH),
}
