"""Batches look rows up by key, though the statistics date from before a load was visible."""

from django.db import connection
from django.db.models import Index, IntegerField, TextField

from flatten.drain.guard import guarded
from flatten.drain.rows import refresh_statement
from flatten.drain.run import Run
from flatten.plan.registry import plan_for
from flatten.plan.targets import Step
from flatten.testing import drain
from tests.flatten.batches import as_bulk
from tests.flatten.groups.sales import customer
from tests.flatten.tables import execute
from tests.shop.models import Order


def test_a_bulk_batch_mends_statistics_that_call_a_full_table_empty(tables, monkeypatch):
    def explained():
        with guarded(plan):
            refresh = refresh_statement(plan.targets[Step.ROWS], ["1", "2"])
            return str(execute(f"EXPLAIN {refresh}"))

    # A new table, as the planner's choice also depends on what earlier tests left in the indexes.
    by = customer()
    orders = Order.objects.bulk_create(Order(customer=by, note="x" * 200) for _ in range(4000))
    meta = {"indexes": [Index(fields=["weight", "origin"], name="by_weight")]}
    columns = {"weight": ("weight", IntegerField()), "note": ("note", TextField())}
    plan = plan_for(flat := tables.create(Order, meta=meta, **columns))
    drain(flat)
    monkeypatch.setattr("flatten.drain.statistics.analysed_at", {})
    execute("ANALYZE shop_flat")
    execute("UPDATE pg_class SET reltuples = 0 WHERE relname ~ '^(shop_flat|by_weight)'")
    if connection.pg_version < 180000:  # Later planners cost this right.
        assert "by_weight" in explained()  # An index that merely ends with the key.
    Order.objects.filter(pk__lt=orders[200].pk).update(note="changed")
    as_bulk(flat)
    assert Run([plan]).drain().rows == 200
    if connection.pg_version < 180000:  # Later ones can skip through that index, and rightly do.
        assert "by_weight" not in explained()
    assert execute("SELECT reltuples FROM pg_class WHERE relname = 'shop_flat'") == [(4000,)]
