"""A flat table as it will be once all that is pending has been drained."""

from flatten.plan import naming
from flatten.plan.compiled import Plan
from flatten.sql.blocks import Blocks
from flatten.sql.quoting import table_name

SQL = Blocks(__file__)


def pending_keys(plan: Plan, among: list[str] | None) -> str:
    """A query for the keys whose stored row may be behind; only those `among` some, if given."""
    return SQL.render(
        "pending_keys",
        parsed=plan.key.selected(plan.key.parsed("key")),
        function=naming.pending_function(plan.label),
        digest=plan.digest,
        among=among,
    )


def fresh_rows(plan: Plan, among: list[str] | None) -> str:
    flat, pending = plan.flat, pending_keys(plan, among)
    return SQL.render(
        "fresh_rows",
        named=", ".join(f"{a} AS {b}" for a, b in zip(flat.names, flat.columns, strict=True)),
        columns=", ".join(flat.columns),
        flat=flat.table,
        rows=plan.rows,
        is_pending=plan.key.among(pending, "computed"),
        names=", ".join(flat.names),
        key=", ".join(plan.key.names),
        pending=pending,
        tables=[flat.table, *map(table_name, plan.captures)],
    )
