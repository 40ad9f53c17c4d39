"""A flat model's plan: the SQL that computes its rows, and the tables that the SQL reads."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import Any

from django.conf import settings
from django.db import NotSupportedError, connections, models, router
from django.utils import timezone, translation

from flatten.plan import casts, day
from flatten.plan.call import InputOf, call_of
from flatten.plan.calls import CallColumn, CallSql
from flatten.plan.keys import Key, KeyType
from flatten.plan.origin import origin_of, resolved
from flatten.plan.orm.selection import SelectionCompiler
from flatten.plan.orm.tracing import Sql
from flatten.plan.routes import EVERYTHING, captures_by_table
from flatten.plan.storage import Storage
from flatten.plan.targets import Step, Target
from flatten.sql.blocks import Blocks
from flatten.sql.transactions import digest

SQL = Blocks(__file__)

reachable: ContextVar[str | None] = ContextVar("reachable", default=None)


@contextmanager
def compiling_on(alias: str) -> Iterator[None]:
    """Compiling needs a connection. A reader of a replica must not need the primary's."""
    token = reachable.set(alias)
    try:
        yield
    finally:
        reachable.reset(token)


class Plan:
    """Raises `Untrackable` for a definition that cannot be kept right."""

    compiler: Any = SelectionCompiler
    later_steps: tuple[Step, ...] = ()  # Those that a rebuild goes through after the source's rows.

    def __init__(self, model: Any) -> None:
        self.model: type[models.Model] = model
        self.label: str = model._meta.label
        self.alias = router.db_for_write(model)
        connection, origin = compiling_connection(self), origin_of(model)
        assert origin
        if connection.vendor != "postgresql":  # As a host's unit tests may be.
            raise NotSupportedError(
                f"{self.label} is not kept up to date on {connection.display_name}. "
                "Run this on PostgreSQL."
            )
        self.source: type[models.Model] = resolved(model, origin.model)
        self.where, self.each = origin.where, origin.each
        self.rebuild_on = [resolved(model, each) for each in origin.rebuild_on]
        own_key, source_key = model._meta.pk_fields, self.source._meta.pk_fields
        self.columns: list[Any] = [f for f in model._meta.concrete_fields if f not in own_key]
        self.fields = [field for field in self.columns if not call_of(field)]  # Computed in SQL.
        self.key = Key.of(source_key, connection)
        self.source_table = Storage.of(self.source._meta.db_table, source_key, [], connection)
        self.flat = Storage.of(model._meta.db_table, own_key, self.fields, connection)
        self.selection = self.select(self.columns, self.where)
        self.captures = captures_by_table(self.selection.relations, source_key, connection)
        routes = (capture.route for each in self.captures.values() for capture in each)
        self.routes = {route.name: route for route in routes if route.name != EVERYTHING}

    @property
    def flat_key(self) -> Key:
        """`key` is the source's, by which changes are captured."""
        return self.key if self.each is None else Key((*self.key.types, KeyType("bigint")))

    @property
    def has_position(self) -> bool:
        """Whether the flat table's key is the source's, and then an element's position."""
        return len(self.flat_key.types) > len(self.key.types)

    def select(self, fields: list[Any], where: Any) -> Any:
        """The SQL columns among `fields`, and after them the inputs of the others."""
        columns = {f.name: f.flatten_expression for f in fields if not call_of(f)}
        for field in fields:
            if call := call_of(field):
                columns |= {InputOf(field.name): each for each in call.inputs}
        # The first request to need the plan must not leave its own zone or language in it.
        with (
            timezone.override(timezone.get_default_timezone()),
            translation.override(settings.LANGUAGE_CODE),
        ):
            compiler = self.compiler(
                self.source, compiling_connection(self), self.rebuild_on, self.label, each=self.each
            )
            return compiler.selection(columns, where)

    def with_needed(self, field: Any) -> list[Any]:
        """The fewest columns with which this one can be compiled."""
        return [field]

    def composed(self, sql: Sql) -> str:
        """Needs a connection, to write the expressions' parameters into the text."""
        connection = compiling_connection(self)
        with translation.override(settings.LANGUAGE_CODE), connection.wrap_database_errors:
            return str(connection.ops.compose_sql(*sql))

    @property
    def typed_key(self) -> list[str]:
        """With no size or collation, so that a condition on it still reaches the source's index."""
        return [f"{a}::{b}" for a, b in zip(self.key.names, self.source_table.types, strict=True)]

    @property
    def typed_flat_key(self) -> list[str]:
        positions = self.flat_key.names[len(self.key.names) :]
        return [*self.typed_key, *(f"{each}::integer" for each in positions)]

    def typed(self, query: str, key: str, outputs: list[Any], fields: list[Any]) -> str:
        """`query`'s columns c0, c1, … in the types of the flat model's `fields`."""
        columns = [
            f"{casts.column(f'c{number}', output, field, compiling_connection(self))} AS c{number}"
            for number, (field, output) in enumerate(zip(fields, outputs, strict=False))
        ]
        return SQL.render("rows", columns=",\n  ".join([key, *columns]), selection=query)

    def rows_of(self, selection: Any, fields: list[Any]) -> str:
        """Every flat row, computed from the sources alone."""
        key = self.flat_key.selected(self.typed_flat_key)
        return self.typed(self.composed(selection.query), key, selection.output_fields, fields)

    @cached_property
    def rows(self) -> str:
        return self.rows_of(self.selection, self.fields)

    def sql_targets(self) -> list[Target]:
        dense = self.rows_of(replace(self.selection, query=self.selection.dense), self.fields)
        keys = self.source_table.keyed, self.flat.keyed_by(self.key)
        return [Target(self, Step.ROWS, self.key, self.flat, self.rows, dense, *keys)]

    @cached_property
    def targets(self) -> dict[Step, Target]:
        found = self.sql_targets()
        last = replace(found[-1], key=self.flat_key, stored=self.flat.keyed)
        signals = replace(last, step=Step.SIGNALS, origin=last.stored)
        if self.calls:
            found.append(
                replace(last, step=Step.CALLS, origin=last.stored, stored=self.calls.receipts)
            )
        return {each.step: each for each in [*found, signals]}

    @property
    def sql_steps(self) -> list[Target]:
        return [target for step, target in self.targets.items() if not step.runs_python]

    @property
    def flat_target(self) -> Target:
        """The step that writes the flat table's rows."""
        return self.targets.get(Step.GROUPS) or self.targets[Step.ROWS]

    @property
    def key_type(self) -> str:
        return self.flat_key.name

    def with_inputs(self) -> tuple[Key, str]:
        """The flat table's key, and a query for it and for the selection's columns, untyped."""
        names = [f"c{number}" for number in range(len(self.selection.output_fields))]
        key = self.flat_key.selected(self.typed_flat_key)
        columns = ", ".join([key, *names[len(self.fields) :]])
        return self.flat_key, SQL.render(
            "rows", columns=columns, selection=self.composed(self.selection.query)
        )

    @cached_property
    def calls(self) -> CallSql | None:
        outputs = ((f"c{n}", each) for n, each in enumerate(self.selection.output_fields))
        inputs = islice(outputs, len(self.fields), None)
        columns = [
            CallColumn(field, call, dict(islice(inputs, len(call.inputs))))
            for field in self.columns
            if (call := call_of(field))
        ]
        if not columns:
            return None
        key, query = self.with_inputs()
        return CallSql(self.label, columns, key, self.flat, query, self.has_position)

    @cached_property
    def reads_today(self) -> bool:
        return day.stored(self.label) in self.rows

    @property
    def workspace(self) -> dict[str, str]:
        """The tables of the engine's own that it needs, each with the rest of its CREATE TABLE."""
        return {}

    @property
    def first_rows(self) -> list[str]:
        """Statements that put in those tables what they hold for empty sources."""
        return []

    @cached_property
    def digest(self) -> str:
        """Changes whenever the rows, or the changes that they follow, would."""
        captures = [
            (table, capture.key_columns, capture.route.name, sorted(capture.columns))
            for table, each in self.captures.items()
            for capture in each
        ]
        calls = [
            (field.column, call.fingerprint) for field in self.columns if (call := call_of(field))
        ]
        return digest(self.rows, self.flat, captures, *calls)


def compiling_connection(plan: Plan) -> Any:
    return connections[reachable.get() or plan.alias]
