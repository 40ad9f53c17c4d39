"""Which reader a file needs."""

import io
from typing import IO

from reports.importing.files.delimited import read_delimited
from reports.importing.files.exports import is_export
from reports.importing.files.ods import OdsBook
from reports.importing.files.package import Package
from reports.importing.files.table import Table
from reports.importing.files.workbook import Book, damage_refused, read_workbook
from reports.importing.files.xls import XlsBook
from reports.importing.files.xlsx import XlsxBook
from reports.importing.options import Options
from reports.importing.refusal import check_size

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def open_table(file: IO[bytes], options: Options, *, count_rows: bool = True) -> Table:
    """Goes by the file's content, since names and extensions often mislead."""
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    signature = file.read(4)
    if signature not in (ZIP, OLE):
        return read_delimited(file, options, count_rows)
    book: Book
    with damage_refused():
        if signature == OLE:
            book = XlsBook(file)
        else:
            package = Package(file)
            book = OdsBook(package) if "content.xml" in package else XlsxBook(package)
    table = read_workbook(book, options)
    if not is_export(table.header):
        check_size(size)
    if isinstance(book, XlsxBook):
        table.escapes = book.escapes
    return table
