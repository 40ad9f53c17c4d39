"""Uploads on real Celery workers."""

import signal
import socket
from contextlib import closing, contextmanager

import pytest
from celery import current_app
from django.db import connection
from django.utils import timezone

from flatten.worker.broker import publisher
from reports.importing.uploads import scheduling
from reports.models import Revision, Upload
from tests.faults.fixtures import wait_for_publisher
from tests.processes import wait_until
from tests.reports.importing.samples import HEADER, SECTIONS, many, stored

pytestmark = pytest.mark.django_db(transaction=True)

State = Upload.State
# Three batches. Only the last needs the author "Last".
THREE_BATCHES = many(1999) + "last,Roof,Last,,,First,1\nlast,Roof,Last,,,Second,1\n"


def reaches(upload, **values):
    wait_until(Upload.objects.filter(pk=upload.pk, **values).exists)
    upload.refresh_from_db()


@contextmanager
def last_batch_held(team):
    """The last slice cannot be written while another transaction is creating its author."""
    other = connection.copy()
    try:
        with other.cursor() as cursor:
            cursor.execute("BEGIN")
            cursor.execute(
                "INSERT INTO reports_author (team_id, name) VALUES (%s, 'Last')", [team.pk]
            )
        yield
    finally:
        other.close()


def two_batches_landed(upload):
    reaches(upload, created__gt=1500)


def assert_all_landed_once(upload, team):
    reaches(upload, state=State.DONE)
    assert upload.created == team.reports.count() == Revision.objects.count() == 2000
    assert {len(state.sections) for state in stored(team).values()} == {2}


def make_overdue():
    """Spares the test the wait until the sweep takes an upload for stalled."""
    Upload.objects.update(due_at=timezone.now())


def test_an_upload_resumes_after_a_killed_worker_and_a_flushed_redis(
    uploader, team, start_worker, broker
):
    worker = start_worker()
    with last_batch_held(team):
        upload = uploader.start(THREE_BATCHES)
        two_batches_landed(upload)
        worker.signal_group(signal.SIGKILL)
        worker.wait()
    broker.flushdb()
    make_overdue()
    start_worker()
    assert_all_landed_once(upload, team)


def test_an_upload_is_read_again_after_its_reader_is_killed(uploader, team, start_worker):
    upload = uploader.start(THREE_BATCHES)
    with closing(connection.copy()) as other, other.cursor() as cursor:
        # Holds the reader at its last step, with its batches stored, where it deletes the file.
        cursor.execute("BEGIN")
        cursor.execute(f"SELECT FROM {upload.chunks.model._meta.db_table} FOR UPDATE")
        make_overdue()
        worker = start_worker()
        wait_until(lambda: upload.batches.count() == 3)
        worker.signal_group(signal.SIGKILL)
        worker.wait()
    make_overdue()
    start_worker()
    assert_all_landed_once(upload, team)
    assert (upload.readings, upload.unchanged) == (2, 0)


def test_messages_delivered_three_times_behind_pgbouncer_land_each_report_once(
    uploader, team, start_worker, pgbouncer
):
    upload = uploader.start(THREE_BATCHES)
    for turn in range(10):
        for _ in range(3):
            current_app.send_task(scheduling.TASK, (upload.pk, turn), ignore_result=True)
    start_worker(concurrency=2, env={"DATABASE_URL": pgbouncer.url})
    assert_all_landed_once(upload, team)


def test_a_running_upload_stops_when_cancelled_or_when_its_editor_loses_the_role(
    uploader, team, start_worker
):
    start_worker()
    with last_batch_held(team):
        cancelled = uploader.start(THREE_BATCHES)
        two_batches_landed(cancelled)
        uploader.cancel(cancelled)
        revoked = uploader.start(HEADER + "x,Roof,Last,,,A,1\n")
        reaches(revoked, state=State.WRITING)
        team.memberships.update(role="viewer")
        reaches(revoked, state=State.FAILED)
    reaches(cancelled, state=State.CANCELLED)
    assert "may no longer edit" in revoked.message
    assert team.reports.count() == cancelled.created < 2000


def test_an_upload_starts_while_redis_is_frozen(uploader, team, start_worker, monkeypatch):
    wait_for_publisher()
    with socket.create_server(("127.0.0.1", 0)) as silent, monkeypatch.context() as patch:
        patch.setenv("CELERY_BROKER_WRITE_URL", f"redis://127.0.0.1:{silent.getsockname()[1]}")
        publisher.disconnect()
        upload = uploader.start(SECTIONS)
        assert not publisher.failing  # the request did not wait for it
        wait_until(lambda: publisher.failing)
    make_overdue()
    start_worker()
    reaches(upload, state=State.DONE)
    assert team.reports.count() == 2
