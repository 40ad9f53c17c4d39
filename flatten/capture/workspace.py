"""The tables of the engine's own that a plan needs. No migration knows of them."""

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
    if used_by(plan):
        execute(plan.alias, "install", script(plan, engine))


def script(plan: Plan, engine: str) -> str:
    statements = [
        f"{drop_statement(engine, table)};\nCREATE TABLE {engine}.{table} {rest}"
        for table, rest in plan.workspace.items()
    ]
    if calls := plan.calls:
        receipts = f"{engine}.{calls.receipts.table}"
        statements.append(f"CREATE TABLE IF NOT EXISTS {receipts} {calls.create_receipts}")
    return ";\n".join(statements)
