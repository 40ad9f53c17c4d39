"""What `source()` and `groups()` say about where a flat model's rows come from."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models.fields.related import resolve_relation

from flatten.plan.written import Caller, callers


@dataclass(frozen=True)
class Origin:
    model: Any
    where: Any
    rebuild_on: Sequence[Any]
    grouped: bool
    each: Any = None
    callers: Sequence[Caller] = field(default_factory=callers)


def origin_of(flat: Any) -> Origin | None:
    return getattr(flat._meta.pk, "flatten_origin", None)


def resolved(flat: Any, model: Any) -> Any:
    """A model, or its name as a ForeignKey takes it. Raises LookupError for an unknown one."""
    model = resolve_relation(flat, model)
    return flat._meta.apps.get_model(model) if isinstance(model, str) else model
