"""The functions and triggers that record a flat table's changes in the outbox."""

import re
from dataclasses import dataclass

from django.db import connections

from flatten.capture.schema import Schema
from flatten.plan import naming
from flatten.plan.compiled import Plan
from flatten.plan.keys import text_settings
from flatten.plan.queues import Lane
from flatten.plan.registry import flat_sources
from flatten.plan.routes import Capture
from flatten.sql.blocks import Blocks
from flatten.sql.quoting import literal, name

SQL = Blocks(__file__)

LANE_SETTING = "flatten.lane"  # In which a batch tells the triggers on its flat table its own lane.
SMALL_STATEMENT = 100  # Rows. Larger ones have queries of their own, and so their own cached plans.
# One that changes so many, and a quarter as many as all sources hold, queues a rebuild instead.
SWEEPING_ROWS, SWEEPING_SHARE = 100_000, 4
SAMPLE = 1000  # The first rows of such an update tell whether it changes what is read.
ENTRY_SIZE = 1000
FEW_ROWS, WIDEST = 10, 20_000  # An update of so few rows compares values of up to so many bytes.
NARROW = re.compile(r"smallint|integer|bigint|boolean|uuid|date|time[a-z ]*|numeric\(.*\)")

ROWS = {"insert": "new_rows", "update": "old_rows", "delete": "old_rows"}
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
        created = SQL.render(
            "trigger",
            trigger=self.name,
            event=self.event.upper(),
            table=self.table,
            referencing=TRANSITION_TABLES[self.event],
            function=f"{schema}.{self.function}",
        )
        return f"{created};\n{SQL.render('fire_always', table=self.table, trigger=self.name)}"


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
    return ";\n\n".join([function(plan, engine, table, schema), *created])


def function(plan: Plan, engine: str, table: str, schema: Schema) -> str:
    qualified = f"{engine}.{naming.trigger_function(plan.label, table)}"
    head = {"function": qualified, "unless_subscribed": SQL.render("unless_subscribed")}
    if table not in plan.captures:
        return SQL.render("refill_function", **head, rebuild=request_rebuild(plan, engine))
    blocks = (Recorder(plan, engine, table, schema, each).block() for each in plan.captures[table])
    return SQL.render(
        "capture_function",
        **head,
        settings=pinned_settings(plan),
        captures="\n  ".join(blocks),
    )


def pinned_settings(plan: Plan) -> str:
    if all(route.key.is_plain for route in plan.routes.values()):
        return ""
    pinned = text_settings(plan.alias).items()
    return " ".join(f"SET {setting} = {literal(value)}" for setting, value in pinned)


def request_rebuild(plan: Plan, engine: str) -> str:
    return SQL.render("request_rebuild", schema=engine, label=plan.label, lane=Lane.EDIT)


@dataclass
class Recorder:
    """The part of a table's function that records one route's keys.

    A capture without key columns is untied: no key leads from its rows to flat rows, so any change
    to them rebuilds the table.
    """

    plan: Plan
    engine: str
    table: str
    schema: Schema
    capture: Capture

    def block(self) -> str:
        first = {
            event: SQL.render("first_keys", keys=self.keys(event), limit=SMALL_STATEMENT + 1)
            for event in ("insert", "delete")
        }
        return SQL.render(
            "capture",
            **first,
            update=SQL.render("keys_of_one_update", **self.pair(is_few="true")),
            rebuild=request_rebuild(self.plan, self.engine),
            small=SMALL_STATEMENT,
            closer_look=SQL.render("by_event", **{event: self.by_size(event) for event in ROWS}),
            record=self.record_small(),
        )

    def by_size(self, event: str) -> str:
        return SQL.render(
            "by_size",
            rows=ROWS[event],
            small=SMALL_STATEMENT,
            keys=self.keys(event),
            large=self.record_large(event),
            rebuild=request_rebuild(self.plan, self.engine),
        )

    def record_small(self) -> str:
        if not self.capture.key_columns:
            return SQL.render("record_untied", rebuild=request_rebuild(self.plan, self.engine))
        return SQL.render(
            "record_small",
            **self.entry(),
            last_entry=naming.last_entry(self.plan.label),
            place=self.engine + self.capture.route.name,
        )

    def record_large(self, event: str) -> str:
        if not self.capture.key_columns:
            return SQL.render("record_untied_large", keys=self.keys(event))
        sample = SQL.render("most_differ", keys=self.keys(event, str(SAMPLE)), sample=SAMPLE)
        return SQL.render(
            "record_large",
            **self.entry(),
            rows=ROWS[event],
            keys=self.keys(event),
            entry_size=ENTRY_SIZE,
            sweeping_rows=SWEEPING_ROWS,
            sweeping_share=SWEEPING_SHARE,
            most_differ=sample if event == "update" else "true",
            sources=[name for each in self.plan.captures for name in self.schema.members[each]],
        )

    def entry(self) -> dict[str, object]:
        """What a batch writes to a flat table stays whole, or in parts, for those that read it."""
        is_flat = any(model._meta.db_table == self.table for model in flat_sources(self.plan))
        lane_and_xid = (
            SQL.render("as_the_batch", setting=LANE_SETTING, lane=Lane.EDIT)
            if is_flat
            else SQL.render("as_an_edit", lane=Lane.EDIT)
        )
        label, route = self.plan.label, self.capture.route.name
        return {"schema": self.engine, "label": label, "route": route, "lane_and_xid": lane_and_xid}

    def keys(self, event: str, limit: str = "ALL") -> str:
        if event == "update":
            pair = self.pair(is_few=f"flatten_rows <= {FEW_ROWS}")
            return SQL.render("keys_of_update", **pair, limit=limit)
        return SQL.render("keys_of_rows", key=self.key("r"), rows=ROWS[event])

    def key(self, row: str) -> str:
        columns = self.capture.key_columns
        return self.capture.route.key.text(row, columns) if columns else "''::text"

    def pair(self, is_few: str) -> dict[str, str]:
        """The keys of an old row `o` and a new row `n`, and whether they differ in what is read."""
        virtual = self.schema.virtual.get(self.table, {})  # A trigger can read only what is stored.
        columns = sorted({each for c in self.capture.columns for each in virtual.get(c, [c])})
        wide = [
            SQL.render("is_wide", value=f"{row}.{name(column)}", is_few=is_few, widest=WIDEST)
            for column in columns
            if column not in self.narrow_columns()
            for row in "on"
        ]
        differs = SQL.render(
            "differs",
            is_wide=" OR ".join(wide) or "false",
            old=", ".join(f"o.{name(column)}" for column in columns),
            new=", ".join(f"n.{name(column)}" for column in columns),
        )
        return {"old_key": self.key("o"), "new_key": self.key("n"), "differs": differs}

    def narrow_columns(self) -> set[str]:
        connection = connections[self.plan.alias]
        return {
            column
            for relation in self.plan.selection.relations
            if relation.table == self.table
            for column, field in relation.reads.items()
            if NARROW.fullmatch(field.db_type(connection) or "")
        }
