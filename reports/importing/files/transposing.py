"""A sheet that has a column for each report, turned so that it has a row for each."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import dropwhile, tee, zip_longest
from statistics import multimode

from reports.importing.files.cells import Cell, Row, SheetRow, Span, is_blank
from reports.importing.refusal import MAX_COLUMNS, MAX_TURNED_TEXT, FileRefused, OverLimit


def turned(rows: Iterator[SheetRow]) -> Iterator[SheetRow]:
    columns: list[list[Cell]] = []
    spans: dict[int, list[Span]] = defaultdict(list)
    size = 0
    for line, cells, _, merged in rows:
        if line > MAX_COLUMNS:
            raise OverLimit(MAX_COLUMNS, "rows", "To be transposed, the file")
        if not is_blank(cells[MAX_COLUMNS:]):
            raise OverLimit(MAX_COLUMNS, "columns")
        if (size := size + sum(len(str(cell)) for cell in cells)) > MAX_TURNED_TEXT:
            raise OverLimit(MAX_TURNED_TEXT, "characters", "To be transposed, the file")
        columns += [[]] * (line - 1 - len(columns)) + [cells]
        for left, bottom, right in merged:
            spans[left + 1].append((line - 1, right + 1, bottom - 1))
    for line, column in enumerate(zip_longest(*columns, fillvalue=""), 1):
        if not is_blank(cells := list(column)):
            yield line, cells, False, spans[line]


def turned_text(rows: Iterator[Row]) -> Iterator[Row]:
    """A line that lost or gained a separator would give its values to the wrong reports."""
    rows, again = tee(rows)
    numbered = ((n, cells, False, list[Span]()) for n, (_, cells) in enumerate(rows, 1))
    table = [row[:2] for row in turned(numbered)]
    # Line → its cells. One with only its first is a title.
    full = {line: cells for line, cells in again if not is_blank(cells[1:])}
    usual = max(multimode(map(len, full.values())), default=0)
    for line, cells in dropwhile(lambda row: len(row[1]) < usual, full.items()):
        if len(cells) < usual or not is_blank(cells[usual:]):
            raise FileRefused(
                f"Line {line} has {len(cells)} cells and most lines have {usual}, "
                "so its values cannot be given to their columns."
            )
    return iter(table)
