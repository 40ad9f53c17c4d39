"""Migrations in both directions, beside writers, and the triggers' own life cycle."""

import subprocess

import pytest
from django.core.management import call_command
from django.db import connection, migrations, models, transaction
from django.db.migrations.state import ModelState, ProjectState
from django.db.models import DecimalField, F, TextField

from devenv import programs
from flatten.capture import install
from flatten.drain.run import Run
from flatten.models.failures import Failure
from flatten.models.tables import Table
from flatten.plan.registry import plan_for, plans
from flatten.sql.errors import Postponed
from flatten.status import table_status
from flatten.testing import assert_no_drift, drain
from reports.models import FlatReport, Report
from tests.flatten import scored
from tests.flatten.tables import execute, queued, values
from tests.flatten.threads import Elsewhere, never_waiting, uncommitted
from tests.processes import database_url, wait_until
from tests.shop.models import Label, Product

committed = pytest.mark.django_db(transaction=True)
INSTALLED = """
    SELECT pg_get_functiondef(oid) FROM pg_proc WHERE proname ~ '^flatten_.*_[0-9a-f]{8}_' UNION ALL
    SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE tgname LIKE 'flatten%' ORDER BY 1
"""


def migrate():
    call_command("migrate", verbosity=0)


@pytest.fixture
def product(db):
    return Product.objects.create(sku="sku", name="Name", price="5.55")


@pytest.fixture
def flat(tables, product):
    price = DecimalField(max_digits=8, decimal_places=2)
    model = tables.create(Product, name=("name", TextField()), price=("price", price))
    drain()
    return model


def test_an_unchanged_definition_is_not_rebuilt(flat):
    execute("ALTER TABLE shop_product ADD unrelated int, ALTER name DROP NOT NULL")
    migrate()
    assert not queued(flat).exists()


def test_a_changed_definition_rebuilds_by_itself(flat, tables, product):
    changed = tables.declare(Product, name=("sku", TextField()))
    assert table_status(changed).triggers == "outdated"
    migrate()
    assert changed.objects.get().name == "Name"
    assert values(changed, "name") == {product.pk: "sku"}


def test_an_old_workers_sweep_never_puts_its_definition_back(flat, tables):
    old = plan_for(flat)
    changed = tables.declare(Product, name=("sku", TextField()))
    migrate()
    install.recheck(old)
    assert Run([old]).drain().batches == 0
    assert table_status(changed).triggers == "ok"


def test_an_upgraded_installation_equals_a_fresh_one(tables):
    tables.create(Product, name=(models.Max("labels__weight"), TextField()))
    Product.objects.create(sku="a").labels.create(name="red")
    upgraded = tables.declare(Product, name=("name", TextField()))
    connection.check_constraints()
    migrate()
    after_upgrade = execute(INSTALLED)
    assert list(values(upgraded, "name").values()) == [""]
    call_command("flatten", "uninstall")
    migrate()
    assert execute(INSTALLED) == after_upgrade


def test_a_removed_flat_model_leaves_nothing_behind(flat, tables):
    Product.objects.update(name="Pending")
    tables.forget("Flat")
    migrate()
    assert not [row for row in execute(INSTALLED) if "shop" in row[0]]
    assert not queued(flat).exists()
    assert {table.label.partition(".")[0] for table in Table.objects.all()} == {"reports"}


OPERATIONS = {
    "rename column": migrations.RenameField("product", "name", "title"),
    "retype column": migrations.AlterField("product", "name", models.CharField(max_length=99)),
    "retype key": migrations.AlterField("product", "id", models.AutoField(primary_key=True)),
    "drop column": migrations.RemoveField("product", "price"),
    "rename table": migrations.AlterModelTable("product", "goods"),
    "drop table": migrations.DeleteModel("product"),
}


