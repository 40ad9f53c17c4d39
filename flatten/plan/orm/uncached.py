"""Keeps a query out of any query cache. Triggers and workers write where no cache sees it."""

from typing import Any
from uuid import uuid4

from django.db.models import BooleanField, Expression, F, Func


class Nonce(str):
    """Caches that go by a query's parameters never meet it twice; django-cachalot stores no
    query with a parameter of a type that it does not know."""


class Uncached(Expression):
    """A condition that is always true."""

    output_field = BooleanField()

    def as_sql(self, compiler: Any = None, connection: Any = None) -> Any:
        return "CAST(%s AS text) IS NOT NULL", [Nonce(uuid4().hex)]


def with_keys_in(rows: Any, query: str) -> Any:
    """The rows whose primary key, of one column or several, the SQL `query` selects."""
    columns = [F(field.attname) for field in rows.model._meta.pk_fields]
    template = f"(%(expressions)s) IN ({query.replace('%', '%%%%')})"
    return rows.filter(Uncached(), Func(*columns, template=template, output_field=BooleanField()))
