"""What PostgreSQL's catalog says about a plan's tables and triggers."""

import json
from dataclasses import dataclass, field
from typing import Any

from django.db import connections

from flatten.capture import installed, triggers
from flatten.plan import naming
from flatten.plan.compiled import Plan
from flatten.plan.refusals import Untrackable, impure_function, not_a_table
from flatten.sql.blocks import Blocks
from flatten.sql.quoting import table_name
from flatten.sql.transactions import digest

SQL = Blocks(__file__)


@dataclass
class Schema:
    """A plan's tables as they are now, which migrations and other DDL change without a trigger."""

    members: dict[str, list[str]] = field(default_factory=dict)
    partitioned: dict[str, list[str]] = field(default_factory=dict)  # By qualified name.
    missing: list[str] = field(default_factory=list)
    refusals: list[Untrackable] = field(default_factory=list)
    columns: list[object] = field(default_factory=list)
    stamps: dict[str, list[object]] = field(default_factory=dict)

    @property
    def shape(self) -> str:
        return digest(self.members, self.columns)

    def rewritten_since(self, stamps: dict[str, list[object]]) -> bool:
        """Whether a column was altered and its table rewritten, as `TYPE same USING …` does."""
        return any(
            all(then != now for then, now in zip(stamps[column], stamp, strict=True))
            for column, stamp in self.stamps.items()
            if column in stamps
        )


def engine_schema(alias: str) -> str | None:
    """The schema that holds the outbox, if flatten's migrations have run on this database."""
    if connections[alias].vendor != "postgresql":
        return None
    return SQL.value(alias, "engine_schema")


def schema_of(plan: Plan) -> Schema:
    needed = {
        table: {column for each in captures for column in each.columns}
        for table, captures in plan.captures.items()
    }
    needed[plan.model._meta.db_table] = {*plan.flat.key_columns, *plan.flat.value_columns}
    tables = {table_name(table): table for table in needed}
    schema = Schema()
    for name, itself, member, kind, oid, file, described in SQL.run(
        plan.alias, "members", tables=tables
    ):
        table = tables[name]
        if kind not in "rp":
            schema.refusals.append(refusal(plan, table, member, kind))
        schema.members.setdefault(table, []).append(member)
        if itself and kind == "p":
            schema.partitioned[member] = schema.members[table]
        columns = json.loads(described or "{}")
        for column in sorted(needed[table]) if itself else ():
            if column in columns:
                *form, altered_by = columns[column]
                schema.columns.append((table, column, form))
                schema.stamps[f"{oid}.{column}"] = [file, altered_by]
            else:
                schema.missing.append(f"{table}.{column}")
    schema.missing += [table for table in needed if table not in schema.members]
    return schema


def refusal(plan: Plan, table: str, member: str, kind: str) -> Untrackable:
    found = not_a_table(member, kind)
    readers = (each.read_by for each in plan.selection.relations if each.table == table)
    found.column = next(readers, "")
    return found


def function_refusals(plan: Plan) -> list[Untrackable]:
    found = []
    functions = plan.selection.functions
    for (name,) in (
        SQL.run(plan.alias, "untrackable_functions", names=functions) if functions else ()
    ):
        found.append(impure_function(name))
        found[-1].column = functions[name]
    return found


def is_indexed(alias: str, table: str, column: str) -> bool:
    return bool(SQL.value(alias, "is_indexed", table=table_name(table), column=column))


def triggers_of(alias: str, schema: str, label: str) -> dict[tuple[str, str], bool]:
    """Whether each installed trigger is enabled, by its table and name."""
    found = SQL.run(alias, "triggers", schema=schema, pattern=f"^{naming.prefix(label)}")
    return {(table, name): enabled for table, name, enabled in found}


def functions_of(alias: str, schema: str, label: str | None) -> dict[str, str]:
    """The signatures of one flat table's functions, or of all, by name."""
    prefix = naming.prefix(label) if label else naming.ANY_PREFIX
    return dict(SQL.run(alias, "functions", schema=schema, pattern=f"^{prefix}"))


def trigger_state(plan: Plan, engine: str, schema: Schema, table: Any) -> str:
    """'ok', or what is wrong: 'not installed', 'outdated', 'missing' or 'disabled'."""
    if table is None or not table.definition:
        return "not installed"
    if (table.definition, table.shape) != (installed.definition(plan), schema.shape):
        return "outdated"
    if table.swapped or schema.rewritten_since(table.stamps):
        return "outdated"
    found = triggers_of(plan.alias, engine, plan.label)
    enabled = [found.get((t.table, t.name)) for t in triggers.wanted(plan, schema.members)]
    return "missing" if None in enabled else "ok" if all(enabled) else "disabled"
