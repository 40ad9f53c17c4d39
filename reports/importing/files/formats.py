"""Which reader a file needs."""

import codecs
import io
from contextlib import suppress
from typing import IO

from reports.importing.files.delimited import read_delimited
from reports.importing.files.exports import REJECT_HEADINGS, is_export, is_rejects
from reports.importing.files.sheets import OLE, ZIP
from reports.importing.files.table import Table
from reports.importing.files.workbook import read_workbook
from reports.importing.options import Options
from reports.importing.refusal import FileRefused, check_size


def open_table(file: IO[bytes], options: Options) -> Table:
    """Goes by the file's content, since names and extensions often mislead."""
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    start = file.read(40)
    read = read_workbook if start[:4] in (ZIP, OLE) else read_delimited
    table = None
    # A file of rejects is laid out our way, whatever was said about the original file.
    marked = any(heading.encode() in start for heading in REJECT_HEADINGS)
    if marked or options.header_row or options.sheet or options.transpose:
        encoding = "" if start.startswith(codecs.BOM_UTF8) else options.encoding
        with suppress(FileRefused):
            table = read(file, Options(header_row=1, encoding=encoding))
        table = table if table and is_rejects(table.header) else None
    if not table:
        table = read(file, options)
        if options.transpose:
            table.notes.append("Rows and columns are swapped, so line 2 is the file's column B.")
    if not is_export(table.header):
        check_size(size)
    return table
