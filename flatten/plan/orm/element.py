"""`Element()`: the value that a row of a table with `each=` stands for."""

from typing import Any, NoReturn

from django.db.models import (
    Avg,
    DecimalField,
    Expression,
    FloatField,
    IntegerField,
    JSONField,
    Lookup,
    StdDev,
    Sum,
    Value,
    Variance,
    lookups,
)
from django.db.models.constants import LOOKUP_SEP
from django.db.models.expressions import CombinedExpression
from django.db.models.fields.json import KeyTransform
from django.db.models.functions import Cast, Coalesce

from flatten.plan import casts, refusals
from flatten.plan.orm.ordering import output_field
from flatten.plan.orm.today import Wrapper, parts_of
from flatten.sql.quoting import unsized

ALIAS = "flatten_each"  # Of the elements, in a definition's FROM.
POSITION = f"{ALIAS}.position"
OF_NUMBERS = Sum | Avg | StdDev | Variance


class Element(Expression):
    """An element of `each=`, or with a path such as `"price__amount"`, a key within it."""

    _output_field_or_none = None

    def __init__(self, path: str = "") -> None:
        super().__init__()
        self.path = path

    def __repr__(self) -> str:
        return f"Element({self.path!r})" if self.path else "Element()"

    @property
    def output_field(self) -> NoReturn:
        raise AttributeError(f"{self!r} has no type yet, as F() has none. Give it one with Cast()")

    def resolve_expression(self, query: Any = None, *args: Any, **kwargs: Any) -> Any:
        """In a subquery it waits for the definition's own query, as an `OuterRef` does."""
        if not (node := getattr(query, "flatten_element", None)):
            return self
        for name in self.path.split(LOOKUP_SEP) if self.path else ():
            node = query.try_transform(node, name)
        return node

    def as_sql(self, compiler: Any, connection: Any) -> NoReturn:
        raise refusals.no_element()


class ElementValue(Expression):
    """What `Element()` resolves to. `array` is the expression that it is an element of."""

    is_engines_own = True

    def __init__(self, output_field: Any, array: Any = None) -> None:
        super().__init__(output_field)
        self.array = array

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return f"{ALIAS}.element", []


class Unwrapped(Wrapper):
    """JSON as a value of another type: a string loses its quotes, and null is NULL."""

    def __init__(self, inner: Any, output_field: Any) -> None:
        super().__init__(inner)
        self.output_field = output_field

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        sql, params = compiler.compile(self.inner)
        value = casts.across_json(sql, JSONField(), self.output_field)
        kind = unsized(self.output_field.cast_db_type(connection) or "")
        return f"({value})::{kind}", list(params) * value.count(sql)


def is_json_element(node: Any) -> bool:
    if isinstance(node, KeyTransform):
        return is_json_element(node.lhs)
    return isinstance(node, ElementValue) and isinstance(node.output_field, JSONField)


def unwrapped(node: Any) -> Any:
    """`node`, with its JSON elements in the type that it needs them in, if it needs one."""
    parts = parts_of(node)
    if isinstance(node, Coalesce) and isinstance(parts[0], OF_NUMBERS):
        return with_plain_default(node) if is_json_element(parts_of(parts[0])[0]) else node
    if not any(map(is_json_element, parts)):
        return node
    kind = needed_type(node)
    if kind is None or isinstance(kind, JSONField):
        return node
    if isinstance(kind, IntegerField | FloatField | DecimalField):
        kind = DecimalField()  # As JSON's own numbers are, so that 2.0 is 2.
    node = node.copy()
    node.set_source_expressions([Unwrapped(p, kind) if is_json_element(p) else p for p in parts])
    return node


def with_plain_default(node: Any) -> Any:
    """Django has taken the sum of JSON for JSON, and so has made JSON of its `default`."""
    node = node.copy()
    parts = [Value(part.value) if isinstance(part, Value) else part for part in parts_of(node)]
    node.set_source_expressions(parts)
    return node


def needed_type(node: Any) -> Any:
    if isinstance(node, Cast):
        return node.output_field
    if isinstance(node, OF_NUMBERS | CombinedExpression):
        return DecimalField()
    if not isinstance(node, Lookup) or isinstance(node, lookups.IsNull):
        return None
    if not is_json_element(node.lhs):
        return output_field(node.lhs)
    if type(node).__module__ != lookups.__name__:  # Such as HasKey, which is about JSON.
        return None
    other = next(iter(node.rhs), None) if isinstance(node.rhs, list | tuple | set) else node.rhs
    return output_field(other if hasattr(other, "resolve_expression") else Value(other))
