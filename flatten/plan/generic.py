"""Generic relations, which name a row by a content type and an object id.

Content types have other ids in every database, so SQL looks them up by name. An object id may have
another type than the key that it names, and need not be a valid one.
"""

from dataclasses import dataclass
from typing import Any

from flatten.plan.keys import KeyType
from flatten.sql.blocks import Blocks
from flatten.sql.quoting import column_of, literal, name, table_name

SQL = Blocks(__file__)

CONVERTIBLE = {"bigint", "uuid", "text"}
NAME_COLUMNS = ("app_label", "model")


@dataclass(frozen=True)
class Generic:
    """The rows of a generic table that belong to one of `models`."""

    content_type: Any  # The generic table's two fields.
    object_id: Any
    models: tuple[tuple[str, str], ...]

    @property
    def name(self) -> str:
        return "|".join(map(".".join, self.models))

    @property
    def types_table(self) -> str:
        return str(self.content_type.related_model._meta.db_table)

    def is_named(self, app_label: str, model: str) -> str:
        names = ", ".join(f"({literal(a)}, {literal(b)})" for a, b in self.models)
        return f"({app_label}, {model}) IN ({names})"

    def matches(self, content_type: str) -> str:
        """Whether the SQL value `content_type` is the id of one of the models."""
        ids = SQL.render(
            "content_type_ids",
            id=name(column_of(self.content_type.target_field)),
            table=table_name(self.types_table),
            is_named=self.is_named(*(f"flatten_type.{each}" for each in NAME_COLUMNS)),
        )
        one = len(self.models) == 1
        return f"{content_type} = ({ids})" if one else f"{content_type} = ANY (ARRAY({ids}))"


def converted(value: str, given: KeyType, wanted: KeyType) -> str:
    """`value` in another type, or NULL if no value of that type is spelt exactly so."""
    if given == wanted:
        return value
    if wanted.name == "text":
        return f"({value}::text{wanted.collate})"
    return SQL.render(f"as_{wanted.name}", text=f'({value}::text COLLATE "C")')
