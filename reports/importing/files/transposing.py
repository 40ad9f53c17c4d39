"""A sheet that has a column for each report, turned so that it has a row for each."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import zip_longest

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
    # Line → how many cells it has, and how many up to its last value.
    lengths: dict[int, tuple[int, int]] = {}

    def measured() -> Iterator[SheetRow]:
        for number, (line, cells) in enumerate(rows, 1):
            used = max(index for index, cell in enumerate(cells, 1) if not is_blank([cell]))
            if used > 1:  # not a title
                lengths[line] = len(cells), used
            yield number, cells, False, []

    table = [(line, cells) for line, cells, _, _ in turned(measured())]
    counts = Counter(length for length, _ in lengths.values())
    usual = max(counts, key=lambda length: (counts[length], length), default=0)
    first = next((line for line, (length, _) in lengths.items() if length >= usual), 0)
    for line, (length, used) in lengths.items():
        if line >= first and not used <= usual <= length:
            raise FileRefused(
                f"Line {line} has {length} cells and most lines have {usual}, "
                "so its values cannot be given to their columns."
            )
    return iter(table)
