"""The SQL of a table's Python columns.

For each row, the engine keeps a *receipt* for each such column: a hash of the function, the inputs
that it was given and the value that was stored. A column is stale while its receipt is missing.
"""

from dataclasses import dataclass
from typing import Any

from flatten.plan import naming
from flatten.plan.call import Call
from flatten.plan.keys import Key, Keyed
from flatten.plan.storage import Storage
from flatten.sql.blocks import Blocks
from flatten.sql.quoting import column_of, name
from flatten.sql.transactions import digest

SQL = Blocks(__file__)


@dataclass(frozen=True)
class CallColumn:
    field: Any
    call: Call
    inputs: dict[str, Any]  # The output field of each, by its name in `CallSql.inputs`.

    @property
    def column(self) -> str:
        return name(column_of(self.field))

    def request(self, alias: str) -> str:
        """A hash of all that the value depends on."""
        values = ", ".join(f"{alias}.{each}" for each in self.inputs)
        return SQL.render("request", fingerprint=self.call.fingerprint, values=values)

    def receipt(self, request: str, flat: str) -> str:
        return SQL.render("receipt", request=request, value=f"{flat}.{self.column}")


@dataclass(frozen=True)
class CallSql:
    label: str
    columns: list[CallColumn]
    key: Key
    flat: Storage
    inputs: str  # A query for each flat row's key and inputs.
    has_position: bool

    @property
    def receipts(self) -> Keyed:
        """Named for the key alone, so that it outlives changes of the definition."""
        return Keyed(naming.workspace_table(self.label, digest(self.key), "receipts"))

    @property
    def create_receipts(self) -> str:
        types = zip(self.key.names, self.key.types, strict=True)
        columns = ", ".join(f"{column} {kind.name}{kind.collate}" for column, kind in types)
        return SQL.render("create_receipts", columns=columns, key=", ".join(self.key.names))

    def inputs_of(self, wanted: str) -> str:
        """`inputs`, for the keys that a query selects."""
        key, same = self.key, self.key.same("every_row", "wanted")
        if self.has_position:  # Or all elements of a source row would be listed for each of them.
            source, position = Key(key.types[:-1]), key.names[-1]
            names = ", ".join(source.names)
            wanted = SQL.render("positions", wanted=wanted, source=names, position=position)
            same = source.same("every_row", "wanted")
            same = SQL.render("at_positions", same=same, position=position)
        return SQL.render("inputs_of", wanted=wanted, inputs=self.inputs, same=same)

    def stale(self, wanted: str) -> str:
        """The rows among `wanted` that have a stale column, with r0, r1, … set for those."""
        key, numbers = self.key, range(len(self.columns))
        requests = (f"{c.request('inputs')} AS r{n}" for n, c in enumerate(self.columns))
        unless_kept = (
            SQL.render("unless_kept", receipt=c.receipt(f"asked.r{n}", "flat"), name=f"r{n}")
            for n, c in enumerate(self.columns)
        )
        return SQL.render(
            "stale",
            inputs=self.inputs_of(wanted),
            flat=self.flat.table,
            values=", ".join(column.column for column in self.columns),
            is_flat_row=key.same("stored", "inputs", self.flat.key_columns),
            receipts=self.receipts.table,
            is_receipt=key.same("kept", "inputs"),
            requests=", ".join(requests),
            unless_kept=", ".join(unless_kept),
            any_stale=" OR ".join(f"r{n} IS NOT NULL" for n in numbers),
        )
