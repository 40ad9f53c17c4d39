"""Changes that fire no trigger end in a rebuild, and set-ups that cannot work are refused."""

import pytest
from django.core import checks
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import Func, IntegerField, TextField

from flatten.capture import install, installed
from flatten.capture.swap import SQL as SWAP
from flatten.drain.run import Run
from flatten.models.tables import Table
from flatten.plan.registry import plan_for, plans
from flatten.status import table_status
from flatten.testing import drain
from tests.flatten.tables import execute, queued, settle_constraints, values
from tests.flatten.threads import uncommitted
from tests.shop.models import Currency, Label

committed = pytest.mark.django_db(transaction=True)


@pytest.fixture
def flat(tables):
    execute('CREATE TABLE shop_currency (code char(3) PRIMARY KEY, "Rate" int)')
    Currency.objects.create(code="USD", rate=1)
    model = tables.create(Currency, rate=("rate", TextField()))
    drain()
    yield model
    if not connection.in_atomic_block:
        execute("DROP TABLE shop_currency")


def refusals():
    return [each for each in checks.run_checks() if each.id.startswith("flatten.E")]


def mended(flat):
    assert table_status(flat).triggers != "ok"
    call_command("flatten", "drain")
    assert not table_status(flat).behind
    return flat.objects.get().rate


@pytest.mark.parametrize("table", ["shop_currency", "shop_flat", "flatten_outbox"])
def test_an_unlogged_table_is_refused_and_rebuilt_once_it_is_logged(flat, table):
    execute(f"ALTER TABLE {table} SET UNLOGGED")
    refusal = refusals()[0]
    assert (refusal.id, f"{table} SET LOGGED" in refusal.hint) == ("flatten.E020", True)
    with pytest.raises(CommandError, match=r"triggers refused.*unlogged"):
        call_command("flatten", "drain")
    with pytest.raises(ImproperlyConfigured, match="unlogged"):
        install.sync("default")
    execute(f"DELETE FROM shop_flat; ALTER TABLE {table} SET LOGGED")  # As a crash would leave it.
    assert mended(flat) == "1"


def test_forced_row_level_security_is_refused(flat):
    role = f"owner_{connection.settings_dict['NAME']}"
    execute(f"CREATE ROLE {role}; GRANT ALL ON ALL TABLES IN SCHEMA public TO {role}")
    execute("ALTER TABLE shop_currency ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY")
    assert not refusals()  # This role bypasses it.
    execute(f"SET LOCAL ROLE {role}")
    assert [each.id for each in refusals()] == ["flatten.E022"]
    for command in ("drain", "verify"):
        with pytest.raises(CommandError, match="row-level security"):
            call_command("flatten", command)


def test_a_source_on_a_logical_subscriber_is_refused_unless_the_flat_table_comes_too(flat):
    def subscribe(table):
        execute(f"INSERT INTO pg_subscription_rel VALUES (1, '{table}'::regclass, 'r')")

    subscribe("shop_currency")
    assert [each.id for each in refusals()] == ["flatten.E021"]
    assert table_status(flat).problems == ["triggers refused"]
    subscribe("shop_flat")
    assert not refusals()


def test_tenants_that_share_the_engine_are_refused_and_a_backup_is_not(flat, settings):
    execute("CREATE SCHEMA other")
    for table in ("shop_currency", "shop_flat"):
        execute(f"CREATE TABLE other.{table} (LIKE {table})")
    assert not refusals()
    execute("CREATE TABLE other.django_migrations ()")
    assert [each.id for each in refusals()] == ["flatten.E023"]
    execute("DROP SCHEMA other CASCADE")
    settings.TENANT_APPS = ["tests.shop"]
    assert [each.id for each in refusals()] == ["flatten.E023"]


def test_schemas_with_their_own_engines_each_record_their_change(flat):
    execute("CREATE SCHEMA other")
    for (table,) in execute(
        "SELECT tablename FROM pg_tables WHERE tablename ~ '^(flatten_|shop_currency|shop_flat)'"
    ):
        execute(f"CREATE TABLE other.{table} (LIKE public.{table} INCLUDING ALL)")
    execute(
        "INSERT INTO other.shop_currency VALUES ('USD', 1); SET LOCAL search_path = other, public"
    )
    install.install(plan_for(flat), "other")
    Run(plans("shop.Flat")).drain()
    execute('UPDATE public.shop_currency SET "Rate" = 2; UPDATE other.shop_currency SET "Rate" = 3')
    Run(plans("shop.Flat")).drain()
    assert flat.objects.get().rate == "3"


