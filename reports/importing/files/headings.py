"""The names of a table's columns."""

import re
import unicodedata
from collections import defaultdict
from functools import lru_cache
from os.path import commonprefix

from reports.importing.files.cells import Cell, Row, label, one_line, shortened
from reports.importing.options import FIELDS, Options
from reports.limits import NAME_LENGTH

SYNONYMS = {
    "id": ("report id", "external id"),
    "published_on": ("date", "published"),
    "tags": ("tag",),
    "max_score": ("maximum", "maximum score"),
    "notes": ("note",),
}


@lru_cache(4_000)
def fold(heading: str) -> str:
    """`Published On`, `published_on` and `Published.on` are one heading; `1.1` and `11` are two."""
    if len(heading) > NAME_LENGTH:  # so that an option can give a long heading in full
        heading = shortened(" ".join(heading.split()), NAME_LENGTH)
    heading = unicodedata.normalize("NFKC", heading).casefold()
    return re.sub(r"(?<!\d)[\s_.:-]|[\s_.:-](?!\d)", "", heading)


def usual_headings(field: str) -> tuple[str, ...]:
    return (field, *SYNONYMS.get(field, ()))


def recognised(cells: list[Cell], options: Options) -> int:
    """How many of the headings that we know or were told of are in this row. One is chance."""
    expected = [heading for field in FIELDS for heading in usual_headings(field)]
    expected += [*options.columns.values(), *options.sections]
    found = {fold(text[:2_000]) for text in map(label, cells)}
    count = len(found & {fold(heading) for heading in expected if heading})
    return count if count > 1 else 0


def headings_of(
    header: list[Cell], above: list[Cell], below: list[Row], options: Options
) -> list[str]:
    """`above` is the line just above the header, and `below` are the first rows under it."""
    names = _short(_grouped(list(map(one_line, header)), list(map(one_line, above))))
    taken = set(map(fold, names))
    chosen = {fold(name) for name in (*options.columns.values(), *options.sections)}
    for index in (index for index, name in enumerate(names) if not name):
        name = f"Column {_letters(index)}"
        if fold(name) in chosen - taken or has_values(below, index):
            names[index] = f"{name} (no heading)" if fold(name) in taken else name
    return names


def has_values(rows: list[Row], index: int) -> bool:
    return any(index < len(cells) and label(cells[index]) for _, cells in rows)


def _letters(index: int) -> str:
    """A spreadsheet's name for a column: 0 is A, and 26 is AA."""
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _grouped(names: list[str], above: list[str]) -> list[str]:
    """A heading that repeats under a row of groups takes its group's name: “Kitchen Score”."""
    if len(set(above) - {""}) < 2:
        return names
    groups = above + [""] * len(names)
    for index in range(1, len(groups)):
        groups[index] = groups[index] or groups[index - 1]
    for indexes in _repeats(names):
        if len({groups[index] for index in indexes}) == len(indexes):
            for index in indexes:
                names[index] = f"{groups[index]} {names[index]}".strip()
    return names


def _short(headings: list[str]) -> list[str]:
    """Other columns matter only in a clash, so that a section keeps its name from file to file."""
    names = [shortened(heading, NAME_LENGTH) for heading in headings]
    for indexes in _repeats(names):
        if len(clashing := {headings[index] for index in indexes}) > 1:
            start = commonprefix(list(clashing)).rfind(" ") + 1  # noqa: RUF071 (not paths)
            parts = {heading: heading[start : start + 120] for heading in clashing}
            for index in indexes:
                names[index] = f"{headings[index][:60]}…{parts[headings[index]]}…"
                if len(set(parts.values())) < len(parts):
                    names[index] += f" ({_letters(index)})"
    return names


def _repeats(names: list[str]) -> list[list[int]]:
    places = defaultdict(list)
    for index, name in enumerate(names):
        places[name].append(index)
    return [indexes for name, indexes in places.items() if name and len(indexes) > 1]
