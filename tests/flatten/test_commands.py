import io
import json

import pytest
from django.core.management import CommandError, call_command

from flatten.models.failures import Failure
from flatten.models.tables import Action
from flatten.plan.queues import RANGES
from flatten.testing import assert_no_drift, drain
from reports.models import Author, FlatReport, Report
from tests.flatten import scored
from tests.flatten.batches import UP_TO_THE_FIRST_PAGE, batch
from tests.flatten.tables import execute, queued, settle_constraints, unseen


def flatten(*arguments):
    output = io.StringIO()
    call_command("flatten", *arguments, stdout=output, stderr=output)
    return output.getvalue()


def status():
    [table] = json.loads(flatten("status", "--json", "reports.FlatReport"))["tables"]
    return table


@pytest.fixture
def reports(drained):
    made = [scored.report(title) for title in "abc"]
    drain()
    return made


def test_status_shows_the_backlog_until_it_is_drained(reports):
    Report.objects.update(title="Changed")
    queued(FlatReport).update(created_at="2020-01-01T00:00Z")
    assert (status()["pending"], status()["lag_seconds"] > 1e6) == (3, True)
    assert "3 pending" in flatten("status", "reports.flatreport")
    flatten("drain")
    quiet = {"pending": 0, "retrying": 0, "dead": 0, "lag_seconds": 0.0, "triggers": "ok"}
    assert status().items() >= {"table": "reports.FlatReport", **quiet}.items()


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE reports_flatreport SET title = 'A' WHERE title = 'a'",
        "DELETE FROM reports_flatreport WHERE title = 'a'",
        "INSERT INTO reports_flatreport (report_id) VALUES (-1)",
        unseen("UPDATE reports_report SET title = 'z' WHERE title = 'a'"),
    ],
)
def test_verify_fails_on_drift_until_it_is_repaired(reports, damage, settings):
    settings.FLATTEN = {"BATCH_SIZE": 2}
    execute(damage)
    with pytest.raises(CommandError, match="Drift is left in 1 row") as raised:
        flatten("verify")
    assert raised.value.returncode == 1
    with pytest.raises(AssertionError, match="differs"):
        assert_no_drift()
    assert "1 repaired" in flatten("verify", "--repair")
    assert scored.stored() == scored.expected()
    assert "no drift" in flatten("verify")


def test_pending_rows_are_not_drift(reports):
    reports[0].delete()
    Author.objects.update(name="Renamed")
    assert "no drift" in flatten("verify")


def test_drift_that_cannot_be_repaired_still_fails(reports):
    execute(
        "DELETE FROM reports_flatreport; ALTER TABLE reports_flatreport ADD CHECK (title > 'a')"
    )
    with pytest.raises(CommandError, match="Drift is left in 1 row"):
        flatten("verify", "--repair")
    assert (FlatReport.objects.count(), Failure.objects.count()) == (2, 1)


@pytest.mark.parametrize("estimate", [1, 3, 100])
def test_a_rebuild_is_only_queued_and_shows_its_progress(reports, one_by_one, estimate):
    execute("DELETE FROM reports_flatreport")
    execute(f"UPDATE pg_class SET reltuples = {estimate} WHERE oid = 'reports_report'::regclass")
    flatten("rebuild")
    flatten("rebuild")
    assert (FlatReport.objects.count(), status()["rebuild_progress"]) == (0, 0)
    for queue in (*UP_TO_THE_FIRST_PAGE, RANGES):
        batch(FlatReport, queue)
    assert status()["rebuild_progress"] == 0.333
    assert "Refreshed 2 rows" in flatten("drain", "reports.FlatReport")
    assert (scored.stored(), status()["rebuild_progress"]) == (scored.expected(), None)


def test_a_paused_table_keeps_its_changes_until_it_is_resumed(reports):
    flatten("pause")
    Report.objects.update(title="Changed")
    assert "paused" in flatten("drain")
    assert (status()["pending"], status()["paused"]) == (3, True)
    flatten("resume")
    flatten("drain")
    assert scored.stored() == scored.expected()
    actions = Action.objects.filter(table="reports.FlatReport").order_by("pk")
    assert [action.what for action in actions] == ["pause", "resume"]


def test_uninstall_removes_the_triggers_and_migrate_catches_up(reports):
    settle_constraints()
    flatten("uninstall")
    Report.objects.update(title="Unseen")
    assert not execute("SELECT 1 FROM pg_proc WHERE proname LIKE 'flatten_flatreport%'")
    with pytest.raises(CommandError, match="not installed"):
        flatten("drain")
    call_command("migrate", verbosity=0)
    flatten("drain")
    assert scored.stored() == scored.expected()


def test_sql_prints_statements_that_run(reports):
    printed = flatten("sql")
    assert "CREATE OR REPLACE TRIGGER" in printed
    settle_constraints()
    execute(printed)
    flatten("drain")  # Triggers that were touched may have missed writes, so this rebuilds.
    assert status()["triggers"] == "ok"


def test_an_unknown_label_lists_the_flat_models(db):
    with pytest.raises(CommandError, match=r"'reports\.Report' is not .* reports\.FlatReport"):
        flatten("drain", "reports.Report")
