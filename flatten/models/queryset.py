"""A flat model's queryset, and its fresh reads."""

from functools import cache
from typing import Any, NoReturn, Self, TypeVar

from django.db import NotSupportedError, connections, models, router

from flatten.plan.orm.fresh import make_fresh
from flatten.plan.registry import flat_sources, plan_for

Flat = TypeVar("Flat", bound=models.Model)


def require_postgresql(model: Any) -> None:
    """A host's unit tests may run on another database, where its flat tables stay empty."""
    connection = connections[router.db_for_write(model)]
    if connection.vendor != "postgresql":
        raise NotSupportedError(
            f"{model._meta.label} is not kept up to date on {connection.display_name}. "
            "Run this on PostgreSQL."
        )


def refuse(*args: Any, **kwargs: Any) -> NoReturn:
    raise NotSupportedError("fresh() is read-only. Write to the source; workers do the rest.")


class ReadOnly:
    """Async variants call these, so they are refused too."""

    create = get_or_create = update_or_create = bulk_create = bulk_update = refuse
    update = delete = select_for_update = refuse

    def only(self: Any, *fields: Any) -> Any:
        return self.all()  # A deferred field would later be loaded from the stored row.

    defer = only

    def __reduce__(self) -> Any:
        kind = type(self).__bases__[1]
        return blank_read_only, (kind,), self.__getstate__()


@cache
def read_only(kind: type) -> type:
    """`kind` may be the host's own subclass of the queryset, whose methods stay."""
    return kind if issubclass(kind, ReadOnly) else type(kind.__name__, (ReadOnly, kind), {})


def blank_read_only(kind: type) -> Any:
    return object.__new__(read_only(kind))


def freshened(rows: Any) -> Any:
    fresh = rows.all()
    fresh.__class__ = read_only(rows.__class__)
    make_fresh(fresh.query)
    return fresh


class FlatQuerySet(models.QuerySet[Flat]):
    def fresh(self) -> Self:
        """These rows as they will be once all that is pending has been drained."""
        require_postgresql(self.model)
        plan = plan_for(self.model)
        for upstream in flat_sources(plan):
            raise NotSupportedError(
                f"{plan.label} reads the flat table {upstream._meta.label}, whose pending changes "
                "fresh() cannot see. Derive it from that table's sources."
            )
        if self.query.combinator:
            raise NotSupportedError(f"Call fresh() before {self.query.combinator}().")
        if self.query.select_for_update:
            refuse()
        return freshened(self)

    def __and__(self, other: Any) -> Any:
        return as_fresh_as(super().__and__(other), self, other)

    def __or__(self, other: Any) -> Any:
        return as_fresh_as(super().__or__(other), self, other)

    def __xor__(self, other: Any) -> Any:
        return as_fresh_as(super().__xor__(other), self, other)


def as_fresh_as(combined: Any, *sides: Any) -> Any:
    return freshened(combined) if any(isinstance(side, ReadOnly) for side in sides) else combined
