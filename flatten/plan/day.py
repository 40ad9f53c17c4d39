"""Which day it is in TIME_ZONE, and which day a flat table is computed for."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time

from django.conf import settings
from django.utils import timezone

from flatten.sql.quoting import literal

pretended: list[date] = []  # For all threads, so that a test's live server agrees with the test.


def today() -> date:
    if pretended:
        return pretended[-1]
    if not settings.USE_TZ:
        return timezone.now().date()
    return timezone.localdate(timezone=timezone.get_default_timezone())


@contextmanager
def today_is(day: date) -> Iterator[None]:
    """Make `Today()` this date, in a `with` block or a decorated test. Call `drain()` inside."""
    if isinstance(day, datetime) or not isinstance(day, date):
        raise TypeError(f"today_is() takes a date, not {day!r}.")
    pretended.append(day)
    try:
        yield
    finally:
        pretended.pop()


def seconds_since_start(day: date) -> float:
    """Negative for a day that has not begun."""
    zone, now = timezone.get_default_timezone(), timezone.now()
    now = datetime.combine(today(), now.astimezone(zone).timetz())
    return now.timestamp() - datetime.combine(day, time(), zone).timestamp()


def stored(label: str) -> str:
    """Read by the statement that computes rows, and so after its batch has taken its locks."""
    return f"(SELECT day FROM flatten_table WHERE label = {literal(label)})"


def current() -> str:
    return f"({literal(today())}::date)"