@pytest.mark.parametrize("operation", OPERATIONS.values(), ids=OPERATIONS)
def test_a_migration_and_its_reverse_fail_no_write_and_lose_none(flat, operation):
    before = ProjectState()
    before.add_model(ModelState.from_model(Product, exclude_rels=True))
    after = before.clone()
    operation.state_forwards("shop", after)

    def write(state, sku):
        for model in state.apps.get_models():
            model.objects.create(sku=sku)
            model.objects.update(sku=F("sku"))
            model.objects.filter(sku="sku").delete()
        connection.check_constraints()

    with connection.schema_editor() as editor:
        operation.database_forwards("shop", editor, before, after)
    write(after, "during")
    migrate()
    Run(plans()).drain()
    with connection.schema_editor() as editor:
        operation.database_backwards("shop", editor, after, before)
    write(before, "after")
    migrate()
    assert not Failure.objects.exists()
    sources = Product.objects.values_list("pk", "name", "price")
    assert values(flat, "name", "price") == {key: (name, price) for key, name, price in sources}


@committed
def test_a_writer_whose_snapshot_is_older_than_a_rename_does_not_fail(flat, product):
    def write():
        with transaction.atomic():
            execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SELECT 1")
            execute("/* flatten hold */ UPDATE shop_product SET price = 1")

    def write_before_and_after():
        Product.objects.update(price=2)  # Its session now has plans that name the column.
        write()

    writer = Elsewhere(write_before_and_after, before="hold")
    execute("ALTER TABLE shop_product RENAME name TO title")
    try:
        writer.finish()
    finally:
        execute("ALTER TABLE shop_product RENAME title TO name")
    assert values(flat, "price") == {product.pk: 1}


@pytest.mark.parametrize(
    ("change", "price"),
    [
        ("ALTER price TYPE numeric(8, 1)", "5.60"),
        ("ALTER price TYPE numeric(8, 2) USING price * 2", "11.10"),
        ("DROP price, ADD price numeric(8, 2) DEFAULT 3", "3.00"),
    ],
)
def test_data_that_ddl_changed_is_picked_up_without_migrate(flat, change, price):
    execute(f"ALTER TABLE shop_product {change}")
    call_command("flatten", "drain")
    assert str(flat.objects.get().price) == price


@pytest.mark.parametrize(
    ("damage", "state"),
    [
        ("ALTER TABLE shop_product DISABLE TRIGGER {}", "disabled"),
        ("DROP TRIGGER {} ON shop_product", "missing"),
    ],
)
def test_a_damaged_trigger_is_reported_and_migrate_mends_it(flat, product, damage, state):
    [(trigger,)] = execute("SELECT tgname FROM pg_trigger WHERE tgname ~ 'flatten_flat_.*update'")
    execute(damage.format(trigger))
    Product.objects.update(name="Unseen")
    assert table_status(flat).problems == [f"triggers {state}"]
    migrate()
    assert values(flat, "name") == {product.pk: "Unseen"}


@committed
def test_an_installation_that_waits_for_a_long_transaction_lets_writers_through(flat, tables):
    changed = tables.declare(Product, name=("sku", TextField()))
    with uncommitted(lambda: Product.objects.update(name="Held")):
        deploy = Elsewhere(lambda: install.sync("default"))
        wait_until(deploy.is_blocked)
        Product.objects.create(sku="beside")
        assert not deploy.outcome.done()
    deploy.finish()
    assert sorted(values(changed, "name").values()) == ["beside", "sku"]


@committed
def test_an_installation_that_never_gets_its_locks_says_why(flat, tables, monkeypatch):
    monkeypatch.setattr("flatten.capture.lock_retry.GIVE_UP_AFTER", 0)
    tables.declare(Product, name=("sku", TextField()))
    with (
        uncommitted(lambda: Product.objects.update(name="Held")),
        pytest.raises(Postponed, match=r"shop\.Flat.*transaction"),
    ):
        install.sync("default")


@committed
def test_an_installation_never_needs_two_sources_free_at_once(tables, product):
    product.labels.create(name="red")
    tables.create(Product, n=(models.Max("labels__weight"), models.IntegerField()))
    changed = tables.declare(Product, n=(models.Min("labels__weight"), models.IntegerField()))
    with uncommitted(lambda: Product.objects.update(name="Busy")) as first:
        deploy = Elsewhere(lambda: install.sync("default"))
        wait_until(lambda: "shop_labelling" in Table.objects.get(label="shop.Flat").swapped)
        with uncommitted(lambda: Label.objects.update(weight=5)):
            first.finish()
            deploy.finish()
    assert values(changed, "n") == {product.pk: 5}


