import re
from datetime import timedelta

import pytest
from django.db.models.functions import Now
from django.test import Client

from flatten import operations
from flatten.admin.times import duration
from flatten.drain import verify
from flatten.models.alerts import Alert
from flatten.models.failures import Failure
from flatten.models.tables import Action, Table, Verification
from flatten.monitoring import alerts
from flatten.plan.queues import RANGES
from flatten.plan.registry import plans
from flatten.status import table_status
from flatten.testing import drain
from flatten.worker import upkeep
from reports.models import FlatReport
from tests.flatten.admin.scenes import (
    ACTIONS,
    FAILURES,
    LABEL,
    OVERVIEW,
    age_outbox,
    execute,
    facts,
    panel,
    plain,
    plan,
    work,
)
from tests.flatten.batches import batch, list_rebuild

BUTTONS = ["retry", "rebuild", "pause", "resume"]


def press(client, button, label=LABEL):
    return client.post(f"{OVERVIEW}{label}/{button}/", follow=True)


def test_an_idle_table_with_a_worker_shows_no_notice(watcher, settings):
    settings.ADMINS = ["on-call@example.com"]
    drain()
    for each in plans():
        upkeep.note_worker(each)
    page = watcher.get(OVERVIEW)
    shown = facts(page)
    assert re.fullmatch(r"\d+ s ago", shown.pop("Worker last seen"))
    assert shown == {
        "Pending changes": "0",
        "Lag": "0 s",
        "Retrying": "0",
        "Dead letters": "0",
        "Rows": "up to date",
        "Triggers": "ok",
        "Rebuild": "none queued",
        "Last scheduled verify": "not yet",
    }
    assert "messagelist" not in page.text


def test_pending_retrying_and_dead_are_counted_apart(watcher, make_failure, make_report):
    make_failure(), make_failure(), make_failure(dead=False)
    for _ in range(3):
        make_report(sections=(), author="Ada")
    shown = facts(watcher.get(OVERVIEW))
    assert (shown["Pending changes"], shown["Retrying"], shown["Dead letters"]) == ("3", "1", "2")


def test_a_table_that_no_worker_attends_shows_its_lag(watcher, make_report):
    make_report()
    age_outbox(2 * 3600 + 5 * 60)
    Table.objects.update(worker_seen_at=Now() - timedelta(hours=3))
    page = watcher.get(OVERVIEW)
    assert (facts(page)["Lag"], facts(page)["Worker last seen"]) == ("2 h 5 min", "3 h ago")
    assert "past the threshold" in page.text
    assert "No worker has been seen" in page.text
    assert panel(page).count('<rect class="bad"') == 60


def test_a_rebuild_shows_its_progress(watcher, make_report, request):
    for _ in range(4):
        make_report(sections=())
    work()
    execute("ANALYZE reports_report")
    request.getfixturevalue("one_by_one")
    list_rebuild(FlatReport)
    assert facts(watcher.get(OVERVIEW))["Rebuild"] == "0%"
    batch(FlatReport, RANGES)
    assert facts(watcher.get(OVERVIEW))["Rebuild"] == "25%"


def test_the_scheduled_verify_shows_the_drift_that_it_found(watcher, make_report, settings):
    make_report()
    work()
    FlatReport._base_manager.update(title="tampered")
    Verification.objects.update(started_at=Now() - timedelta(days=2))
    settings.FLATTEN = {"BATCH_SIZE": 1}
    verify.advance_schedule(plan())
    assert facts(watcher.get(OVERVIEW))["Last scheduled verify"] == "running, drift in 1 row so far"
    verify.advance_schedule(plan())
    assert facts(watcher.get(OVERVIEW))["Last scheduled verify"].endswith("s ago, drift in 1 row")


def test_disabled_triggers_come_with_advice(watcher):
    execute("ALTER TABLE reports_section DISABLE TRIGGER USER")
    page = watcher.get(OVERVIEW)
    assert facts(page)["Triggers"] == "disabled"
    assert "Run migrate" in page.text


def test_a_table_that_was_never_installed_is_listed(on_call):
    Table.objects.all().delete()
    execute("DROP TABLE reports_flatreport CASCADE")
    page = on_call.get(OVERVIEW)
    assert facts(page)["Triggers"] == "not installed"
    assert f"{LABEL}/rebuild/" not in page.text


def test_every_page_opens_before_the_engine_is_migrated(on_call):
    execute("DROP TABLE flatten_outbox, flatten_table, flatten_failure, flatten_action CASCADE")
    assert "Database not migrated" in on_call.get(OVERVIEW).text
    assert [on_call.get(url).status_code for url in (FAILURES, ACTIONS)] == [200, 200]
    assert f"Nothing was done to {LABEL}: relation" in press(on_call, "pause").text


