"""A definition with windows, taken apart into inputs, windows over those, and what is made of both.

The *inputs* are one row for each row that passes the plain conditions.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import (
    Aggregate,
    Expression,
    F,
    OrderBy,
    Q,
    Subquery,
    Value,
    Window,
    functions,
)
from django.db.models.expressions import Col, Star
from django.db.models.lookups import In, Lookup
from django.db.models.sql.query import Query

from flatten.plan import refusals
from flatten.plan.orm.definition import Compiled, evaluated
from flatten.plan.orm.element import ElementValue
from flatten.plan.orm.generic import content_types_by_name
from flatten.plan.orm.ordering import output_field
from flatten.plan.orm.over import Over, Overs
from flatten.plan.orm.selection import Selection, SelectionCompiler
from flatten.plan.orm.today import reconciled
from flatten.plan.orm.tracing import Sql, conjuncts, filter_of
from flatten.plan.orm.unwrapping import unwrapped
from flatten.plan.places import Order, Term

RANKS = (functions.RowNumber, functions.Rank, functions.DenseRank)


class Part(NamedTuple):
    """One of the values that tell partitions apart."""

    column: str
    field: Any
    may_be_spelt_otherwise: bool


class Top(NamedTuple):
    """A condition that only the first rows of a partition can pass."""

    rank: str
    most: int
    is_dense: bool


@dataclass
class Windowing(Compiled):
    """`SELECT k0, …, x0, x1, …`: the inputs."""

    dense: Sql
    inputs: list[str]
    partition: list[Part]
    overs: list[Over]
    values: list[Sql]  # Each column, from a row's inputs and its windows.
    condition: Sql
    top: Top | None


class Stored(Expression):
    """A value that the engine's own tables hold."""

    is_engines_own = True

    def __init__(self, sql: str, output_field: Any = None, function: Any = None) -> None:
        super().__init__(output_field)
        self.sql, self.function = sql, function
        self.contains_over_clause = function is not None

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return self.sql, []


def replaced(node: Any, replace: Callable[[Any], Any]) -> Any:
    """An unresolved expression with other values for its windows, or itself if it has none."""
    if isinstance(node, Window):
        return replace(node)
    if isinstance(node, Q):
        parts = node.children
    elif type(node) in (tuple, list):
        parts = node
    elif hasattr(node, "get_source_expressions") and not isinstance(node, Aggregate | Subquery):
        parts = node.get_source_expressions()
    else:
        return node
    new = [replaced(part, replace) for part in parts]
    if all(one is other for one, other in zip(new, parts, strict=True)):
        return node
    if isinstance(node, Q):
        return Q(*new, _connector=node.connector, _negated=node.negated)
    if type(node) in (tuple, list):
        return type(node)(new)
    node = copy(node)
    for cached in ("contains_over_clause", "contains_aggregate"):
        vars(node).pop(cached, None)
    node.set_source_expressions(new)
    return node


def has_window(expression: Any) -> bool:
    with suppress(Exception), content_types_by_name():  # The compiler names what is wrong.
        node = evaluated(expression)
        return replaced(node, lambda window: None) is not node
    return False


def conditions_in(where: Any) -> Iterator[Any]:
    if isinstance(where, Q) and not where.negated and (where.connector == Q.AND or len(where) == 1):
        for child in where.children:
            yield from conditions_in(child)
    else:
        yield Q(where)


