"""The tables of the engine's own that a plan needs. No migration knows of them."""

from django.db import transaction

from flatten.plan import naming
from flatten.plan.compiled import Plan
from flatten.sql.blocks import Blocks, execute

SQL = Blocks(__file__)


def tables_of(alias: str, engine: str, label: str | None) -> list[str]:
    """Those of one flat table, or of all."""
    prefix = naming.prefix(label) if label else naming.ANY_PREFIX
    return [name for (name,) in SQL.run(alias, "workspace", schema=engine, pattern=f"^{prefix}")]


def used_by(plan: Plan) -> set[str]:
    return {*plan.workspace, *([plan.calls.receipts.table] if plan.calls else [])}


def is_complete(plan: Plan, engine: str) -> bool:
    wanted = used_by(plan)
    return not wanted or wanted <= set(tables_of(plan.alias, engine, plan.label))


def drop_statement(engine: str, table: str) -> str:
    return SQL.render("drop_table", schema=engine, table=table)


def renew(plan: Plan, engine: str) -> None:
    """Empty, and with the types that the sources have now. Only the receipts of calls stay."""
    for table, rest in plan.workspace.items():
        make_empty(plan.alias, engine, table, rest)
    for statement in plan.first_rows:
        execute(plan.alias, "install", statement)
    calls = plan.calls
    if calls and calls.receipts.table not in tables_of(plan.alias, engine, plan.label):
        make_empty(plan.alias, engine, calls.receipts.table, calls.create_receipts)


def make_empty(alias: str, engine: str, table: str, rest: str) -> None:
    """A table that would come out the same is kept, with its grants and its publications.

    Even a new one is truncated, as a logical subscriber may hold rows of an earlier one.
    """
    qualified = f"{engine}.{table}"
    before = SQL.run(alias, "table_form", table=qualified)
    with transaction.atomic(alias):
        execute(alias, "install", drop_statement(engine, table))
        execute(alias, "install", f"CREATE TABLE {qualified} {rest}")
        transaction.set_rollback(before == SQL.run(alias, "table_form", table=qualified), alias)
    execute(alias, "install", f"TRUNCATE {qualified}")


def script(plan: Plan, engine: str) -> str:
    """For people to read: the tables, as if they were made anew."""
    statements = [
        f"{drop_statement(engine, table)};\nCREATE TABLE {engine}.{table} {rest}"
        for table, rest in plan.workspace.items()
    ]
    if calls := plan.calls:
        receipts = f"{engine}.{calls.receipts.table}"
        statements.append(f"CREATE TABLE IF NOT EXISTS {receipts} {calls.create_receipts}")
    return ";\n".join([*statements, *plan.first_rows])
