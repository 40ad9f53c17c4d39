"""A workbook's table, with its merged cells filled in."""

from collections.abc import Iterator
from typing import IO

from reports.importing.files.cells import Cell, Copies, Row, SheetRow, is_blank, quoted
from reports.importing.files.sheet_process import read_apart
from reports.importing.files.table import Table
from reports.importing.files.transposing import turned
from reports.importing.options import Options
from reports.importing.refusal import MAX_COLUMNS, MAX_MERGES, OverLimit, Question, ask


def read_workbook(file: IO[bytes], options: Options) -> Table:
    rows = read_apart(file, options)
    sheets, meant, escapes = next(rows)
    if len(meant) > 1 or (options.sheet and not meant):
        why = (
            "Several sheets hold a table" if meant else f"There is no sheet {quoted(options.sheet)}"
        )
        names = {name: name for name in meant or sheets}
        ask(Question("sheet", f"{why}. Choose one of {', '.join(map(quoted, names))}.", names))
    table = Table(sheets=sheets, escapes=escapes)
    filled = _filled(turned(rows) if options.transpose else rows, table.copies, table.hidden)
    table.start(filled, options)
    if len(sheets) > 1 and not options.sheet:
        table.notes.append(f"Only the sheet {quoted(meant[0])} was read.")
    return table


def _filled(rows: Iterator[SheetRow], copies: Copies, hidden: list[int]) -> Iterator[Row]:
    """The rows, with each merged range's value in all its cells. Adds to `copies` and `hidden`."""
    # Column → the first line, the first column, the last line and the value of its range.
    ranges: dict[int, tuple[int, int, int, Cell]] = {}
    above: dict[int, int] = {}
    count = 0
    for line, cells, is_hidden, spans in rows:
        for left, bottom, right in spans:
            if not is_blank(cells[left : left + 1]):
                columns = range(left, min(right + 1, MAX_COLUMNS))
                ranges |= dict.fromkeys(columns, (line, left, bottom, cells[left]))
                if (count := count + len(columns)) > MAX_MERGES:
                    raise OverLimit(MAX_MERGES, "merged cells")
        if ranges := ranges and {column: r for column, r in ranges.items() if r[2] >= line}:
            cells += [""] * (max(ranges) + 1 - len(cells))
            copied = {}
            for column, (top, left, _, value) in ranges.items():
                if (top, left) != (line, column):
                    cells[column], copied[column] = value, left
            if copied:  # A million lines may have the same, and then share it.
                copies[line] = above = above if copied == above else copied
        if is_hidden:
            hidden.append(line)
        yield line, cells
