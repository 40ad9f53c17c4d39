"""Flat models that exist for one test."""

from contextlib import contextmanager

from django.apps import apps
from django.db import connection

from flatten.capture import install
from flatten.models import FlatModel, derived, groups, source
from flatten.models.outbox import Outbox
from flatten.testing import assert_no_drift, drain


def execute(statement, params=None):
    with connection.cursor() as cursor:
        cursor.execute(statement, params)
        return cursor.fetchall() if cursor.description else None


def unseen(statement):
    """A write whose changes are lost from the outbox."""
    return (
        f"CREATE TEMP TABLE earlier AS SELECT id FROM flatten_outbox; {statement}; "
        "DELETE FROM flatten_outbox WHERE id NOT IN (SELECT id FROM earlier); DROP TABLE earlier"
    )


def settle_constraints():
    """DDL is refused while a deferred foreign key is still to be checked."""
    if connection.in_atomic_block:
        connection.check_constraints()


class Tables:
    def __init__(self):
        self.created = set()
        self.declared = set()

    def declare(self, of, where=None, *, model="Flat", meta=None, **columns):
        """A column is `(expression, field)`, or a field that is used as it is."""
        self.forget(model)
        given = {name: columns.pop(name) for name in ("each", "rebuild_on") if name in columns}
        fields = {n: derived(*c) if isinstance(c, tuple) else c for n, c in columns.items()}
        key = {"origin": source(of, where=where, **given)} if of else {}
        options = type("Meta", (), {"app_label": "shop", **(meta or {})})
        self.declared.add(model)
        return type(model, (FlatModel,), {"__module__": __name__, "Meta": options, **key, **fields})

    def create(self, *args, **kwargs):
        """Declare a flat model, and do what migrate would."""
        model = self.declare(*args, **kwargs)
        settle_constraints()
        with connection.schema_editor() as editor:
            editor.create_model(model)
        self.created.add(model._meta.db_table)
        install.sync("default")
        return model

    def grouped(self, of, where=None, *, each=None, rebuild_on=(), declare=False, **columns):
        key = groups(of, where=where, each=each, rebuild_on=rebuild_on)
        return (self.declare if declare else self.create)(None, id=key, **columns)

    def forget(self, name):
        apps.all_models["shop"].pop(name.lower(), None)
        apps.clear_cache()


@contextmanager
def temporary_tables():
    tables = Tables()
    try:
        yield tables
    finally:
        for name in tables.declared:
            tables.forget(name)
        if tables.created and not connection.in_atomic_block:
            install.sync("default")
            execute(f"DROP TABLE IF EXISTS {', '.join(tables.created)}")


def values(model, *names):
    """Drain, and return `{key: value}` after seeing that fresh() had foretold it."""

    def read(rows):
        return {
            key: rest[0] if len(rest) == 1 else tuple(rest)
            for key, *rest in rows.values_list("pk", *names)
        }

    foretold = read(model.objects.fresh())
    drain(model)
    assert_no_drift(model)
    assert read(model.objects.all()) == foretold
    return foretold


def queued(model):
    return Outbox.objects.filter(table=model._meta.label)
