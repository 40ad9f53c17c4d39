"""PostgreSQL reads the clock when it takes a text such as 'now' or 'today 10:00' for a time."""

from collections.abc import Iterator
from typing import Any

from django.db.models import DateField, Lookup, Q, TimeField, Value
from django.db.models.expressions import CombinedExpression
from django.db.models.functions import JSONObject, NullIf, Replace
from django.db.models.sql.where import WhereNode

from flatten.plan import refusals
from flatten.plan.orm.ordering import output_field
from flatten.plan.orm.today import parts_of


def refuse(node: Any) -> None:
    """If `node` makes a time of such a text, or sets it beside one."""
    parts = parts_of(node)
    if not (word := next((word for part in parts for word in words_in(part)), None)):
        return
    kind = type_of(node)
    is_comparison = isinstance(node, Lookup | CombinedExpression) or kind is None
    if is_temporal(kind) or (is_comparison and any(is_temporal(type_of(p)) for p in parts)):
        raise refusals.volatile(repr(word))


def refuse_in_column(expression: Any, field: Any) -> None:
    for word in words_in(expression) if is_temporal(field) else ():
        raise refusals.volatile(repr(word))


def words_in(node: Any) -> Iterator[str]:
    """Those that may end up in its value."""
    if isinstance(node, Value) and isinstance(node.value, str):
        yield from refusals.CLOCK_WORD.findall(node.value)
    elif not isinstance(node, Lookup | Q | WhereNode | JSONObject):
        for number, part in enumerate(parts_of(node)):
            if number != 1 or not isinstance(node, NullIf | Replace):
                yield from words_in(part)


def type_of(node: Any) -> Any:
    return output_field(node) if hasattr(type(node), "output_field") else None


def is_temporal(field: Any) -> bool:
    if hasattr(field, "base_field"):
        return is_temporal(field.base_field)
    return isinstance(field, DateField | TimeField)
