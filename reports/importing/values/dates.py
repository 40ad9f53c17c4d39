"""The dates that a text can stand for, by the order of day, month and year.

A time in UTC takes the site's date. Any other keeps its date as written.
"""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, time
from functools import lru_cache

from dateutil import parser
from django.utils import timezone

from reports.importing.files.cells import BadValue

ORDERS = {"dmy": "day, month, year", "mdy": "month, day, year", "ymd": "year, month, day"}

DAY = r"(\d{1,4}) ?[-/.年년 ] ?(\d\d?) ?[-/.月월 ] ?(\d{1,4})(?!\d)(?:[.日일]| ?г\.?)?"
WEEKDAY = r"(?: ?\([^\d()]{1,12}\)| ?(?:[月火水木金土日]曜日?|星期.|.요일))?"
# Around the clock stand words in any language: for "at", for the half of the day, and for the zone.
WORDS = r"(?:[^\W\d]|[ .,()/\u0900-\u0e7f]){0,40}"
CLOCK = (
    r"(?P<hour>[01]?\d|2[0-4])"
    r"(?:[:.h時时시] ?(?P<minute>[0-5]\d)(?:[:.分분] ?\d\d(?:[.,]\d+)?)?|(?= ?[ap]\.?m))"
)
OFFSET = rf"(?:[+-]\d\d?(?::?\d\d)?{WORDS})?"
TIME = rf"(?: - )?{WORDS}{CLOCK}{WORDS}"
NUMERIC = re.compile(rf"{DAY}{WEEKDAY}(?P<time>{TIME}{OFFSET})?", re.I)
# A date in figures or in words, and its time of day.
TIMED = re.compile(rf"(?:{DAY}{WEEKDAY}|.{{5,30}}?\d{{4}}(?=[ ,]))(?P<time>{TIME})", re.I)
COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)", re.ASCII)
AFTERNOON = re.compile(r"(?<![a-z])p\.? ?m(?![a-z])|午後|오후|下午", re.I)
MORNING = re.compile(r"(?<![a-z])a\.? ?m(?![a-z])|午前|오전|上午", re.I)
IN_UTC = re.compile(r"(?<=[\d\sm])(?:Z|UTC|GMT|(?:UTC|GMT)?[+-]00?(?::?00)?)$", re.I)
ZONE_NAME = re.compile(r"(?<=\d) \([A-Za-z ]{3,}\)$")


def date_meanings(text: str) -> dict[str, date]:
    """Order → date, for each order in which `text` is a date."""
    text = ZONE_NAME.sub("", unicodedata.normalize("NFKC", text[:200]))
    if match := NUMERIC.fullmatch(text):
        meanings = _numeric(match.groups()[:3])
        if match["time"] and IN_UTC.search(text):
            clock = _clock(match)
            meanings = {order: _at_site(day, clock) for order, day in meanings.items()}
    elif match := COMPACT.fullmatch(text):
        meanings = _numeric(match.groups())
    elif re.fullmatch(r"\d{5}(\.\d+)?", text):
        raise BadValue("looks like a spreadsheet's serial number. Format the column as dates")
    else:
        meanings = _in_words(text)
    if not meanings:
        raise BadValue("is not a date with a day, a month and a year, such as 2025-04-30")
    return meanings


def time_of_day(text: str) -> str:
    """That of a date, as HHMM, since a spreadsheet that saves a file again may drop the seconds."""
    if not (match := TIMED.match(text[:200])):
        return ""
    clock = _clock(match)
    return f"{clock.hour:02}{clock.minute:02}"


def without_utc(text: str) -> str:
    """A text that gives the date as written."""
    return IN_UTC.sub("", text).strip()


@lru_cache(2_000)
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


def _clock(match: re.Match[str]) -> time:
    hour = min(int(match["hour"]), 23)
    if AFTERNOON.search(match["time"]):
        hour = hour % 12 + 12
    elif MORNING.search(match["time"]):
        hour %= 12
    return time(hour, int(match["minute"] or 0))


def _at_site(day: date, clock: time) -> date:
    try:
        return datetime.combine(day, clock, UTC).astimezone(timezone.get_default_timezone()).date()
    except OverflowError:
        return day


def _in_words(text: str) -> dict[str, date]:
    months = parser.parserinfo()
    if len(text) > 60 or not any(map(months.month, re.findall(r"[A-Za-z]+", text))):
        return {}
    try:
        # dateutil takes what is missing from `default`, so two defaults give a gap away.
        first, second = (
            parser.parse(text, default=default, ignoretz=True)
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 20))
        )
    except (ValueError, ArithmeticError):
        return {}
    if first != second or first.year < 1000:
        return {}
    in_utc = ":" in text and IN_UTC.search(text)
    return dict.fromkeys(ORDERS, _at_site(first.date(), first.time()) if in_utc else first.date())
