from datetime import timedelta

import pytest
from django.db import DatabaseError, ProgrammingError
from django.utils import timezone
from django_celery_results.models import TaskResult

from config import celery_app
from flatten.drain.run import Run
from flatten.models.failures import Failure
from flatten.plan.registry import plans
from flatten.worker import bootstep, flags, wakeup
from tests.faults.database import LABEL, another_client, query, retitle, write_unseen
from tests.faults.fixtures import forget_wakeups


def sweep():
    return bootstep.WorkerSweep(plans(LABEL), [flags.DRAIN_TASK])


def test_a_task_that_succeeds_is_logged_and_leaves_no_result(witness, broker, start):
    forget_wakeups(broker)
    worker = start("solo", SWEEP_INTERVAL=None)
    write_unseen("UPDATE reports_report SET title = 'Changed'")
    busy = celery_app.send_task(wakeup.DRAIN_TASK, ignore_result=True)
    celery_app.send_task("celery.accumulate", [1], ignore_result=False).get(30, interval=0.05)
    assert f"{LABEL}: refreshed 1 rows" in worker.log
    assert f'task={busy.id} keys=["{witness.pk}"]' in worker.log
    assert not TaskResult.objects.filter(task_id=busy.id).exists()


def test_an_idle_sweep_leaves_no_result(witness):
    sweep().drain()
    assert not TaskResult.objects.exists()


def only_result():
    return celery_app.AsyncResult(TaskResult.objects.get().task_id)


def test_a_run_in_which_a_row_failed_reads_as_a_failure(witness, bad_titles, caplog):
    retitle(witness, "Bad")
    sweep().drain()
    with pytest.raises(DatabaseError, match="1 of its rows failed"):
        only_result().get(1)
    assert f'{LABEL}: failed, task={only_result().id} keys=["{witness.pk}"]' in caplog.text


def test_a_run_that_could_not_drain_reads_as_its_error(witness):
    retitle(witness, "Changed")
    query("ALTER TABLE reports_flatreport RENAME title TO heading")
    try:
        sweep().drain()
    finally:
        query("ALTER TABLE reports_flatreport RENAME heading TO title")
    with pytest.raises(ProgrammingError, match="title"):
        only_result().get(1)


def test_a_run_that_crashed_reads_as_its_error(witness, monkeypatch):
    monkeypatch.setattr(Run, "survey", lambda run, **_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        sweep().drain()
    with pytest.raises(ZeroDivisionError):
        only_result().get(1)


def test_a_locked_results_table_does_not_stop_the_drain(witness, bad_titles):
    retitle(witness, "Bad")
    with another_client() as cursor:
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = '20s'")
        cursor.execute("LOCK django_celery_results_taskresult")
        sweep().drain()
    assert Failure.objects.exists()
    assert not TaskResult.objects.exists()


def test_the_engines_old_results_expire_and_no_others(witness):
    ages = {"old": ("flatten.sweep", 25), "new": ("flatten.sweep", 23), "theirs": ("app.task", 25)}
    for task_id, (name, hours) in ages.items():
        TaskResult.objects.create(task_id=task_id, task_name=name)
        done = timezone.now() - timedelta(hours=hours)
        TaskResult.objects.filter(task_id=task_id).update(date_done=done)
    sweep().chores()
    assert set(TaskResult.objects.values_list("task_id", flat=True)) == {"new", "theirs"}
