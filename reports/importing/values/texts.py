"""From a cell to an id, a name, notes or tags."""

from collections.abc import Callable

from reports import limits
from reports.importing.files.cells import BadValue, Cell, label, shown
from reports.models.labels import TAG_SEPARATOR


def read_text(length: int, cell: Cell, clean: Callable[[Cell], str] = label) -> str:
    if isinstance(cell, tuple):
        raise BadValue(cell[1])
    text = clean(cell)
    if len(text) > length:
        raise BadValue(f"is longer than the limit of {length:,} characters")
    return text


def read_id(cell: Cell) -> str:
    """Not tidied as names are: a changed id would miss the stored report, and make a second."""
    return read_text(limits.ID_LENGTH, cell, _trimmed)


def read_notes(cell: Cell) -> str:
    return "" if cell == "" else read_text(limits.NOTES_LENGTH, cell, _trimmed)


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
