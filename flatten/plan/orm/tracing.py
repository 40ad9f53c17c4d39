"""A compiler that notes every table and column it writes into SQL.

Tracing the compilation, not the expression tree, also catches what Django adds late, such as
the joins behind a subquery's default ordering. What is in the SQL is what gets tracked.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.conf import settings
from django.core.exceptions import EmptyResultSet, FullResultSet
from django.db.models import Aggregate, DateTimeField, Exists, Func, Subquery, Window
from django.db.models.expressions import Col, RawSQL
from django.db.models.functions.datetime import TruncBase
from django.db.models.lookups import Exact, In
from django.db.models.sql.compiler import SQLCompiler
from django.db.models.sql.datastructures import BaseTable, Join
from django.db.models.sql.query import Query
from django.db.models.sql.where import AND, ExtraWhere, WhereNode

from flatten.plan import casts, day, refusals
from flatten.plan.generic import Generic
from flatten.plan.orm import clock_words
from flatten.plan.orm.element import ElementValue
from flatten.plan.orm.generic import (
    Names,
    OfType,
    generic_of,
    matching_types,
    restriction_of,
    with_own_condition,
)
from flatten.plan.orm.ordering import order_subquery, ordered_aggregate, primary_keys
from flatten.plan.orm.today import Today, as_typed, has_zone, reconciled
from flatten.plan.orm.unwrapping import unwrapped
from flatten.plan.routes import Link, Relation
from flatten.sql.quoting import column_of

Sql = tuple[str, list[Any]]

VOLATILE = {"Now", "TransactionNow", "Random", "RandomUUID", "UUID4", "UUID7"}


@dataclass
class Trace:
    """What a definition's compiler and those of its subqueries have seen."""

    label: str  # The flat model's.
    relations: list[Relation] = field(default_factory=list)
    may_be_untied: set[str] = field(default_factory=set)  # The tables of `rebuild_on`.
    touched: set[Relation] = field(default_factory=set)
    generics: set[Generic] = field(default_factory=set)
    hand_written: refusals.HandWrittenSql = field(default_factory=refusals.HandWrittenSql)

    @contextmanager
    def apart(self) -> Iterator[set[Relation]]:
        """Collect the relations that a block touches, apart from the enclosing expression's."""
        enclosing, self.touched = self.touched, set()
        try:
            yield self.touched
        finally:
            self.touched = enclosing


