"""Telling a service that is down from a row that is bad, on a real Celery worker."""

from tests.faults.project import BUSY
from tests.processes import wait_until


def test_rows_that_a_receiver_refuses_take_no_others_with_them(service):
    service.switch("refusing", on=True)
    keys = service.add("indexed", *["refused"] * 8, *["fine"] * 92)
    service.start()
    service.settle()
    assert service.heard() == set(keys[8:])
    assert sorted(map(int, service.dead("service.Indexed"))) == keys[:8]

    service.switch("refusing", on=False)
    service.manage("flatten", "retry")
    service.settle()
    assert service.heard() == set(keys)
    assert not service.dead("service.Indexed")


def test_a_worker_without_the_receiver_leaves_its_signals_waiting(service):
    service.start(env={"WITHOUT_RECEIVER": "1"})
    keys = service.add("indexed", *["early"] * 100)
    service.see("indexed", "early")
    status = service.status("service.Indexed")
    assert (status["signals"], status["behind"]) == (100, True)

    service.start()
    for _ in range(50):
        keys += service.add("indexed", *["beside the old worker"] * 4)
    service.settle()
    assert service.heard() == set(keys)


def test_an_outage_costs_no_attempt_however_few_rows_wait_and_ends_by_itself(service):
    service.start(MAX_ATTEMPTS=1)
    service.switch("down", on=True)
    keys = service.add("indexed", *["a"] * 302)
    service.add("called", "a", "b", "c")
    for label in ("service.Indexed", "service.Called"):
        wait_until(lambda label=label: service.status(label)["backing_off"], 60)
    tries = len(service.lines("calls"))
    wait_until(lambda: len(service.lines("calls")) > tries, 60)  # It has waited, and tried again.
    assert not service.query("SELECT 1 FROM flatten_failure")
    assert len(service.lines("signals")) < 40

    service.switch("down", on=False)
    service.settle()
    assert service.heard() == set(keys)
    assert service.texts("called") == ["A", "B", "C"]
    assert not service.status("service.Called")["behind"]


def test_a_row_that_hangs_the_receiver_is_named_and_later_edits_go_on(service):
    keys = service.add("indexed", *["a"] * 700, "hang", *["a"] * 299)
    worker = service.start(STATEMENT_TIMEOUT=1, MAX_ATTEMPTS=1)
    worker.wait_for_log("STATEMENT_TIMEOUT")
    [later] = service.add("indexed", "later")
    wait_until(lambda: later in service.heard(), 60)
    assert service.query(BUSY), "The edit waited until the row had been found."
    service.settle()
    assert service.heard() == {*keys, later} - {keys[700]}
    [(key, error)] = service.dead("service.Indexed").items()
    assert int(key) == keys[700]
    assert "STATEMENT_TIMEOUT" in error


def test_a_slow_bad_row_is_tried_once_however_many_changes_it_has(service):
    [bad] = service.add("plain", "bad")
    for number in range(20):
        service.query("UPDATE service_note SET text = %s WHERE id = %s", f"bad {number}", bad)
    service.add("plain", "good")
    service.start(STATEMENT_TIMEOUT=1, MAX_ATTEMPTS=1)
    service.settle()
    assert service.texts("plain") == ["good"]
    assert list(service.dead("service.Plain")) == [str(bad)]
    [(tries,)] = service.query("SELECT last_value FROM tries")
    assert tries <= 3  # With the good row, alone, and once more after that one has passed.
