import socket
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db.models import F
from django.db.models.functions import Now

from devenv.server import HOST
from flatten import tasks
from flatten.capture import install
from flatten.drain import verify
from flatten.models.alerts import Alert
from flatten.models.failures import Failure
from flatten.models.outbox import Outbox
from flatten.models.tables import Verification
from flatten.monitoring import alerts
from flatten.plan.registry import plans
from flatten.testing import drain
from flatten.worker import bootstep, flags
from flatten.worker.sweep import Sweep
from reports.models import FlatReport, Report
from tests.faults.database import (
    LABEL,
    add_reports,
    another_client,
    assert_converges,
    query,
    retitle,
)
from tests.faults.fixtures import wait_for_publisher
from tests.processes import wait_until

QUICKLY = {"MAX_ATTEMPTS": 2, "RETRY_DELAY": 0.2, "SWEEP_INTERVAL": 0.1, "BATCH_SIZE": 5}


@pytest.fixture
def burst(bad_titles):
    """The keys of twelve reports that cannot be flattened, among some that can."""
    reports = add_reports(20)
    keys = [report.pk for report in reports[:12]]
    Report.objects.filter(pk__in=keys).update(title="Bad")
    return keys


@pytest.fixture
def admins(settings):
    settings.ADMINS = [("On call", "on-call@example.com")]


def wait_until_sent():
    wait_until(lambda: Alert.objects.exists() and not Alert.objects.exclude(due_at=None).exists())


def assert_told_once(keys, process, mail_server):
    wait_until_sent()
    assert not Failure.objects.filter(alerted=False).exists()
    [mail] = mail_server.inbox
    assert mail["To"] == "on-call@example.com"
    assert mail["Subject"].endswith(f"{LABEL}: 12 dead letters")
    assert f'"{keys[0]}"' in mail.get_content()
    assert "not_bad" in mail.get_content()
    assert process.log.count("Signal:") == 1
    assert f"Signal: {LABEL} {keys}" in process.log


def test_the_procfiles_worker_tells_of_a_burst_once_though_redis_was_down(
    redis, burst, mail_server, start
):
    redis.stop()
    worker = start(wait=False, env=mail_server.env, **QUICKLY)
    wait_until(Alert.objects.exists, timeout=60)
    assert mail_server.inbox == []

    redis.start()

    assert_told_once(burst, worker, mail_server)


def test_the_alert_task_goes_to_the_dead_letter_queue(transactional_db, broker):
    Alert.objects.create(table=LABEL, kind=Alert.Kind.LAG, subject="Late")
    sweep = bootstep.WorkerSweep(plans(LABEL), [flags.DRAIN_TASK])
    for _ in range(3):
        sweep.watch()
        wait_for_publisher()
    [message] = broker.lrange("dead-letters", 0, -1)
    assert bootstep.ALERT_TASK.encode() in message


def test_the_sweep_sends_an_alert_that_no_task_has_taken(transactional_db, admins, mailoutbox):
    overdue = Now() - bootstep.ALERT_WAIT
    Alert.objects.create(table=LABEL, kind=Alert.Kind.LAG, subject="Late", due_at=overdue)
    sweep = bootstep.WorkerSweep(plans(LABEL), [flags.DRAIN_TASK])
    sweep.watch()
    sweep.mailers["default"].join()
    assert [mail.subject for mail in mailoutbox] == ["[django-flatten] Late"]


def test_work_alerts_by_itself_and_mails_again_when_the_mail_server_is_back(
    burst, mail_server, start
):
    mail_server.stop()
    worker = start("work", env=mail_server.env, **QUICKLY)
    worker.wait_for_log("could not be mailed")
    mail_server.start()

    Alert.objects.update(due_at=F("due_at") - alerts.SEND_AGAIN)

    assert_told_once(burst, worker, mail_server)


def test_drain_alerts_by_itself(burst, mail_server, start_process):
    command = ("python", "manage.py", "flatten", "drain")
    process = start_process(*command, env=mail_server.env, MAX_ATTEMPTS=1)
    assert process.wait(60) == 0
    assert_told_once(burst, process, mail_server)


