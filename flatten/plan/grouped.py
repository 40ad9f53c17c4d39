"""The plan of a grouped table. A change passes through two tables of the engine's own.

    sources ──► inputs ──new minus old──► totals ──► flat table

The inputs hold each source row's group and what it gives to each aggregate. The totals hold one row
of running figures for each group, and change in the same statement as the inputs do.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from flatten.plan import casts, equal_values, naming
from flatten.plan.compiled import Plan, compiling_connection
from flatten.plan.indexed import MOVED, Indexed, Inputs
from flatten.plan.keys import GROUP_KEY, Key, Keyed
from flatten.plan.orm.grouping import GroupColumn, Grouping, GroupingCompiler
from flatten.plan.partials import TOTALS, added
from flatten.plan.storage import Storage
from flatten.plan.targets import Step, Target
from flatten.sql.blocks import Blocks
from flatten.sql.quoting import literal, unsized

SQL = Blocks(__file__)


def group_text(values: list[str]) -> str:
    return SQL.render("group_text", values=", ".join(values))


def group_key(text: str) -> str:
    return SQL.render("group_key", text=text)


def in_range(selection: str, key: Key) -> str:
    return SQL.render("selection_in_range", selection=selection, within=key.within("selected"))


def hashed_by_group(inputs: str, names: list[str]) -> str:
    """`inputs` have their group's text as `gid`. In a range, each is best hashed only once."""
    columns = ", ".join("hashed.gid" if each == "gid" else f"input.{each}" for each in names)
    key = group_key("gid")
    return SQL.render("inputs_hashed_by_group", inputs=inputs, columns=columns, key=key)


ALL_ROWS = group_key(group_text([]))  # The key of a table with no grouping column.


class GroupedPlan(Plan):
    compiler = GroupingCompiler
    later_steps = (Step.GROUPS,)

    @property
    def flat_key(self) -> Key:
        return GROUP_KEY

    def rows_of(self, selection: Grouping, fields: list[Any]) -> str:
        sql = GroupSql(self, selection, fields)
        return SQL.render(
            "from_sources",
            inputs=sql.inputs,
            totals=sql.totals_of("flatten_inputs"),
            rows=sql.rows("flatten_totals", "flatten_inputs", "recount_together"),
        )

    def with_needed(self, field: Any) -> list[Any]:
        grouping = [self.fields[group.number] for group in self.selection.groups]
        return [field] if field in grouping else [*grouping, field]

    @cached_property
    def sql(self) -> "GroupSql":
        return GroupSql(self, self.selection, self.fields)

    @property
    def identity(self) -> list[str]:
        return self.sql.identity

    @cached_property
    def inputs(self) -> Storage:
        table = naming.workspace_table(self.label, self.digest, "inputs")
        return Storage(table, tuple(self.key.names), tuple(self.sql.input_values))

    @cached_property
    def totals(self) -> Storage:
        table = naming.workspace_table(self.label, self.digest, "totals")
        return Storage(table, ("gid",), tuple(self.sql.merged("a", "b")))

    @property
    def workspace(self) -> dict[str, str]:
        inputs, totals, identity = (
            self.inputs.table,
            self.totals.table,
            ", ".join(self.sql.identity),
        )
        # Any of them finds a group's inputs.
        indexes = dict.fromkeys(f"gid, {each.index}" for each in self.sql.indexed) or ["gid"]
        return {
            inputs: SQL.render(
                "create_inputs",
                table=inputs,
                rows=self.sql.inputs,
                identity=identity,
                indexes=";\n".join(f"CREATE INDEX ON {inputs} ({each})" for each in indexes),
            ),
            totals: SQL.render("create_totals", table=totals, rows=self.sql.totals_of(inputs)),
        }

    @property
    def first_rows(self) -> list[str]:
        """With no grouping column the one row of totals is always there, even for no inputs."""
        rows = self.sql.totals_of(self.inputs.table)
        return [] if self.selection.groups else [f"INSERT INTO {self.totals.table} {rows}"]

    @property
    def key_type(self) -> str:
        return f"{self.key.name} in groups"

    def with_inputs(self) -> tuple[Key, str]:
        return GROUP_KEY, self.sql.untyped(self.totals.table, self.inputs.table, "recount_each")

    def sql_targets(self) -> list[Target]:
        def target(step: Step, key: Key, storage: Storage, rows: str, *keys: Keyed) -> Target:
            return Target(self, step, key, storage, rows, rows, *keys)

        sql, inputs, totals, flat = self.sql, self.inputs, self.totals, self.flat
        stored = inputs.distinct(self.key)
        groups = Keyed(inputs.table, ["gid"], is_crowded=True)
        if not self.selection.groups:
            groups = Keyed(f"(SELECT {ALL_ROWS} AS k0)")
        recounted = (
            f"SELECT * FROM ({sql.totals_of(inputs.table)}) AS t ({', '.join(totals.names)})"
        )
        rows = sql.rows(totals.table, inputs.table, "recount_each")
        first = target(Step.ROWS, self.key, inputs, sql.inputs, self.source_table.keyed, stored)
        return [
            replace(first, dense_rows=sql.inputs_in_range),
            target(Step.TOTALS, GROUP_KEY, totals, recounted, groups, totals.keyed),
            target(Step.GROUPS, GROUP_KEY, flat, rows, totals.keyed, flat.keyed),
        ]


