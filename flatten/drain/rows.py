"""Compares some stored rows with their definition, and rewrites those that differ."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from flatten.drain import partitions, python_steps, reach, totals
from flatten.drain.partitions import partitioned_by, time_for
from flatten.plan.grouped import GroupedPlan
from flatten.plan.keys import Key, Keyed, bounded_by
from flatten.plan.targets import Step, Target
from flatten.plan.windowed import WindowedPlan
from flatten.sql.blocks import Blocks, execute
from flatten.sql.quoting import array, name

SQL = Blocks(__file__)


class KeyRange(NamedTuple):
    """The keys after one and up to another. None is an open end."""

    after: str | None
    until: str | None


@dataclass
class Writes:
    count: int = 0
    passed_on: dict[Step, set[str]] = field(default_factory=dict)  # Keys for the later steps.

    def add(self, other: "Writes") -> None:
        self.count += other.count
        for step, keys in other.passed_on.items():
            self.passed_on.setdefault(step, set()).update(keys)


def inputs_of(target: Target) -> GroupedPlan | WindowedPlan | None:
    """The plan whose inputs `target` is. A key has any number of those, not one row."""
    plan = target.plan
    is_first = target.step == Step.ROWS
    return plan if isinstance(plan, GroupedPlan | WindowedPlan) and is_first else None


def wanted_columns(key: Key) -> list[str]:
    """What `differences` calls the columns of a key, which a deleted row has too."""
    return [f"wanted_{each}" for each in key.names]


def stored_rows(target: Target) -> str:
    if inputs_of(target):
        return SQL.render("stored_inputs", inputs=target.storage.table)
    return target.storage.rows


def differences(target: Target, wanted: str, by: str) -> str:
    """`wanted` is a query for keys. `by` names the block that compares two rows."""
    if plan := partitioned_by(target):
        return partitions.drift(plan, wanted)
    same = target.key.same("every_row", "wanted")
    computed, stored = (
        SQL.render("look_up", rows=rows, same=same) for rows in (target.rows, stored_rows(target))
    )
    if inputs_of(target) or target.row_key != target.key:
        sides = (SQL.render("look_up_each", wanted=wanted, rows=r) for r in (computed, stored))
        return side_by_side(target, *sides, by=by)
    renamed = zip(target.key.values("wanted"), wanted_columns(target.key), strict=True)
    return SQL.render(
        "differences",
        wanted=wanted,
        wanted_as_w=", ".join(f"{value} AS {column}" for value, column in renamed),
        computed=computed,
        stored=stored,
        comparison=SQL.render(by, stored="stored"),
    )


def side_by_side(target: Target, computed: str, stored: str, *, by: str) -> str:
    key, owner = target.row_key, inputs_of(target)
    pairs = list(zip(key.collated("computed"), key.collated("stored"), strict=True))
    wanted = zip(pairs, wanted_columns(key), strict=True)
    columns = [f"coalesce({a}, {b}) AS {column}" for (a, b), column in wanted]
    if owner:
        pairs += [(f"computed.{n}", f"stored.{n}") for n in owner.identity[len(pairs) :]]
    return SQL.render(
        "side_by_side",
        wanted_as_w=", ".join([*columns, *["stored.place"] * bool(owner)]),
        computed=computed,
        stored=stored,
        same=" AND ".join(f"{a} = {b}" for a, b in pairs),
        comparison=SQL.render(by, stored="stored.whole" if owner else "stored"),
    )


def writing(target: Target, different: str, *, every_group: bool = True) -> str:
    storage, columns = target.storage, ", ".join(target.storage.columns)
    if owner := inputs_of(target):
        rewrite = SQL.render(
            "rewrite_inputs",
            differences=different,
            inputs=storage.table,
            columns=columns,
            key=", ".join(wanted_columns(target.key)),
        )
        return adding_up(owner, rewrite, every_group=every_group)
    wanted = wanted_columns(target.row_key)
    gone = f"SELECT {', '.join(wanted)} FROM different WHERE k0 IS NULL"
    names = ", ".join(storage.names)
    assignments = ", ".join(f"{column} = excluded.{column}" for column in storage.columns)
    return SQL.render(
        "refresh",
        differences=different,
        flat=storage.table,
        is_gone=target.row_key.among(gone, "flat", storage.key_columns),
        insert=f"INSERT INTO {storage.table} ({columns}) SELECT {names} FROM different",
        update=f"({', '.join(map(name, storage.key_columns))}) DO UPDATE SET {assignments}",
        changed=python_steps.changed_keys(target, "different", wanted),
    )


def adding_up(plan: GroupedPlan | WindowedPlan, inputs_written: str, *, every_group: bool) -> str:
    if isinstance(plan, WindowedPlan):
        return partitions.noting_changes(plan, inputs_written, every_group=every_group)
    return totals.adding_up(plan, inputs_written, every_group=every_group)


def unedited(target: Target, rows: str, columns: Sequence[str]) -> str:
    """Bulk work leaves a flat row to an edit that waits for it, which must land whole."""
    if not (target.is_flat and target.step == Step.ROWS):
        return rows
    key = target.key.text("found", columns)
    return SQL.render("unedited", rows=rows, key=key, edited=reach.edited_keys(target))


def refresh_statement(
    target: Target, keys: list[str], by: str = "other_bytes", *, in_bulk: bool = False
) -> str:
    if plan := partitioned_by(target):
        return partitions.refresh_statement(plan, keys)
    different = differences(target, target.key.listed(array(keys)), by)
    return writing(
        target, unedited(target, different, wanted_columns(target.key)) if in_bulk else different
    )


def refresh(
    target: Target, keys: list[str], by: str = "other_bytes", *, in_bulk: bool = False
) -> Writes:
    with time_for(target):
        written = run(target, refresh_statement(target, keys, by, in_bulk=in_bulk))
    if target.step == Step.TOTALS and not partitioned_by(target):
        written.passed_on[Step.GROUPS] = set(keys)
    written.passed_on |= python_steps.calls_among(target, keys)
    return written


def refresh_range(target: Target, keys: KeyRange) -> Writes:
    written = run(target, bounded_by(range_statement(target, keys), *keys))
    written.passed_on |= python_steps.calls_within(target, *keys)
    return written


def range_statement(target: Target, keys: KeyRange) -> str:
    key, storage = target.key, target.storage
    computed, stored = (
        SQL.render("in_range", rows=rows, within=key.within("every_row"))
        for rows in (target.dense_rows, stored_rows(target))
    )
    if not is_empty(target, Keyed(storage.table, storage.key_columns[: len(key.names)]), keys):
        different = side_by_side(target, computed, stored, by="other_bytes")
        different = unedited(target, different, wanted_columns(key))
        return writing(target, different, every_group=False)
    added = unedited(target, computed, key.names)
    insert = f"INSERT INTO {storage.table} ({', '.join(storage.columns)}) {added}"
    if owner := inputs_of(target):
        return adding_up(owner, SQL.render("fill_inputs", insert=insert), every_group=False)
    return SQL.render(
        "fill",
        insert=insert,
        key=", ".join(map(name, storage.key_columns)),
        changed=python_steps.changed_keys(target, "added", storage.key_columns),
    )


def is_empty(target: Target, table: Keyed, keys: KeyRange) -> bool:
    first = target.key.ordered(table, target.key.within("keyed", table.columns), "1")
    return not execute(target.alias, "is_empty", bounded_by(first, *keys))


def afterwards(target: Target) -> list[str]:
    """The statements that complete one which has written some of its rows."""
    plan = inputs_of(target)
    return [totals.revising(plan)] if isinstance(plan, GroupedPlan) and plan.sql.indexed else []


def run(target: Target, statement: str) -> Writes:
    [(count, recount, changed)] = execute(target.alias, "refresh", statement)
    for each in afterwards(target) if count else []:
        execute(target.alias, "revise_totals", each)
    later = {Step.TOTALS: recount, Step.SIGNALS if target.is_flat else Step.GROUPS: changed}
    return Writes(int(count), {step: set(keys) for step, keys in later.items() if keys})
