"""xlsx files, read as Excel shows them."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from itertools import islice
from typing import IO, Any

from django.db import Error as DatabaseError
from openpyxl.cell.read_only import ReadOnlyCell

from reports.formulas import escape
from reports.importing.files.cells import Cell, Row, is_blank, quoted
from reports.importing.files.headings import SEARCH_DEPTH, recognised
from reports.importing.files.sheet_xml import load_lazily, sheet_rows
from reports.importing.files.table import Table
from reports.importing.options import Options
from reports.importing.refusal import MAX_COLUMNS, FileRefused, check_size

ESCAPED = re.compile(r"_x(00[01][0-9A-Fa-f]|005F|FFF[EF])_")


class SheetChoice(FileRefused):
    def __init__(self, message: str, sheets: list[str]) -> None:
        super().__init__(f"{message} Choose one of {', '.join(map(quoted, sheets))}.", "sheet")
        self.sheets = sheets


class Workbook:
    def __init__(self, file: IO[bytes]) -> None:
        with _damage_refused():
            archive = zipfile.ZipFile(file)
            # zipfile never unpacks more than an entry declares, so the sum is a true bound.
            check_size(sum(entry.file_size for entry in archive.infolist()), "Unpacked, the file")
            self.book = load_lazily(file)
            # Programs that cannot calculate store 0 for each formula, and leave this request.
            self.uncalculated = "xl/workbook.xml" in archive.namelist() and bool(
                re.search(rb'fullCalcOnLoad="(1|true)"', archive.read("xl/workbook.xml"))
            )
        self.sheets = {sheet.title: sheet for sheet in self.book.worksheets}

    def table(self, options: Options) -> Table:
        name = options.sheet or self._only_table(options)
        if name not in self.sheets:
            raise SheetChoice(f"There is no sheet {quoted(name)}.", list(self.sheets))
        table = Table.below_header(self._rows(name), options)
        table.sheets = list(self.sheets)
        if len(self.sheets) > 1 and not options.sheet:
            table.remarks.append(f"Only the sheet {quoted(name)} was read.")
        return table

    def _only_table(self, options: Options) -> str:
        tops = {name: list(islice(self._rows(name), SEARCH_DEPTH)) for name in self.sheets}
        filled = [name for name in tops if tops[name]]
        if not filled:
            raise FileRefused("The file is empty.")
        known = [name for name in filled if any(recognised(row[1], options) for row in tops[name])]
        if len(known or filled) > 1:
            raise SheetChoice("Several sheets hold a table.", known or filled)
        return (known or filled)[0]

    def _rows(self, name: str) -> Iterator[Row]:
        sheet = self.sheets[name]
        formats: dict[int, str] = {}
        with _damage_refused():
            for line, parsed in sheet_rows(sheet, self.uncalculated):
                cells: list[Cell] = []
                for cell in parsed:
                    if cell["value"] is None or cell["column"] > MAX_COLUMNS + 1:
                        continue
                    if (style := cell["style_id"]) not in formats:
                        formats[style] = ReadOnlyCell(sheet, **cell).number_format
                    cells += [""] * (cell["column"] - len(cells))
                    cells[cell["column"] - 1] = _cell(
                        cell["value"], cell["data_type"], formats[style]
                    )
                if not is_blank(cells):
                    yield line, cells


def _cell(value: Any, kind: str, number_format: str) -> Cell:
    if kind == "f":
        return value, "is a formula with no saved result. Open the file in Excel and save it"
    if kind == "e":
        return str(value), "is a spreadsheet error"
    if isinstance(value, str):
        return escape(ESCAPED.sub(lambda match: chr(int(match[1], 16)), value))
    if isinstance(value, date):
        return (value.date() if isinstance(value, datetime) else value).isoformat()
    if kind != "n":
        return str(value).upper() if kind == "b" else str(value)
    if "%" in number_format and "%" in re.sub(r'"[^"]*"|\\.', "", number_format):
        return f"{value * 100:.15g}%"
    if abs(value) >= 1e15:
        return f"{value:.15g}", "has more digits than a spreadsheet keeps. Store it as text"
    if value != int(value):
        return float(value)
    # An id such as 00042 is often the number 42 in the format 00000.
    return str(int(value)).zfill(0 if number_format.strip("0") else len(number_format))


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except (FileRefused, DatabaseError):  # an uploaded file is read from the database
        raise
    except Exception as error:  # openpyxl has no exception of its own for a damaged file
        raise FileRefused(
            "The file is damaged, or is not an xlsx workbook. Save it again as xlsx or CSV."
        ) from error
