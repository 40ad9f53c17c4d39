"""`Element()`: the value that a row of a table with `each=` stands for."""

from typing import Any, NoReturn

from django.db.models import (
    Expression,
)
from django.db.models.constants import LOOKUP_SEP

from flatten.plan import refusals

ALIAS = "flatten_each"  # Of the elements, in a definition's FROM.
POSITION = f"{ALIAS}.position"


class Element(Expression):
    """An element of `each=`, or with a path such as `"price__amount"`, a key within it."""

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
