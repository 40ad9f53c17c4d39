"""A flat model's queryset, and its fresh reads."""

from typing import Any, NoReturn, Self, TypeVar

from django.db import NotSupportedError, models
from django.db.models.query import ModelIterable

from flatten.models.read_only import ReadOnly, mixed, refuse
from flatten.plan.compiled import compiling_on
from flatten.plan.orm.fresh import FreshRows, make_fresh
from flatten.plan.registry import plan_for
from flatten.plan.upstream import refuse_python_columns

Flat = TypeVar("Flat", bound=models.Model)


class Fresh:
    def select_for_update(self: Any, *args: Any, **kwargs: Any) -> NoReturn:
        refuse(self.model)

    def only(self: Any, *fields: Any) -> Any:
        return self.all()  # A deferred field would later be loaded from the stored row.

    defer = only


def freshened(rows: Any) -> Any:
    fresh = rows.all()
    fresh.__class__ = mixed(Fresh, rows.__class__)
    make_fresh(fresh.query)
    if fresh._iterable_class is ModelIterable:
        fresh._iterable_class = FreshRows
    return fresh


class FlatQuerySet(ReadOnly, models.QuerySet[Flat]):
    def fresh(self) -> Self:
        """These rows as they will be once all that is pending has been drained."""
        with compiling_on(self.db):
            refuse_python_columns(plan_for(self.model))
        if self.query.combinator:
            raise NotSupportedError(f"Call fresh() before {self.query.combinator}().")
        if self.query.select_for_update:
            refuse(self.model)
        return freshened(self)

    def __and__(self, other: Any) -> Any:
        return as_fresh_as(super().__and__(other), self, other)

    def __or__(self, other: Any) -> Any:
        return as_fresh_as(super().__or__(other), self, other)

    def __xor__(self, other: Any) -> Any:
        return as_fresh_as(super().__xor__(other), self, other)


def as_fresh_as(combined: Any, *sides: Any) -> Any:
    return freshened(combined) if any(isinstance(side, Fresh) for side in sides) else combined
