"""Which reader a file needs."""

import io
from typing import IO

from reports.importing.files.delimited import read_delimited, refuse_too_many_rows
from reports.importing.files.table import Table
from reports.importing.files.workbook import Workbook
from reports.importing.options import Options
from reports.importing.refusal import FileRefused, check_size


def open_table(file: IO[bytes], options: Options, *, count_rows: bool = True) -> Table:
    """Goes by the file's content, since names and extensions often mislead."""
    check_size(file.seek(0, io.SEEK_END))
    file.seek(0)
    signature = file.read(4)
    if signature == b"PK\x03\x04":
        return Workbook(file).table(options)
    if signature == b"\xd0\xcf\x11\xe0":
        raise FileRefused(
            "The file is an old .xls workbook, or has a password. "
            "Save it as xlsx without a password, or as CSV."
        )
    if count_rows:
        refuse_too_many_rows(file, options)
    return read_delimited(file, options)
