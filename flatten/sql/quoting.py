"""Names and values, as SQL text."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any


def name(identifier: str) -> str:
    return '"' + identifier.replace('"', '""') + '"'


def table_name(db_table: str) -> str:
    """Django lets `db_table` come quoted, which is how a model names its schema."""
    return db_table if db_table.startswith('"') and db_table.endswith('"') else f'"{db_table}"'


def column_of(field: Any) -> str:
    """A field's column as the catalog names it. Django lets `db_column` come quoted."""
    return str(field.column).removeprefix('"').removesuffix('"')


@cache
def unsized(column_type: str) -> str:
    """A type without its length or precision. A bare `char` would mean `char(1)`."""
    return re.sub(r"^char(acter)?\b(?! varying)", "bpchar", re.sub(r"\(.*\)", "", column_type))


def literal(value: object) -> str:
    if value is None:
        return "NULL"
    text = str(value).replace("'", "''")
    return "E'" + text.replace("\\", "\\\\") + "'" if "\\" in text else f"'{text}'"


def array(values: Iterable[str] | None) -> str:
    """One constant, which PostgreSQL parses far faster than ARRAY[…] with a thousand."""
    if values is None:
        return "NULL::text[]"
    items = ('"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"' for value in values)
    return literal("{" + ",".join(items) + "}") + "::text[]"