class WindowCompiler(SelectionCompiler):
    def selection(self, columns: dict[str, Any], where: Any) -> Any:
        self.after_windows = self.in_window = False
        self.inputs = self.begin()
        self.overs = Overs(key := list(self.inputs))
        self.partition: list[Part] | None = None
        values, output_fields = [], []
        for column, expression in columns.items():
            with self.blaming(f"Column '{column}'"):
                node = self.resolved(replaced(evaluated(expression), self.window))
                values.append(self.from_stored(node, self.value))
                output_fields.append(output_field(node))
        with self.blaming("where="):
            parts = list(conditions_in(evaluated(where)))
            later = replaced(Q(*filter(has_window, parts)), self.window)
            resolved = self.query._add_q(later, set())[0]
            condition = self.from_stored(resolved, self.condition) if later else ("true", [])
        plain = Q(*(part for part in parts if not has_window(part)))
        found: Selection = self.assembled(self.inputs, plain, output_fields)
        return Windowing(
            **vars(found),
            inputs=list(self.inputs)[len(key) :],
            partition=self.partition or [],
            overs=self.overs.all,
            values=values,
            condition=condition,
            top=next(filter(None, map(top_of, conjuncts(resolved))), None),
        )

    def from_stored(self, node: Any, compiled: Callable[[Any], Sql]) -> Sql:
        if not node.contains_over_clause:
            return self.input(node), []
        self.after_windows = True
        sql = compiled(node)
        self.after_windows = False
        return sql

    def compile(self, node: Any) -> Any:
        """Around a window only what is read is stored, so that its guards still guard the rest."""
        if self.after_windows:
            is_read = isinstance(node, Col | ElementValue | Aggregate | Subquery | Query)
            if is_read or (isinstance(node, Lookup) and not node.contains_over_clause):
                node = Stored(self.input(node))
            elif isinstance(node, In) and isinstance(node.rhs, Subquery | Query):
                raise refusals.window("looks for a window's value in a subquery")
        return super().compile(node)

    def input(self, node: Any) -> str:
        """The name of the column that holds its value."""
        before, self.after_windows, self.arguments = (self.after_windows, self.arguments), False, []
        value = self.of_one_row(node)
        self.after_windows, self.arguments = before
        known = (name for name, each in self.inputs.items() if each == value)
        name = next(known, f"x{len(self.inputs) - len(self.overs.key)}")
        self.inputs[name] = value
        return name

    def window(self, window: Any) -> Any:
        """Its parts are resolved one by one, as Django refuses an aggregate within another."""
        self.note_partition(self.resolved_parts(window.partition_by))
        node = window.source_expression.copy()
        node.source_expressions = list(map(self.resolved, node.source_expressions))
        node = reconciled(unwrapped(node, self.query))
        field = vars(window).get("output_field") or output_field(node)
        frame = self.compile(window.frame)[0] if window.frame else ""
        order = self.order(self.resolved_parts(window.order_by))
        value = self.overs.value(node, self.function(node), order, window.frame, frame)
        stored = Stored(value, field, type(node))
        default = getattr(node, "default", None) if isinstance(node, Aggregate) else None
        if default is None:
            return stored
        default = default if hasattr(default, "resolve_expression") else Value(default, field)
        return functions.Coalesce(stored, default, output_field=field)

    def resolved_parts(self, listed: Any) -> list[Any]:
        """A composite key stands for its columns."""
        parts, key = [], self.query.get_meta().pk_fields
        for part in listed.get_source_expressions() if listed else ():
            ordered = part if isinstance(part, OrderBy) else OrderBy(part)
            for each in (
                [F(f.attname) for f in key]
                if ordered.expression == F("pk")
                else [ordered.expression]
            ):
                parts.append(ordered.copy())
                parts[-1].expression = self.resolved(each)
        return parts

    def note_partition(self, parts: list[Any]) -> None:
        nodes = {self.input(part.expression): part.expression for part in parts}
        partition = [
            Part(n, output_field(e), self.may_be_spelt_otherwise(e)) for n, e in nodes.items()
        ]
        if self.partition is None:
            self.partition, self.partitioned_in = partition, self.column
        elif nodes.keys() != {part.column for part in self.partition}:
            raise refusals.second_partition(self.partitioned_in)

    def order(self, parts: list[Any]) -> Order:
        terms: dict[str, Term] = {}
        for part in parts:
            column = self.input(node := part.expression)
            if column in self.overs.key:
                terms.setdefault(column, Term(column, part.descending, part.descending))
            else:
                first = bool(part.nulls_first or (part.descending and not part.nulls_last))
                terms.setdefault(
                    column, Term(column, part.descending, first, self.may_be_null(node))
                )
        return tuple(terms.values())

    def may_be_null(self, node: Any) -> bool:
        field = node.target if isinstance(node, Col) and node.alias == self.root.alias else None
        return not field or field.null or field.generated or not field.model._meta.managed

    def function(self, node: Any) -> Sql:
        node = node.copy()
        node.source_expressions = [
            each if isinstance(each, Value | Star) else Stored(self.input(each), output_field(each))
            for each in node.source_expressions
        ]
        condition = filter_of(node) if getattr(node, "filter", None) else None
        self.filters: list[Sql] = [(self.input(self.resolved(condition)), [])] if condition else []
        self.in_window = True
        sql = self.compile(node)
        self.in_window = False
        return sql

    def aggregate(self, node: Any) -> Sql:
        return self.filtered(node, self.filters) if self.in_window else super().aggregate(node)


def top_of(condition: Any) -> Top | None:
    if not isinstance(condition, Lookup):
        return None
    rank, most, kinds = condition.lhs, condition.rhs, ("lt", "lte", "exact")
    if isinstance(most, Stored):
        rank, most, kinds = most, rank, ("gt", "gte", "exact")
    most = most.value if isinstance(most, Value) else most
    if isinstance(rank, Stored) and rank.function in RANKS and condition.lookup_name in kinds:
        is_dense = rank.function is functions.DenseRank
        return Top(rank.sql, max(most, 0), is_dense) if isinstance(most, int) else None
    return None
