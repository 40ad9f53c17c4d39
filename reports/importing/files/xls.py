"""The workbooks of Excel 2003 and earlier. xlrd tells their formats, and calamine does not."""

import io
import os
from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

import xlrd

from reports.importing.files.cells import Cell, SheetRow, Span
from reports.importing.files.sheet_cells import ERROR, cell, format_reader
from reports.importing.refusal import MAX_XLS_BYTES, FileRefused, OverLimit, check_size

# xlrd keeps a place for every cell up to the last of its row, though the file stores none.
MAX_PLACES = 8_000_000


class XlsBook:
    def __init__(self, path: str) -> None:
        check_size(os.path.getsize(path), "Unless saved as xlsx, the file", MAX_XLS_BYTES)
        try:
            self.book = xlrd.open_workbook(
                path, io.StringIO(), formatting_info=True, on_demand=True, ragged_rows=True
            )
        except xlrd.XLRDError as error:  # an xlsx file with a password starts like xls, too
            raise FileRefused(
                "The file has a password, or is not a workbook. "
                "Save it as xlsx without a password, or as CSV."
            ) from error
        # The public way to a sheet's visibility loads all of its cells.
        hidden = self.book._sheet_visibility
        self.sheets = [name for n, name in enumerate(self.book.sheet_names()) if not hidden[n]]

    def rows(self, sheet: str) -> Iterator[SheetRow]:
        loaded = self.book.sheet_by_name(sheet)
        self.book.unload_sheet(sheet)  # so that it goes when this generator does
        if sum(map(loaded.row_len, range(loaded.nrows))) > MAX_PLACES:
            raise OverLimit(MAX_PLACES, "cells for xls", "A sheet")
        spans: dict[int, list[Span]] = defaultdict(list)
        for top, bottom, left, right in loaded.merged_cells:
            spans[top].append((left, bottom, right - 1))
        for index in range(loaded.nrows):
            cells = [
                self._cell(loaded.cell(index, column)) if value != "" else ""
                for column, value in enumerate(loaded.row_values(index))
            ]
            info = loaded.rowinfo_map.get(index)
            yield index + 1, cells, bool(info and info.hidden), spans.get(index, [])

    def _cell(self, stored: Any) -> Cell:
        value = stored.value
        if stored.ctype == xlrd.XL_CELL_BOOLEAN:
            return cell(bool(value))
        if stored.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code.get(value, "#N/A"), ERROR
        number_format = self.book.format_map.get(self.book.xf_list[stored.xf_index].format_key)
        code = getattr(number_format, "format_str", None) or ""
        if stored.ctype == xlrd.XL_CELL_DATE and abs(value) < 2_900_000:
            if value < 1 or "[h" in code.lower():  # a time, or a length of time
                return cell(timedelta(seconds=round(value * 86_400)))
            return cell(xlrd.xldate_as_datetime(value, self.book.datemode))
        return ((isinstance(value, float) and format_reader(code)) or cell)(value)
