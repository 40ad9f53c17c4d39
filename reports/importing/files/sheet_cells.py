"""A spreadsheet's stored values, as the cells that its user sees."""

import re
from collections.abc import Callable
from datetime import date, datetime
from functools import lru_cache, partial

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils.datetime import from_excel

from reports.importing.files.cells import Cell

# The built-in formats that are dates and times only in Japanese, Chinese, Korean or Thai Excel.
# A file gives just their numbers.
ASIAN_FORMATS = {
    **dict.fromkeys([*range(27, 37), *range(50, 59), *range(71, 75), 77, 81], "yyyy-mm-dd"),
    **dict.fromkeys([32, 33, 75, 76, 78, 79, 80], "h:mm:ss"),
}


def builtin_format(number: int) -> str:
    return ASIAN_FORMATS.get(number) or BUILTIN_FORMATS.get(number, "General")


def error_cell(text: str) -> Cell:
    return text, "is a spreadsheet error"


def unsaved_cell(formula: str) -> Cell:
    return formula, "is a formula with no saved result. Open the file in Excel and save it"


def moment_cell(value: object) -> Cell:
    if isinstance(value, date):
        return (value.date() if isinstance(value, datetime) else value).isoformat()
    return str(value)


def percent_cell(value: float) -> Cell:
    return f"{value * 100:.15g}%"


def number_cell(value: float, digits: int = 0) -> Cell:
    if not abs(value) < 1e15:
        return f"{value:.15g}", "has more digits than a spreadsheet keeps. Store it as text"
    return str(int(value)).zfill(digits) if value == int(value) else float(value)


@lru_cache(500)
def number_reader(number_format: str, epoch: datetime) -> Callable[[float], Cell]:
    if is_date_format(number_format):
        return lru_cache(16)(partial(_serial, epoch, is_timedelta_format(number_format)))
    if "%" in re.sub(r'"[^"]*"|\\.', "", number_format):
        return percent_cell
    if not number_format.strip("0"):
        # An id such as 00042 is often the number 42 in the format 00000.
        return partial(number_cell, digits=len(number_format))
    return number_cell


def _serial(epoch: datetime, is_duration: bool, value: float) -> Cell:
    try:
        return moment_cell(from_excel(value, epoch, timedelta=is_duration))
    except (OverflowError, ValueError):
        return f"{value:.15g}", "is formatted as a date, but is too large for one"
