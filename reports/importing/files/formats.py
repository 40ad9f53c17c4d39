"""Which reader a file needs."""

import io
from typing import IO

from reports.importing.files.delimited import read_delimited
from reports.importing.files.exports import is_export
from reports.importing.files.sheets import OLE, ZIP
from reports.importing.files.table import Table
from reports.importing.files.workbook import read_workbook
from reports.importing.options import Options
from reports.importing.refusal import check_size


def open_table(file: IO[bytes], options: Options) -> Table:
    """Goes by the file's content, since names and extensions often mislead."""
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    if file.read(4) in (ZIP, OLE):
        table = read_workbook(file, options)
        if not is_export(table.header):
            check_size(size)
    else:
        table = read_delimited(file, options)
    if options.transpose:
        table.notes.append("Rows and columns are swapped, so line 2 is the file's column B.")
    return table
