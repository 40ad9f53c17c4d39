"""`Today()`, and what it means beside a datetime: midnight in TIME_ZONE.

PostgreSQL would take midnight in the connection's zone, which Django sets to UTC.
"""

from datetime import datetime, timedelta
from functools import cache, wraps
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
    OrderBy,
    Value,
    When,
    Window,
)
from django.db.models.functions import Cast, Extract
from django.db.models.functions.datetime import TruncBase
from django.db.models.sql.compiler import SQLCompiler

from flatten.plan import casts, day
from flatten.plan.orm.ordering import output_field


class Today(Expression):
    """The date in TIME_ZONE. A flat table that uses it is refreshed after each midnight."""

    output_field = DateField()
    is_engines_own = True

    def __new__(cls) -> "Today":  # Unlike __init__, also when a query is unpickled.
        reconcile_querysets()
        return super().__new__(cls)

    def __init__(self) -> None:
        super().__init__()

    def __repr__(self) -> str:
        return "Today()"

    def _combine(self, other: Any, connector: str, reversed: bool) -> Any:
        return whole_days(self, other, connector, reversed)

    def get_group_by_cols(self) -> list[Any]:
        return []

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        compiler.met_today = True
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
    if isinstance(node, Window):
        return has_zone(parts_of(node)[0])
    if isinstance(node, OrderBy) or not hasattr(type(node), "output_field"):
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
    if isinstance(node, Wrapper | Window) or not uses_today(node):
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


@cache
def reconcile_querysets() -> None:
    """So that ordinary querysets agree with flat tables. Only projects that use `Today()` get this.

    An expression cannot see what stands beside it, so Django's compiler has to. A query without
    `Today()` is compiled as ever; one that turns out to have it is compiled again from there up.
    """
    compile_plainly, prepare_plainly = SQLCompiler.compile, DateTimeField.get_db_prep_save

    @wraps(compile_plainly)
    def compile_node(compiler: Any, node: Any) -> Any:
        if not hasattr(compiler, "met_today"):
            compiled = compile_plainly(compiler, node)
            if not hasattr(compiler, "met_today"):
                return compiled
        return compile_plainly(compiler, reconciled(node))

    @wraps(prepare_plainly)
    def prepare(field: Any, value: Any, connection: Any) -> Any:
        return prepare_plainly(field, as_moment(value) if uses_today(value) else value, connection)

    SQLCompiler.compile = compile_node  # type: ignore[assignment, method-assign]
    DateTimeField.get_db_prep_save = prepare  # type: ignore[assignment, method-assign]
