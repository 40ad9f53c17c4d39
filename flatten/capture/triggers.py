"""The functions and triggers that record a flat table's changes in the outbox."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from flatten.capture.schema import Schema
from flatten.plan import naming
from flatten.plan.compiled import Plan
from flatten.plan.keys import text_settings
from flatten.plan.lanes import Lane
from flatten.plan.routes import Capture
from flatten.sql.blocks import Blocks
from flatten.sql.quoting import literal, name

SQL = Blocks(__file__)

EDIT_ROWS = 100  # A statement that changes more rows is a bulk write.
TRANSACTION_ROWS = 500  # So is the rest of a transaction that has changed this many.
ENTRY_SIZE = 1000
FEW_ROWS, WIDEST = 10, 20_000  # An update of so few rows compares values of up to so many bytes.

TRANSITION_TABLES = {
    "insert": "REFERENCING NEW TABLE AS new_rows",
    "update": "REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows",
    "delete": "REFERENCING OLD TABLE AS old_rows",
    "truncate": "",
}


@dataclass(frozen=True)
class Trigger:
    table: str
    function: str
    event: str

    @property
    def name(self) -> str:
        return f"{self.function}_{self.event}"

    def create(self, schema: str) -> str:
        return SQL.render(
            "trigger",
            trigger=self.name,
            event=self.event.upper(),
            table=self.table,
            referencing=TRANSITION_TABLES[self.event],
            function=f"{schema}.{self.function}",
        )


def watched(plan: Plan) -> list[str]:
    """The tables that get triggers: the sources, and the flat table in case it is truncated."""
    return [*plan.captures, plan.model._meta.db_table]


def wanted(plan: Plan, members: dict[str, list[str]]) -> list[Trigger]:
    """`members` gives each table's qualified name, with those of its partitions."""
    return [
        Trigger(member, naming.trigger_function(plan.label, table), event)
        for table, family in members.items()
        for member in family
        for event in (TRANSITION_TABLES if table in plan.captures else ["truncate"])
    ]


def script(plan: Plan, engine: str, table: str, schema: Schema) -> str:
    """The statements that install one table's function and triggers, in the schema `engine`."""
    created = [trigger.create(engine) for trigger in wanted(plan, {table: schema.members[table]})]
    return ";\n\n".join([function(plan, engine, table, schema.virtual.get(table, {})), *created])


def function(plan: Plan, schema: str, table: str, virtual: dict[str, list[str]]) -> str:
    qualified = f"{schema}.{naming.trigger_function(plan.label, table)}"
    rebuild = SQL.render(
        "request_rebuild", schema=schema, label=plan.label, request_lane=Lane.REQUEST
    )
    if table not in plan.captures:
        return SQL.render("refill_function", function=qualified, rebuild=rebuild)
    captures = [  # A trigger cannot read a virtual column, so it watches those behind it.
        replace(each, columns={stored for c in each.columns for stored in virtual.get(c, [c])})
        for each in plan.captures[table]
    ]
    return SQL.render(
        "capture_function",
        function=qualified,
        settings=pinned_settings(plan),
        probe=by_event(lambda event: SQL.render("probe", rows=rows(event), limit=EDIT_ROWS + 1)),
        columns=sorted({column for each in captures for column in each.columns}),
        rebuild=rebuild,
        record="\n    ".join(
            [
                *(record_untied(each, rebuild) for each in captures if not each.key_columns),
                record(plan, schema, [each for each in captures if each.key_columns]),
            ]
        ),
    )


def pinned_settings(plan: Plan) -> str:
    """Each costs every call some time. The last one keeps the text of two floats apart."""
    pinned = text_settings(plan.alias)
    if all(route.key.is_plain for route in plan.routes.values()):
        pinned = {"extra_float_digits": pinned["extra_float_digits"]}
    return " ".join(f"SET {setting} = {literal(value)}" for setting, value in pinned.items())


def record_untied(capture: Capture, rebuild: str) -> str:
    """No key leads from these rows to flat rows, so any change to them rebuilds the table."""
    changed = changed_keys(capture, "update") if capture.columns else "SELECT WHERE false"
    return SQL.render("record_untied", changed=changed, rebuild=rebuild)


def record(plan: Plan, schema: str, captures: list[Capture]) -> str:
    def each_capture(block: str, **values: object) -> str:
        return by_event(
            lambda event: "\n    ".join(
                SQL.render(
                    block,
                    schema=schema,
                    label=plan.label,
                    route=capture.route.name,
                    keys=changed_keys(capture, event),
                    **values,
                )
                for capture in captures
            )
        )

    lanes = {"bulk_lane": Lane.BULK, "edit_lane": Lane.EDIT}
    return SQL.render(
        "by_size",
        edit_rows=EDIT_ROWS,
        bulk=each_capture("record_bulk", bulk_lane=Lane.BULK, entry_size=ENTRY_SIZE),
        choose_lane=SQL.render("choose_lane", transaction_rows=TRANSACTION_ROWS, **lanes),
        edit=each_capture("record_edit", last_entry=naming.last_entry(plan.label)),
    )


def by_event(statements: Callable[[str], str]) -> str:
    events = ("insert", "update", "delete")
    return SQL.render("by_event", **{event: statements(event) for event in events})


def rows(event: str) -> str:
    return "old_rows" if event == "delete" else "new_rows"


def changed_keys(capture: Capture, event: str) -> str:
    key = capture.route.key.text("r", capture.key_columns)
    if event == "update":
        values = [f"r.{name(column)}" for column in sorted(capture.columns)]
        wide = [SQL.render("is_wide", value=v, few_rows=FEW_ROWS, widest=WIDEST) for v in values]
        image = f"ROW({', '.join(values)})::text"
        return SQL.render("keys_of_update", key=key, image=image, is_wide=" OR ".join(wide))
    return SQL.render("keys_of_rows", key=key, rows=rows(event))
