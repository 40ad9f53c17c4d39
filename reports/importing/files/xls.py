"""The workbooks of Excel 2003 and earlier."""

import io
import struct
from collections import defaultdict
from collections.abc import Iterator
from typing import IO, Any

import xlrd
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from reports.formulas import escape
from reports.importing.files import sheet_cells
from reports.importing.files.cells import Cell
from reports.importing.files.workbook import SheetRow, Span
from reports.importing.refusal import MAX_SHEETS, MAX_XLS_BYTES, FileRefused, OverLimit, check_size

# xlrd keeps a place for every cell up to the last of its row, though the file stores none.
MAX_PLACES = 8_000_000
# Records that start with a cell's row and column, and those that end with their last column.
ONE_CELL = {0x06, 0xD6, 0xFD, 0x201, 0x203, 0x204, 0x205, 0x206, 0x27E, 0x406}
CELL_RUN = {0xBD, 0xBE}
END_OF_SHEET = 0x0A


class XlsBook:
    def __init__(self, file: IO[bytes]) -> None:
        check_size(file.seek(0, io.SEEK_END), "Unless saved as xlsx, the file", MAX_XLS_BYTES)
        file.seek(0)
        try:
            self.book = xlrd.open_workbook(
                file_contents=file.read(),
                logfile=io.StringIO(),
                formatting_info=True,
                on_demand=True,
                ragged_rows=True,
            )
        except xlrd.XLRDError as error:  # an xlsx file with a password starts like xls, too
            raise FileRefused(
                "The file has a password, or is not a workbook. "
                "Save it as xlsx without a password, or as CSV."
            ) from error
        if self.book.nsheets > MAX_SHEETS:
            raise OverLimit(MAX_SHEETS, "sheets")
        self._check_places()
        self.epoch = MAC_EPOCH if self.book.datemode else WINDOWS_EPOCH
        # The public way to a sheet's visibility loads all of its cells.
        hidden = self.book._sheet_visibility
        self.sheets = [name for n, name in enumerate(self.book.sheet_names()) if not hidden[n]]

    def rows(self, sheet: str) -> Iterator[SheetRow]:
        loaded = self.book.sheet_by_name(sheet)
        self.book.unload_sheet(sheet)  # so that it goes when this generator does
        loaded.put_cell = None  # a bound method, whose cycle would keep it until a collection
        spans: dict[int, list[Span]] = defaultdict(list)
        for top, bottom, left, right in loaded.merged_cells:
            spans[top].append((left, bottom, right - 1))
        for index in range(loaded.nrows):
            cells = [
                self._cell(loaded.cell(index, column)) if value != "" else ""
                for column, value in enumerate(loaded.row_values(index))
            ]
            while cells and cells[-1] == "":
                cells.pop()
            info = loaded.rowinfo_map.get(index)
            yield index + 1, cells, bool(info and info.hidden), spans.get(index, [])

    def _check_places(self) -> None:
        data, position = self.book.mem, self.book.base
        end = min(position + self.book.stream_len, len(data))
        widths: dict[int, int] = {}
        places = 0
        while position + 8 <= end:
            kind, length, row, column = struct.unpack_from("<4H", data, position)
            position += 4 + length
            if kind in CELL_RUN:
                (column,) = struct.unpack_from("<H", data, position - 2)
            if kind == END_OF_SHEET:
                widths, places = {}, 0
            elif (kind in ONE_CELL or kind in CELL_RUN) and column >= widths.get(row, 0):
                places += column + 1 - widths.get(row, 0)
                widths[row] = column + 1
                if places > MAX_PLACES:
                    raise OverLimit(MAX_PLACES, "cells for xls", "A sheet")

    def _cell(self, cell: Any) -> Cell:
        if cell.ctype == xlrd.XL_CELL_TEXT:
            return escape(cell.value)
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return "TRUE" if cell.value else "FALSE"
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return sheet_cells.error_cell(xlrd.error_text_from_code.get(cell.value, "#N/A"))
        number = self.book.xf_list[cell.xf_index].format_key
        written = getattr(self.book.format_map.get(number), "format_str", None)
        reader = sheet_cells.number_reader(
            written or sheet_cells.builtin_format(number), self.epoch
        )
        return reader(cell.value)
