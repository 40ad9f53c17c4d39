"""Finding the header among a table's first rows."""

import re
import unicodedata
from functools import lru_cache

from reports.importing.files.cells import Cell, Row, label
from reports.importing.options import FIELDS, Options

# How many rows may stand above the header.
SEARCH_DEPTH = 50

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
    heading = unicodedata.normalize("NFKC", heading).casefold()
    return re.sub(r"(?<!\d)[\s_.:-]|[\s_.:-](?!\d)", "", heading)


def usual_headings(field: str) -> tuple[str, ...]:
    return (field, *SYNONYMS.get(field, ()))


def recognised(cells: list[Cell], options: Options) -> int:
    """How many of the headings that we know or were told of are in this row. One is chance."""
    expected = [heading for field in FIELDS for heading in usual_headings(field)]
    expected += [*options.columns.values(), *options.sections]
    count = len({fold(h) for h in expected if h} & {fold(label(cell)[:500]) for cell in cells})
    return count if count > 1 else 0


def find_header(rows: list[Row], options: Options) -> Row:
    """The row with most known headings or, failing that, the first that is about full."""
    if chosen := [row for row in rows if row[0] == options.header_row]:
        return chosen[0]
    best = max(rows, key=lambda row: recognised(row[1], options))
    if recognised(best[1], options):
        return best
    filled = [sum(1 for cell in cells if label(cell)) for _, cells in rows]
    return next(row for row, count in zip(rows, filled, strict=True) if count >= max(filled) * 0.7)