def test_pause_holds_changes_until_resume(on_call, make_report):
    page = press(on_call, "pause")
    assert 'value="Resume"' in page.text
    assert 'value="Pause"' not in panel(page)
    make_report()
    work()
    assert not FlatReport.objects.exists()
    assert 'value="Pause"' in panel(press(on_call, "resume"))
    work()
    assert FlatReport.objects.exists()


def test_rebuild_asks_first(on_call):
    assert f"Rebuild {LABEL}?" in on_call.get(f"{OVERVIEW}{LABEL}/rebuild/").text
    assert table_status(FlatReport).rebuild_progress is None
    press(on_call, "rebuild")
    assert table_status(FlatReport).rebuild_progress == 0


def test_retry_clears_rows_whose_cause_is_gone(on_call, make_failure):
    make_failure(), make_failure(dead=False)
    execute("ALTER TABLE reports_flatreport DROP CONSTRAINT no_bad")
    upkeep.note_worker(plan())
    assert f"2 rows of {LABEL} are due now." in press(on_call, "retry").text
    work()
    assert (Failure.objects.count(), FlatReport.objects.count()) == (0, 2)


@pytest.mark.parametrize("button", BUTTONS)
def test_each_action_is_shown_with_who_and_when(on_call, make_failure, button):
    make_failure()
    Table.objects.update(paused=button == "resume")
    page = press(on_call, button)
    action = Action.objects.get()
    line = f"{action.at:%Y-%m-%d %H:%M:%S} on-call {action.what} {LABEL}"
    assert action.what.startswith(button)
    for shown in (page, on_call.get(ACTIONS)):
        assert line in plain(shown.text.replace("</td>", " "))


def test_the_overview_has_the_latest_actions_and_the_log_has_all(watcher):
    for number in range(12):
        operations.record(plan(), "pause", f"<b>{number}</b>")
    page = watcher.get(OVERVIEW)
    assert [each.who for each in page.context["actions"]][::9] == ["<b>11</b>", "<b>2</b>"]
    assert "<b>11" not in page.text
    assert watcher.get(ACTIONS).context["cl"].result_count == 12


def test_a_viewer_has_no_buttons_and_cannot_post(watcher, on_call, make_failure):
    make_failure()
    assert on_call.get(OVERVIEW).text.count(f"{OVERVIEW}{LABEL}/") == 3
    assert f"{OVERVIEW}{LABEL}/" not in watcher.get(OVERVIEW).text
    assert [press(watcher, button).status_code for button in BUTTONS] == [403] * 4
    assert not Action.objects.exists()


@pytest.mark.parametrize("held", [(), ("operate_table",)])
def test_viewing_needs_the_view_permission(make_staff, client_for, make_failure, held):
    make_failure()
    client = client_for(make_staff("someone", *held))
    urls = [OVERVIEW, FAILURES, ACTIONS, f"{FAILURES}{Failure.objects.get().pk}/change/"]
    assert [client.get(url).status_code for url in urls] == [403] * 4
    assert OVERVIEW not in client.get("/admin/").text


def test_only_a_signed_in_post_with_its_csrf_token_acts(on_call, make_staff, client_for):
    url = f"{OVERVIEW}{LABEL}/pause/"
    strict = client_for(make_staff("strict", "operate_table"), enforce_csrf_checks=True)
    assert on_call.get(url).status_code == 405
    assert strict.post(url).status_code == 403
    assert Client().post(url).url.startswith("/admin/login/")
    assert not Action.objects.exists()


def test_unknown_tables_and_buttons_are_not_found(on_call):
    assert press(on_call, "pause", "reports.Report").status_code == 404
    assert press(on_call, "uninstall").status_code == 404


def test_the_charts_coordinates_do_not_follow_the_language(watcher, make_report, settings):
    settings.LANGUAGE_CODE, settings.USE_THOUSAND_SEPARATOR = "de", True
    make_report()
    age_outbox(200)
    heights = re.findall(r'<rect class="good".*?height="(.*?)"', watcher.get(OVERVIEW).text)
    assert max(map(float, heights)) == 100


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(0, "0 s"), (0.034, "0.03 s"), (9.99, "10 s"), (59.6, "1 min"), (90_061, "1 d 1 h")],
)
def test_durations_keep_their_two_largest_units(seconds, text):
    assert duration(seconds) == text


def test_it_says_when_no_alert_can_be_delivered(watcher, make_failure, settings):
    make_failure()
    alerts.report_dead_letters(plan(), at_once=True)
    assert alerts.deliver("default") == 0
    page = watcher.get(OVERVIEW).text
    assert "No alert can be delivered, as the setting ADMINS is empty" in page
    assert "1 alert reached nobody" in page

    settings.ADMINS = ["on-call@example.com"]
    for backend, sent in [("dummy", 0), ("locmem", 1)]:
        settings.EMAIL_BACKEND = f"django.core.mail.backends.{backend}.EmailBackend"
        Alert.objects.update(due_at="2020-01-01T00:00Z")
        assert alerts.deliver("default") == sent
        assert ("reached nobody" in watcher.get(OVERVIEW).text) == (not sent)
