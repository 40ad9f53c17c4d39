"""A spreadsheet's stored values, as the cells that its user sees."""

import re
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import lru_cache, partial
from typing import Any

from python_calamine import CalamineSheet, CellError

from reports.formulas import escape
from reports.importing.files.cells import Cell, Row
from reports.importing.refusal import MAX_COLUMNS

Reader = Callable[[float], Cell]
ERROR = "is a spreadsheet error"
# Stands before a formula that has no result. Unicode keeps this code out of all text.
UNSAVED = "\ufdd0"


def rows_of(sheet: CalamineSheet) -> Iterator[Row]:
    """Each line and its cells, from column A."""
    top, left = sheet.start or (0, 0)
    # iter_rows holds no copy of the sheet, but would go through every line above the first.
    rows: Any = (sheet.to_python if top else sheet.iter_rows)(preserve_errors=True)
    for line, values in enumerate(rows, top + 1):
        yield line, list(map(cell, ([""] * left + values)[: MAX_COLUMNS + 1]))


def cell(value: Any) -> Cell:
    if isinstance(value, str):
        return _text_cell(value)
    if isinstance(value, float):
        return number_cell(value)
    if isinstance(value, datetime):
        # A time is stored as a fraction of a day, which may fall just short of its second.
        value = (value + timedelta(milliseconds=499)).replace(microsecond=0)
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, CellError):
        return value.value, ERROR
    return str(value).upper() if isinstance(value, bool) else str(value)


@lru_cache(1_000)
def _text_cell(text: str) -> Cell:
    if text.startswith(UNSAVED):
        return text[1:], "is a formula with no saved result. Open the file in Excel and save it"
    return escape(text)


def number_cell(value: float, digits: int = 0) -> Cell:
    """An id such as 00042 is often the number 42, shown with five digits."""
    if not abs(value) < 1e15:
        return f"{value:.15g}", "has more digits than a spreadsheet keeps. Store it as text"
    return str(int(value)).zfill(digits) if value == int(value) else value


@lru_cache(1_000)
def percent_cell(value: float) -> Cell:
    return f"{value * 100:.15g}%"


@lru_cache(500)
def format_reader(number_format: str) -> Reader | None:
    """For an Excel format that shows another number than the one that is stored."""
    # A sign is only a character if it is quoted, escaped, or follows _ or *, which pad.
    if "%" in re.sub(r'"[^"]*"|[\\_*].|\[.*?]', "", number_format):
        return percent_cell
    if re.fullmatch("00+", number_format):
        return partial(number_cell, digits=len(number_format))
    return None