class TracingCompiler(SQLCompiler):
    query: Any
    connection: Any

    def __init__(
        self, query: Query, connection: Any, trace: Trace, outer: "TracingCompiler | None" = None
    ) -> None:
        super().__init__(query, connection, connection.alias)
        self.trace, self.outer = trace, outer
        self.relations: dict[str, Relation] = {}
        self.joined: list[Any] = []
        self.arguments: list[str] = []

    def quote_name_unless_alias(self, name: str) -> str:
        """As Django 6.1 quotes, so that upgrading Django changes no definition."""
        return str(self.connection.ops.quote_name(name))

    def relation(self, alias: str) -> Relation:
        if self.outer and alias not in self.query.alias_map:
            return self.outer.relation(alias)
        if alias not in self.relations:
            self.relations[alias] = Relation(self.query.alias_map[alias].table_name, alias)
        return self.relations[alias]

    def source(self) -> Relation:
        return self.outer.source() if self.outer else self.relation(self.query.base_table)

    def compile(self, node: Any) -> Any:
        self.refuse_untrackable(node)
        siblings, self.arguments = self.arguments, []
        try:
            sql, params = self.render(node)
            if is_hand_written(node):
                own = sql
                for argument in sorted(self.arguments, key=len, reverse=True):
                    own = own.replace(argument, " ")
                self.trace.hand_written.add(own, len(self.arguments))
        finally:
            self.arguments = siblings
        siblings.append(sql)
        # Nobody types microseconds. This is timezone.now(), different in every process.
        if any(isinstance(p, datetime) and p.microsecond not in (0, 999_999) for p in params):
            raise refusals.stopped_clock("the time of day")
        return sql, list(params)

    def refuse_untrackable(self, node: Any) -> None:
        if VOLATILE & {kind.__name__ for kind in type(node).__mro__}:
            raise refusals.volatile(f"{type(node).__name__}()")
        if isinstance(node, RawSQL | ExtraWhere):
            raise refusals.raw_sql("raw SQL")
        if isinstance(node, Window):
            raise refusals.window()
        if isinstance(node, BaseTable) and type(node) is not BaseTable:
            raise refusals.raw_sql("fresh()")
        clock_words.refuse(node)

    def render(self, node: Any) -> Any:
        node = reconciled(unwrapped(node, self.query))
        if isinstance(node, Col):
            self.note_read(node)
        elif isinstance(node, ElementValue):  # It counts as a column of the source.
            self.trace.touched.add(self.source())
        elif isinstance(node, Today):  # Another zone makes another definition.
            return f"{day.stored(self.trace.label)} /* in {settings.TIME_ZONE} */", []
        elif isinstance(node, Join | BaseTable):
            return self.table(node)
        elif isinstance(node, Aggregate):
            return self.aggregate(node)
        elif isinstance(node, Query):
            node = self.traced(node, ordered=node.is_sliced)
        elif isinstance(node, Subquery):
            node = node.copy()
            ordered = node.query.is_sliced or node.template.startswith("ARRAY")
            node.query = self.traced(node.query, ordered=ordered and not isinstance(node, Exists))
        elif isinstance(node, In) and isinstance(node.rhs, list | set | frozenset):
            # A set's order differs from process to process, and so would the definition's hash.
            node = copy(node)
            node.rhs = sorted(node.rhs, key=repr)
        elif isinstance(node, TruncBase) and isinstance(node.output_field, DateTimeField):
            return self.moment(node)
        elif isinstance(node, Exact) and is_key(node.rhs) and self.generic_by(node.lhs):
            node = Names(node.lhs, node.rhs, both_ways=True)
        return super().compile(node)

    def table(self, node: Any) -> Sql:
        if isinstance(node, Join):
            self.joined.append(node)
            node = with_own_condition(node, in_subquery=bool(self.outer))
        sql, params = super().compile(node)
        table, alias = map(self.quote_name_unless_alias, (node.table_name, node.table_alias))
        return sql.replace(f"{table} {node.table_alias}", f"{table} {alias}", 1), list(params)

    def moment(self, truncation: Any) -> Sql:
        """Django's SQL gives a wall-clock time, which does not tell a repeated hour's two apart."""
        sql, params = super().compile(truncation)
        if not (zone := truncation.get_tzname()):
            return f"(({sql})::timestamp)", list(params)
        zone = self.connection.ops._prepare_tzname_delta(zone)
        if truncation.kind in ("hour", "minute", "second") and has_zone(truncation.lhs):
            sql, params = self.compile(truncation.lhs)
            return f"DATE_TRUNC(%s, ({sql})::timestamptz, %s)", [truncation.kind, *params, zone]
        return casts.first_moment(sql, zone), [*params, *params]

    def note_read(self, column: Any) -> None:
        target = column.target  # django-modeltranslation marks the fields that stand for it.
        siblings = target.model._meta.fields
        if names := [f.name for f in siblings if getattr(f, "translated_field", None) is target]:
            raise refusals.translated(target.name, names)
        relation = self.relation(column.alias)
        relation.reads[column_of(column.target)] = column.target
        self.trace.touched.add(relation)

    def condition(self, node: Any) -> Sql:
        try:
            return self.compile(node)
        except EmptyResultSet:
            return "false", []
        except FullResultSet:
            return "true", []

    def value(self, node: Any) -> Sql:
        try:
            return self.compile(as_typed(node))
        except EmptyResultSet:
            empty = getattr(node, "empty_result_set_value", None)
            if getattr(node, "conditional", False) and not isinstance(node, Subquery | Query):
                empty = False
            return "%s", [None if empty is NotImplemented else empty]
        except FullResultSet:
            return "true", []

    def aggregate(self, node: Any) -> Sql:
        with self.trace.apart() as touched:
            for argument in node.source_expressions:
                self.value(argument)
        read = [alias for alias in self.query.alias_map if self.relations.get(alias) in touched]
        node = ordered_aggregate(node, primary_keys(self.query, read))
        return self.filtered(node, [self.condition(filter_of(node))] if node.filter else [])

    def filtered(self, node: Any, conditions: list[Sql]) -> Sql:
        """An aggregate with `conditions` in place of its own filter."""
        node = node.copy()
        node.filter = None
        sql, params = super().compile(node)
        if conditions:
            sql += f" FILTER (WHERE {' AND '.join(f'({text})' for text, _ in conditions)})"
        return sql, [*params, *(param for _, values in conditions for param in values)]

    def traced(self, query: Any, *, ordered: bool) -> Any:
        if query.combinator:
            raise refusals.untied(f"is a {query.combinator}")
        if query.extra or query.extra_tables or query.extra_order_by:
            raise refusals.raw_sql("extra()")
        query = query.clone()
        query.__class__ = TracedQuery
        query.outer_compiler = self
        query.flatten_element = getattr(self.query, "flatten_element", None)
        if ordered or query.distinct_fields:
            order_subquery(query, any(map(may_aggregate, query.annotation_select.values())))
        return query

    def as_sql(self, *args: Any, **kwargs: Any) -> Any:
        """Compile a subquery, and hang its tables on the outer key that it is tied to."""
        assert self.outer is not None
        sql, params = super().as_sql(*args, **kwargs)
        if tie := self.tie():
            inner, outer = tie
            start = self.relation(inner.alias)
            parent = self.relation(outer.alias)
            start.link = Link(inner.target, parent, outer.target, self.generic_by(inner))
        else:
            start = self.relation(self.query.base_table)
            start.untied = True
            if start.table not in self.trace.may_be_untied:
                model = self.query.model._meta.object_name
                raise refusals.untied("no equality with an OuterRef key ties to the row", model)
        edges = [(self.relation(join.table_alias), self.link(join)) for join in self.joined]
        reached = [start]
        for relation in reached:  # Joins are equalities, so they lead both ways.
            for child, link in edges:
                if link.parent is relation and child not in reached:
                    child.link = link
                    reached.append(child)
                elif child is relation and link.parent not in reached:
                    link.parent.link = Link(link.parent_field, child, link.field, link.generic)
                    reached.append(link.parent)
        self.trace.relations += reached
        self.outer.arguments.append(sql)
        return sql, params

    def tie(self) -> tuple[Any, Any] | None:
        """The narrowest `inner column = outer column` that holds for every row of the subquery."""
        ties = [
            (inner, outer)
            for lookup in conjuncts(self.query.where)
            if isinstance(lookup, Exact) and is_key(lookup.lhs) and is_key(lookup.rhs)
            for inner, outer in [(lookup.lhs, lookup.rhs), (lookup.rhs, lookup.lhs)]
            if inner.alias in self.query.alias_map and outer.alias not in self.query.alias_map
        ]
        return max(
            ties,
            key=lambda tie: [(c.target.unique, c.target.is_relation) for c in tie[::-1]],
            default=None,
        )

    def generic_by(self, column: Any) -> Generic | None:
        """The relation whose object id this is, where exclude() has made a subquery of its join."""
        for each in conjuncts(self.query.where):
            if isinstance(each, OfType) and isinstance(column, Col):
                own = each.columns[0].alias, each.generic.object_id
                if (column.alias, column.target) == own:
                    return each.generic
        return None

    def link(self, join: Any) -> Link:
        through, generic = join.join_field, generic_of(join)
        if len(join.join_fields) > 1 or (restriction_of(join) and not generic):
            raise refusals.unkeyed_join(getattr(through, "field", through).name)
        if generic:
            matching_types(join.join_fields[0], self.connection)
        parent_field, own_field = join.join_fields[0]
        return Link(own_field, self.relation(join.parent_alias), parent_field, generic)


