"""A column that PostgreSQL rejects is refused, and holds up no other table."""

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.core.management.base import SystemCheckError
from django.db import connection, migrations
from django.db.models import IntegerField
from django.db.models.functions import Abs

from flatten.capture import dry_run, install
from flatten.models import Series
from flatten.status import table_status
from tests.shop.models import Currency, Label


def rejected(tables, model="Flat"):
    return tables.declare(Label, model=model, culprit=(Abs("name"), IntegerField()))


@pytest.fixture
def unapplied(monkeypatch):
    migration = migrations.Migration("next", "shop")
    monkeypatch.setattr(dry_run, "unapplied_migrations", lambda alias: [migration])
    return migration.operations


def test_the_database_check_refuses_it_before_its_table_is_made(tables, unapplied):
    rejected(tables)
    unapplied.append(migrations.CreateModel("Flat", []))
    call_command("check")
    with pytest.raises(SystemCheckError, match=r"E010\) Column 'culprit' is rejected.*abs\(text\)"):
        call_command("check", database=["default"])


@pytest.mark.parametrize(
    "operation",
    [
        migrations.AlterField("label", "name", IntegerField()),
        migrations.RunSQL("CREATE FUNCTION abs(text) RETURNS int IMMUTABLE RETURN 1"),
    ],
)
def test_the_check_does_not_stop_a_migration_that_may_mend_it(tables, unapplied, operation):
    rejected(tables)
    unapplied.append(operation)
    call_command("check", database=["default"])


def test_the_check_waits_for_a_source_that_is_not_there_yet(tables):
    tables.declare(Currency, rate=("rate", IntegerField()))
    call_command("check", database=["default"])


def test_the_other_tables_are_installed_and_every_refusal_is_named(tables):
    models = [rejected(tables), tables.declare(Label, model="Fine"), rejected(tables, "Last")]
    with connection.schema_editor() as editor:
        for model in models:
            editor.create_model(model)
    with pytest.raises(ImproperlyConfigured, match=r"shop.Flat: .*\nshop.Last: Column 'culprit'"):
        install.sync("default")
    assert table_status(models[1]).triggers == "ok"


@pytest.mark.parametrize("grouped", [False, True])
def test_a_rejected_each_is_not_blamed_on_a_column(tables, grouped):
    each = Series(1, Abs("name", output_field=IntegerField()))
    create = tables.grouped if grouped else tables.create
    with pytest.raises(ImproperlyConfigured, match="each= is rejected"):
        create(Label, each=each, weight=("weight", IntegerField()))
