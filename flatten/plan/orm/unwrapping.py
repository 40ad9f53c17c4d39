"""A JSON element takes the type that the expression around it needs, where only one will do."""

from collections.abc import Callable
from typing import Any

from django.db.models import (
    Avg,
    Case,
    DecimalField,
    ExpressionList,
    ExpressionWrapper,
    FloatField,
    IntegerField,
    JSONField,
    Lookup,
    StdDev,
    Sum,
    TextField,
    Value,
    Variance,
    When,
    lookups,
)
from django.db.models.expressions import CombinedExpression
from django.db.models.fields.json import KeyTextTransform, KeyTransform
from django.db.models.functions import Cast, Coalesce, Greatest, Least, NullIf, math, text

from flatten.plan import casts
from flatten.plan.orm.element import Element, ElementValue
from flatten.plan.orm.ordering import output_field
from flatten.plan.orm.today import Wrapper, parts_of
from flatten.sql.quoting import unsized

OF_NUMBERS = Sum | Avg | StdDev | Variance | CombinedExpression
OF_ONE_TYPE = Case | Coalesce | Greatest | Least | NullIf


class Unwrapped(Wrapper):
    """JSON as a value of another type: a string loses its quotes, and null is NULL."""

    def __init__(self, inner: Any, output_field: Any) -> None:
        super().__init__(inner)
        self.output_field = output_field

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        sql, params = compiler.compile(self.inner)
        value = casts.across_json(sql, casts.JSONB, self.output_field)
        kind = unsized(self.output_field.cast_db_type(connection) or "")
        return f"({value})::{kind}", list(params) * value.count(sql)


class NullAsNull(Wrapper):
    """JSON that has only JSON beside it, and so keeps its type. Its null is NULL all the same."""

    output_field = JSONField()

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        sql, params = compiler.compile(self.inner)
        return f"nullif({sql}, 'null')", params


def resolved_with_elements(node: Any, query: Any) -> Any:
    """From the inside out, as Django infers an expression's type while it resolves it."""

    def prepared(node: Any) -> Any:
        if isinstance(node, Element):
            return node.resolve_expression(query)
        if not has_element(node):
            return node
        node = node.copy()
        node.set_source_expressions([prepared(part) for part in parts_of(node)])
        return unwrapped(node, query)

    return prepared(node).resolve_expression(query)


def has_element(node: Any) -> bool:
    return isinstance(node, Element) or any(map(has_element, parts_of(node)))


def is_json_element(node: Any) -> bool:
    if isinstance(node, KeyTransform):
        return not isinstance(node, KeyTextTransform) and is_json_element(node.lhs)
    if isinstance(node, OF_ONE_TYPE):
        return has_only_elements(node) and isinstance(output_field(node), JSONField)
    return isinstance(node, ElementValue | NullAsNull) and isinstance(node.output_field, JSONField)


def has_only_elements(node: Any) -> bool:
    values = [v for v in values_in(node) if not (isinstance(v, Value) and v.value is None)]
    return bool(values) and all(map(is_json_element, values))


def unwrapped(node: Any, query: Any) -> Any:
    if not any(map(is_json_element, values_in(node))):
        return node
    kind = needed_type(node, query)
    if kind is None or isinstance(kind, JSONField):
        return with_each(node, null_as_null) if compares_elements(node) else node
    if isinstance(kind, IntegerField | FloatField | DecimalField):
        kind = DecimalField()  # As JSON's own numbers are.
    node = with_each(node, lambda element: Unwrapped(element, kind))
    if isinstance(node, OF_ONE_TYPE) and not output_field_given(node):
        node.output_field = kind
    return node


def values_in(node: Any) -> list[Any]:
    """Its parts, with the result of a `When` and the items of a list in their place."""
    found = []
    for part in parts_of(node):
        if isinstance(part, When):
            part = part.result
        found += parts_of(part) if isinstance(part, ExpressionList) else [part]
    return found


def compares_elements(node: Any) -> bool:
    is_comparison = isinstance(node, Lookup) and type(node).__module__ == lookups.__name__
    is_choice = isinstance(node, Coalesce | Greatest | Least | NullIf)
    return (is_comparison or is_choice) and len(values_in(node)) > 1 and has_only_elements(node)


def null_as_null(element: Any) -> Any:
    return element if isinstance(element, NullAsNull) else NullAsNull(element)


def with_each(node: Any, convert: Callable[[Any], Any]) -> Any:
    def converted(part: Any) -> Any:
        if isinstance(part, When | ExpressionList):
            return with_each(part, convert)
        return convert(part) if is_json_element(part) else part

    node = node.copy()
    node.set_source_expressions([converted(part) for part in parts_of(node)])
    return node


def output_field_given(node: Any) -> Any:
    return vars(node).get("output_field")


def needed_type(node: Any, query: Any) -> Any:
    module, values = type(node).__module__, values_in(node)
    if isinstance(node, OF_NUMBERS) or module == math.__name__:
        return DecimalField()
    if module == text.__name__:  # Their later arguments may be numbers.
        return None if any(map(is_json_element, values[1:])) else TextField()
    if isinstance(node, Cast | ExpressionWrapper | OF_ONE_TYPE) and output_field_given(node):
        return node.output_field
    if isinstance(node, Lookup):
        # Some, such as HasKey, are about the JSON itself.
        is_about_json = is_json_element(node.lhs) and module != lookups.__name__
        if is_about_json or isinstance(node, lookups.IsNull):
            return None
        if node.rhs_is_direct_value() and not hasattr(node.rhs, "resolve_expression"):
            given = node.rhs if isinstance(node.rhs, list | tuple | set) else [node.rhs]
            values += map(Value, given)
    elif not isinstance(node, OF_ONE_TYPE):
        return None
    others = (each.resolve_expression(query) for each in values if not is_json_element(each))
    return next(filter(None, map(output_field, others)), None)
