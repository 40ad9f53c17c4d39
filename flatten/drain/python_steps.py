"""Which keys a write of flat rows passes on to the calls and to the signals."""

from collections.abc import Callable, Sequence
from functools import partial

from flatten import signals
from flatten.plan.compiled import Plan
from flatten.plan.keys import bounded_by
from flatten.plan.targets import Step, Target
from flatten.sql.blocks import Blocks, execute
from flatten.sql.quoting import array

SQL = Blocks(__file__)

PassedOn = dict[Step, set[str]]


def is_heard(target: Target) -> str:
    """SQL for whether a receiver wants to know, though this process may not have it."""
    if signals.rows_changed.has_listeners(target.plan.model):
        return "true"
    return SQL.render("is_signalled", label=target.label)


def to_signal(plan: Plan, changed: set[str]) -> PassedOn:
    heard = (
        changed and execute(plan.alias, "is_heard", f"SELECT {is_heard(plan.flat_target)}")[0][0]
    )
    return {Step.SIGNALS: changed} if heard else {}


def changed_keys(target: Target, alias: str, columns: Sequence[str]) -> str:
    """An aggregate of the keys that were written, if they are to be signalled."""
    keys = f"array_agg({target.row_key.text(alias, columns)}) FILTER (WHERE {is_heard(target)})"
    return keys if target.is_flat else "NULL"


def calls_among(target: Target, keys: list[str]) -> PassedOn:
    if not (target.plan.calls and target.is_flat):
        return {}
    wanted = target.key.listed(array(keys))
    if target.row_key != target.key:
        wanted = called_keys(target, partial(target.key.among, wanted))
    return stale_calls(target, wanted)


def calls_within(target: Target, after: str | None, until: str | None) -> PassedOn:
    if not (target.plan.calls and target.is_flat):
        return {}
    return stale_calls(target, bounded_by(called_keys(target, target.key.within), after, until))


def called_keys(target: Target, is_wanted: Callable[[str, Sequence[str]], str]) -> str:
    """A query for the keys of flat rows, receipts and failed calls that belong to wanted keys."""
    calls, width = target.plan.targets[Step.CALLS], len(target.key.names)
    pages = [
        calls.key.ordered(table, is_wanted("keyed", table.columns[:width]), "ALL")
        for table in (calls.origin, calls.stored, calls.failed)
    ]
    return calls.key.merged(pages, "ALL")


def stale_calls(target: Target, wanted: str) -> PassedOn:
    """Under the table's lock, which a worker also takes to store a result."""
    calls = target.plan.calls
    assert calls
    found = SQL.run(
        target.alias,
        "stale_calls",
        wanted=wanted,
        receipts=calls.receipts.table,
        is_wanted=calls.key.among("SELECT * FROM flatten_wanted", "wanted"),
        flat=target.storage.table,
        is_flat_row=calls.key.same("flat", "wanted", target.storage.key_columns),
        stale=calls.stale("SELECT * FROM flatten_wanted"),
        text=calls.key.text("found"),
        label=target.label,
        step=Step.CALLS,
    )
    return {Step.CALLS: {key for (key,) in found}} if found else {}
