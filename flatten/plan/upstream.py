"""Lets a definition read other flat tables as they will be once they have been drained.

Each such table has a *delta*: its stored rows that will go, and the rows that will come. Within a
definition's SQL, a CTE with the table's own name then stands for the table with its delta applied.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any

from django.db import NotSupportedError

from flatten.plan import naming
from flatten.plan.call import call_of
from flatten.plan.compiled import Plan, compiling_connection
from flatten.plan.registry import flat_sources, is_flat, plan_for
from flatten.plan.routes import Route
from flatten.sql.blocks import Blocks
from flatten.sql.quoting import column_of, name

SQL = Blocks(__file__)


def read_by(plan: Plan) -> list[Plan]:
    return [plan_for(model) for model in flat_sources(plan)]


def in_order(plan: Plan) -> list[Plan]:
    """All that a plan reads, however indirectly, each after those that it reads itself."""
    return list(dict.fromkeys(each for near in read_by(plan) for each in [*in_order(near), near]))


def delta_name(plan: Plan) -> str:
    return f"{naming.prefix(plan.label)}delta"


@cache
def python_column_read_by(plan: Plan) -> Any:
    """A column of another table that the plan's SQL columns need, and that only workers know."""
    selection = plan.select(plan.fields, plan.where) if plan.calls else plan.selection
    read = (field for each in selection.relations if each.alias for field in each.reads.values())
    return next(filter(call_of, read), None)


def refuse_python_columns(plan: Plan) -> None:
    for reader in [plan, *in_order(plan)]:
        if flat_sources(reader) and (field := python_column_read_by(reader)):
            raise NotSupportedError(
                f"{reader.label} reads {field.model._meta.label}.{field.name}, which is computed "
                f"in Python by the workers, so fresh() cannot give the rows of {plan.label}. "
                "Read them without fresh()."
            )


def changes(plan: Plan) -> Iterator[tuple[Route, str]]:
    """What the plan's triggers on flat tables are going to record: routes, and their keys."""
    for other in read_by(plan):
        for capture in plan.captures[other.model._meta.db_table]:
            route, by = capture.route, capture.key_columns
            columns = [each for each in other.flat.columns if each in map(name, capture.columns)]
            keys = SQL.render(
                "keys_of_delta",
                key=route.key.text("changed", by) if by else "''::text",
                delta=delta_name(other),
                columns=", ".join(columns),
            )
            yield route, keys


def can_narrow(plan: Plan) -> bool:
    """Whether the source is a flat table, to which no join or subquery comes back."""
    root, *others = plan.selection.relations
    return is_flat(plan.source) and all(each.table != root.table for each in others)


def as_drained(plan: Plan, rows: str, keys: str | None = None) -> str:
    """`rows`, some SQL of the plan's definition, over the drained tables.

    If the plan `can_narrow`, `keys` may select the only source rows that it gets to see. A delta
    has no index, so picking them afterwards would take a pass over it for each.
    """
    tables = []
    for other in read_by(plan):
        flat, connection = other.flat, compiling_connection(other)
        stand_in = name(flat.table.replace('"', ""))  # A CTE has no schema.
        rows, key = rows.replace(flat.table, stand_in), ", ".join(map(name, flat.key_columns))
        only_stored = only_coming = ""
        if keys and other is plan_for(plan.source):
            only_stored = f"WHERE {plan.key.among(keys, 'stored', flat.key_columns)}"
            only_coming = f"AND (({key}) IN ({keys})) IS TRUE"  # In this form it is hashed.
        tables.append(
            SQL.render(
                "drained_table",
                stand_in=stand_in,
                columns=", ".join(flat.columns),
                python_columns="".join(
                    f", NULL::{field.db_type(connection)} AS {name(column_of(field))}"
                    for field in other.columns
                    if call_of(field)
                ),
                flat=flat.table,
                delta=delta_name(other),
                key=key,
                only_stored=only_stored,
                only_coming=only_coming,
            )
        )
    return with_ctes(tables, rows)


def with_ctes(ctes: list[str], query: str) -> str:
    return SQL.render("with_ctes", ctes=",\n".join(ctes), query=query) if ctes else query