def listed(figures: list[dict[str, str]]) -> str:
    columns = {name: sql for each in figures for name, sql in each.items()}
    return "".join(f",\n  {sql} AS {name}" for name, sql in columns.items())


@dataclass
class GroupSql:
    plan: Plan
    grouping: Grouping
    fields: list[Any]

    @property
    def identity(self) -> list[str]:
        """The columns that tell two inputs apart."""
        return [*self.plan.key.names, *["gid", "part"] * self.grouping.has_parts]

    @property
    def stored_groups(self) -> list[str]:
        return [f"g{n}" for n, group in enumerate(self.grouping.groups) if not group.spelling]

    @property
    def input_values(self) -> list[str]:
        parts = ["part"] * self.grouping.has_parts
        return ["gid", *parts, *self.stored_groups, *self.grouping.inputs, *self.extra_inputs]

    @property
    def indexed(self) -> list[Indexed]:
        return [each for each in dict.fromkeys(self.grouping.partials) if isinstance(each, Indexed)]

    @property
    def extra_inputs(self) -> dict[str, str]:
        return {name: sql for each in self.indexed for name, sql in each.extra_inputs.items()}

    @cached_property
    def inputs(self) -> str:
        return self.inputs_from(self.plan.composed(self.grouping.query), is_hashed=True)

    @property
    def inputs_in_range(self) -> str:
        selection = in_range(self.plan.composed(self.grouping.query), self.plan.key)
        names = [*self.plan.key.names, *self.input_values]
        return hashed_by_group(self.inputs_from(selection, is_hashed=False), names)

    def inputs_from(self, selection: str, *, is_hashed: bool) -> str:
        grouping, connection = self.grouping, compiling_connection(self.plan)
        typed, hashed = [], []
        for number, group in enumerate(grouping.groups):
            field, output = self.fields[group.number], grouping.output_fields[group.number]
            if group.spelling:
                hashed.append(equal_values.by_collation(f"g{number}", output, connection))
            else:
                value = casts.column(f"g{number}", output, field, connection)
                value = equal_values.normal(value, field, connection)
                typed.append(f"{value} AS g{number}")
                hashed.append(equal_values.canonical(value, field, connection))
        text = group_text(hashed)
        columns = [
            self.plan.key.selected(self.plan.typed_key),
            f"{group_key(text) if is_hashed else text} AS gid",
            *["part"] * grouping.has_parts,
            *typed,
            *grouping.inputs,
            *(f"{sql} AS {name}" for name, sql in self.extra_inputs.items()),
        ]
        spellings = [group.spelling.input for group in grouping.groups if group.spelling]
        return SQL.render(
            "inputs",
            distinct=f"DISTINCT ON ({', '.join(self.identity)}) " * grouping.repeats,
            columns=",\n  ".join(columns),
            selection=selection,
            order=f" ORDER BY {', '.join([*self.identity, *spellings])}" * grouping.repeats,
        )

    def changes(self, signed: str) -> str:
        """`signed` selects inputs, and a column `sign` that is 1 or -1."""
        return self.by_group(signed, [each.changes for each in self.grouping.partials])

    def totals_of(self, inputs: str) -> str:
        signed = f"SELECT 1 AS sign, * FROM {inputs}"
        figures = [each.counted for each in self.grouping.partials]
        if self.grouping.groups:
            return self.by_group(signed, figures)
        return SQL.render("totals_of_all", gid=ALL_ROWS, signed=signed, figures=listed(figures))

    def by_group(self, signed: str, figures: list[dict[str, str]]) -> str:
        groups = ", ".join(["gid", *self.stored_groups])
        return SQL.render("changes", groups=groups, signed=signed, figures=listed(figures))

    def merged(self, a: str, b: str) -> dict[str, str]:
        """Each column of the totals, from two rows of them, either of which may be all NULL."""
        columns = {name: f"coalesce({a}.{name}, {b}.{name})" for name in self.stored_groups}
        columns["n"] = added(a, b, "n")
        for partial in self.grouping.partials:
            columns |= partial.merged(a, b)
        return columns

    def moved(self, inputs: Inputs) -> str:
        """A table of what the rows of `flatten_signed` leave in doubt in each group."""
        first, *rest = (f"({each.moved(inputs)}) AS {each.column}" for each in self.indexed)
        joins = "".join(f"\nFULL JOIN {each} USING (gid)" for each in rest)
        return f"(SELECT * FROM {first}{joins}) AS {MOVED}"

    def revised(self, figures: dict[str, str], come: str | None, inputs: Inputs) -> dict[str, str]:
        """The indexed `figures`, made right. `come` is a row of `changes`, unless written."""
        columns = {}
        for each in self.indexed:
            figure = figures[each.column]
            right = each.revised(figure, f"{come}.{each.column}" if come else "NULL", inputs)
            columns[each.column] = (
                f"CASE WHEN {each.is_in_doubt(figure)} THEN {right} ELSE {figure} END"
            )
        return columns

    def untyped(self, totals: str, inputs: str, recount_by: str) -> str:
        """Each group's values. `recount_by` names the block that joins the recounted aggregates."""
        grouping, composed, recount = self.grouping, self.plan.composed, ""
        is_shown = f"{TOTALS}.n > 0"
        if not grouping.groups:  # Only this form counts no inputs as 0.
            is_shown, recount_by = f"{TOTALS}.gid = {ALL_ROWS}", "recount_each"
        if grouping.recounts:
            inexact = dict.fromkeys(each.inexact for each in grouping.partials if each.inexact)
            aggregates = enumerate(map(composed, grouping.recounts))
            recount = SQL.render(
                recount_by,
                aggregates=", ".join(f"{sql} AS flatten_r{n}" for n, sql in aggregates),
                inputs=inputs,
                inexact="true" if grouping.always_recounts else " OR ".join(inexact),
                **{"totals": totals} if recount_by == "recount_together" else {},
            )
        values = "".join(f",\n  {composed(sql)} AS c{n}" for n, sql in enumerate(grouping.values))
        joins = "\n".join([recount, *self.reused_groups()])
        return SQL.render(
            "from_totals", values=values, totals=totals, joins=joins, is_shown=is_shown
        )

    def rows(self, totals: str, inputs: str, recount_by: str) -> str:
        grouping, query = self.grouping, self.untyped(totals, inputs, recount_by)
        stored = {group.number for group in grouping.groups if not group.spelling}
        outputs = [
            field if number in stored else output  # A group's value has its column's type already.
            for number, (field, output) in enumerate(
                zip(self.fields, grouping.output_fields, strict=False)
            )
        ]
        return self.plan.typed(query, "k0", outputs, self.fields)

    def reused_groups(self) -> list[str]:
        """A value is stored in its column's type, but beside an aggregate it needs its own."""
        connection, values = compiling_connection(self.plan), []
        for number, group in enumerate(self.grouping.groups):
            if group.reused:
                value, field = f"{TOTALS}.g{number}", self.fields[group.number]
                own = self.grouping.output_fields[group.number] or field
                value = casts.in_local_time(casts.across_json(value, field, own), field, own)
                kind = own.db_type(connection) or field.db_type(connection)
                values.append(f"({value})::{unsized(kind)} AS g{number}")
        return [SQL.render("reused_groups", values=", ".join(values))] if values else []

    @property
    def group_name(self) -> str:
        """How people are told of a group: `region="North", month="2025-01-01"`."""

        def part(number: int, group: GroupColumn) -> str:
            value = group.spelling.value if group.spelling else f"{TOTALS}.g{number}"
            name = literal(f"{self.fields[group.number].name}=")
            return f"{name} || coalesce(to_json({value})::text, 'null')"

        parts = [part(*each) for each in enumerate(self.grouping.groups)]
        return f"concat_ws(', ', {', '.join(parts)})" if parts else "'all rows'"
