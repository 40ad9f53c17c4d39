"""The joins of a `GenericRelation`, and of django-taggit's `TaggableManager`.

Both query for a content type's id while Django builds or compiles a query, and write it into the
SQL. While a definition is being compiled, they give an `OfType` instead.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from functools import cache, wraps
from types import SimpleNamespace
from typing import Any

from django.db.models import BooleanField, Expression, OneToOneRel
from django.db.models.sql.where import WhereNode

from flatten.plan import refusals
from flatten.plan.generic import CONVERTIBLE, Generic, converted
from flatten.plan.keys import KeyType

by_name: ContextVar[bool] = ContextVar("by_name", default=False)


class Condition(Expression):
    output_field = BooleanField()
    is_engines_own = True
    columns: list[Any]

    def get_source_expressions(self) -> list[Any]:
        return self.columns

    def set_source_expressions(self, expressions: Any) -> None:
        self.columns = list(expressions)


class OfType(Condition):
    """A generic row belongs to one of the relation's models."""

    def __init__(self, generic: Generic, alias: str) -> None:
        super().__init__()
        self.generic, self.columns = generic, [generic.content_type.get_col(alias)]

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        compiler.trace.generics.add(self.generic)
        return self.generic.matches(compiler.compile(self.columns[0])[0]), []


class Names(Condition):
    """An object id names a key. Each form of that leaves one side bare, for its index."""

    def __init__(self, object_id: Any, key: Any, *, both_ways: bool) -> None:
        super().__init__()
        self.columns, self.both_ways = [object_id, key], both_ways

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        object_id, key = (compiler.compile(column)[0] for column in self.columns)
        id_type, key_type = matching_types([each.target for each in self.columns], connection)
        sql = f"{object_id} = {converted(key, key_type, id_type)}"
        if self.both_ways and id_type != key_type:
            sql += f" AND {key} = {converted(object_id, id_type, key_type)}"
        return sql, []


def all_of(*conditions: Any) -> WhereNode:
    return WhereNode(list(conditions))


def matching_types(fields: Sequence[Any], connection: Any) -> tuple[KeyType, KeyType]:
    """The types of a generic join's two fields. Refuses those that cannot be converted safely."""
    one, other = (KeyType.of(field, connection) for field in fields)
    if one != other and not {one.name, other.name} <= CONVERTIBLE:
        raise refusals.generic_key(*map(str, fields))
    return one, other


def of_relation(field: Any) -> Generic:
    meta = field.remote_field.model._meta
    model = field.model._meta.concrete_model if field.for_concrete_model else field.model
    names = field.content_type_field_name, field.object_id_field_name
    return Generic(meta.get_field(names[0]), meta.get_field(names[1]), natural_keys([model]))


def of_tags(field: Any) -> Generic:
    """As taggit has it, the tags of a child model's row are its parent's too."""
    meta, models = field.through._meta, [field.model._meta.concrete_model]
    for model in models:
        links = (each for each in model._meta.related_objects if isinstance(each, OneToOneRel))
        models += [e.related_model for e in links if e.parent_link and e.model is model]
    return Generic(
        meta.get_field("content_type"), meta.get_field("object_id"), natural_keys(models)
    )


def natural_keys(models: list[Any]) -> tuple[tuple[str, str], ...]:
    return tuple(sorted({(model._meta.app_label, model._meta.model_name) for model in models}))


# By their modules, which can be imported only in a project that has their apps.
FIELDS = {
    ("django.contrib.contenttypes.fields", "GenericRelation"): of_relation,
    ("taggit.managers", "TaggableManager"): of_tags,
}


@cache
def intercept(kind: Any, describe: Callable[[Any], Generic]) -> None:
    """In the class, since a subquery with `exclude()` asks in the user's own code."""
    original = kind.get_extra_restriction

    @wraps(original)
    def get_extra_restriction(field: Any, alias: str, generic_alias: str) -> Any:
        if by_name.get():
            return all_of(OfType(describe(field), generic_alias))
        return original(field, alias, generic_alias)

    kind.get_extra_restriction = get_extra_restriction


@contextmanager
def content_types_by_name() -> Iterator[None]:
    for (module, kind), describe in FIELDS.items():
        if module in sys.modules:
            intercept(getattr(sys.modules[module], kind), describe)
    token = by_name.set(True)
    try:
        yield
    finally:
        by_name.reset(token)


def restriction_of(join: Any) -> Any:
    with content_types_by_name():
        return join.join_field.get_extra_restriction(join.table_alias, join.parent_alias)


def generic_of(join: Any) -> Generic | None:
    restriction = restriction_of(join)
    conditions = restriction.leaves() if isinstance(restriction, WhereNode) else ()
    return next((each.generic for each in conditions if isinstance(each, OfType)), None)


def is_to_many(join: Any) -> bool:
    """A generic relation's own flags describe the other direction."""
    if generic := generic_of(join):
        return bool(join.join_fields[0][1] == generic.object_id)
    return bool(join.join_field.one_to_many)


def name_of(join: Any) -> str:
    return str((join.join_field.field if generic_of(join) else join.join_field).name)


def with_own_condition(join: Any, *, in_subquery: bool) -> Any:
    """Django would cast every object id, which fails for some and cannot use an index."""
    if not generic_of(join):
        return join
    parent_field, own_field = join.join_fields[0]
    own, parent = own_field.get_col(join.table_alias), parent_field.get_col(join.parent_alias)
    if is_to_many(join):  # Only a subquery may be read from its far end.
        names = Names(own, parent, both_ways=in_subquery)
    else:
        names = Names(parent, own, both_ways=True)
    condition, join = all_of(names, restriction_of(join)), copy(join)
    join.join_fields = join.join_cols = ()
    join.join_field = SimpleNamespace(get_extra_restriction=lambda *aliases: condition)
    return join
