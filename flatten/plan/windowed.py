"""The plan of a table with windows. A change passes through tables of the engine's own.

    sources ──► inputs ──from the first changed place──► windows ──► flat table

The inputs hold each row's partition, and all that its columns and windows read. A small table of
changes notes the places at which inputs have come or gone. The windows hold each row's values, from
which a running value goes on.
"""

from functools import cached_property
from typing import Any

from flatten.plan import equal_values, grouped, naming
from flatten.plan.compiled import Plan, compiling_connection
from flatten.plan.keys import GROUP_KEY, Key, Keyed
from flatten.plan.orm.windows import WindowCompiler, Windowing
from flatten.plan.places import Places, untied
from flatten.plan.storage import Storage
from flatten.plan.targets import Step, Target
from flatten.sql.blocks import Blocks

SQL = Blocks(__file__)


class WindowedPlan(Plan):
    compiler = WindowCompiler
    selection: Windowing
    later_steps = (Step.PARTITIONS, Step.WINDOWED)

    def rows_of(self, selection: Windowing, fields: list[Any]) -> str:
        return self.rows_from(f"({self.inputs_of(selection)})", selection, fields)

    def rows_from(self, inputs: str, selection: Any = None, fields: Any = None) -> str:
        """The flat rows of whole partitions, from a table or a subquery of their inputs."""
        selection = selection or self.selection
        windows = f"SELECT flatten_i.*{self.windows_of(selection)} FROM {inputs} AS flatten_i"
        return self.finished(f"({windows}) AS flatten_w", selection, fields)

    def inputs_of(self, selection: Windowing) -> str:
        gid = grouped.group_key(self.partition_text(selection))
        return self.inputs_from(self.composed(selection.query), selection, gid)

    @property
    def inputs_in_range(self) -> str:
        selection = self.selection
        query = grouped.in_range(self.composed(selection.dense), self.key)
        inputs = self.inputs_from(query, selection, self.partition_text(selection))
        return grouped.hashed_by_group(inputs, [*self.identity, "gid", *selection.inputs])

    def inputs_from(self, query: str, selection: Windowing, gid: str) -> str:
        columns = [self.flat_key.selected(self.typed_flat_key), f"{gid} AS gid", *selection.inputs]
        return SQL.render("inputs_of_windows", columns=", ".join(columns), selection=query)

    def partition_text(self, selection: Windowing) -> str:
        connection, hashed = compiling_connection(self), []
        for column, field, may_be_spelt_otherwise in selection.partition:
            if may_be_spelt_otherwise:
                hashed.append(equal_values.by_collation(column, field, connection))
            elif field:
                normal = equal_values.normal(column, field, connection)
                hashed.append(equal_values.canonical(normal, field, connection))
            else:
                hashed.append(column)
        return grouped.group_text(hashed)

    def windows_of(self, selection: Windowing) -> str:
        """More columns for a select list over inputs."""
        overs = enumerate(selection.overs)
        return "".join(f",\n  {self.composed(over.sql)} AS w{number}" for number, over in overs)

    def untyped(self, rows: str, selection: Windowing) -> str:
        values = (f"{self.composed(sql)} AS c{n}" for n, sql in enumerate(selection.values))
        columns, condition = [*self.flat_key.names, *values], self.composed(selection.condition)
        return SQL.render(
            "of_windows", columns=",\n  ".join(columns), rows=rows, condition=condition
        )

    def finished(self, rows: str, selection: Windowing, fields: Any = None) -> str:
        query, key = self.untyped(rows, selection), ", ".join(self.flat_key.names)
        return self.typed(
            query, key, selection.output_fields, self.fields if fields is None else fields
        )

    def stored_rows(self, within: str = "true") -> str:
        tables = {"inputs": self.inputs.table, "windows": self.windows.table}
        return SQL.render(
            "with_windows", **tables, key=", ".join(self.flat_key.names), within=within
        )

    def with_inputs(self) -> tuple[Key, str]:
        return self.flat_key, self.untyped(self.stored_rows(), self.selection)

    @property
    def identity(self) -> list[str]:
        return self.flat_key.names

    def own_table(self, job: str) -> str:
        return naming.workspace_table(self.label, self.digest, job)

    @cached_property
    def inputs(self) -> Storage:
        values = (*self.identity[len(self.key.names) :], "gid", *self.selection.inputs)
        return Storage(self.own_table("inputs"), tuple(self.key.names), values)

    @cached_property
    def windows(self) -> Storage:
        values = tuple(f"w{number}" for number in range(len(self.selection.overs)))
        return Storage(self.own_table("windows"), (*self.identity, "gid"), values)

    @property
    def changes(self) -> str:
        return self.own_table("changes")

    @cached_property
    def places(self) -> Places | None:
        """None if a change may reach any row of its partition, so that all of it has to be read."""
        overs, top = self.selection.overs, self.selection.top
        longest = max((over.order for over in overs), key=len)
        order = untied(longest, self.identity)
        peers = min(len(over.order) for over in overs)
        if not peers or any(o.ahead is None or o.order != order[: len(o.order)] for o in overs):
            return None
        if top:
            is_bounded = not top.is_dense and (peers == len(order) or not self.ahead)
        else:
            is_bounded = all(over.back is not None for over in overs)
        return Places(self.inputs.table, order, peers) if is_bounded else None

    @property
    def back(self) -> int:
        return max(over.back or 0 for over in self.selection.overs)

    @property
    def ahead(self) -> int:
        return max(over.ahead or 0 for over in self.selection.overs)

    @property
    def place_columns(self) -> list[str]:
        """What a change is noted by."""
        ordered = self.places.columns if self.places and not self.selection.top else []
        return list(dict.fromkeys([*self.identity, "gid", *ordered]))

    @property
    def workspace(self) -> dict[str, str]:
        inputs, windows, places = self.inputs.table, self.windows.table, self.places
        key = ", ".join(self.identity)
        constraints = [f"ADD PRIMARY KEY ({key})"]
        constraints += [
            f"ALTER {term.column} SET NOT NULL"
            for term in (places.order if places else ())
            if not term.may_be_null
        ]
        by_partition = f";\nCREATE INDEX ON {windows} (gid)" * bool(self.selection.top)
        return {
            inputs: SQL.render(
                "create_ordered_inputs",
                table=inputs,
                rows=self.inputs_of(self.selection),
                constraints=", ".join(constraints),
                order=f"gid, {places.sorting()}" if places else "gid",
            ),
            self.changes: SQL.render(
                "create_changes",
                table=self.changes,
                columns=", ".join(self.place_columns),
                inputs=inputs,
            ),
            windows: SQL.render(
                "create_windows",
                table=windows,
                key=key,
                windows=self.windows_of(self.selection),
                inputs=inputs,
            )
            + by_partition,
        }

    @property
    def key_type(self) -> str:
        return f"{self.flat_key.name} in windows"

    def sql_targets(self) -> list[Target]:
        selection, inputs, key = self.selection, self.inputs, self.flat_key
        stored = inputs.distinct(self.key)
        partitions, changed = (
            Keyed(table, ["gid"], is_crowded=True) for table in (inputs.table, self.changes)
        )
        flat, flat_dense = (
            self.finished(self.stored_rows(within), selection)
            for within in ("true", key.within("kept"))
        )
        return [
            Target(
                self,
                Step.ROWS,
                self.key,
                inputs,
                self.inputs_of(selection),
                self.inputs_in_range,
                self.source_table.keyed,
                stored if self.has_position else inputs.keyed,
            ),
            Target(self, Step.PARTITIONS, GROUP_KEY, self.windows, "", "", partitions, changed),
            Target(
                self,
                Step.WINDOWED,
                key,
                self.flat,
                flat,
                flat_dense,
                Keyed(self.windows.table),
                self.flat.keyed,
            ),
        ]
