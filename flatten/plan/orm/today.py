"""`Today()`, and what it means beside a datetime: midnight in TIME_ZONE.

PostgreSQL would take midnight in the connection's zone, which Django sets to UTC.
"""

from datetime import datetime, timedelta
from functools import cache
from typing import Any

from django.conf import settings
from django.db.models import (
    DateField,
    DateTimeField,
    Expression,
    ExpressionList,
    ExpressionWrapper,
    Func,
    JSONField,
    Lookup,
    Value,
    When,
    lookups,
)
from django.db.models.functions import Cast, Extract
from django.db.models.functions.datetime import TruncBase

from flatten.plan import casts, day
from flatten.plan.orm.ordering import output_field


class Today(Expression):
    """The date in TIME_ZONE. A flat table that uses it is refreshed after each midnight."""

    output_field = DateField()
    is_engines_own = True

    def __init__(self) -> None:
        super().__init__()
        register_comparisons()

    def __repr__(self) -> str:
        return "Today()"

    def _combine(self, other: Any, connector: str, reversed: bool) -> Any:
        return whole_days(self, other, connector, reversed)

    def get_group_by_cols(self) -> list[Any]:
        return []

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        value = connection.ops.adapt_datefield_value(day.today())
        return "(%s::date)" if connection.vendor == "postgresql" else "%s", [value]


class Wrapper(Expression):
    is_engines_own = True

    def __init__(self, inner: Any) -> None:
        super().__init__()
        self.inner = inner

    def get_source_expressions(self) -> list[Any]:
        return [self.inner]

    def set_source_expressions(self, expressions: Any) -> None:
        [self.inner] = expressions


class OtherDay(Wrapper):
    """`Today()` plus whole days. As in Python that is a date, where Django makes a datetime."""

    output_field = DateField()

    def _combine(self, other: Any, connector: str, reversed: bool) -> Any:
        return whole_days(self, other, connector, reversed)

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        sql, params = compiler.compile(self.inner)
        return f"DATE({sql})", params


class InZone(Wrapper):
    """A date or a wall-clock time, as the moment that it is in TIME_ZONE."""

    output_field = DateTimeField()

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        sql, params = compiler.compile(self.inner)
        if connection.vendor != "postgresql":
            return sql, params
        return casts.first_moment(sql, settings.TIME_ZONE), [*params, *params]


def whole_days(date: Any, other: Any, connector: str, reversed: bool) -> Any:
    combined = Expression._combine(date, other, connector, reversed)  # type: ignore[attr-defined]
    if isinstance(other, timedelta) and not other % timedelta(days=1):
        return OtherDay(combined)
    return combined


def parts_of(node: Any) -> list[Any]:
    return list(node.get_source_expressions()) if hasattr(node, "get_source_expressions") else []


def uses_today(node: Any) -> bool:
    return isinstance(node, Today) or any(map(uses_today, parts_of(node)))


def has_zone(node: Any) -> bool | None:
    """True for a moment, False for a date or a wall-clock time, and None for anything else.

    Django's own types do not tell: to it, a date plus a duration is a datetime.
    """
    if isinstance(node, ExpressionWrapper | When):
        return has_zone(parts_of(node)[-1])
    if not hasattr(type(node), "output_field"):
        return None
    kind = output_field(node)
    if kind and not isinstance(kind, DateField):
        return None
    if not isinstance(node, Cast | TruncBase | Wrapper):
        zones = {has_zone(part) for part in parts_of(node)} - {None}
        if zones:
            return any(zones)
    return isinstance(kind, DateTimeField) if kind else None


def as_moment(node: Any) -> Any:
    if isinstance(node, When):
        node = node.copy()
        node.result = as_moment(node.result)
    elif isinstance(node, ExpressionList):  # The values of `in` or `range`.
        node = node.copy()
        node.set_source_expressions([as_moment(part) for part in parts_of(node)])
    elif has_zone(node) is False:
        node = InZone(node)
    return node


def as_typed(node: Any) -> Any:
    """Where Django takes a value for a datetime, and so will convert it, make it one."""
    if uses_today(node) and has_zone(node) is False:
        return InZone(node) if isinstance(output_field(node), DateTimeField) else node
    return node


def reconciled(node: Any) -> Any:
    """`node`, with its dates made moments if it has `Today()` in it and needs them to be."""
    if isinstance(node, Wrapper) or not uses_today(node):
        return node
    parts = parts_of(node)
    values = [v for p in parts for v in (parts_of(p) if isinstance(p, ExpressionList) else [p])]
    if isinstance(node, Lookup) and node.rhs_is_direct_value():
        given = node.rhs if isinstance(node.rhs, list | tuple) else [node.rhs]
        values += [Value(each) for each in given if isinstance(each, datetime)]
    if isinstance(node, Extract | TruncBase):
        convert = as_typed
    elif isinstance(node, Func) and isinstance(output_field(node), JSONField):
        return node  # Its values stand side by side, and each keeps its type.
    elif any(map(has_zone, values)) or (isinstance(node, Cast) and has_zone(node)):
        convert = as_moment
    else:
        return node
    node = node.copy()
    node.set_source_expressions([convert(part) for part in parts])
    return node


class Comparison:
    is_engines_own = True

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return super(Comparison, reconciled(self)).as_sql(compiler, connection)  # type: ignore[misc]


class Exact(Comparison, lookups.Exact):
    pass


class GreaterThan(Comparison, lookups.GreaterThan):
    pass


class GreaterThanOrEqual(Comparison, lookups.GreaterThanOrEqual):
    pass


class LessThan(Comparison, lookups.LessThan):
    pass


class LessThanOrEqual(Comparison, lookups.LessThanOrEqual):
    pass


class Range(Comparison, lookups.Range):
    pass


@cache
def register_comparisons() -> None:
    """So that an ordinary `filter(placed_at__gte=Today())` agrees with a flat table.

    An expression cannot see what it is compared with. Only projects that use `Today()` get these.
    """
    for lookup in (Exact, GreaterThan, GreaterThanOrEqual, LessThan, LessThanOrEqual, Range):
        if DateTimeField.get_class_lookups()[lookup.lookup_name] is lookup.__bases__[-1]:  # type: ignore[index]
            DateTimeField.register_lookup(lookup)
