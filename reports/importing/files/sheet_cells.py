"""A spreadsheet's stored values, as the cells that its user sees."""

import re
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import lru_cache, partial
from typing import Any

from python_calamine import CalamineSheet, CellError

from reports.formulas import escape
from reports.importing.files.cells import Cell, SheetRow, Span, is_blank
from reports.importing.refusal import MAX_COLUMNS

Reader = Callable[[Any], Cell]
# What calamine does not tell of a row: its line, whether it is hidden, the merged ranges that
# start in it, and column → the reader of each cell that it would misread.
Marks = tuple[int, bool, list[Span], dict[int, Reader]]


def stored_rows(sheet: CalamineSheet) -> Iterator[tuple[int, list[Any]]]:
    """Each line and its values, from column A."""
    top, left = sheet.start or (0, 0)
    # iter_rows holds no copy of the sheet, but would go through every line above the first.
    rows: Any = (sheet.to_python if top else sheet.iter_rows)(preserve_errors=True)
    for line, values in enumerate(rows, top + 1):
        yield line, ([""] * left + values)[: MAX_COLUMNS + 1]


def marked_rows(
    rows: Iterator[tuple[int, list[Any]]], marks: Iterator[Marks]
) -> Iterator[SheetRow]:
    """calamine's rows, corrected. `marks` has an entry for each line that is not empty."""
    at = last = 0
    for line, hidden, spans, readers in marks:
        if line <= last:
            raise ValueError("The rows are out of order.")
        while at < line:
            at, stored = next(rows, (line, []))
        values, last = stored if at == line else [], line
        cells = [cell(value) if value != "" else "" for value in values]
        for column, read in readers.items():
            if column <= MAX_COLUMNS:
                cells += [""] * (column + 1 - len(cells))
                cells[column] = read(values[column] if column < len(values) else "")
        while cells and cells[-1] == "":
            cells.pop()
        if not is_blank(cells):
            yield line, cells, hidden, spans


def cell(value: Any) -> Cell:
    if isinstance(value, str):
        return escape(value)
    if isinstance(value, float):
        return _number(value)
    if isinstance(value, datetime):
        # A time is stored as a fraction of a day, which may fall just short of its second.
        value = (value + timedelta(milliseconds=499)).replace(microsecond=0)
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, CellError):
        return error_cell(value.value)
    return str(value).upper() if isinstance(value, bool) else str(value)


def error_cell(text: str) -> Cell:
    return text, "is a spreadsheet error"


def unsaved_cell(formula: str) -> Cell:
    return formula, "is a formula with no saved result. Open the file in Excel and save it"


def percent_cell(value: Any) -> Cell:
    return f"{value * 100:.15g}%" if isinstance(value, float) else cell(value)


def padded_cell(digits: int, value: Any) -> Cell:
    """An id such as 00042 is often the number 42 in the format 00000."""
    return _number(value, digits) if isinstance(value, float) else cell(value)


@lru_cache(500)
def format_reader(number_format: str) -> Reader | None:
    """For an Excel format that shows another number than the one that is stored."""
    # A sign is only a character if it is quoted, escaped, or follows _ or *, which pad.
    if "%" in re.sub(r'"[^"]*"|[\\_*].|\[.*?]', "", number_format):
        return percent_cell
    if re.fullmatch("00+", number_format):
        return partial(padded_cell, len(number_format))
    return None


def _number(value: float, digits: int = 0) -> Cell:
    if not abs(value) < 1e15:
        return f"{value:.15g}", "has more digits than a spreadsheet keeps. Store it as text"
    return str(int(value)).zfill(digits) if value == int(value) else value
