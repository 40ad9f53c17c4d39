"""A flat table as it will be once all that is pending has been drained."""

from typing import NamedTuple

from flatten.plan import day, naming, upstream
from flatten.plan.compiled import Plan
from flatten.plan.grouped import GroupedPlan
from flatten.plan.indexed import MOVED, Inputs
from flatten.plan.targets import Step
from flatten.plan.upstream import as_drained, with_ctes
from flatten.plan.windowed import WindowedPlan
from flatten.sql.blocks import Blocks
from flatten.sql.quoting import literal, table_name

SQL = Blocks(__file__)

FEW_KEYS = 100
KEYS = "SELECT * FROM flatten_keys"


class Forecast(NamedTuple):
    """What draining will do to a table."""

    ctes: list[str]
    is_stale: str  # Whether the row `stored` will be replaced or deleted.
    rows: str  # Those that come instead.


def fresh_rows(plan: Plan, among: list[str] | None, alias: str) -> str:
    """A query that ends in a WHERE clause. `alias` is the database that it will run on."""
    chain = upstream.in_order(plan)
    deltas = [delta(each, forecast(each, alias)) for each in chain]
    chain.append(plan)
    tables = {
        table for each in chain for table in (each.flat.table, *map(table_name, each.captures))
    }
    if plan.later_steps:
        ctes, is_stale, coming = forecast(plan, alias)
        rows = SQL.render(
            "fresh_groups",
            rows=with_ctes([*deltas, *ctes], applied(plan, is_stale, coming)),
            tables=sorted(tables),
        )
    else:
        rows = fresh_by_key(plan, among, deltas, sorted(tables))
    for each in chain:
        if each.reads_today:
            rows = rows.replace(day.stored(each.label), day.current())
    return rows


def fresh_by_key(plan: Plan, among: list[str] | None, deltas: list[str], tables: list[str]) -> str:
    flat, pending = plan.flat, stale_keys(plan, among)
    return SQL.render(
        "fresh_rows",
        named=", ".join(f"{a} AS {b}" for a, b in zip(flat.names, flat.columns, strict=True)),
        columns=", ".join(flat.columns),
        flat=flat.table,
        rows=with_ctes([*deltas, keys_cte(pending)], rows_of(plan, KEYS))
        if deltas
        else rows_of(plan, pending),
        names=", ".join(flat.names),
        key=", ".join(plan.key.names),
        pending=with_ctes(deltas, pending),
        tables=tables,
    )


def applied(plan: Plan, is_stale: str, rows: str) -> str:
    columns = ", ".join(plan.flat.columns)
    return SQL.render(
        "applied", columns=columns, flat=plan.flat.table, is_stale=is_stale, rows=rows
    )


def delta(plan: Plan, forecast: Forecast) -> str:
    rows = SQL.render(
        "signed_rows",
        columns=", ".join(plan.flat.columns),
        flat=plan.flat.table,
        is_stale=forecast.is_stale,
        rows=forecast.rows,
    )
    return f"{upstream.delta_name(plan)} AS MATERIALIZED ({with_ctes(forecast.ctes, rows)})"


def forecast(plan: Plan, alias: str) -> Forecast:
    keys = keys_cte(stale_keys(plan, None))
    if not isinstance(plan, GroupedPlan | WindowedPlan):
        is_stale = plan.key.among(KEYS, "stored", plan.flat.key_columns[: len(plan.key.names)])
        return Forecast([keys], is_stale, rows_of(plan, KEYS))
    # During a rebuild or a deploy the inputs are of no use, or not there at all.
    if not SQL.value(alias, "is_built", label=plan.label, digest=trusted_digest(plan)):
        return Forecast([], "true", as_drained(plan, plan.rows))
    computed, same = plan.targets[Step.ROWS].rows, plan.key.same("every_row", "wanted")
    if upstream.can_narrow(plan):
        come = as_drained(plan, computed, KEYS)
    else:
        come = as_drained(plan, SQL.render("inputs_of_keys", rows=f"({computed})", same=same))
    gone = SQL.render("inputs_of_keys", rows=plan.inputs.table, same=same)
    if isinstance(plan, WindowedPlan):
        return of_partitions(plan, keys, come, gone)
    return of_groups(plan, keys, come, gone)


