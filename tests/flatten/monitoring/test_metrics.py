import re
from datetime import timedelta

import pytest
from django.db.models import F
from prometheus_client.parser import text_string_to_metric_families

from flatten import operations
from flatten.models.tables import Tally
from flatten.worker import upkeep
from reports.models import Author, Report
from tests.flatten.admin.scenes import LABEL, METRICS, age_outbox, execute, plan, work


def samples(response):
    """FlatReport's samples by name, with a bucket's bound appended."""
    return {
        sample.name.removeprefix("flatten_") + sample.labels.get("le", ""): sample.value
        for family in text_string_to_metric_families(response.text)
        for sample in family.samples
        if sample.labels["table"] == LABEL
    }


@pytest.fixture
def scrape(watcher):
    return lambda: samples(watcher.get(METRICS))


def test_a_table_that_has_done_nothing_has_every_series(scrape):
    found = scrape()
    assert {name for name, value in found.items() if value} == {"up", "triggers_ok"}
    assert {name for name in found if "bucket" not in name} == {
        *("up", "triggers_ok", "paused", "backlog", "lag_seconds", "retrying_rows", "dead_rows"),
        "behind",
        *("changes_queued_total", "successes_total", "failures_total", "retries_total"),
        *("dead_letters_total", "batch_seconds_count", "batch_seconds_sum"),
    }


def test_a_change_is_counted_once_when_queued(scrape, make_report):
    make_report(sections=()), make_report(sections=())
    work()
    before = scrape()
    Report.objects.update(title="New")
    Author.objects.update(name="Grace")  # A worker turns this one change into two keys.
    age_outbox(40)
    queued = scrape()
    assert queued["changes_queued_total"] == before["changes_queued_total"] + 3
    assert queued["backlog"] == 3
    assert queued["lag_seconds"] >= 40
    operations.rebuild(plan(), "test")
    assert scrape()["changes_queued_total"] == queued["changes_queued_total"]
    work()
    done = scrape()
    assert done["changes_queued_total"] == queued["changes_queued_total"]
    assert (done["backlog"], done["lag_seconds"]) == (0, 0)


def test_a_cleared_dead_letter_leaves_the_gauge_but_not_the_counter(scrape, make_failure):
    make_failure(), make_failure(dead=False)
    names = ["dead_rows", "retrying_rows", "dead_letters_total", "failures_total", "retries_total"]
    before = scrape()
    assert [before[name] for name in names] == [1, 1, 1, 3, 1]
    Report.objects.update(title="Corrected")
    work()
    after = scrape()
    assert [after[name] for name in names] == [0, 0, 1, 3, 1]
    assert after["successes_total"] == before["successes_total"] + 2


def test_batch_times_form_a_cumulative_histogram(scrape, make_report):
    for _ in range(3):
        make_report(sections=())
        work()
    batches = list(Tally.objects.order_by("pk"))
    Tally.objects.update(bucket=2, seconds=0.02)
    Tally.objects.filter(pk=batches[0].pk).update(bucket=len(Tally.BUCKETS), seconds=11)
    found, quick = scrape(), len(batches) - 1
    bounds = ["0.01", "0.025", "10.0", "+Inf"]
    assert [found[f"batch_seconds_bucket{le}"] for le in bounds] == [0, quick, quick, quick + 1]
    assert found["batch_seconds_count"] == quick + 1
    assert found["batch_seconds_sum"] == pytest.approx(11 + quick * 0.02)


def test_folding_tallies_changes_no_sample(scrape, make_failure, make_report):
    make_failure()
    for _ in range(8):
        make_report(sections=())
        work()
    before = scrape()
    for span, age in enumerate([timedelta(minutes=2), timedelta(days=2), timedelta(days=70)], 1):
        Tally.objects.update(at=F("at") - age)
        upkeep.fold_tallies("default")
        assert set(Tally.objects.values_list("span", flat=True)) == {span}
        assert scrape() == before


def test_triggers_and_pausing_show_as_gauges(scrape):
    execute("ALTER TABLE reports_report DISABLE TRIGGER USER")
    operations.pause(plan(), "test")
    assert (scrape()["triggers_ok"], scrape()["paused"]) == (0, 1)


def test_an_unreadable_table_is_down_and_has_no_other_sample(scrape):
    execute("DROP TABLE flatten_tally")
    assert scrape() == {"up": 0}


@pytest.mark.parametrize(
    ("token", "header", "status"),
    [
        (None, None, 401),
        (None, "Bearer None", 401),
        ("", "Bearer ", 401),
        ("s3cret", None, 401),
        ("s3cret", "Bearer s3cre", 401),
        ("s3cret", "Bearer s3crét", 401),
        ("s3cret", "Basic s3cret", 401),
        ("s3cret", "Bearer s3cret", 200),
        ("s3cret", "bearer s3cret", 200),
    ],
)
def test_a_stranger_needs_the_token(client, settings, token, header, status):
    settings.FLATTEN = {"METRICS_TOKEN": token}
    response = client.get(METRICS, headers={"Authorization": header} if header else {})
    assert (response.status_code, "flatten_up" in response.text) == (status, status == 200)


def test_signing_in_is_not_enough(make_staff, client_for):
    assert client_for(make_staff("someone", "operate_table")).get(METRICS).status_code == 401


def test_the_token_works_with_no_auth_middleware_and_where_sign_in_is_required(client, settings):
    settings.FLATTEN = {"METRICS_TOKEN": "s3cret"}
    required = [*settings.MIDDLEWARE, "django.contrib.auth.middleware.LoginRequiredMiddleware"]
    for settings.MIDDLEWARE in (required, []):
        client = type(client)()  # A client loads the middleware once.
        assert client.get(METRICS).status_code == 401
        assert samples(client.get(METRICS, headers={"Authorization": "Bearer s3cret"}))["up"] == 1


def test_openmetrics_is_served_to_a_scraper_that_asks(watcher):
    response = watcher.get(
        METRICS, headers={"Accept": "application/openmetrics-text;version=1.0.0"}
    )
    assert response.text.endswith("# EOF\n")
    assert "no-store" in response["Cache-Control"]


def test_the_runbook_lists_exactly_the_metrics_that_are_served(watcher, settings):
    runbook = (settings.BASE_DIR / "docs" / "runbook.md").read_text()
    listed = re.findall(r"^\| `(flatten_\w+)` \| (\w+) \|", runbook, re.MULTILINE)
    assert listed == re.findall(r"^# TYPE (\w+) (\w+)", watcher.get(METRICS).text, re.MULTILINE)
