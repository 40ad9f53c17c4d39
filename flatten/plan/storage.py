"""A table that the engine writes. Queries call its columns k0, k1, … and c0, c1, …."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from flatten.plan.keys import Key, Keyed
from flatten.sql.quoting import column_of, name, table_name, unsized


@dataclass(frozen=True)
class Storage:
    table: str
    key_columns: tuple[str, ...]
    value_columns: tuple[str, ...]
    types: tuple[str, ...] = ()  # Of the key's columns, then the others, if migrations own them.

    @classmethod
    def of(
        cls, table: str, keys: Sequence[Any], values: Sequence[Any], connection: Any
    ) -> "Storage":
        types = tuple(unsized(field.db_type(connection)) for field in [*keys, *values])
        columns = tuple(map(column_of, keys)), tuple(map(column_of, values))
        return cls(table_name(table), *columns, types)

    @property
    def columns(self) -> list[str]:
        return [name(column) for column in (*self.key_columns, *self.value_columns)]

    @property
    def names(self) -> list[str]:
        keys, values = range(len(self.key_columns)), range(len(self.value_columns))
        return [*(f"k{number}" for number in keys), *(f"c{number}" for number in values)]

    @property
    def rows(self) -> str:
        """The stored rows. The casts change nothing, unless a migration has just retyped one."""
        casts = [f"::{each}" for each in self.types] or [""] * len(self.names)
        columns = zip(self.columns, casts, self.names, strict=True)
        return f"SELECT {', '.join(f'{a}{b} AS {c}' for a, b, c in columns)} FROM {self.table}"

    @property
    def keyed(self) -> Keyed:
        return Keyed(self.table, self.key_columns)

    def keyed_by(self, key: Key) -> Keyed:
        """By a key that its own may only start with, and which several rows then share."""
        return self.keyed if len(key.names) == len(self.key_columns) else self.distinct(key)

    def distinct(self, key: Key) -> Keyed:
        """By a key that a few rows may share."""
        columns = self.key_columns[: len(key.names)]
        listed = ", ".join(map(name, columns))
        return Keyed(f"(SELECT DISTINCT {listed} FROM {self.table})", columns)
