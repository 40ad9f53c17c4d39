"""Python columns and receivers run as the project's own tasks do."""

import pytest

from tests.faults.groups import members
from tests.processes import wait_until


@pytest.mark.parametrize(
    ("pool", "concurrency", "processes"),
    [("prefork", 2, 3), ("threads", 4, 1), ("solo", 1, 1), ("gevent", 1000, 1)],
)
def test_they_run_on_the_workers_own_pool(service, pool, concurrency, processes):
    worker = service.start(pool, concurrency=concurrency)
    words = [f"word {number}" for number in range(20)]
    service.add("called", "process", "client", "log", "raise", *words)
    service.add("echoed", *words)
    service.add("joined", "one", "one")
    indexed = service.add("indexed", *words)
    service.send_own_tasks(40)
    service.settle()

    process, client, *rest = service.texts("called")
    assert rest == ["LOG", None, *map(str.upper, words)]
    assert list(service.dead("service.Called").values()) == ["ValueError: Not this one."]
    assert len(members(worker)) == processes
    assert int(process) in members(worker)
    if pool in ("prefork", "solo"):  # The others do not send `worker_process_init`.
        assert client == "set up"
    assert b"A call has something to say." in service.syslog.recv(1000)
    assert service.texts("echoed") == words
    assert service.query("SELECT text FROM service_joined") == [("abab",)]
    assert service.heard() == set(indexed)
    wait_until(lambda: len(service.lines("own")) >= 40)
    assert sorted(map(int, service.lines("own"))) == list(range(40))

    if pool != "solo":  # Which does one thing at a time.
        service.switch("slow", on=True)
        service.add("called", *["slow"] * 10)
        wait_until(lambda: "slow" in service.lines("calls"))
        service.add("plain", "meanwhile")
        service.send_own_tasks(5)
        service.see("plain", "meanwhile")
        wait_until(lambda: len(service.lines("own")) == 45)
        service.switch("slow", on=False)
        service.settle()
        assert service.texts("called").count("SLOW") == service.lines("calls").count("slow") == 10


@pytest.mark.parametrize("limit", ["--max-tasks-per-child=1", "--max-memory-per-child=1"])
def test_celerys_limits_on_a_process_hold_for_calls(service, limit):
    service.start("prefork", limit)
    for _ in range(3):
        service.add("called", "process")
        service.settle()
    assert len(set(service.texts("called"))) == 3


def test_calls_can_have_a_queue_and_a_worker_of_their_own(service):
    routed = {"CALL_QUEUE": "calls"}
    service.start(env=routed)
    service.add("called", "process")
    [indexed] = service.add("indexed", "a")
    wait_until(lambda: indexed in service.heard())
    service.see("called", None)
    assert not service.lines("calls")

    own = service.start("solo", "--queues=calls", env=routed, concurrency=1)
    service.settle()
    service.add("called", *["process"] * 5)
    service.settle()
    assert service.texts("called") == [str(own.pid)] * 6


@pytest.mark.parametrize("kind", ["prefork", "gevent", "work", "drain"])
def test_a_call_that_hangs_or_crashes_is_one_rows_failure(service, kind):
    faults = ["hang"] if kind == "gevent" else ["hang", "crash"]
    options = {"STATEMENT_TIMEOUT": 2, "MAX_ATTEMPTS": 1}
    _, *bad, _ = service.add("called", "a", *faults, "b")
    if kind == "drain":
        service.manage("flatten", "drain", **options)
    else:
        service.start(kind, **options)
        service.settle()
    assert service.texts("called") == ["A", *[None] * len(faults), "B"]
    letters = service.dead("service.Called")
    assert sorted(map(int, letters)) == bad
    assert "STATEMENT_TIMEOUT" in letters[str(bad[0])]
