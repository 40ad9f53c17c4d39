"""What PostgreSQL's catalog says about the engine's functions and triggers."""

from typing import NamedTuple

from django.db import connections

from flatten.capture import installed, table_lock, triggers, workspace
from flatten.capture.schema import Schema, Stamps, changed_since
from flatten.models.tables import Table
from flatten.plan import naming
from flatten.plan.compiled import Plan
from flatten.plan.refusals import Untrackable, impure_function, many_rows
from flatten.sql.blocks import Blocks
from flatten.sql.quoting import table_name

SQL = Blocks(__file__)

DURABLE_TABLES = ("flatten_outbox", "flatten_failure", "flatten_table")


class FoundTriggers(NamedTuple):
    enabled: dict[tuple[str, str], bool]  # By table and name.
    stamps: Stamps  # A trigger that was switched off and on again may have missed writes.
    has_workspace: bool


def engine_schema(alias: str) -> str | None:
    """The schema that holds the outbox, if flatten's migrations have run on this database."""
    if connections[alias].vendor != "postgresql":
        return None
    return SQL.value(alias, "engine_schema")


def function_refusals(plan: Plan) -> list[Untrackable]:
    found = []
    functions = plan.selection.functions
    for name, gives_rows in (
        SQL.run(plan.alias, "untrackable_functions", names=functions) if functions else ()
    ):
        found.append(many_rows(name) if gives_rows else impure_function(name))
        found[-1].column = functions[name]
    return found


def is_indexed(alias: str, table: str, columns: list[str]) -> bool:
    return bool(SQL.value(alias, "is_indexed", table=table_name(table), columns=columns))


def triggers_of(plan: Plan, schema: str) -> FoundTriggers:
    found = SQL.run(plan.alias, "triggers", schema=schema, pattern=f"^{naming.prefix(plan.label)}")
    return FoundTriggers(
        {(table, name): enabled for table, name, enabled, _, _ in found},
        {f"{name} {oid}": [altered_by] for _, name, _, oid, altered_by in found},
        workspace.is_complete(plan, schema) and table_lock.exists(plan, schema),
    )


def functions_of(alias: str, schema: str, label: str | None) -> dict[str, str]:
    """The signatures of one flat table's functions, or of all, by name."""
    prefix = naming.prefix(label) if label else naming.ANY_PREFIX
    return dict(SQL.run(alias, "functions", schema=schema, pattern=f"^{prefix}"))


def trigger_state(plan: Plan, schema: Schema, found: FoundTriggers, table: Table | None) -> str:
    """'ok', or what is wrong: 'refused', 'not installed', 'outdated', 'missing' or 'disabled'."""
    if schema.refusals:
        return "refused"
    if table is None or not table.definition:
        return "not installed"
    if table.swapped or (table.definition, table.shape) != (
        installed.definition(plan),
        schema.shape,
    ):
        return "outdated"
    enabled = [found.enabled.get((t.table, t.name)) for t in triggers.wanted(plan, schema.members)]
    if None in enabled or not found.has_workspace:
        return "missing"
    if not all(enabled):
        return "disabled"
    return "outdated" if changed_since(table.stamps, schema.stamps | found.stamps) else "ok"


def catalog_mark(alias: str, plans: list[Plan]) -> str:
    names = {name for plan in plans for name in (*triggers.watched(plan), *workspace.used_by(plan))}
    names.update(DURABLE_TABLES, (naming.lock_view(plan.label) for plan in plans))
    functions = {name for plan in plans for name in plan.selection.functions}
    tables = map(table_name, names)
    return str(SQL.value(alias, "catalog_mark", tables=tables, names=names, functions=functions))
