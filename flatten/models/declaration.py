"""How a flat table is declared.

`source` and `derived` return plain Django fields that carry one extra attribute. Migrations
therefore never mention this package, and a changed expression needs no migration.
"""

from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

from django.db import models
from django.db.models.expressions import BaseExpression, Combinable

from flatten.models.queryset import FlatQuerySet
from flatten.models.read_only import refuse

AnyField = TypeVar("AnyField", bound="models.Field[Any, Any]")
Expression = str | BaseExpression | Combinable | models.Q


class FlatModel(models.Model):
    """A table with one row for each row of its source, written only by workers."""

    objects = FlatQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> NoReturn:
        refuse(self)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        refuse(self)


def source(
    model: type[models.Model] | str,
    *,
    where: models.Q | Callable[[], models.Q] | None = None,
    related_name: str = "+",
) -> "models.OneToOneField[Any, Any]":
    """The primary key: the row of `model` that a flat row describes."""
    field: Any = models.OneToOneField(
        model, models.DO_NOTHING, primary_key=True, db_constraint=False, related_name=related_name
    )
    field.flatten_where = models.Q() if where is None else where
    return field


def derived(expression: Expression | Callable[[], Expression], field: AnyField) -> AnyField:
    """A column of type `field` that holds `expression`, evaluated on the source row.

    Django cannot filter a queryset while models are loading, so a subquery goes in a lambda.
    """
    column: Any = field
    column.flatten_expression = expression
    column.null = column.blank = True
    column.default = column.db_default = models.NOT_PROVIDED
    if isinstance(field, models.ForeignKey):
        column.db_constraint = False
        column.remote_field.on_delete = models.DO_NOTHING
        column.remote_field.related_name = column._related_name = "+"
    return field
