"""The fields that `source()` adds to a flat model."""

from contextlib import suppress
from typing import Any

from django.db import models
from django.db.models.fields.related import resolve_relation

from flatten.plan.origin import Origin

NO_CONSTRAINT: dict[str, Any] = {"on_delete": models.DO_NOTHING, "db_constraint": False}


class SourceKey:
    """A one-to-one key. Django has none to a composite key, so that gets a field for each part."""

    def __init__(self, origin: Origin, related_name: str) -> None:
        self.origin, self.related_name = origin, related_name
        # Made now, so that it keeps its place among the model's fields.
        field: Any = models.OneToOneField(
            origin.model, primary_key=True, related_name=related_name, **NO_CONSTRAINT
        )
        field.flatten_origin = origin
        self.field = field

    def contribute_to_class(self, flat: Any, name: str) -> None:
        model = resolve_relation(flat, self.origin.model)
        with suppress(LookupError, ValueError):  # The checks deal with one that is not loaded yet.
            if isinstance(model, str):
                model = flat._meta.apps.get_registered_model(*model.split("."))
        if isinstance(model, str) or not model._meta.is_composite_pk:
            flat.add_to_class(name, self.field)
            return
        parts = {f"{name}_{each.name}": each for each in model._meta.pk_fields}
        for part, original in parts.items():
            flat.add_to_class(part, copy_of(original, model))
        key: Any = models.CompositePrimaryKey(*parts)
        key.flatten_origin = self.origin
        flat.add_to_class("pk", key)
        relation = models.ForeignObject(
            model,
            models.DO_NOTHING,
            from_fields=list(parts),
            to_fields=[each.name for each in parts.values()],
            related_name=self.related_name,
        )
        relation.contribute_to_class(flat, name, private_only=True)  # Unknown to migrations.


def copy_of(field: Any, model: Any) -> Any:
    if field.is_relation:
        target = resolve_relation(model, field.remote_field.model)
        options = {"to_field": field.to_fields[0], "related_name": "+", "db_index": False}
        return models.ForeignKey(target, **options, **NO_CONSTRAINT)
    _, _, args, options = field.deconstruct()
    for option in ("db_column", "db_default", "db_index", "default", "unique"):
        options.pop(option, None)
    return type(field)(*args, **options)
