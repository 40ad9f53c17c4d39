"""The replica role, and what logical subscribers need."""

import pytest
from django.db import connection
from django.db.models import IntegerField

from flatten.capture import install, removal
from flatten.plan.registry import plan_for
from flatten.testing import drain
from tests.flatten.groups.sales import by_status, order, totals
from tests.flatten.tables import execute, queued, settle_constraints, values
from tests.shop.models import Currency


@pytest.fixture
def currencies(db):
    execute('CREATE TABLE shop_currency (code char(3) PRIMARY KEY, "Rate" int)')


def rates(tables):
    flat = tables.create(Currency, rate=("rate", IntegerField()))
    drain(flat)
    return flat


def test_writes_in_the_replica_role_are_captured(tables, currencies):
    flat = rates(tables)
    execute("SET LOCAL session_replication_role = replica")
    for write, expected in [
        ("INSERT INTO shop_currency VALUES ('USD', 1), ('EUR', 1)", {"USD": 1, "EUR": 1}),
        ('UPDATE shop_currency SET "Rate" = 2', {"USD": 2, "EUR": 2}),
        ("DELETE FROM shop_currency WHERE code = 'USD'", {"EUR": 2}),
        ("TRUNCATE shop_flat", {"EUR": 2}),
        ("TRUNCATE shop_currency", {}),
    ]:
        execute(write)
        assert values(flat, "rate") == expected


def test_what_a_subscription_writes_queues_nothing(tables, currencies):
    flat = rates(tables)
    for table in ("shop_currency", "shop_flat"):
        execute(f"INSERT INTO pg_subscription_rel VALUES (1, '{table}'::regclass, 'r')")
    execute("SET LOCAL session_replication_role = replica")
    execute("INSERT INTO shop_currency VALUES ('USD', 1); TRUNCATE shop_currency, shop_flat")
    assert not queued(flat).exists()


def test_a_source_that_another_role_owns_is_still_captured(tables, currencies):
    role = f"guest_{connection.settings_dict['NAME']}"
    execute(f"CREATE ROLE {role}; GRANT ALL ON SCHEMA public TO {role}")
    execute(f"GRANT ALL ON ALL TABLES IN SCHEMA public TO {role}; SET LOCAL ROLE {role}")
    flat = rates(tables)
    Currency.objects.create(code="USD", rate=1)
    assert values(flat, "rate") == {"USD": 1}


def test_hidden_tables_are_made_anew_only_for_other_types(tables):
    def identities():
        names = plan_for(flat).workspace
        return [execute("SELECT %s::regclass::oid", [name])[0][0] for name in names]

    order("a", 1)
    flat = by_status(tables)
    drain(flat)
    before = identities()
    removal.uninstall("default", flat._meta.label)
    install.sync("default")
    assert (totals(flat), identities()) == ([("a", 1)], before)
    settle_constraints()
    execute("ALTER TABLE shop_order DROP packed_weight, ALTER weight TYPE bigint")
    execute("UPDATE shop_order SET weight = 3000000000")
    install.sync("default")
    assert totals(flat) == [("a", 3_000_000_000)]
    assert not set(identities()) & set(before)
