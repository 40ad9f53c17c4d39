"""Which writes wake a worker, and what the message holds."""

import base64
import ctypes
import json
import os
import sys
from contextlib import suppress
from types import SimpleNamespace

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from config import celery_app
from flatten.tasks import send_soon
from flatten.testing import drain
from flatten.worker import wakeup
from flatten.worker.broker import Message, Publisher, publisher
from reports.models import FlatReport, Report, Section, Template
from tests.faults.database import add_reports, assert_converges, query, retitle, write_unseen
from tests.faults.fixtures import forget_wakeups, wait_for_publisher
from tests.processes import wait_until

WRITES = {
    "save": lambda report: report.save(),
    "update": lambda report: retitle(report, "Changed"),
    "delete": lambda report: report.sections.all().delete(),
    "bulk_create": lambda report: Section.objects.bulk_create([Section(report=report)]),
    "bulk_update": lambda report: Report.objects.bulk_update([report], ["title"]),
    "many-to-many": lambda report: report.tags.create(team=report.team, name="new"),
    "raw": lambda report: query("\n update REPORTS_SECTION set score = 2"),
    "raw with a comment": lambda report: query("/* nightly */ DELETE FROM public.reports_section"),
    "raw with a CTE": lambda report: query(
        "WITH gone AS (DELETE FROM reports_section RETURNING id) SELECT * FROM gone"
    ),
}


@pytest.fixture
def asked(monkeypatch):
    """Each time that this process goes to wake a worker, whether or not one is already due."""
    tasks, wake = [], wakeup.wake
    monkeypatch.setattr(wakeup, "wake", lambda *on: tasks.append(wakeup.DRAIN_TASK) or wake(*on))
    return tasks


@pytest.fixture
def queue(witness, broker):
    """`queue()` lists the messages that were sent since the set-up."""
    forget_wakeups(broker)

    def messages():
        wait_for_publisher()
        return [json.loads(message) for message in broker.lrange("celery", 0, -1)]

    return messages


def test_each_kind_of_write_sends_one_wake_up_on_commit_and_none_on_rollback(
    witness, queue, broker, asked
):
    for name, write in WRITES.items():
        with transaction.atomic():
            write(witness)
            transaction.set_rollback(True)
        assert (asked, queue()) == ([], []), name

        with transaction.atomic():
            write(witness)
            assert asked == [], name
        assert asked == [wakeup.DRAIN_TASK], name
        assert [message["headers"]["task"] for message in queue()] == asked, name
        asked.clear()
        forget_wakeups(broker)
        write_unseen("INSERT INTO reports_section (report_id, name) VALUES (%s, '')", witness.pk)


def test_a_transaction_of_many_writes_asks_once(witness, asked):
    with transaction.atomic():
        for write in WRITES.values():
            write(witness)
    assert asked == [wakeup.DRAIN_TASK]


def test_a_write_after_a_savepoint_that_rolled_back_still_wakes(witness, asked):
    with transaction.atomic():
        with suppress(LookupError), transaction.atomic():
            retitle(witness, "Undone")
            raise LookupError
        retitle(witness, "Kept")
    assert asked == [wakeup.DRAIN_TASK]


def test_reads_and_writes_to_other_tables_wake_nobody(witness, asked, django_user_model):
    list(Report.objects.all())
    django_user_model.objects.create_user("editor")
    Template.objects.create(team=witness.team, name="Blank")
    query("CREATE TEMPORARY TABLE reports_report_copy (id int)")
    query("INSERT INTO reports_report_copy VALUES (1)")
    query("DROP TABLE reports_report_copy")
    assert asked == []


def test_deletes_stay_fast(witness):
    with CaptureQueriesContext(connection) as queries:
        Section.objects.all().delete()
    assert [each["sql"].split()[0] for each in queries] == ["BEGIN", "DELETE", "COMMIT"]


def test_a_message_carries_no_data(witness, queue):
    retitle(witness, "Confidential")
    [message] = queue()
    arguments, keywords, _ = json.loads(base64.b64decode(message["body"]))
    assert (arguments, keywords) == ([], {})
    assert "Confidential" not in json.dumps(message)


def test_a_hosts_own_task_is_sent_with_its_arguments(queue):
    send_soon("host.task", 1, "a")
    send_soon("host.task", 2, "a", countdown=60)
    sent = [(each["headers"]["argsrepr"], bool(each["headers"]["eta"])) for each in queue()]
    assert sorted(sent) == [("(1, 'a')", False), ("(2, 'a')", True)]


def test_a_short_lived_process_sends_its_wake_up(queue, start_process):
    # Its first publish takes longer than the process has left to live, as one over TLS would.
    script = (
        "import time; from celery.signals import before_task_publish as signal\n"
        "signal.connect(lambda sleep=time.sleep, **_: sleep(0.5), weak=False)\n"
        "Report.objects.update(title='Changed')"
    )
    assert start_process("python", "manage.py", "shell", "-c", script).wait(60) == 0
    assert len(queue()) == 1


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("fork", [os.fork, ctypes.PyDLL(None).fork], ids=["Python", "C"])
def test_a_forked_process_sends_its_own_wake_ups(queue, fork):
    """The parent's thread is not in the child. uWSGI forks in C, and runs no at-fork hooks."""
    if (child := fork()) == 0:
        try:
            wakeup.send(wakeup.DRAIN_TASK)
            publisher.flush()
        finally:
            os._exit(0)
    os.waitpid(child, 0)
    assert len(queue()) == 1


def test_no_thread_is_started_while_uwsgi_loads_the_application(queue, monkeypatch):
    monkeypatch.setitem(sys.modules, "uwsgi", SimpleNamespace(worker_id=lambda: 0))
    loading = Publisher()
    loading.send(Message(wakeup.DRAIN_TASK))
    assert (len(queue()), loading.thread, loading.connection) == (1, None, None)


@pytest.mark.parametrize("pool", ["prefork", "solo", "threads"])
def test_wake_ups_alone_keep_the_table_right_to_the_last_write(pool, traffic, start):
    start(pool, "--concurrency=2", SWEEP_INTERVAL=None, BATCH_SIZE=5)
    traffic.start()
    add_reports(300)
    traffic.stop()
    assert_converges()


def test_writes_from_another_client_are_swept_up(witness, queue, start):
    worker = start()
    write_unseen("UPDATE reports_report SET title = 'From psql'")
    assert_converges()
    wait_until(lambda: "reports.FlatReport: refreshed 1 rows" in worker.log)
    assert f'keys=["{witness.pk}"]' in worker.log


def test_in_eager_mode_the_row_is_right_when_the_commit_returns(witness, queue, monkeypatch):
    monkeypatch.setitem(celery_app.conf, "CELERY_TASK_ALWAYS_EAGER", True)
    with transaction.atomic():
        retitle(witness, "In a transaction")
        assert FlatReport.objects.get().title == witness.title
    assert FlatReport.objects.get().title == "In a transaction"

    section = Section(report=witness, name="Valves", score=2)
    section.save_base()  # The INSERT alone, in no transaction.
    assert section.pk
    assert FlatReport.objects.get().total_score == 3
    assert queue() == []


def test_with_wake_ups_off_an_eager_write_is_one_query(
    witness, monkeypatch, settings, django_assert_num_queries
):
    monkeypatch.setitem(celery_app.conf, "CELERY_TASK_ALWAYS_EAGER", True)
    settings.FLATTEN = {"WAKE_UPS": False}
    with django_assert_num_queries(1):
        Section(report=witness, name="Valves", score=2).save_base()
    drain()
    assert FlatReport.objects.get().total_score == 3
