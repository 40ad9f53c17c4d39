"""A workbook's table, whatever its format: which sheet, and its merged cells and hidden rows."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Protocol

from django.db import Error as DatabaseError

from reports.importing.files.cells import Cell, Row, is_blank, quoted
from reports.importing.files.header_row import SEARCH_DEPTH
from reports.importing.files.headings import recognised
from reports.importing.files.merges import Merges
from reports.importing.files.table import Table
from reports.importing.options import Options
from reports.importing.refusal import MAX_COLUMNS, FileRefused

# A merged range that starts in a row: its first column, its last line and its last column.
Span = tuple[int, int, int]
# A line, its cells, whether it is hidden, and the merged ranges that start in it.
SheetRow = tuple[int, list[Cell], bool, list[Span]]


class Book(Protocol):
    # The names of the visible sheets.
    sheets: list[str]

    def rows(self, sheet: str) -> Iterator[SheetRow]: ...


class SheetChoice(FileRefused):
    def __init__(self, message: str, sheets: list[str]) -> None:
        super().__init__(f"{message} Choose one of {', '.join(map(quoted, sheets))}.", "sheet")
        self.sheets = sheets


def read_workbook(book: Book, options: Options) -> Table:
    name = options.sheet or _only_table(book, options)
    if name not in book.sheets:
        raise SheetChoice(f"There is no sheet {quoted(name)}.", book.sheets)
    merges = Merges()
    hidden: set[int] = set()
    table = Table.below_header(_filled(book.rows(name), merges, hidden), options, merges)
    table.sheets = book.sheets
    if len(book.sheets) > 1 and not options.sheet:
        table.remarks.append(f"Only the sheet {quoted(name)} was read.")
    table.rows = _noting_hidden(table.rows, hidden, table.remarks)
    return table


@contextmanager
def damage_refused() -> Iterator[None]:
    try:
        yield
    except (FileRefused, DatabaseError, MemoryError):  # an upload is read from the database
        raise
    except Exception as error:  # damage shows as almost any error, in any of three parsers
        raise FileRefused(
            "The file is damaged, or is not a workbook. Save it again as xlsx or CSV."
        ) from error


def _only_table(book: Book, options: Options) -> str:
    if len(book.sheets) == 1:
        return book.sheets[0]
    filled, known = [], []
    for name in book.sheets:
        rows = islice(_filled(book.rows(name), Merges(), set()), SEARCH_DEPTH)
        counts = [recognised(cells, options) for _, cells in rows]
        filled += [name] * bool(counts)
        known += [name] * any(counts)
        del rows  # an xls sheet is in memory whole
    if not filled:
        raise FileRefused("The file is empty.")
    if len(known or filled) > 1:
        raise SheetChoice("Several sheets hold a table.", known or filled)
    return (known or filled)[0]


def _filled(rows: Iterator[SheetRow], merges: Merges, hidden: set[int]) -> Iterator[Row]:
    """The rows that have a value of their own, with each merged range's value in all its cells."""
    # Column → the last line to fill, and the value.
    copies: dict[int, tuple[int, Cell]] = {}
    with damage_refused():
        for line, cells, is_hidden, spans in rows:
            if is_blank(cells[-1:]) and is_blank(cells):  # the last is seldom empty
                continue
            for left, bottom, right in spans:
                if not is_blank(cells[left : left + 1]):
                    right = min(right, MAX_COLUMNS - 1)
                    merges.add(line, left, bottom, right)
                    copies |= dict.fromkeys(range(left, right + 1), (bottom, cells[left]))
            if copies:
                copies = {column: copy for column, copy in copies.items() if copy[0] >= line}
                cells += [""] * (max(copies, default=-1) + 1 - len(cells))
                for column, (_, value) in copies.items():
                    cells[column] = value
            if is_hidden:
                hidden.add(line)
            yield line, cells


def _noting_hidden(rows: Iterator[Row], hidden: set[int], remarks: list[str]) -> Iterator[Row]:
    """Keeps the remark true for the rows so far, since a preview stops early."""
    count, remark = 0, ""
    lines: list[str] = []
    for row in rows:
        if row[0] in hidden:
            hidden.remove(row[0])
            count, lines = count + 1, [*lines, str(row[0])][:5]
            if remark in remarks:
                remarks.remove(remark)
            remark = f"Line {lines[0]} is hidden in the sheet, and is read like the others."
            if count > 1:
                remark = (
                    f"{count:,} rows are hidden in the sheet, and are read like the others: "
                    f"lines {', '.join(lines)}{' and more' * (count > 5)}."
                )
            remarks.append(remark)
        yield row
