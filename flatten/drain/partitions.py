"""The SQL that computes a partition's windows again, as far as its changes can have reached.

It all happens in the database, so a worker's memory does not grow with a partition.
"""

from contextlib import AbstractContextManager, nullcontext

from flatten.capture import outbox
from flatten.conf import setting
from flatten.plan.queues import EDITS
from flatten.plan.targets import Step, Target
from flatten.plan.windowed import WindowedPlan
from flatten.sql.blocks import Blocks
from flatten.sql.transactions import configured

SQL = Blocks(__file__)


def partitioned_by(target: Target) -> WindowedPlan | None:
    """The plan whose partitions are the keys of `target`."""
    plan = target.plan
    return plan if isinstance(plan, WindowedPlan) and target.step == Step.PARTITIONS else None


def time_for(target: Target) -> AbstractContextManager[None]:
    """A partition cannot be split, so it takes as long as its size needs."""
    is_partition = partitioned_by(target)
    return configured(target.alias, {"statement_timeout": 0}) if is_partition else nullcontext()


def noting_changes(plan: WindowedPlan, inputs_written: str, *, every_group: bool) -> str:
    """A rebuild asks for whole partitions in the end, so it notes only the rows that go."""
    return SQL.render(
        "note_changes",
        inputs_written=inputs_written,
        changes=plan.changes,
        columns=", ".join(plan.place_columns),
        is_edit=str(every_group),
    )


def ask_for_all_of(plan: WindowedPlan, gids: list[str]) -> None:
    SQL.run(plan.alias, "ask_for_whole", changes=plan.changes, gids=gids, unless="false")


def refresh_statement(plan: WindowedPlan, gids: list[str]) -> str:
    """A partition with no change noted is computed whole."""
    windows, key, last = plan.windows, plan.flat_key, plan.targets[Step.WINDOWED]
    places = None if plan.selection.top else plan.places
    noted = SQL.render("is_noted", changes=plan.changes)
    values = windows.value_columns
    statement = SQL.render(
        "refresh_windows",
        changes=plan.changes,
        gids=gids,
        order=f", {places.sorting()}" if places else "",
        compared=compared(plan, "ROW({new})::record *<> ROW({old})::record"),
        windows=windows.table,
        key=", ".join(key.names),
        values=", ".join(values),
        new_values=", ".join(f"excluded.{each}" for each in values),
        is_gone=key.same("kept", "gone"),
        text=key.text("found"),
        place=outbox.place(last, EDITS),
        edits=outbox.within(last, EDITS),
        size=setting("BATCH_SIZE"),
    )
    whole = SQL.render("ask_for_whole", changes=plan.changes, gids=gids, unless=noted)
    return f"{whole};\n{statement}"


def drift(plan: WindowedPlan, wanted: str) -> str:
    """A query for the partitions among `wanted` whose stored windows are wrong."""
    by_text = 'ROW({new})::text COLLATE "C" <> ROW({old})::text'
    return SQL.render(
        "wrong_partitions", wanted=wanted, changes=plan.changes, compared=compared(plan, by_text)
    )


def compared(plan: WindowedPlan, comparison: str) -> str:
    """From the rows `taken` and `first` to `different` and `gone`."""
    key, windows = plan.flat_key, plan.windows
    new, old = (
        ", ".join(f"{row}.{w}" for w in windows.value_columns) for row in ("computed", "kept")
    )
    names = ", ".join(key.names)
    if plan.selection.top:
        gone = SQL.render("out_of_top", key=names, windows=windows.table)
    else:
        same = key.same("input", "taken")
        gone = SQL.render("without_input", key=names, inputs=plan.inputs.table, same=same)
    return SQL.render(
        "compared_windows",
        computed=computed(plan),
        windows=windows.table,
        same=key.same("kept", "computed"),
        differs=comparison.format(new=new, old=old),
        gone=gone,
    )


def computed(plan: WindowedPlan) -> str:
    """The windows of the rows that the changes in `first` may have reached."""
    places, top, names = plan.places, plan.selection.top, ", ".join(plan.flat_key.names)
    whole, windows = (
        f"SELECT * FROM {plan.inputs.table} WHERE gid = ",
        plan.windows_of(plan.selection),
    )
    if top or not places:
        rows = (
            places.head("first.gid", top.most + plan.ahead)
            if top and places
            else f"{whole}first.gid"
        )
        is_kept = f"{top.rank} <= {top.most}" if top else "true"
        return SQL.render("from_the_start", key=names, windows=windows, rows=rows, is_kept=is_kept)
    start = "SELECT first.*"
    if rows_before := plan.back + plan.ahead:
        start = SQL.render(
            "earlier_place",
            columns=", ".join(places.columns),
            own=", ".join(f"first.{column}" for column in places.columns),
            before=places.before("first.in_part", "first", rows_before),
            order=places.sorting(),
        )
    overs = enumerate(plan.selection.overs)
    return SQL.render(
        "from_a_place",
        start=start,
        previous=places.before("first.in_part", "start", 1),
        stored=plan.windows.table,
        is_previous=plan.flat_key.same("kept", "previous"),
        key=names,
        local_key=", ".join(plan.flat_key.values("local")),
        carried=", ".join(f"{over.carried.format(f'w{n}')} AS w{n}" for n, over in overs),
        windows=windows,
        order=", ".join(term.sql for term in places.order),
        rows=f"{places.onwards('first.in_part', 'start')}\nUNION ALL {whole}first.in_whole",
        back=plan.back,
    )