def test_a_silent_mail_server_does_not_hold_up_the_sweep(witness, admins, settings):
    Alert.objects.create(table=LABEL, kind=Alert.Kind.LAG, subject="Late")
    sweep = Sweep(plans(LABEL))
    with socket.create_server((HOST, 0)) as silent:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = silent.getsockname()
        settings.EMAIL_TIMEOUT = 30
        silent.settimeout(30)
        sweep.watch()
        with silent.accept()[0] as sender:
            retitle(witness, "Changed")
            sweep.drain()
            assert FlatReport.objects.get().title == "Changed"
            with pytest.raises(BlockingIOError):  # It has not hung up, so it is still waiting.
                sender.recv(1, socket.MSG_DONTWAIT)
    sweep.mailers["default"].join()
    assert Alert.objects.get().due_at


def test_an_alert_for_an_unknown_model_holds_up_no_other_and_waits_for_newer_code(
    db, admins, mailoutbox
):
    for table in ("newer.FlatThing", LABEL):
        Alert.objects.create(table=table, kind=Alert.Kind.DEAD_LETTERS, subject=table, keys=["1"])
    tasks.alert()
    assert [mail.subject for mail in mailoutbox] == [f"[django-flatten] {LABEL}"]
    assert Alert.objects.get(due_at__lte=Now()).table == "newer.FlatThing"


def test_lag_is_told_once_for_each_crossing(witness, settings):
    settings.FLATTEN = {"LAG_THRESHOLD": 1000}
    retitle(witness, "Changed")
    told = []
    for lag in (900, 1100, 2000, 900, 1100, 100, 1100):  # A dip to 900 is no recovery.
        Outbox.objects.update(created_at=Now() - timedelta(seconds=lag))
        for _worker in range(2):
            alerts.report_lag(*plans(LABEL))
        told.append(Alert.objects.filter(kind=Alert.Kind.LAG).count())
    assert told == [0, 1, 1, 1, 1, 1, 2]


def test_lag_is_told_even_when_the_check_of_the_triggers_fails(witness, monkeypatch):
    monkeypatch.setattr(install, "recheck", lambda plan: 1 / 0)
    retitle(witness, "Changed")
    Outbox.objects.update(created_at=Now() - timedelta(hours=1))
    bootstep.WorkerSweep(plans(LABEL), [flags.DRAIN_TASK]).watch()
    assert Alert.objects.get().kind == Alert.Kind.LAG


def test_a_worker_leaves_the_scheduled_verify_to_the_one_that_has_it(witness):
    Verification.objects.update(started_at=Now() - timedelta(hours=25))
    with another_client() as other_worker:
        other_worker.execute("SELECT FROM flatten_verification FOR UPDATE")
        assert not verify.advance_schedule(*plans(LABEL))
    assert verify.advance_schedule(*plans(LABEL))
    assert not verify.advance_schedule(*plans(LABEL))


def test_two_workers_tell_of_lag_once_and_share_one_scheduled_verify(
    transactional_db, mail_server, start
):
    reports = add_reports(200)
    drain()
    options = {"env": mail_server.env, "BATCH_SIZE": 2, "LAG_THRESHOLD": 600}
    workers = [start("work", wait=False, **options), start(**options)]
    workers[0].wait_for_log("Working on")
    query("UPDATE reports_flatreport SET title = 'Drifted' WHERE report_id % 10 = 0")
    query("DELETE FROM reports_flatreport WHERE report_id = %s", reports[-1].pk // 10 * 10 - 1)

    Verification.objects.filter(table=LABEL).update(started_at=Now() - timedelta(hours=25))

    wait_until_sent()
    assert_converges()
    call_command("flatten", "pause", LABEL)
    retitle(reports[0], "Waiting")
    Outbox.objects.update(created_at=Now() - timedelta(hours=1))
    wait_until(lambda: Alert.objects.count() > 1)
    wait_until_sent()
    drift, lag = (mail["Subject"] for mail in mail_server.inbox)
    assert drift.endswith(f"{LABEL}: drift in 21 rows")
    assert f"{LABEL}: lag of 36" in lag
    assert sum(worker.log.count(f"{LABEL}: verified") for worker in workers) == 1
