"""The sweep's chores, and the sweep's own life."""

from datetime import timedelta

from django.db.models import Max, Sum
from django.db.models.functions import Now
from django.utils import timezone

from flatten import signals
from flatten.models.alerts import Alert
from flatten.models.tables import Table, Tally
from flatten.plan.registry import plans
from flatten.worker import upkeep
from flatten.worker.sweep import Sweep
from tests.faults.database import LABEL, another_client, assert_converges, query

COUNTS = ["batches", "changes", "successes", "written", "failures", "retries", "dead_letters"]


def totals():
    sums = {f"all_{name}": Sum(name) for name in [*COUNTS, "seconds"]}
    groups = Tally.objects.values("table", "bucket").order_by("table", "bucket")
    return list(groups.annotate(**sums, longest=Max("lag")))


def test_old_tallies_fold_into_fewer_rows_with_the_same_sums(db):
    minute = timezone.now().replace(second=0)
    ages = [timedelta(minutes=-5), timedelta(minutes=5), timedelta(hours=30), timedelta(days=70)]
    Tally.objects.bulk_create(
        Tally(
            table=table,
            at=minute - age + timedelta(seconds=number),
            span=Tally.Span.BATCH,
            bucket=number % 2,
            seconds=number / 4,
            lag=number,
            **{name: number * factor for factor, name in enumerate(COUNTS, 1)},
        )
        for table in ("a.One", "a.Other")
        for age in ages
        for number in range(6)
    )
    before = totals()

    for _ in range(2):
        upkeep.tidy("default")
        assert totals() == before
        spans = Tally.objects.filter(table="a.One", bucket=0).order_by("-at")
        assert [Tally.Span(each.span).name for each in spans] == [
            *["BATCH"] * 3,
            *["MINUTE", "HOUR", "MONTH"],
        ]


def key_lock_bytes():
    return query("SELECT pg_total_relation_size('flatten_keylock')")[0][0]


def test_the_key_lock_table_is_trimmed_but_never_under_a_batch(transactional_db):
    with another_client() as batch:
        batch.execute("SET LOCAL idle_in_transaction_session_timeout = '20s'")
        batch.execute("INSERT INTO flatten_keylock SELECT generate_series(1, 100000)")
        batch.execute("DELETE FROM flatten_keylock")
        upkeep.tidy("default")
        assert key_lock_bytes() > upkeep.KEY_LOCK_BYTES
    upkeep.tidy("default")
    assert key_lock_bytes() < 100_000


def test_only_alerts_that_were_sent_long_ago_are_removed(db):
    long_ago = Now() - timedelta(days=31)
    Alert.objects.create(subject="old", created_at=long_ago, due_at=None)
    Alert.objects.create(subject="recent", due_at=None)
    Alert.objects.create(subject="unsent", created_at=long_ago)
    upkeep.tidy("default")
    assert {alert.subject for alert in Alert.objects.all()} == {"recent", "unsent"}


def test_the_chores_note_the_worker_and_tell_every_receiver_though_one_fails(db):
    heard = []
    receivers = [lambda **_: 1 / 0, lambda **_: heard.append(True)]
    for receiver in receivers:
        signals.swept.connect(receiver)
    try:
        Sweep(plans(LABEL)).chores()
    finally:
        for receiver in receivers:
            signals.swept.disconnect(receiver)
    assert heard == [True]
    assert Table.objects.get(label=LABEL).worker_seen_at


def test_a_worker_inside_a_hosts_test_leaves_its_process_able_to_drain(witness, start_process):
    script = (
        "from celery.contrib.testing.worker import start_worker\n"
        "from config import celery_app\n"
        "from flatten.testing import drain\n"
        "with start_worker(celery_app, perform_ping_check=False, shutdown_timeout=30): pass\n"
        "Report.objects.update(title='Changed')\n"
        "drain()"
    )
    assert start_process("python", "manage.py", "shell", "-c", script).wait(60) == 0
    assert_converges()
