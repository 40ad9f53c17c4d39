"""The fields that `source()` adds to a flat model."""

from contextlib import suppress
from typing import Any

from django.db import models
from django.db.models.fields.related import resolve_relation

from flatten.plan.origin import Origin

NO_CONSTRAINT: dict[str, Any] = {"on_delete": models.DO_NOTHING, "db_constraint": False}


class SourceKey:
    """A one-to-one key. Django has none to a composite key, so that gets a field for each part.

    With `each`, the key is composite too: the source's, and `position`.
    """

    def __init__(self, origin: Origin, related_name: str) -> None:
        self.origin, self.related_name = origin, related_name
        # Made now, so that they keep their place among the model's fields.
        options = {"related_name": related_name, **NO_CONSTRAINT}
        self.field: Any
        if origin.each is None:
            self.field = models.OneToOneField(origin.model, primary_key=True, **options)
            self.field.flatten_origin = origin
        else:  # The key's index serves it.
            self.field = models.ForeignKey(origin.model, db_index=False, **options)
        # The default is for the rows that are there when a migration adds it.
        self.position: Any = models.IntegerField(db_default=1, editable=False)

    def contribute_to_class(self, flat: Any, name: str) -> None:
        model = resolve_relation(flat, self.origin.model)
        with suppress(LookupError, ValueError):  # The checks deal with one that is not loaded yet.
            if isinstance(model, str):
                model = flat._meta.apps.get_registered_model(*model.split("."))
        if isinstance(model, str) or not model._meta.is_composite_pk:
            parts = {name: self.field}
        else:
            parts = {f"{name}_{each.name}": copy_of(each, model) for each in model._meta.pk_fields}
            relation = models.ForeignObject(
                model,
                models.DO_NOTHING,
                from_fields=list(parts),
                to_fields=[each.name for each in model._meta.pk_fields],
                related_name=self.related_name,
            )
            relation.contribute_to_class(flat, name, private_only=True)  # Unknown to migrations.
        if self.origin.each is not None:
            parts["position"] = self.position
        for part, field in parts.items():
            flat.add_to_class(part, field)
        if len(parts) > 1:
            key: Any = models.CompositePrimaryKey(*parts)
            key.flatten_origin = self.origin
            flat.add_to_class("pk", key)


def copy_of(field: Any, model: Any) -> Any:
    if field.is_relation:
        target = resolve_relation(model, field.remote_field.model)
        options = {"to_field": field.to_fields[0], "related_name": "+", "db_index": False}
        return models.ForeignKey(target, **options, **NO_CONSTRAINT)
    _, _, args, options = field.deconstruct()
    for option in ("db_column", "db_default", "db_index", "default", "unique"):
        options.pop(option, None)
    return type(field)(*args, **options)
