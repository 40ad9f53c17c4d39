"""Which flat tables need a closer look. One transaction tells, however many there are."""

from datetime import timedelta
from typing import NamedTuple

from flatten import status
from flatten.capture.catalog import catalog_mark
from flatten.conf import setting
from flatten.monitoring import alerts
from flatten.plan.compiled import Plan
from flatten.sql.blocks import Blocks
from flatten.sql.transactions import bounded

SQL = Blocks(__file__)


class Signs(NamedTuple):
    plan: Plan
    mark: str  # While it stays the same, checking the triggers again would find the same.
    lag_crossed: bool
    new_dead_letters: bool
    verify_due: bool


class Overview(NamedTuple):
    tables: list[Signs]
    alert_waited: timedelta | None


def overview(alias: str, plans: list[Plan]) -> Overview:
    interval = setting("VERIFY_INTERVAL")
    with bounded(alias, enable_seqscan="off", jit="off"):
        catalog = catalog_mark(alias, plans)
        found = SQL.run(alias, "overview", verify_interval=interval)
        lags = {each.label: each.lag for each in status.waits(*plans)}
        waited = alerts.longest_wait(alias)
    states, tables = {label: rest for label, *rest in found}, []
    for plan in (plan for plan in plans if plan.label in states):
        state, lagging, dead, verify_due = states[plan.label]
        crossed = alerts.is_lagging(lags[plan.label], lagging) != lagging
        tables.append(Signs(plan, catalog + state, crossed, dead, verify_due))
    return Overview(tables, waited)