@committed
@pytest.mark.parametrize("noticed", [True, False], ids=["seen halfway", "unseen"])
def test_a_source_that_is_swapped_for_a_copy_and_back_is_rebuilt(flat, monkeypatch, noticed):
    monkeypatch.setattr("flatten.capture.removal.DROP_SECONDS", 0)
    swap = (
        "ALTER TABLE shop_currency RENAME TO aside; ALTER TABLE spare RENAME TO shop_currency;"
        "ALTER TABLE aside RENAME TO spare"
    )
    execute("CREATE TABLE spare (LIKE shop_currency INCLUDING ALL)")
    execute("INSERT INTO spare VALUES ('USD', 2)")
    try:
        execute(swap)
        if noticed:
            with uncommitted(lambda: execute("SELECT FROM spare")):
                assert mended(flat) == "2"
        else:
            execute('UPDATE spare SET "Rate" = 3; UPDATE spare SET "Rate" = 1')
            Run(plans()).drain()
        execute(swap)
        assert mended(flat) == "1"
    finally:
        execute("DROP TABLE spare")


@committed
def test_triggers_that_were_switched_off_and_on_again_lead_to_a_rebuild(flat):
    execute("ALTER TABLE shop_currency DISABLE TRIGGER USER")
    Currency.objects.update(rate=5)
    execute("ALTER TABLE shop_currency ENABLE TRIGGER USER")
    assert mended(flat) == "5"


@pytest.mark.parametrize(
    ("kind", "value"), [("level", "low"), ("level[]", "{low}"), ("tier", "low")]
)
def test_a_renamed_enum_label_leads_to_a_rebuild(flat, kind, value):
    execute("CREATE TYPE level AS ENUM ('low'); CREATE DOMAIN tier AS level")
    execute(f"""ALTER TABLE shop_currency ALTER "Rate" TYPE {kind} USING '{value}'""")
    assert mended(flat) == value
    execute("ALTER TYPE level RENAME VALUE 'low' TO 'basic'")
    assert mended(flat) == value.replace("low", "basic")


def test_a_replaced_function_leads_to_a_rebuild(flat, tables):
    create = "CREATE OR REPLACE FUNCTION fee(int) RETURNS int LANGUAGE sql IMMUTABLE AS 'SELECT {}'"
    execute(create.format(7))
    changed = tables.declare(Currency, rate=(Func("rate", function="fee"), TextField()))
    drain()
    execute(create.format(8))
    assert mended(changed) == "8"


def test_a_generated_column_of_either_kind_fails_no_write(flat):
    kind = "VIRTUAL" if connection.pg_version >= 180000 else "STORED"
    execute(
        'ALTER TABLE shop_currency DROP "Rate", ADD base int DEFAULT 2, ADD unread int,'
        f'ADD "Rate" int GENERATED ALWAYS AS (base * 10) {kind}'
    )
    assert mended(flat) == "20"
    execute("UPDATE shop_currency SET unread = 1")
    assert not queued(flat).exists()
    execute("UPDATE shop_currency SET base = 3; INSERT INTO shop_currency VALUES ('EUR')")
    assert values(flat, "rate") == {"USD": "30", "EUR": "20"}
    execute("DELETE FROM shop_currency")
    assert values(flat, "rate") == {}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("flatten.capture.triggers.SMALL_STATEMENT", 7),
        ("flatten.plan.routes.SQL.blocks", "hop"),
        ("flatten.plan.keys.SQL.blocks", "page_of_keys"),
        ("flatten.capture.triggers.SQL.blocks", "trigger"),
        ("flatten.capture.pending.SQL.blocks", "same_partitions"),
    ],
)
def test_the_hash_covers_all_that_is_installed(db, monkeypatch, name, value):
    plan = plans("reports.FlatReport")[0]
    before = installed.definition.__wrapped__(plan)
    if isinstance(value, str):
        module = __import__(name.removesuffix(".SQL.blocks"), fromlist=["SQL"])
        monkeypatch.setitem(module.SQL.blocks, value, module.SQL.blocks[value] + " ")
    else:
        monkeypatch.setattr(name, value)
    assert installed.definition.__wrapped__(plan) != before


@committed
def test_workers_take_turns_to_repair_a_trigger_and_back_off(tables, monkeypatch):
    flat = tables.create(Label, weight=("weight", IntegerField()))
    plan, tries, run = plan_for(flat), [], SWAP.run
    monkeypatch.setattr(SWAP, "run", lambda *a, **k: tries.append(a[1]) or run(*a, **k))
    [(trigger,)] = execute("SELECT tgname FROM pg_trigger WHERE tgname ~ 'flatten_flat_.*update'")
    settle_constraints()
    execute(f"DROP TRIGGER {trigger} ON shop_label")
    state, delays = Table.objects.filter(label="shop.Flat"), []
    with uncommitted(lambda: Label.objects.create(name="held")):
        for _ in range(3):
            for _worker in range(4):
                install.recheck(plan)
            [(delay,)] = execute("SELECT max(repair_at) - now() FROM flatten_table")
            delays.append(delay)
            state.update(repair_at="2020-01-01T00:00Z")
    assert tries == ["exclude_writers"] * 3
    assert delays[0] < delays[1] < delays[2]
    install.recheck(plan)
    assert (table_status(flat).triggers, state.get().repairs) == ("ok", 0)
