"""How a change to any source table leads back to the flat rows that read it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from flatten.plan.generic import NAME_COLUMNS, Generic, converted
from flatten.plan.keys import Key, KeyType
from flatten.sql.blocks import Blocks
from flatten.sql.quoting import column_of, name, table_name

SQL = Blocks(__file__)

DIRECT = ""  # The route of keys that are already the flat table's own.
EVERYTHING = "*"  # The route of a rebuild.


@dataclass(eq=False)
class Relation:
    """One use of a table in a definition. A table that is reached in two ways has two."""

    table: str
    alias: str
    link: "Link | None" = None
    reads: dict[str, Any] = field(default_factory=dict)  # Model fields, by column name.
    untied: bool = False  # No key leads from it to a row, so a change to it rebuilds the table.
    read_by: str = ""  # A column that needs it, for messages.
    types_of: Generic | None = None  # It is the content types' table, as this relation reads it.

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
    generic: Generic | None = None  # If one of the two is an object id.

    def generic_at(self, field: Any) -> list[Generic]:
        return [self.generic] if self.generic and self.generic.object_id == field else []


@dataclass(frozen=True)
class Hop:
    """Find the rows of `table` by the column `match`, and go on with their columns `carry`."""

    table: str
    match: str
    carry: tuple[str, ...]
    only: tuple[Generic, ...] = ()  # In a generic table, whose rows.

    @property
    def name(self) -> str:
        only = "".join(f" of {each.name}" for each in self.only)
        return f"{self.table}.{self.match}:{','.join(self.carry)}{only}"

    def query(self, found: str, matching: str) -> str:
        only = [each.matches(f"hop.{name(column_of(each.content_type))}") for each in self.only]
        return SQL.render(
            "hop",
            table=table_name(self.table),
            match=name(self.match),
            carry=carried(self.carry),
            matching=" AND ".join([matching, *only]),
        )


@dataclass(frozen=True)
class OwnIds:
    """Of content types and object ids, go on with the ids that belong to the relation.

    A worker does this, as a trigger that looked at the content types could miss a change to them.
    """

    generic: Generic

    @property
    def name(self) -> str:
        return f"of {self.generic.name}"

    def query(self, found: str, matching: str) -> str:
        return SQL.render("own_ids", found=found, is_own=self.generic.matches("hop.k0"))


@dataclass(frozen=True)
class Conversion:
    """From object ids to the keys that they name, or back."""

    given: KeyType
    wanted: KeyType

    @property
    def name(self) -> str:
        return f"as {self.wanted.name}{self.wanted.collate}"

    def query(self, found: str, matching: str) -> str:
        value = converted("hop.k0", self.given, self.wanted)
        return SQL.render("conversion", found=found, value=value)


@dataclass(frozen=True)
class EveryRow:
    """From the names of content types that changed to all source rows, if one is the relation's."""

    generic: Generic
    table: str
    carry: tuple[str, ...]

    @property
    def name(self) -> str:
        return f"{self.table} if {self.generic.name}"

    def query(self, found: str, matching: str) -> str:
        return SQL.render(
            "every_row",
            table=table_name(self.table),
            carry=carried(self.carry),
            found=found,
            is_named=self.generic.is_named("named.k0", "named.k1"),
        )


Leg = Hop | OwnIds | Conversion | EveryRow


def carried(columns: Sequence[str]) -> str:
    return ", ".join(f"hop.{name(each)} AS k{n}" for n, each in enumerate(columns))


@dataclass(frozen=True)
class Route:
    key: Key
    legs: tuple[Leg, ...]

    @property
    def hops(self) -> list[Hop]:
        return [leg for leg in self.legs if isinstance(leg, Hop)]

    @property
    def name(self) -> str:
        if not self.key.types:
            return EVERYTHING
        steps = [leg.name for leg in self.legs]
        return " > ".join([self.key.name + self.key.types[0].collate, *steps]) if steps else DIRECT

    def expansion(self, keys: str) -> str:
        """A query for the flat keys that `keys`, an SQL text array, lead to."""
        found, kind = self.key.listed(keys), self.key.types[0]
        # The key column's own collation, if it has one, decided the definition's equality too.
        matching = f"= ANY ({keys}::{kind.name}[]{kind.collate if kind.collation else ''})"
        for leg in self.legs:
            found = leg.query(found, matching)
            matching = f"IN ({found})"
        return found


@dataclass
class Capture:
    """When `columns` of a row change, record its `key_columns` for `route`."""

    key_columns: tuple[str, ...]
    route: Route
    columns: set[str]


def route_of(
    relation: Relation, source: str, source_key: Sequence[Any], connection: Any
) -> tuple[tuple[str, ...], Route]:
    """The columns that a trigger records, and the way from them to the flat keys."""

    def key_of(fields: Sequence[Any]) -> tuple[tuple[str, ...], Key]:
        return tuple(map(column_of, fields)), Key.of(fields, connection)

    def linked_by(relation: Relation) -> Sequence[Any]:
        return [relation.link.field] if relation.link else source_key

    if generic := relation.types_of:
        columns, key = key_of([relation.reads[each] for each in NAME_COLUMNS])
        return columns, Route(key, (EveryRow(generic, source, key_of(source_key)[0]),))
    if any(step.untied for step in relation.lineage()):
        return (), Route(Key(()), ())
    fields, legs = linked_by(relation), list[Leg]()
    for generic in relation.link.generic_at(relation.link.field) if relation.link else ():
        fields, legs = [generic.content_type, generic.object_id], [OwnIds(generic)]
    for link in (step.link for step in relation.lineage() if step.link):
        kind = KeyType.of(link.field, connection)
        if link.generic and kind != (wanted := KeyType.of(link.parent_field, connection)):
            legs.append(Conversion(kind, wanted))
            kind = wanted
        match, carry = column_of(link.parent_field), key_of(linked_by(link.parent))
        if carry != ((match,), Key((kind,))):
            onward = link.parent.link
            only = link.generic_at(link.parent_field)
            only += onward.generic_at(onward.field) if onward else []
            legs.append(Hop(link.parent.table, match, carry[0], tuple(only)))
    columns, key = key_of(fields)
    return columns, Route(key, tuple(legs))


def captures_by_table(
    relations: list[Relation], source_key: Sequence[Any], connection: Any
) -> dict[str, list[Capture]]:
    """The first of `relations` is the source."""
    found: dict[tuple[str, tuple[str, ...], str], Capture] = {}
    for relation in relations:
        columns, route = route_of(relation, relations[0].table, source_key, connection)
        capture = Capture(columns, route, set(columns))
        capture = found.setdefault((relation.table, columns, route.name), capture)
        capture.columns |= set(relation.reads)
    tables: dict[str, list[Capture]] = {}
    for (table, _, _), capture in sorted(found.items()):
        tables.setdefault(table, []).append(capture)
    return tables
