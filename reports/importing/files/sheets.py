"""Which sheet of a workbook holds the table, and its rows, whatever the format."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from reports.importing.files.cells import SheetRow, is_blank
from reports.importing.files.header_row import SEARCH_DEPTH
from reports.importing.files.headings import recognised
from reports.importing.files.ods import CONTENT, OdsBook
from reports.importing.files.package import Package
from reports.importing.files.xls import XlsBook
from reports.importing.files.xlsx import XlsxBook
from reports.importing.options import Options
from reports.importing.refusal import MAX_SHEETS, FileRefused, OverLimit

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
Book = XlsBook | XlsxBook | OdsBook


def chosen_sheet(path: str, options: Options) -> Iterator[Any]:
    """The visible sheets, those that may be meant, and the escapes. If one is, then its rows."""
    book = _open(path)
    if len(book.sheets) > MAX_SHEETS:
        raise OverLimit(MAX_SHEETS, "sheets")
    meant = [name for name in book.sheets if options.sheet in ("", name)]
    if len(meant) > 1:
        meant = _tables(book, options)
        del book  # Its sheets can be read only once.
        book = _open(path)
    yield book.sheets, meant, book.package.escapes if isinstance(book, XlsxBook) else {}
    if len(meant) == 1:
        yield from _rows(book, meant[0])


def _open(path: str) -> Book:
    with open(path, "rb") as file:
        if file.read(4) == OLE:
            return XlsBook(path)
    package = Package(path)
    return OdsBook(package, path) if CONTENT in package.parts else XlsxBook(package)


def _tables(book: Book, options: Options) -> list[str]:
    """The sheets that have headings which we know, or else all that are not empty."""
    counts = {
        name: [recognised(row[1], options) for row in islice(_rows(book, name), SEARCH_DEPTH)]
        for name in book.sheets
    }
    if not (filled := [name for name in book.sheets if counts[name]]):
        raise FileRefused("The file is empty.")
    return [name for name in filled if any(counts[name])] or filled


def _rows(book: Book, name: str) -> Iterator[SheetRow]:
    last = 0
    for row in book.rows(name):
        line, cells = row[:2]
        if not is_blank(cells):
            if line <= last:
                raise ValueError("The rows are out of order.")
            last = line
            while cells[-1] == "":
                cells.pop()
            yield row