class TracedQuery(Query):
    outer_compiler: TracingCompiler

    def get_compiler(self, *args: Any, **kwargs: Any) -> TracingCompiler:
        outer = self.outer_compiler
        return TracingCompiler(self, outer.connection, outer.trace, outer)


def is_hand_written(node: Any) -> bool:
    if isinstance(node, Query) or getattr(node, "is_engines_own", False):
        return False
    extra = getattr(node, "extra", {})
    return (
        not type(node).__module__.startswith("django.")
        or type(node) is Func
        or bool({"function", "template", "arg_joiner"} & set(extra))
        or ("template" in vars(node) and node.template != getattr(type(node), "template", None))
    )


def filter_of(aggregate: Any) -> Any:
    """Django 6 wraps an aggregate's condition; Django 5.2 holds it bare."""
    return getattr(aggregate.filter, "condition", aggregate.filter)


def is_key(node: Any) -> bool:
    return isinstance(node, Col) and node.target.get_internal_type() not in (
        "ArrayField",
        "JSONField",
    )


def conjuncts(node: Any) -> Iterator[Any]:
    if not isinstance(node, WhereNode):
        yield node
    elif not node.negated and (node.connector == AND or len(node.children) == 1):
        for child in node.children:
            yield from conjuncts(child)


def may_aggregate(node: Any) -> bool:
    """A custom function may be an aggregate that Django does not know for one."""
    parts = node.flatten() if hasattr(node, "flatten") else []
    return bool(node.contains_aggregate) or any(map(is_hand_written, filter(None, parts)))
