"""Asks PostgreSQL whether it accepts a definition, before its triggers are installed."""

from typing import Any

from django.db import DataError, NotSupportedError, ProgrammingError, connections
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Q

from flatten.plan import refusals
from flatten.plan.compiled import Plan
from flatten.sql.blocks import execute
from flatten.sql.transactions import savepoint

OPERATIONS_ON_ONE_MODEL = (
    "django.db.migrations.operations.fields",
    "django.db.migrations.operations.models",
)


def rejection(plan: Plan) -> refusals.Untrackable | None:
    if not complaint(plan, plan.columns, plan.where):
        return None
    parts: dict[str, Any] = {} if plan.each is None else {"each=": ([], Q())}
    parts |= {f"Column '{field.name}'": (plan.with_needed(field), Q()) for field in plan.columns}
    parts["where="] = (plan.columns, plan.where)
    for name, (fields, where) in parts.items():
        if error := complaint(plan, fields, where):
            found = refusals.rejected(error)
            found.column = name
            return found
    return None


def complaint(plan: Plan, fields: list[Any], where: Any) -> str | None:
    try:
        with savepoint(plan.alias):
            rows = plan.rows_of(plan.select(fields, where), [f for f in fields if f in plan.fields])
            execute(plan.alias, "dry_run", f"EXPLAIN {rows}")
    except (ProgrammingError, DataError, NotSupportedError) as error:
        return str(error).splitlines()[0]
    return None


def unapplied_migrations(alias: str) -> list[Migration]:
    executor = MigrationExecutor(connections[alias])
    return [each for each, _ in executor.migration_plan(executor.loader.graph.leaf_nodes())]


def awaits_migration(plan: Plan) -> bool:
    """Whether one is still to come that may add or change a column or a function that it uses."""
    read = {field.model for each in plan.selection.relations for field in each.reads.values()}
    metas = [(model._meta.auto_created or model)._meta for model in read]
    names = {(meta.app_label, meta.model_name) for meta in metas}
    for migration in unapplied_migrations(plan.alias):
        for operation in migration.operations:
            if type(operation).__module__ not in OPERATIONS_ON_ONE_MODEL:
                return True
            given = (getattr(operation, each, "") for each in ("model_name", "new_name", "name"))
            if (migration.app_label, next(filter(None, given), "").lower()) in names:
                return True
    return False
