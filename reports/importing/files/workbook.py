"""A workbook's table, whatever its format: which sheet, and its merged cells and hidden rows."""

import shutil
from collections.abc import Iterator
from itertools import islice
from tempfile import NamedTemporaryFile
from typing import IO

from reports.importing.files import sheet_process
from reports.importing.files.cells import Cell, Row, SheetRow, is_blank, quoted
from reports.importing.files.header_row import SEARCH_DEPTH
from reports.importing.files.headings import recognised
from reports.importing.files.merges import Merges
from reports.importing.files.table import Table
from reports.importing.files.transposing import turned
from reports.importing.options import Options
from reports.importing.refusal import MAX_COLUMNS, FileRefused


class Book:
    """The first rows of its sheets are read at once, and the others only if they are asked for."""

    def __init__(self, file: IO[bytes], sheet: str) -> None:
        file.seek(0)
        # Without the extension calamine reads it too, but does not say why if it cannot.
        suffix = ".ods" if b"mimetype" in file.read(40) else ""
        self.copy = NamedTemporaryFile(suffix=suffix)  # noqa: SIM115 (it lives as long as we do)
        file.seek(0)
        shutil.copyfileobj(file, self.copy)
        self.copy.flush()
        (self.sheets, self.escapes), *starts = sheet_process.first_rows(self.copy.name, sheet)
        self.starts = {name: (rows, complete) for name, rows, complete in starts}

    def rows(self, sheet: str) -> Iterator[SheetRow]:
        first, complete = self.starts[sheet]
        yield from first
        if not complete:
            yield from islice(sheet_process.all_rows(self.copy.name, sheet), len(first), None)


class SheetChoice(FileRefused):
    def __init__(self, message: str, sheets: list[str]) -> None:
        super().__init__(f"{message} Choose one of {', '.join(map(quoted, sheets))}.", "sheet")
        self.sheets = sheets


def read_workbook(file: IO[bytes], options: Options) -> Table:
    book = Book(file, options.sheet)
    name = options.sheet or _only_table(book, options)
    if name not in book.sheets:
        raise SheetChoice(f"There is no sheet {quoted(name)}.", book.sheets)
    merges = Merges()
    hidden: set[int] = set()
    rows = turned(book.rows(name)) if options.transpose else book.rows(name)
    table = Table.below_header(_filled(rows, merges, hidden), options, merges)
    table.sheets, table.escapes = book.sheets, book.escapes
    if len(book.sheets) > 1 and not options.sheet:
        table.remarks.append(f"Only the sheet {quoted(name)} was read.")
    table.rows = _noting_hidden(table.rows, hidden, table.remarks)
    return table


def _only_table(book: Book, options: Options) -> str:
    if len(book.sheets) == 1:
        return book.sheets[0]
    filled, known = [], []
    for name in book.sheets:
        counts = [recognised(row[1], options) for row in islice(book.rows(name), SEARCH_DEPTH)]
        filled += [name] * bool(counts)
        known += [name] * any(counts)
    if not filled:
        raise FileRefused("The file is empty.")
    if len(known or filled) > 1:
        raise SheetChoice("Several sheets hold a table.", known or filled)
    return (known or filled)[0]


def _filled(rows: Iterator[SheetRow], merges: Merges, hidden: set[int]) -> Iterator[Row]:
    """The rows, with each merged range's value in all its cells."""
    # Column → the last line to fill, and the value.
    copies: dict[int, tuple[int, Cell]] = {}
    for line, cells, is_hidden, spans in rows:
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
