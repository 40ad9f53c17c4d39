"""Compares some stored rows with their definition, and rewrites those that differ."""

from flatten.plan.compiled import Plan
from flatten.sql.blocks import Blocks, execute
from flatten.sql.quoting import array, name

SQL = Blocks(__file__)


def wanted_columns(plan: Plan) -> list[str]:
    """What `differences` calls the key that it was asked for, which a deleted row has too."""
    return [f"wanted_{each}" for each in plan.key.names]


def differences(plan: Plan, wanted: str, by: str) -> str:
    """`by` names the block that compares a stored row with a computed one."""
    same = plan.key.same("every_row", "wanted")
    renamed = zip(plan.key.values("wanted"), wanted_columns(plan), strict=True)
    return SQL.render(
        "differences",
        wanted=wanted,
        wanted_as_w=", ".join(f"{value} AS {column}" for value, column in renamed),
        computed=SQL.render("look_up", rows=plan.rows, same=same),
        stored=SQL.render("look_up", rows=plan.flat.rows, same=same),
        comparison=SQL.render(by),
    )


def refresh_statement(plan: Plan, keys: list[str], by: str = "other_bytes") -> str:
    flat = plan.flat
    gone = f"SELECT {', '.join(wanted_columns(plan))} FROM different WHERE k0 IS NULL"
    columns, names = ", ".join(flat.columns), ", ".join(flat.names)
    assignments = ", ".join(f"{column} = excluded.{column}" for column in flat.columns)
    return SQL.render(
        "refresh",
        differences=differences(plan, plan.key.listed(array(keys)), by),
        flat=flat.table,
        is_gone=plan.key.among(gone, "flat", flat.key_columns),
        insert=f"INSERT INTO {flat.table} ({columns}) SELECT {names} FROM different",
        update=f"({', '.join(map(name, flat.key_columns))}) DO UPDATE SET {assignments}",
    )


def refresh(plan: Plan, keys: list[str], by: str = "other_bytes") -> int:
    """Returns how many rows had to be written. The caller holds the keys' locks."""
    [(written,)] = execute(plan.alias, "refresh", refresh_statement(plan, keys, by))
    return int(written)
