"""An import beside other writers. Each test waits until the import is blocked, then acts."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from reports.models import Author, Report, Revision
from tests.processes import wait_until
from tests.reports.importing.samples import SECTIONS, many, scores, stored

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def beside():
    """`beside(function, *arguments)` runs on another connection, and returns a future."""

    def closing(function, *arguments):
        try:
            return function(*arguments)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        yield lambda *call: threads.submit(closing, *call)


def blocked():
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_stat_clear_snapshot()")
        cursor.execute(
            "SELECT count(*) FROM pg_stat_activity"
            " WHERE datname = current_database() AND wait_event_type = 'Lock'"
        )
        return cursor.fetchone()[0]


def test_two_imports_at_once_make_each_report_once(start_process, team, tmp_path):
    header, *rows = many(2000).splitlines(keepends=True)
    forwards, backwards = tmp_path / "forwards.csv", tmp_path / "backwards.csv"
    forwards.write_text(header + "".join(rows))
    backwards.write_text(header + "".join(rows[1999::-1] + rows[2000:]))
    with transaction.atomic():
        Author.named(team.pk, ["Author 0"])
        imports = [
            start_process("python", "manage.py", "import_reports", path, "--team", team.slug)
            for path in (forwards, backwards)
        ]
        wait_until(lambda: blocked() == 2)
    assert [process.wait(60) for process in imports] == [0, 0]
    assert team.reports.count() == Revision.objects.count() == 2000
    assert {len(state.sections) for state in stored(team).values()} == {2}


def test_a_report_created_during_an_import_is_updated(run_import, make_report, beside, team):
    with transaction.atomic():
        make_report(external_id="007", sections=[("Pipes", "1")])
        importing = beside(run_import, SECTIONS)
        wait_until(blocked)
    assert "1 created, 1 updated" in importing.result().out
    assert scores(stored(team)["007"]) == [("Pipes", 4.5), ("Pipes", -3)]


def test_an_import_builds_on_a_save_that_it_waited_for(run_import, make_report, beside, team):
    report = make_report()
    with transaction.atomic():
        Report.objects.filter(pk=report.pk).update(title="Renamed", version=2)
        importing = beside(run_import, "id,section,score\nR-1,Pipes,1\nR-1,Valves,1\n")
        wait_until(blocked)
    assert not importing.result().failed
    report.refresh_from_db()
    assert (report.title, report.version) == ("Renamed", 3)


def test_an_import_gives_way_to_a_save_that_locks_in_another_order(
    run_import, make_report, beside, team
):
    report = make_report()
    with transaction.atomic():
        Author.named(team.pk, ["New"])
        importing = beside(run_import, "id,author\nR-1,New\n", "--on-conflict", "merge")
        wait_until(blocked)
        with connection.cursor() as cursor:
            # Sooner than PostgreSQL would find the deadlock and pick a victim.
            cursor.execute("SET LOCAL lock_timeout = '700ms'")
        Report.objects.select_for_update().get(pk=report.pk)
    assert "1 updated" in importing.result().out