@committed
def test_the_running_code_takes_back_a_swap_that_was_given_up(tables, product, monkeypatch):
    monkeypatch.setattr("flatten.capture.lock_retry.GIVE_UP_AFTER", 0)
    product.labels.create(name="red")
    old = tables.create(Product, n=(models.Max("labels__weight"), models.IntegerField()))
    drain()
    tables.declare(Product, n=(models.Count("labels__products"), models.IntegerField()))
    with uncommitted(lambda: Product.objects.update(name="Busy")), pytest.raises(Postponed):
        install.sync("default")
    Label.objects.update(weight=5)  # Which the new triggers do not capture.
    assert (table_status(old).triggers, old.objects.fresh().get().n) == ("outdated", 5)
    install.recheck(plan_for(old))
    assert table_status(old).triggers == "outdated"  # For all it knows, migrate is still at it.
    Table.objects.update(swapping_until="2020-01-01T00:00Z")
    install.recheck(plan_for(old))
    Run([plan_for(old)]).drain()
    assert (table_status(old).triggers, old.objects.get().n) == ("ok", 5)


@committed
def test_a_long_read_of_a_former_source_does_not_stop_migrate(tables, monkeypatch):
    monkeypatch.setattr("flatten.capture.removal.DROP_SECONDS", 0.1)
    tables.create(Product, name=(models.Max("labels__weight"), TextField()))
    changed = tables.declare(Product, name=("name", TextField()))
    with uncommitted(Label.objects.count):  # As pg_dump does, for as long as it runs.
        drain()
        Label.objects.create(name="unread")
        assert not queued(changed).exists()
    migrate()
    assert not [row for row in execute(INSTALLED) if "shop_label" in row[0]]


def test_restarting_the_engines_sequences_fails_no_write(db):
    scored.report()
    for title in ("Once", "Twice"):
        execute(
            "SELECT setval(oid, 1, false) FROM pg_class WHERE relname ~ '^flatten_outbox.*_seq'"
        )
        Report.objects.update(title=title)
    scored.assert_right()


@committed
def test_an_unchanged_migrate_takes_no_lock_on_a_source(drained):
    with uncommitted(lambda: execute("LOCK reports_report")), never_waiting():
        assert install.sync("default") == []


@committed
@pytest.mark.parametrize("app", ["flatten", "reports"])
def test_migrating_to_zero_and_back(drained, app):
    report = scored.report()
    try:
        call_command("migrate", app, "zero", verbosity=0)
        assert not execute(INSTALLED)
        if app == "flatten":
            Report.objects.filter(pk=report.pk).update(title="Without the engine")
    finally:
        migrate()
    drain()
    assert scored.stored() == scored.expected()


def test_pending_changes_survive_dumpdata_and_loaddata(flat, product, tmp_path):
    Product.objects.update(name="Pending")
    call_command("dumpdata", "flatten", output=tmp_path / "engine.json", verbosity=0)
    queued(flat).delete()
    call_command("loaddata", tmp_path / "engine.json", verbosity=0)
    assert values(flat, "name") == {product.pk: "Pending"}


@committed
def test_a_restored_dump_keeps_working_without_a_rebuild(drained, tmp_path):
    report = scored.report()
    drain()
    Report.objects.update(title="Pending in the dump")
    tools, dump = programs.POSTGRES.require().resolve().parent, tmp_path / "dump"
    subprocess.run([tools / "pg_dump", "-Fc", "-f", dump, database_url()], check=True)
    execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    execute("GRANT USAGE ON SCHEMA public TO PUBLIC")  # As it was, for the tests after this one.
    subprocess.run([tools / "pg_restore", "-1", "-d", database_url(), dump], check=True)
    assert (table_status(FlatReport).triggers, install.sync("default")) == ("ok", [])
    report.sections.update(score=9)
    assert Run([plan_for(FlatReport)]).drain().rows == 1
    assert scored.stored() == scored.expected()
    drain()
    assert_no_drift()
