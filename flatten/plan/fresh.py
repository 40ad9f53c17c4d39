"""A flat table as it will be once all that is pending has been drained."""

from flatten.plan import day, naming
from flatten.plan.compiled import Plan
from flatten.plan.grouped import GroupedPlan
from flatten.plan.lanes import REBUILD_LANES
from flatten.plan.targets import Step
from flatten.sql.blocks import Blocks
from flatten.sql.quoting import literal, table_name

SQL = Blocks(__file__)

FEW_KEYS = 100


def pending_keys(plan: Plan, among: list[str] | None) -> str:
    """A query for the keys whose stored row may be behind; only those `among` some, if given."""
    return SQL.render(
        "pending_keys",
        parsed=plan.key.selected(plan.key.parsed("key")),
        function=naming.pending_function(plan.label),
        digest=wanted_digest(plan),
        among=among,
    )


def wanted_digest(plan: Plan) -> str:
    """Rows of another day are as little use as those of another definition."""
    if not plan.reads_today:
        return literal(plan.digest)
    return SQL.render("digest_today", digest=plan.digest, label=plan.label, today=day.current())


def fresh_rows(plan: Plan, among: list[str] | None, alias: str) -> str:
    """A query that ends in a WHERE clause. `alias` is the database that it will run on."""
    rows = as_if_drained(plan, among, alias)
    return rows.replace(day.stored(plan.label), day.current()) if plan.reads_today else rows


def as_if_drained(plan: Plan, among: list[str] | None, alias: str) -> str:
    flat = plan.flat
    tables = [flat.table, *map(table_name, plan.captures)]
    named = ", ".join(f"{a} AS {b}" for a, b in zip(flat.names, flat.columns, strict=True))
    if isinstance(plan, GroupedPlan):
        # During a rebuild or a deploy the inputs are of no use, or not there at all.
        lanes = map(str, REBUILD_LANES)
        if SQL.value(alias, "is_built", label=plan.label, digest=wanted_digest(plan), lanes=lanes):
            return fresh_groups(plan, tables)
        return SQL.render("fresh_from_sources", named=named, rows=plan.rows, tables=tables)
    pending = pending_keys(plan, among)
    if among is not None and len(among) <= FEW_KEYS:
        pending = SQL.render(
            "unless_crowded",
            pending=pending,
            parsed=plan.key.selected(plan.key.parsed("key")),
            among=among,
            label=plan.label,
            crowd=max(10 * len(among), 100),
        )
    return SQL.render(
        "fresh_rows",
        named=named,
        columns=", ".join(flat.columns),
        flat=flat.table,
        rows=plan.rows,
        is_pending=plan.key.among(pending, "computed"),
        names=", ".join(flat.names),
        key=", ".join(plan.key.names),
        pending=pending,
        tables=tables,
    )


def pending_groups(plan: GroupedPlan, step: Step = Step.GROUPS) -> str:
    return SQL.render(
        "pending_groups",
        step=step,
        label=plan.label,
        totals=plan.totals.table,
        flat=plan.flat.table,
        flat_key=plan.flat.columns[0],
    )


def fresh_groups(plan: GroupedPlan, tables: list[str]) -> str:
    sql, inputs = plan.sql, plan.inputs.table
    to_be = SQL.render("inputs_to_be", inputs=inputs, same=plan.key.same("stored", "wanted"))
    return SQL.render(
        "fresh_groups",
        inputs=SQL.render(
            "pending_inputs",
            pending=pending_keys(plan, None),
            rows=sql.inputs,
            inputs=inputs,
            same=plan.key.same("every_row", "wanted"),
        ),
        totals=SQL.render(
            "pending_totals",
            changes=sql.changes("SELECT * FROM flatten_signed"),
            groups=pending_groups(plan),
            merged=", ".join(f"{value} AS {name}" for name, value in sql.merged("a", "b").items()),
            totals=plan.totals.table,
        ),
        columns=", ".join(plan.flat.columns),
        flat=plan.flat.table,
        flat_key=plan.flat.columns[0],
        rows=sql.rows("flatten_totals", to_be, "recount_together"),
        tables=tables,
    )
