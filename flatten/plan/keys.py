"""A table's key: its text form in the outbox, and the SQL that matches, hashes and pages it.

In the engine's queries a key's columns are called k0, k1 and so on. Methods take the `alias` of
a row, and its `columns` if they have other names.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db import connections

from flatten.sql.blocks import Blocks
from flatten.sql.quoting import literal, name, unsized

SQL = Blocks(__file__)

PLAIN_TYPES = ("bigint", "text", "bpchar", "uuid", "numeric")  # No setting changes their text.
# In SQL for a range of keys, these stand for the text of its bounds, or for NULL at an open end.
AFTER, UNTIL = "'flatten:after'", "'flatten:until'"


class Keyed(NamedTuple):
    """A table or a subquery, and the columns of its key if they are not called k0, k1, …."""

    table: str
    columns: Sequence[str] = ()
    is_crowded: bool = False  # Any number of rows may share a key, as in a group.


def text_settings(alias: str) -> dict[str, str]:
    """Under these a key has one text form, whoever wrote it."""
    return {
        "DateStyle": "ISO",
        "IntervalStyle": "postgres",
        "TimeZone": connections[alias].timezone_name,  # As in Django's own sessions.
        "bytea_output": "hex",
        "extra_float_digits": "1",
    }


@dataclass(frozen=True)
class KeyType:
    """The type that one column of a key takes when it is read back from text."""

    name: str
    collation: str | None = None

    @classmethod
    def of(cls, field: Any, connection: Any) -> "KeyType":
        # Sizes are left out, so that a key survives while a migration widens its column.
        kind = unsized(field.cast_db_type(connection))
        kind = {"smallint": "bigint", "integer": "bigint", "varchar": "text"}.get(kind, kind)
        return cls(kind, field.db_parameters(connection).get("collation"))

    @property
    def collate(self) -> str:
        return f" COLLATE {name(self.collation or 'default')}" if self.name == "text" else ""


@dataclass(frozen=True)
class Key:
    types: tuple[KeyType, ...]

    @classmethod
    def of(cls, fields: Sequence[Any], connection: Any) -> "Key":
        return cls(tuple(KeyType.of(field, connection) for field in fields))

    @property
    def name(self) -> str:
        return ", ".join(each.name for each in self.types)

    @property
    def names(self) -> list[str]:
        return [f"k{number}" for number in range(len(self.types))]

    @property
    def is_plain(self) -> bool:
        return all(each.name in PLAIN_TYPES for each in self.types)

    def values(self, alias: str, columns: Sequence[str] = ()) -> list[str]:
        return [f"{alias}.{column}" for column in map(name, columns or self.names)]

    def collated(self, alias: str, columns: Sequence[str] = ()) -> list[str]:
        values = self.values(alias, columns)
        return [value + each.collate for value, each in zip(values, self.types, strict=True)]

    def selected(self, values: Sequence[str]) -> str:
        return ", ".join(f"{a} AS {b}" for a, b in zip(values, self.names, strict=True))

    def text(self, alias: str, columns: Sequence[str] = ()) -> str:
        """One column as itself, and several as an array's text: `{7,red}`."""
        texts = [f'{value}::text COLLATE "C"' for value in self.values(alias, columns)]
        return texts[0] if len(texts) == 1 else f"ARRAY[{', '.join(texts)}]::text[]::text"

    def parsed(self, text: str) -> list[str]:
        texts = [f"({text}::text[])[{n + 1}]" for n in range(len(self.types))]
        return [
            f"{part}::{each.name}{each.collate}"
            for part, each in zip(texts if len(texts) > 1 else [text], self.types, strict=True)
        ]

    def from_text(self, text: str = "key") -> str:
        """A select list for the key whose text form is in the SQL `text`."""
        return self.selected(self.parsed(text))

    def listed(self, texts: str) -> str:
        """A query for the distinct keys in an SQL text array, in order."""
        names = ", ".join(self.names)
        return SQL.render("listed_keys", parsed=self.from_text(), texts=texts, names=names)

    def same(self, alias: str, other: str, columns: Sequence[str] = ()) -> str:
        return f"({', '.join(self.values(alias, columns))}) = ({', '.join(self.values(other))})"

    def among(self, query: str, alias: str, columns: Sequence[str] = ()) -> str:
        """Whether the row's key is one that `query` selects, in a form that an index serves."""
        values = self.values(alias, columns)
        if len(values) == 1:
            return f"{values[0]} = ANY (ARRAY({query}))"
        return f"({', '.join(values)}) IN ({query})"

    def compared(self, operator: str, text: str, alias: str, columns: Sequence[str] = ()) -> str:
        values, bounds = self.collated(alias, columns), self.parsed(text)
        return f"({', '.join(values)}) {operator} ({', '.join(bounds)})"

    def after(self, text: str, alias: str, columns: Sequence[str] = ()) -> str:
        """Whether the row's key comes after the one in `text`. Every key comes after NULL."""
        return f"({text}::text IS NULL OR {self.compared('>', text, alias, columns)})"

    def within(
        self, alias: str, columns: Sequence[str] = (), after: str = AFTER, until: str = UNTIL
    ) -> str:
        upper = f"({until}::text IS NULL OR {self.compared('<=', until, alias, columns)})"
        return f"{self.after(after, alias, columns)} AND {upper}"

    def hashed(self, alias: str, seed: int) -> str:
        """By each type's own hash, so that keys that are equal but spelt otherwise get one."""
        hashed = str(seed)
        for value in self.values(alias):
            hashed = f"hash_array_extended(ARRAY[{value}], {hashed})"
        return hashed

    def page(self, tables: Sequence[Keyed], after: str, limit: str, until: str = "NULL") -> str:
        """A query for the next keys in any of `tables`."""
        pages = [
            self.ordered(each, self.within("keyed", each.columns, after, until), limit)
            for each in tables
        ]
        return self.merged(pages, limit)

    def nth(self, tables: Sequence[Keyed], after: str, number: int) -> str:
        """A query for the key at which the first of `tables` has had so many more."""
        last = f"1 OFFSET {number - 1}"
        pages = [self.ordered(t, self.after(after, "keyed", t.columns), last) for t in tables]
        return self.merged(pages, "1")

    def ordered(self, table: Keyed, condition: str, limit: str) -> str:
        values = self.collated("keyed", table.columns)

        def page(condition: str, limit: str) -> str:
            parts = {"columns": self.selected(values), "names": ", ".join(self.names)}
            return SQL.render(
                "page_of_keys", **parts, table=table.table, condition=condition, limit=limit
            )

        if not table.is_crowded:
            return page(condition, limit)
        later = f"({', '.join(values)}) > ({', '.join(self.values('leaps'))}) AND {condition}"
        return SQL.render("leaps", first=page(condition, "1"), next=page(later, "1"), limit=limit)

    def merged(self, pages: list[str], limit: str) -> str:
        names = ", ".join(self.names)
        return SQL.render("merged_pages", pages=")\nUNION (".join(pages), names=names, limit=limit)


GROUP_KEY = Key((KeyType("uuid"),))


def bounded_by(sql: str, after: str | None, until: str | None) -> str:
    bounds = {AFTER: literal(after), UNTIL: literal(until)}
    return re.sub("|".join(bounds), lambda found: bounds[found[0]], sql)
