"""`Series()`: the numbers, days or moments of a span, for `each=`."""

from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from typing import Any, NamedTuple, NoReturn

from django.conf import settings
from django.db.models import (
    BigIntegerField,
    DateField,
    DateTimeField,
    DecimalField,
    F,
    FloatField,
    IntegerField,
    Value,
)

from flatten.plan import casts, refusals
from flatten.plan.orm.ordering import output_field
from flatten.plan.orm.today import has_zone, parts_of
from flatten.sql.blocks import Blocks

SQL = Blocks(__file__)

DAY = timedelta(days=1)
DAYS = {"day": 1, "week": 7}
MONTHS = {"month": 1, "year": 12}
START, STOP, STEPS = "flatten_given.v0", "flatten_given.v1", "flatten_n"


@dataclass(frozen=True)
class Series:
    """From `start` to `stop`, both included. A string stands for `F()`."""

    start: Any
    stop: Any
    step: int | float | Decimal | timedelta | str = 1

    @property
    def ends(self) -> list[Any]:
        return [
            F(end) if isinstance(end, str) else end if is_expression(end) else Value(end)
            for end in (self.start, self.stop)
        ]

    def resolve_expression(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise refusals.each(
            "uses Series(), which has many values",
            "Pass it as each= to source() or groups(), and use Element() here.",
        )


class Steps(NamedTuple):
    """A series in SQL, whose ends are START and STOP."""

    field: Any
    last: str  # How many steps lead to the last element. Negative or NULL if there is none.
    element: str  # The one after so many STEPS.


def steps_of(start: Any, stop: Any, step: Any) -> Steps:
    """`start` and `stop` are resolved."""
    if is_number(start) and is_number(stop):
        return by_number(start, stop, step)
    if has_zone(start) is None or has_zone(stop) is None:
        raise refusals.each(
            "is a Series() whose ends are not both numbers, or both dates or datetimes",
            "Give each end its type with Cast() or output_field=.",
        )
    if isinstance(step, timedelta) and step and (has_zone(start) or step % DAY):
        return by_elapsed_time(start, stop, step)
    step = step.days if isinstance(step, timedelta) else step
    first, limit = wall_clock(START, start), wall_clock(STOP, stop)
    if isinstance(step, str) and step in MONTHS:
        interval = f"interval '{MONTHS[step]} months'"
        last = SQL.render("steps_of_months", start=first, stop=limit, months=MONTHS[step])
    elif type(days := DAYS.get(step) if isinstance(step, str) else step) is int and days:
        interval = f"interval '{days} days'"
        last = SQL.render("steps_of_time", start=first, stop=limit, step=interval)
    else:
        raise bad_step(
            step, "a whole number of days, a timedelta, 'day', 'week', 'month' or 'year'"
        )
    element = f"({first} + {STEPS} * {interval})"
    if has_zone(start):  # The start itself may be in an hour that comes twice.
        moment = casts.first_moment(element, settings.TIME_ZONE)
        return Steps(DateTimeField(), last, f"CASE WHEN {STEPS} = 0 THEN {START} ELSE {moment} END")
    # A date plus a duration may have a time of day.
    is_date = not isinstance(output_field(start), DateTimeField)
    return Steps(DateField(), last, f"{element}::date" if is_date else element)


def by_number(start: Any, stop: Any, step: Any) -> Steps:
    """In decimals, so that steps of 0.1 reach the end."""
    if type(step) not in (int, float, Decimal) or not step or not Decimal(step).is_finite():
        raise bad_step(step, "a number")
    last = f"floor(({STOP}::numeric - {START}::numeric) / ({step}))"
    element = f"({START}::numeric + {STEPS} * ({step}))"
    if type(step) is int and isinstance(output_field(start), IntegerField):
        return Steps(BigIntegerField(), last, f"{element}::bigint")
    return Steps(DecimalField(), last, element)


def by_elapsed_time(start: Any, stop: Any, step: timedelta) -> Steps:
    first, limit = moment(START, start), moment(STOP, stop)
    # In hours, as PostgreSQL 14 reads each unit as a 32-bit number, and a day is not always 24.
    hours, rest = divmod(step, timedelta(hours=1))
    interval = f"interval '{hours} hours {rest.total_seconds():+.6f} seconds'"
    last = SQL.render("steps_of_time", start=first, stop=limit, step=interval)
    return Steps(DateTimeField(), last, f"({first} + {STEPS} * {interval})")


def wall_clock(value: str, node: Any) -> str:
    if has_zone(node):
        return casts.in_local_time(value, DateTimeField(), DateField())
    return f"{value}::timestamp"


def moment(value: str, node: Any) -> str:
    return value if has_zone(node) else casts.first_moment(value, settings.TIME_ZONE)


def is_number(node: Any) -> bool:
    if kind := output_field(node):
        return isinstance(kind, IntegerField | FloatField | DecimalField)
    return bool(parts_of(node)) and all(map(is_number, parts_of(node)))  # Of mixed types.


def is_expression(value: Any) -> bool:
    return hasattr(value, "resolve_expression")


def bad_step(step: Any, wanted: str) -> refusals.Untrackable:
    return refusals.each(f"is a Series() with the step {step!r}", f"Give {wanted}, and not zero.")
