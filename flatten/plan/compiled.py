"""A flat model's plan: the SQL that computes its rows, and the tables that the SQL reads."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import NotSupportedError, connections, models, router
from django.utils import timezone, translation

from flatten.plan import casts
from flatten.plan.keys import Key
from flatten.plan.orm.selection import Selection, SelectionCompiler
from flatten.plan.routes import captures_by_table
from flatten.plan.storage import Storage
from flatten.sql.blocks import Blocks
from flatten.sql.quoting import column_of, table_name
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

    def __init__(self, model: Any) -> None:
        self.model: type[models.Model] = model
        self.label: str = model._meta.label
        self.alias = router.db_for_write(model)
        connection, pk = connections[reachable.get() or self.alias], model._meta.pk
        if connection.vendor != "postgresql":  # As a host's unit tests may be.
            raise NotSupportedError(
                f"{self.label} is not kept up to date on {connection.display_name}. "
                "Run this on PostgreSQL."
            )
        self.source: type[models.Model] = pk.related_model
        self.where = pk.flatten_where
        self.fields: list[Any] = [f for f in model._meta.concrete_fields if f is not pk]
        self.key = Key.of(self.source._meta.pk_fields, connection)
        self.flat = Storage.of(model._meta.db_table, [pk], self.fields, connection)
        self.selection = self.select(self.fields, self.where)
        relations = self.selection.relations
        self.captures = captures_by_table(relations, self.source._meta.pk_fields, connection)
        self.routes = {c.route.name: c.route for each in self.captures.values() for c in each}

    def select(self, fields: list[Any], where: Any) -> Selection:
        # The first request to need the plan must not leave its own zone or language in it.
        with (
            timezone.override(timezone.get_default_timezone()),
            translation.override(settings.LANGUAGE_CODE),
        ):
            columns = {field.name: field.flatten_expression for field in fields}
            return SelectionCompiler(
                self.source, connections[reachable.get() or self.alias]
            ).selection(columns, where)

    def typed(self, selection: Selection, fields: list[Any]) -> str:
        """Needs a connection, to write the expressions' parameters into the text."""
        connection: Any = connections[reachable.get() or self.alias]
        outputs = zip(fields, selection.output_fields, strict=True)
        # With no size or collation, so that a condition on it still reaches the source's index.
        keys = [f"{a}::{b}" for a, b in zip(self.key.names, self.flat.types, strict=False)]
        columns = [self.key.selected(keys)] + [
            f"{casts.column(f'c{number}', output, field, connection)} AS c{number}"
            for number, (field, output) in enumerate(outputs)
        ]
        with translation.override(settings.LANGUAGE_CODE), connection.wrap_database_errors:
            text = connection.ops.compose_sql(selection.sql, selection.params)
        return SQL.render("rows", columns=",\n  ".join(columns), selection=text)

    @cached_property
    def rows(self) -> str:
        return self.typed(self.selection, self.fields)

    @cached_property
    def digest(self) -> str:
        """Changes whenever the rows, or the changes that they follow, would."""
        captures = [
            (table, capture.key_columns, capture.route.name, sorted(capture.columns))
            for table, each in self.captures.items()
            for capture in each
        ]
        return digest(self.rows, self.flat, captures)

    def key_page(self, after: str, limit: str) -> str:
        """The next keys of the source, and of flat rows and failures that may outlive theirs."""
        meta = self.source._meta
        parsed = self.key.selected(self.key.parsed("key"))
        tables = [
            (table_name(meta.db_table), [column_of(field) for field in meta.pk_fields]),
            (self.flat.table, self.flat.key_columns),
            (SQL.render("failed_keys", parsed=parsed, label=self.label), []),
        ]
        return self.key.page(tables, after, limit)
