"""An idle sweep asks little, and still notices all that it has to act on."""

from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import Func, IntegerField, TextField
from django.db.models.functions import Now
from django.test.utils import CaptureQueriesContext

from flatten.capture import install
from flatten.models.alerts import Alert
from flatten.models.outbox import Outbox
from flatten.models.tables import Table, Verification
from flatten.plan.registry import plans
from flatten.status import table_status
from flatten.testing import drain
from flatten.worker.sweep import Sweep
from reports.models import FlatReport
from tests.flatten import scored
from tests.flatten.tables import execute, queued
from tests.shop.models import Currency, Label

FEE = "CREATE OR REPLACE FUNCTION fee(int) RETURNS int LANGUAGE sql IMMUTABLE AS 'SELECT {}'"
DDL = {
    "retyped column": 'ALTER TABLE shop_currency ALTER "Rate" TYPE bigint USING 1',
    "renamed enum label": "ALTER TYPE code RENAME VALUE 'USD' TO 'EUR'",
    "replaced function": FEE.format(8),
    "new partition": "CREATE TABLE more PARTITION OF shop_currency FOR VALUES IN ('GBP')",
    "partition of a partition": "CREATE TABLE lower PARTITION OF rest DEFAULT",
    "detached partition": "ALTER TABLE shop_currency DETACH PARTITION dollars",
    "dropped partition": "DROP TABLE dollars",
    "dropped trigger": "DROP TRIGGER {trigger} ON dollars",
}


@pytest.fixture
def rechecked(monkeypatch):
    labels, recheck = [], install.recheck
    monkeypatch.setattr(install, "recheck", lambda p: [labels.append(p.label), recheck(p)])
    return labels


@pytest.fixture
def flat(tables):
    execute(f"""
        {FEE.format(7)}; CREATE TYPE code AS ENUM ('USD');
        CREATE TABLE shop_currency (code char(3) PRIMARY KEY, "Rate" code) PARTITION BY LIST (code);
        CREATE TABLE dollars PARTITION OF shop_currency FOR VALUES IN ('USD');
        CREATE TABLE rest PARTITION OF shop_currency FOR VALUES IN ('A') PARTITION BY LIST (code)
    """)
    model = tables.create(
        Currency, rate=("rate", TextField()), fee=(Func(1, function="fee"), IntegerField())
    )
    drain()
    return model


def settled(*labels):
    sweep = Sweep(plans(*labels))
    sweep.watch()
    return sweep


def statements(sweep):
    with CaptureQueriesContext(connection) as asked:
        sweep.drain()
        sweep.watch()
    return len(asked)


def test_an_idle_sweep_asks_no_more_about_five_tables_than_about_one(tables):
    for number in range(5):
        tables.create(Label, model=f"Flat{number}", weight=("weight", IntegerField()))
    drain()
    assert statements(settled()) == statements(settled("shop.Flat0"))


@pytest.mark.parametrize("ddl", DDL.values(), ids=DDL)
def test_the_next_look_after_ddl_mends_the_triggers(flat, ddl):
    sweep = settled("shop.Flat")
    [(trigger,)] = execute("SELECT min(tgname) FROM pg_trigger WHERE tgrelid = 'dollars'::regclass")
    execute(ddl.format(trigger=trigger))
    assert table_status(flat).triggers != "ok"
    sweep.watch()
    assert table_status(flat).triggers == "ok"
    assert queued(flat).exists()


def test_a_repair_that_had_to_wait_is_made_when_its_time_comes(flat, rechecked):
    state = Table.objects.filter(label="shop.Flat")
    execute(DDL["dropped partition"])
    state.update(repair_at=Now() + timedelta(hours=1))
    sweep = settled("shop.Flat")
    sweep.watch()
    assert (rechecked, table_status(flat).triggers) == (["shop.Flat"], "outdated")
    state.update(repair_at=Now() - timedelta(hours=1))
    sweep.watch()
    assert table_status(flat).triggers == "ok"


def test_ddl_that_comes_during_a_check_leads_to_another(flat, monkeypatch):
    recheck = install.recheck
    with monkeypatch.context() as patch:
        patch.setattr(install, "recheck", lambda p: [recheck(p), execute("DROP TABLE dollars")])
        sweep = settled("shop.Flat")
    sweep.watch()
    assert table_status(flat).triggers == "ok"


def test_each_table_is_checked_in_turn_though_nothing_seems_changed(flat, rechecked):
    sweep = settled()
    rechecked.clear()
    for _ in plans():
        sweep.chores()
        sweep.watch()
    assert rechecked == [plan.label for plan in plans()]


def test_lag_is_told_for_the_table_that_has_it_and_its_end_is_noted(tables):
    tables.create(FlatReport, title=("title", TextField()))
    drain()
    sweep = settled()
    scored.report()
    Outbox.objects.update(created_at=Now() - timedelta(hours=1))
    sweep.watch()
    told = {alert.table for alert in Alert.objects.all()}
    assert told & {"reports.FlatReport", "shop.Flat"} == {"reports.FlatReport"}
    Alert.objects.all().delete()
    drain()
    sweep.watch()
    assert not Table.objects.filter(lagging=True).exists()


def test_a_verify_that_falls_due_starts_at_the_next_look(flat):
    sweep = settled("shop.Flat")
    Verification.objects.update(started_at=Now() - timedelta(hours=25))
    sweep.watch()
    assert table_status(flat).verified_at
