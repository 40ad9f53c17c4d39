"""How a change to any source table leads back to the flat rows that read it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from flatten.plan.keys import Key
from flatten.sql.blocks import Blocks
from flatten.sql.quoting import column_of, name, table_name

SQL = Blocks(__file__)

DIRECT = ""  # The route of keys that are already the flat table's own.
EVERYTHING = "*"  # The route of a rebuild.
RETRIED = "!"  # The route of flat keys whose retry has come due. fresh() serves them as stored.


@dataclass(eq=False)
class Relation:
    """One use of a table in a definition. A table that is reached in two ways has two."""

    table: str
    alias: str
    link: "Link | None" = None
    reads: dict[str, Any] = field(default_factory=dict)  # Model fields, by column name.
    untied: bool = False  # No key leads from it to a row, so a change to it rebuilds the table.
    read_by: str = ""  # A column that needs it, for messages.

    def lineage(self) -> Iterator["Relation"]:
        yield self
        if self.link:
            yield from self.link.parent.lineage()

    def all_columns(self) -> set[str]:
        models = {each.model for each in self.reads.values()}
        return {column_of(each) for model in models for each in model._meta.local_concrete_fields}


@dataclass(frozen=True)
class Link:
    """`field = parent.parent_field`, one step towards the source row."""

    field: Any
    parent: Relation
    parent_field: Any


@dataclass(frozen=True)
class Hop:
    """Find the rows of `table` by the column `match`, and go on with their columns `carry`."""

    table: str
    match: str
    carry: tuple[str, ...]


@dataclass(frozen=True)
class Route:
    key: Key
    hops: tuple[Hop, ...]

    @property
    def name(self) -> str:
        if not self.key.types:
            return EVERYTHING
        steps = [f"{hop.table}.{hop.match}:{','.join(hop.carry)}" for hop in self.hops]
        return " > ".join([self.key.name + self.key.types[0].collate, *steps]) if steps else DIRECT

    def expansion(self, keys: str) -> str:
        """A query for the flat keys that `keys`, an SQL text array, lead to."""
        if not self.hops:
            return self.key.listed(keys)
        [kind] = self.key.types
        # The key column's own collation, if it has one, decided the definition's equality too.
        matching = f"= ANY ({keys}::{kind.name}[]{kind.collate if kind.collation else ''})"
        for hop in self.hops:
            found = SQL.render(
                "hop",
                table=table_name(hop.table),
                match=name(hop.match),
                carry=", ".join(f"hop.{name(each)} AS k{n}" for n, each in enumerate(hop.carry)),
                matching=matching,
            )
            matching = f"IN ({found})"
        return found


@dataclass
class Capture:
    """When `columns` of a row change, record its `key_columns` for `route`."""

    key_columns: tuple[str, ...]
    route: Route
    columns: set[str]


def captures_by_table(
    relations: list[Relation], source_key: Sequence[Any], connection: Any
) -> dict[str, list[Capture]]:
    def key_of(relation: Relation) -> tuple[tuple[str, ...], Key]:
        fields = [relation.link.field] if relation.link else source_key
        return tuple(map(column_of, fields)), Key.of(fields, connection)

    found: dict[tuple[str, tuple[str, ...], str], Capture] = {}
    for relation in relations:
        hops = []
        for step in relation.lineage():
            if link := step.link:
                match, carried = column_of(link.parent_field), key_of(link.parent)
                if carried != ((match,), Key.of([link.field], connection)):
                    hops.append(Hop(link.parent.table, match, carried[0]))
        columns, key = key_of(relation)
        if any(step.untied for step in relation.lineage()):
            columns, key, hops = (), Key(()), []
        route = Route(key, tuple(hops))
        capture = Capture(columns, route, set(columns))
        capture = found.setdefault((relation.table, columns, route.name), capture)
        capture.columns |= set(relation.reads)
    tables: dict[str, list[Capture]] = {}
    for (table, _, _), capture in sorted(found.items()):
        tables.setdefault(table, []).append(capture)
    return tables
