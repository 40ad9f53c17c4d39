"""Workers that are killed, frozen or replaced while they hold a batch."""

import os
import signal
import sys

import pytest
from django.core.management import call_command

from flatten.models.outbox import Outbox
from flatten.status import table_status
from reports.models import FlatReport
from tests.faults.database import (
    LABEL,
    add_reports,
    assert_converges,
    query,
    retitle,
    write_unseen,
)
from tests.faults.groups import members
from tests.processes import wait_until


def test_a_batch_outlives_its_killed_worker(route, witness, barrier, traffic, start):
    victim = start(env=route, SWEEP_INTERVAL=None)
    traffic.start()
    barrier.hold(witness)
    retitle(witness, "Changed once")
    barrier.wait()

    victim.signal_group(signal.SIGKILL)
    victim.wait()
    barrier.release()
    start(env=route)

    traffic.stop()
    assert_converges()


def test_a_frozen_worker_loses_its_batch_and_overwrites_nothing_when_it_thaws(
    route, witness, barrier, traffic, start
):
    frozen = start(env=route, SWEEP_INTERVAL=None, IDLE_TIMEOUT=2)
    traffic.start()
    barrier.hold(witness)
    retitle(witness, "Older")
    barrier.wait()
    frozen.signal_group(signal.SIGSTOP)
    retitle(witness, "Newer")
    other = start(env=route)
    assert FlatReport.objects.get(pk=witness.pk).title == witness.title

    barrier.release()  # From here on, its transaction is idle and holds the table.
    traffic.stop()
    assert_converges()

    other.stop()
    frozen.signal_group(signal.SIGCONT)
    traffic.start()
    traffic.stop()
    assert_converges()


def test_a_pool_process_is_replaced_while_the_sweep_holds_a_batch(witness, barrier, traffic, start):
    worker = start("prefork", "--max-tasks-per-child=3")
    barrier.hold(witness)
    wait_until(lambda: table_status(FlatReport).worker_seen_at)
    [first_child] = members(worker) - {worker.pid}
    os.kill(first_child, signal.SIGSTOP)  # Or it could take the batch, on an earlier wake-up.
    write_unseen("UPDATE reports_report SET title = 'Changed once' WHERE id = %s", witness.pk)
    held = barrier.wait()

    # The next process is forked with a copy of the sweep's connection, and ends with it too.
    os.kill(first_child, signal.SIGKILL)
    [second_child] = wait_until(lambda: members(worker) - {worker.pid, first_child})
    traffic.start()
    wait_until(lambda: second_child not in members(worker))

    assert barrier.wait() == held
    barrier.release()
    traffic.stop()
    assert_converges()
    assert "not drained" not in worker.log


@pytest.mark.skipif(sys.platform != "linux", reason="Celery ties its pool to itself only on Linux.")
def test_a_worker_whose_main_process_is_killed_leaves_no_orphan(witness, barrier, start):
    worker = start(SWEEP_INTERVAL=None)
    barrier.hold(witness)
    retitle(witness, "Changed once")
    barrier.wait()
    assert len(members(worker)) == 2

    worker.kill()

    wait_until(lambda: not members(worker))
    barrier.release()
    wait_until(barrier.is_empty)
    assert Outbox.objects.filter(table=LABEL).exists()


def test_a_rebuild_spreads_over_two_workers_and_resumes_after_both_are_killed(
    pgbouncer, barrier, traffic, start
):
    reports = add_reports(500)
    query("DELETE FROM flatten_outbox")  # Only the rebuild can bring these reports in.
    options = {"env": {"DATABASE_URL": pgbouncer.url}, "BATCH_SIZE": 3}  # 30 keys to a range.
    barrier.hold(reports[250], reports[290])
    workers = [start("work", wait=False, **options), start(SWEEP_INTERVAL=None, **options)]
    call_command("flatten", "rebuild", LABEL)
    barrier.wait(batches=2)
    traffic.start()

    for worker in workers:
        worker.signal_group(signal.SIGKILL)
        worker.wait()
    barrier.release()
    assert 0 < table_status(FlatReport).rebuild_progress < 1
    built = FlatReport._base_manager.filter(team=reports[0].team)
    assert 150 < built.count() < 500
    built.filter(pk=reports[0].pk).update(title="Passed")
    start(**options)

    traffic.stop()
    wait_until(lambda: table_status(FlatReport).rebuild_progress is None, timeout=60)
    assert built.filter(title="Passed").update(title=reports[0].title) == 1, "It started over."
    assert_converges()
