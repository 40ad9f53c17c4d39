"""Only workers write a flat table. Anything else would stay wrong, with nothing to say so.

Only the public ways to write are closed, so loaddata, flush and migrations work as ever.
"""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, NoReturn

from django.apps import apps
from django.db import NotSupportedError
from django.db.models.signals import class_prepared
from django.dispatch import receiver

from flatten.plan.registry import is_flat

# Their async variants call these, so they are refused too.
WRITES = "create get_or_create update_or_create bulk_create bulk_update update delete"


def refuse(model: Any) -> NoReturn:
    raise NotSupportedError(
        f"{model._meta.label} is a flat table, and so is read-only. Write to its sources; "
        "workers do the rest."
    )


def unless_flat(write: str) -> Callable[..., Any]:
    def method(self: Any, *args: Any, **kwargs: Any) -> Any:
        if is_flat(self.model):  # A manager on an abstract model may serve other models too.
            refuse(self.model)
        return getattr(super(ReadOnly, self), write)(*args, **kwargs)

    method.alters_data = True  # type: ignore[attr-defined]
    method.queryset_only = write == "delete"  # type: ignore[attr-defined]
    return method


ReadOnly: Any = type("ReadOnly", (), {write: unless_flat(write) for write in WRITES.split()})


@cache
def mixed(mixin: type, kind: type) -> type:
    """The queryset class `kind`, which may be the host's own, with `mixin` in front of it."""

    def reduce(self: Any) -> Any:
        return blank, (lineage(type(self)),), self.__getstate__()

    attributes = {"__reduce__": reduce, "mixed_from": (mixin, kind)}
    return kind if issubclass(kind, mixin) else type(kind.__name__, (mixin, kind), attributes)


def lineage(kind: type) -> Any:
    """What pickle can name in place of a mixed class."""
    parts = vars(kind).get("mixed_from")
    return (parts[0], lineage(parts[1])) if parts else kind


def blank(named: Any) -> Any:
    def built(named: Any) -> type:
        return mixed(named[0], built(named[1])) if isinstance(named, tuple) else named

    return object.__new__(built(named))


@receiver(class_prepared)
def restrict_managers(sender: Any, **kwargs: Any) -> None:
    if is_flat(sender):
        declared = [getattr(base, "_meta", None) for base in sender.__mro__]
        for manager in [each for meta in declared if meta for each in meta.local_managers]:
            manager._queryset_class = mixed(ReadOnly, manager._queryset_class)
        sender._meta._expire_cache()


def restrict_admin() -> None:
    """A ModelAdmin asks its model nothing about permissions, so this wraps Django's own answers."""

    def never_if_flat(permission: Callable[..., bool]) -> Callable[..., bool]:
        @wraps(permission)
        def permitted(self: Any, *args: Any, **kwargs: Any) -> bool:
            return not is_flat(self.model) and permission(self, *args, **kwargs)

        return permitted

    if apps.is_installed("django.contrib.admin"):
        from django.contrib.admin.options import BaseModelAdmin

        for name in ("has_add_permission", "has_change_permission", "has_delete_permission"):
            setattr(BaseModelAdmin, name, never_if_flat(getattr(BaseModelAdmin, name)))
