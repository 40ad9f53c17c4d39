"""Batches look rows up by key, though the statistics date from before a load was visible."""

from django.db import connection
from django.db.models import Value
from django.db.models.functions import Concat

from flatten.drain.guard import guarded
from flatten.drain.rows import refresh_statement
from flatten.drain.run import Run
from flatten.plan.queues import Lane
from flatten.plan.registry import plan_for
from flatten.plan.targets import Step
from flatten.testing import drain
from reports.models import FlatReport, Report
from tests.flatten import scored
from tests.flatten.tables import execute, queued


def test_a_bulk_batch_mends_statistics_that_call_a_full_table_empty(db, monkeypatch):
    plan = plan_for(FlatReport)

    def explained():
        with guarded(plan):
            refresh = refresh_statement(plan.targets[Step.ROWS], ["1", "2"])
            return str(execute(f"EXPLAIN {refresh}"))

    reports = scored.many(4000)
    drain()
    # Only now: after other tests' rollbacks and a vacuum, that drain may have analysed it too.
    monkeypatch.setattr("flatten.drain.statistics.analysed_at", {})
    execute("ANALYZE reports_flatreport")
    execute("UPDATE pg_class SET reltuples = 0 WHERE relname ~ '^reports_flat'")
    if connection.pg_version < 180000:  # Later planners cost this right.
        assert "reports_flat_by_" in explained()  # An index that merely ends with the key.
    Report.objects.filter(pk__lt=reports[200].pk).update(title=Concat("title", Value("!")))
    queued(FlatReport).update(lane=Lane.BULK)
    assert Run([plan]).drain().rows == 200
    if connection.pg_version < 180000:  # Later ones can skip through that index, and rightly do.
        assert "reports_flat_by_" not in explained()
    assert execute("SELECT reltuples FROM pg_class WHERE relname = 'reports_flatreport'") == [
        (4000,)
    ]
