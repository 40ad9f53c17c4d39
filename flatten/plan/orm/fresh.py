"""Queries whose table is replaced by "the flat table as if drained"."""

from collections.abc import Iterator
from typing import Any, NoReturn
from uuid import UUID

from django.db import NotSupportedError, connections
from django.db.models.expressions import Col
from django.db.models.lookups import Exact, In
from django.db.models.query import ModelIterable
from django.db.models.sql.compiler import SQLCompiler
from django.db.models.sql.datastructures import BaseTable
from django.db.models.sql.query import Query

from flatten.plan.call import call_of
from flatten.plan.compiled import compiling_on
from flatten.plan.fresh import fresh_rows
from flatten.plan.orm.tracing import conjuncts
from flatten.plan.orm.uncached import Uncached
from flatten.plan.registry import plan_for


class FreshTable(BaseTable):
    def as_sql(self, compiler: Any, connection: Any) -> Any:
        query = compiler.query
        if self.table_name != query.get_meta().db_table:  # What exclude() leaves of a subquery.
            return super().as_sql(compiler, connection)
        with compiling_on(connection.alias):
            among = self.only_keys(query, connection)
            rows = fresh_rows(plan_for(query.model), among, connection.alias)
        uncached, params = Uncached().as_sql()
        # Django 6.1 quotes every alias, and has a new method for it.
        quote = getattr(compiler, "quote_name", None) or compiler.quote_name_unless_alias
        return f"({rows.replace('%', '%%')} AND {uncached}) {quote(self.table_alias)}", params

    def only_keys(self, query: Any, connection: Any) -> list[str] | None:
        """The keys that the query is limited to, if it says. They spare listing the backlog."""
        plan, meta = plan_for(query.model), query.get_meta()
        key = meta.pk_fields[0] if plan.has_position and len(plan.key.names) == 1 else meta.pk
        for lookup in conjuncts(query.where):
            column = getattr(lookup, "lhs", None)
            if not isinstance(column, Col) or (column.alias, column.target) != (
                self.table_alias,
                key,
            ):
                continue
            if isinstance(lookup, Exact | In) and lookup.rhs_is_direct_value():
                values = lookup.rhs if isinstance(lookup, In) else [lookup.rhs]
                if all(map(is_plain_key, values)):
                    return [str(key.get_db_prep_value(v, connection, True)) for v in values]
        return None


def is_plain_key(value: Any) -> bool:
    return isinstance(value, str | UUID) or (isinstance(value, int) and abs(value) < 2**63)


def refuse_call(field: Any) -> NoReturn:
    raise NotSupportedError(
        f"{field.model._meta.label}.{field.name} is computed in Python by the workers, so fresh() "
        "cannot give its current value. Read it without fresh()."
    )


class FreshRows(ModelIterable):
    def __iter__(self) -> Iterator[Any]:
        for row in super().__iter__():
            row._state.is_fresh = True
            yield row


class FreshCompiler(SQLCompiler):
    def compile(self, node: Any) -> Any:
        table = isinstance(node, Col) and self.query.alias_map.get(node.alias)
        if isinstance(table, FreshTable) and call_of(node.target):
            refuse_call(node.target)
        return super().compile(node)

    def collapse_group_by(self, expressions: Any, having: Any) -> Any:
        return expressions  # PostgreSQL lets a key stand for its row only in a real table.


class FreshQuery(Query):
    base_table_class = FreshTable

    def get_compiler(
        self, using: Any = None, connection: Any = None, elide_empty: bool = True
    ) -> Any:
        return FreshCompiler(self, connections[using] if using else connection, using, elide_empty)


def make_fresh(query: Any) -> None:
    query.__class__ = FreshQuery
    query.clear_deferred_loading()
    if query.default_cols:
        query.add_deferred_loading([f.name for f in query.model._meta.fields if call_of(f)])
    if "." in (table := query.get_initial_alias()):  # A name with a schema cannot be an alias.
        query.change_aliases({table: "flatten_fresh"})
    for alias, table in query.alias_map.items():
        if type(table) is BaseTable:
            query.alias_map[alias] = FreshTable(table.table_name, alias)
