"""Values from a plain cursor, as the ORM would have given them."""

from collections.abc import Callable
from typing import Any

from django.db import connections
from django.db.models import Field, Value


def in_python(field: Any, alias: str) -> Callable[[Any], Any]:
    connection, expression = connections[alias], Value(None, field or Field())
    converters = connection.ops.get_db_converters(expression)
    converters += expression.get_db_converters(connection)

    def converted(value: Any) -> Any:
        for convert in converters:
            value = convert(value, expression, connection)
        return as_bytes(value)

    return converted


def as_bytes(value: Any) -> Any:
    """psycopg2 gives a memoryview, which cannot leave its process."""
    if isinstance(value, list):
        return list(map(as_bytes, value))
    return bytes(value) if isinstance(value, memoryview) else value
