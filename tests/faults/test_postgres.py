import signal

from django.db import connection

from flatten import tasks
from flatten.plan.registry import plans
from flatten.worker.sweep import Sweep
from reports.models import FlatReport
from tests.faults.database import add_reports, assert_converges, query, retitle, write_unseen
from tests.processes import wait_until

SESSION_STATE = """
    SELECT name || '=' || setting FROM pg_settings WHERE name NOT LIKE 'plpgsql.%'
    UNION ALL SELECT 'lock' FROM pg_locks WHERE pid = pg_backend_pid() AND locktype = 'advisory'
    UNION ALL SELECT name FROM pg_prepared_statements
    UNION ALL SELECT name FROM pg_cursors
    UNION ALL SELECT pg_listening_channels()
    UNION ALL SELECT relname FROM pg_class WHERE relnamespace = pg_my_temp_schema()
"""


def run_task():
    """In this process, as a worker would and eager mode would not."""
    tasks.drain.push_request(id="a-task")
    try:
        tasks.drain.run()
    finally:
        tasks.drain.pop_request()


def test_workers_carry_on_after_a_crash_and_after_a_restart(
    postgres, route, witness, barrier, traffic, start
):
    sweeping = start("work", wait=False, env=route)
    start(env=route, SWEEP_INTERVAL=None)
    traffic.expects_outage = True

    def interrupt_a_batch(number):
        traffic.start()
        barrier.hold(witness)
        retitle(witness, f"Before {number.name}")
        barrier.wait()
        postgres.process.send_signal(number)
        postgres.process.wait(60)
        postgres.stop()
        connection.close()
        postgres.start()
        barrier.release()
        wait_until(FlatReport.objects.filter(title=f"Before {number.name}").exists)
        traffic.flow()
        traffic.stop()
        assert_converges()

    interrupt_a_batch(signal.SIGQUIT)  # No checkpoint, so the next start is a recovery.
    write_unseen("UPDATE reports_report SET title = 'For the sweep' WHERE id = %s", witness.pk)
    assert_converges()

    sweeping.stop()  # Now only tasks drain.
    interrupt_a_batch(signal.SIGINT)


def test_one_wake_up_is_enough_for_a_task_whose_connection_has_gone_stale(witness):
    """A host may keep connections between tasks without checking their health."""
    retitle(witness, "Changed once")
    write_unseen("SELECT pg_terminate_backend(%s, 10000)", connection.connection.get_backend_pid())
    run_task()
    assert FlatReport.objects.get().title == "Changed once"


def test_work_leaves_no_state_in_its_session(transactional_db):
    """PgBouncer would hand that session to another client."""
    connection.close()
    before = query(SESSION_STATE)
    session = connection.connection

    add_reports(3, "First")
    run_task()
    add_reports(3, "Second")
    sweep = Sweep(plans())
    for work in (sweep.drain, sweep.watch, sweep.chores):
        work()

    assert_converges()
    assert connection.connection is session
    assert query(SESSION_STATE) == before
