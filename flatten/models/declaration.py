"""How a flat table is declared.

`source`, `groups` and `derived` give plain Django fields that carry one extra attribute. Migrations
therefore never mention this package, and a changed expression needs no migration.
"""

from collections.abc import Callable, Sequence
from typing import Any, NoReturn, TypeVar

from django.db import models
from django.db.models.expressions import BaseExpression, Combinable

from flatten.models.queryset import FlatQuerySet
from flatten.models.read_only import refuse
from flatten.models.source_key import SourceKey
from flatten.plan.call import Call, call_of
from flatten.plan.origin import Origin
from flatten.plan.orm.fresh import refuse_call
from flatten.plan.orm.series import Series
from flatten.plan.written import callers

AnyField = TypeVar("AnyField", bound="models.Field[Any, Any]")
Expression = str | BaseExpression | Combinable | models.Q
ModelName = type[models.Model] | str
Where = models.Q | Callable[[], models.Q] | None
Each = Expression | Series | Callable[[], Expression | Series] | None


class FlatModel(models.Model):
    """A table with one row for each row or group of its source, written only by workers."""

    objects = FlatQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> NoReturn:
        refuse(self)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        refuse(self)

    def refresh_from_db(
        self, using: Any = None, fields: Any = None, *args: Any, **kwargs: Any
    ) -> None:
        """This is how Django loads a deferred field, as a Python column of a fresh() row is."""
        for name in fields if fields and getattr(self._state, "is_fresh", False) else ():
            if call_of(field := self._meta.get_field(name)):
                refuse_call(field)
        super().refresh_from_db(using, fields, *args, **kwargs)


def source(
    model: ModelName,
    *,
    where: Where = None,
    each: Each = None,
    rebuild_on: Sequence[ModelName] = (),
    related_name: str = "+",
) -> Any:
    """The primary key: the row of `model` that a flat row describes.

    With `each` there is a flat row for each element, and the key gains the field `position`.
    """
    origin = Origin(model, models.Q() if where is None else where, rebuild_on, False, each)
    key = SourceKey(origin, related_name)
    is_simple = each is None and not isinstance(model, str) and not model._meta.is_composite_pk
    return key.field if is_simple else key


def groups(
    model: ModelName,
    *,
    where: Where = None,
    each: Each = None,
    rebuild_on: Sequence[ModelName] = (),
) -> "models.UUIDField[Any, Any]":
    """The primary key of a table with one row for each group of the rows of `model`.

    The columns that have no aggregate make the group, as in `values(...).annotate(...)`. With
    `each`, every element counts as a row.
    """
    field: Any = models.UUIDField(primary_key=True, editable=False)
    where = models.Q() if where is None else where
    field.flatten_origin = Origin(model, where, rebuild_on, True, each)
    return field


def derived(
    expression: Expression | Call | Callable[[], Expression | Call], field: AnyField
) -> AnyField:
    """A column of type `field` that holds `expression`, evaluated on the source row.

    Django cannot filter a queryset while models are loading, so a subquery goes in a lambda.
    """
    column: Any = field
    column.flatten_expression = expression
    column.flatten_callers = callers()
    column.null = column.blank = True
    column.default = column.db_default = models.NOT_PROVIDED
    if isinstance(field, models.ForeignKey):
        column.db_constraint = False
        column.remote_field.on_delete = models.DO_NOTHING
        column.remote_field.related_name = column._related_name = "+"
    return field
