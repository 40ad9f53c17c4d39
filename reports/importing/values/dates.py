"""The dates that a text can stand for, by the order of day, month and year."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime

from dateutil import parser

from reports.importing.files.cells import BadValue

ORDERS = {"dmy": "day, month, year", "mdy": "month, day, year", "ymd": "year, month, day"}

TIME = r"(?:(?:T|,? +)\d{1,2}:\d\d[\d:.]* ?(?:[AP]M)? ?(?:Z|UTC|GMT|[+-]\d\d:?(?:\d\d)?)?)?"
NUMERIC = re.compile(
    r"(\d{1,4}) ?[-/.年 ] ?(\d\d?) ?[-/.月 ] ?(\d{1,4})[.日]?" + TIME, re.ASCII | re.IGNORECASE
)
COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)", re.ASCII)


def date_meanings(text: str) -> dict[str, date]:
    """Order → date, for each order in which `text` is a date."""
    text = unicodedata.normalize("NFKC", text)
    if match := NUMERIC.fullmatch(text) or COMPACT.fullmatch(text):
        meanings = _numeric(match.groups())
    elif re.fullmatch(r"\d{5}(\.\d+)?", text):
        raise BadValue("looks like a spreadsheet's serial number. Format the column as dates")
    else:
        meanings = _in_words(text)
    if not meanings:
        raise BadValue("is not a date with a day, a month and a year, such as 2025-04-30")
    return meanings


def _numeric(parts: tuple[str, ...]) -> dict[str, date]:
    meanings = {}
    for order in ORDERS:
        year = "%Y" if len(parts[order.index("y")]) == 4 else "%y"
        pattern = " ".join(year if part == "y" else f"%{part}" for part in order)
        with suppress(ValueError):
            meanings[order] = datetime.strptime(" ".join(parts), pattern).date()
    if len(parts[0]) == 4 and meanings:
        # Plain to everyone, so it says nothing about the other dates in its column.
        return dict.fromkeys(ORDERS, meanings["ymd"])
    return meanings


def _in_words(text: str) -> dict[str, date]:
    months = parser.parserinfo()
    if len(text) > 60 or not any(map(months.month, re.findall(r"[A-Za-z]+", text))):
        return {}
    try:
        # dateutil takes what is missing from `default`, so two defaults give a gap away.
        first, second = (
            parser.parse(text, default=default, ignoretz=True).date()
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 20))
        )
    except (ValueError, ArithmeticError):
        return {}
    return dict.fromkeys(ORDERS, first) if first == second and first.year >= 1000 else {}
