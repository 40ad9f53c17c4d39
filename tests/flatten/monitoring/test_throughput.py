from datetime import timedelta

from django.utils import timezone

from flatten.admin import charts
from flatten.models.tables import Tally
from flatten.monitoring.throughput import Minute, recent_minutes
from flatten.worker import upkeep
from tests.flatten.admin.scenes import LABEL, plan

NOW = (timezone.now() - timedelta(minutes=2)).replace(second=20, microsecond=0)


def tally(minutes_ago, table=LABEL, **figures):
    counts = ["bucket", "changes", "successes", "written", "failures", "retries", "dead_letters"]
    Tally.objects.create(
        table=table,
        at=NOW - timedelta(minutes=minutes_ago),
        span=Tally.Span.BATCH,
        batches=1,
        **dict.fromkeys([*counts, "seconds", "lag"], 0) | figures,
    )


def test_batches_add_up_by_minute_before_and_after_folding():
    tally(0, successes=5, lag=1)
    tally(0, successes=7, failures=2, lag=3, bucket=4)
    tally(59, successes=1)
    tally(60, successes=100)
    tally(0, table="other.Table", successes=1000)
    minutes = recent_minutes(plan(), NOW, 0)
    assert [minute[1:] for minute in minutes] == [(1, 0, 0), *[(0, 0, 0)] * 58, (12, 2, 3)]
    assert minutes[-1].start == NOW.replace(second=0)
    upkeep.fold_tallies("default")
    assert recent_minutes(plan(), NOW, 0) == minutes


def test_with_no_worker_the_lag_climbs_to_the_present_one():
    assert [minute.lag for minute in recent_minutes(plan(), NOW, 150)[-5:]] == [0, 10, 70, 130, 150]


def test_an_outage_stays_in_the_chart_after_the_workers_return():
    tally(1, successes=9, lag=150)
    assert [minute.lag for minute in recent_minutes(plan(), NOW, 0)[-5:]] == [0, 30, 90, 150, 0]


def test_one_failure_among_many_successes_is_visible():
    chart = charts.throughput([Minute(NOW, 500_000, 0, 0), Minute(NOW, 999_999, 1, 0)])
    assert [column.bars for column in chart.columns] == [
        [(50, 50, False)],
        [(0, 100, False), (98.5, 1.5, True)],
    ]
