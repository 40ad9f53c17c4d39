"""A key has one text form, whatever the writer's session settings."""

import pytest
from django.db.models import F, IntegerField, Value

from flatten.capture import install
from flatten.drain.run import Run
from flatten.models.failures import Failure
from flatten.plan.registry import plans
from flatten.testing import assert_no_drift, drain
from tests.flatten.tables import execute, values
from tests.shop.models import Day, Moment, Span

CASES = {
    "time zone": (Moment, "timestamptz", "2020-01-01 00:00Z", "TimeZone = 'Asia/Tokyo'"),
    "interval style": (Span, "interval", "-1 day -02:00", "IntervalStyle = sql_standard"),
    "date style": (Day, "date", "2020-03-04", "DateStyle = 'SQL, DMY'"),
}


def create(tables, model, kind, key):
    table = model._meta.db_table
    execute(f"CREATE TABLE {table} (at {kind} PRIMARY KEY, rate int)")
    execute(f"INSERT INTO {table} VALUES ('{key}', 1)")
    flat = tables.create(model, share=(Value(10) / F("rate"), IntegerField()))
    drain()
    return flat


@pytest.mark.parametrize(("model", "kind", "key", "setting"), CASES.values(), ids=CASES)
def test_a_failure_under_odd_settings_is_cleared_under_plain_ones(
    tables, model, kind, key, setting
):
    flat, name = create(tables, model, kind, key), setting.split()[0]
    [(usual,)] = execute(f"SHOW {name}")
    execute(f"SET LOCAL {setting}; UPDATE {model._meta.db_table} SET rate = 0")
    execute(f"SET LOCAL {name} = '{usual}'")
    assert Run(plans()).drain().failed == 1
    model.objects.update(rate=2)
    assert list(values(flat, "share").values()) == [5]


def test_a_dead_letter_in_an_earlier_spelling_is_cleared_after_an_upgrade(tables, settings):
    settings.FLATTEN = {"MAX_ATTEMPTS": 1}
    create(tables, *CASES["time zone"][:3])
    Moment.objects.update(rate=0)
    Run(plans()).drain()
    Failure.objects.update(key="2020-01-01 09:00:00+09")
    changed = tables.declare(Moment, share=("rate", IntegerField()))
    install.sync("default")
    drain()
    assert_no_drift(changed)