def of_partitions(plan: WindowedPlan, keys: str, come: str, gone: str) -> Forecast:
    key, last = plan.flat_key, plan.targets[Step.WINDOWED]
    names, source_key = ", ".join(key.names), ", ".join(plan.key.names)
    partitions = SQL.render(
        "pending_partitions",
        come=come,
        gone=gone,
        label=plan.label,
        parsed=key.from_text(),
        inputs=plan.inputs.table,
        changes=plan.changes,
        failed=last.failed.table,
        flat=plan.flat.table,
        flat_key=", ".join(plan.flat.columns[: len(key.names)]),
        key=names,
        source_key=source_key,
        same=key.same("input", "queued"),
    )
    to_be = SQL.render("partitions_to_be", same=plan.key.same("stored", "wanted"))
    return Forecast(
        [keys, partitions],
        SQL.render(
            "is_in_pending_partition", same=key.same("stored", "stale", plan.flat.key_columns)
        ),
        as_drained(plan, SQL.render("unless_failed", rows=plan.rows_from(to_be), key=names)),
    )


def of_groups(plan: GroupedPlan, keys: str, come: str, gone: str) -> Forecast:
    sql, inputs = plan.sql, plan.inputs.table
    merged, moved = sql.merged("a", "b"), ""
    if sql.indexed:
        stored = Inputs(inputs, False, f"({', '.join(plan.key.values('input'))}) NOT IN ({KEYS})")
        merged |= sql.revised(merged, "b", stored)
        moved = f"LEFT JOIN {sql.moved(stored)} ON {MOVED}.gid = dirty.gid"
    totals = SQL.render(
        "pending_totals",
        come=come,
        gone=gone,
        changes=sql.changes("SELECT * FROM flatten_signed"),
        groups=pending_groups(plan),
        merged=", ".join(f"{value} AS {name}" for name, value in merged.items()),
        moved=moved,
        totals=plan.totals.table,
    )
    to_be = SQL.render("inputs_to_be", inputs=inputs, same=plan.key.same("stored", "wanted"))
    return Forecast(
        [keys, totals],
        SQL.render("is_dirty", flat_key=plan.flat.columns[0]),
        as_drained(plan, sql.rows("flatten_totals", to_be, "recount_together")),
    )


def keys_cte(keys: str) -> str:
    return SQL.render("distinct_keys", keys=keys)


def rows_of(plan: Plan, keys: str) -> str:
    """The flat rows of the source keys that a query selects."""
    if upstream.can_narrow(plan):
        return as_drained(plan, plan.rows, keys)
    is_wanted = plan.key.among(keys, "computed")
    return as_drained(plan, SQL.render("rows_of_keys", rows=plan.rows, is_wanted=is_wanted))


def stale_keys(plan: Plan, among: list[str] | None) -> str:
    """A query for the source keys that are pending, or will be once the tables upstream move."""
    parsed = plan.key.from_text()
    pending = pending_keys(plan, among, trusted_digest(plan))
    if among is not None and len(among) <= FEW_KEYS:
        pending = SQL.render(
            "unless_crowded",
            pending=pending,
            parsed=parsed,
            among=among,
            label=plan.label,
            crowd=max(10 * len(among), 100),
        )
    if not (changes := list(upstream.changes(plan))):
        return pending
    found = [pending]
    for route, keys in changes:
        if route.key.types:
            found.append(route.expansion(f"ARRAY({keys})"))
        else:  # A table of `rebuild_on`.
            found.append(f"{pending_keys(plan, among, literal(''))} WHERE EXISTS ({keys})")
    texts = (SQL.render("key_texts", text=plan.key.text("found"), found=each) for each in found)
    return SQL.render("keys_of_texts", parsed=parsed, texts="\nUNION ".join(texts))


def pending_keys(plan: Plan, among: list[str] | None, digest: str | None = None) -> str:
    """A query for the keys whose stored row may be behind; only those `among` some, if given.

    That is all of them, unless the SQL `digest` gives that of the installed definition.
    """
    return SQL.render(
        "pending_keys",
        parsed=plan.key.from_text(),
        function=naming.pending_function(plan.label),
        digest=digest or wanted_digest(plan),
        among=among,
    )


def wanted_digest(plan: Plan) -> str:
    """Rows of another day are as little use as those of another definition."""
    if not plan.reads_today:
        return literal(plan.digest)
    return SQL.render("digest_today", digest=plan.digest, label=plan.label, today=day.current())


def trusted_digest(plan: Plan) -> str:
    """So are rows whose triggers may have missed a write."""
    return SQL.render(
        "unless_triggers_altered",
        digest=wanted_digest(plan),
        label=plan.label,
        prefix=naming.prefix(plan.label),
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
