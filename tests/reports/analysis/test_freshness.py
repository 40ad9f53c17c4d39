from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from flatten.models.outbox import Outbox
from flatten.status import Staleness
from flatten.testing import drain
from reports.analysis import listing
from reports.models import Report, Section, trash


@pytest.mark.parametrize("path", ["", "dashboard/"])
def test_pages_say_when_the_figures_are_behind(make_report, get, path):
    make_report()
    Outbox.objects.update(created_at=timezone.now() - timedelta(minutes=5, seconds=1))
    behind = get(path, drained=False).text
    assert "may be up to 6\xa0minutes behind" in behind
    assert "No reports yet" not in behind
    assert "may not be counted yet" not in get(path).text


@pytest.mark.parametrize(("lag", "told"), [(0.02, False), (3, True)])
def test_a_moment_of_lag_is_not_announced(get, monkeypatch, lag, told):
    staleness = Staleness(["changes pending"], lag, lag, retrying=False, untracked=[])
    monkeypatch.setattr("flatten.status.staleness", lambda model: staleness)
    assert ("may not be counted yet" in get().text) is told


@pytest.mark.parametrize(("backlog_is_small", "size"), [(True, 2), (False, 3)])
def test_the_list_shows_saves_that_no_worker_has_reached(
    make_report, other_team, get, titles, monkeypatch, backlog_is_small, size
):
    monkeypatch.setattr(listing, "FRESH_CHANGES", 100 * backlog_is_small)
    edited, deleted, moved = make_report("Old"), make_report("Deleted"), make_report("Moved")
    drain()
    Report.objects.filter(pk=edited.pk).update(title="Edited")
    Report.objects.filter(pk=moved.pk).update(team=other_team, title="Theirs now")
    deleted.delete()
    make_report("New", tags=["x"])
    make_report("Theirs", team=other_team)
    response = get(drained=False)
    table = response.context["listing"]
    assert [(row.title, row.total_score) for row in table.rows] == [("New", 7.5), ("Edited", 7.5)]
    assert table.size == size
    assert ("counted so far" in response.text) is not backlog_is_small
    assert response.text.count("just saved") == 1
    assert titles(drained=False, tag="x", q="new") == ["New"]
    assert titles(drained=False, tag="y") == []


@pytest.mark.parametrize(("backlog_is_small", "size"), [(True, 6), (False, 7)])
def test_the_count_is_the_same_on_every_page_and_in_every_order(
    make_report, get, monkeypatch, backlog_is_small, size
):
    monkeypatch.setattr(listing, "FRESH_CHANGES", 100 * backlog_is_small)
    monkeypatch.setattr(listing, "PAGE_SIZE", 3)
    stored = [make_report(str(number), tags=["x"]).pk for number in range(7)]
    drain()
    trash.delete(stored[:3], who="", via="form")
    for title in "ab":
        make_report(title, tags=["x"])
    assert {
        get(drained=False, page=page, sort=sort, tag=tag).context["listing"].size
        for page in (1, 2, 3)
        for sort in ("", "title", "-result")
        for tag in ("", "x")
    } == {size}


def overflow(report):
    """More of the largest score than a total can hold."""
    Section.objects.bulk_create(
        Section(report=report, name="Huge", score="999999999.99") for _ in range(1_001)
    )


def test_the_list_outlives_a_pending_row_that_cannot_be_computed(make_report, titles):
    report = make_report()
    drain()
    overflow(report)
    assert titles(drained=False) == ["Boiler room"]


@pytest.mark.django_db(transaction=True)
def test_pages_name_the_teams_dead_letters_even_if_never_built(
    make_report, other_team, get, settings
):
    settings.FLATTEN = {**settings.FLATTEN, "MAX_ATTEMPTS": 1}
    built = make_report("Once built")
    drain()
    for report in [built, make_report("Never built"), make_report("Theirs", team=other_team)]:
        overflow(report)
    call_command("flatten", "drain")
    for path in ["", "dashboard/"]:
        response = get(path, drained=False)
        dead = response.context["freshness"].dead
        assert [report.title for report in dead] == ["Never built", "Once built"]
        assert "Never built" in response.text
        assert "Theirs" not in response.text


@pytest.mark.parametrize("path", ["", "dashboard/"])
def test_pages_say_when_a_row_is_retrying(make_report, get, path):
    overflow(make_report())
    call_command("flatten", "drain")
    assert "may not be counted yet" in get(path, drained=False).text


@pytest.mark.parametrize("path", ["", "dashboard/"])
def test_pages_say_when_changes_are_not_captured(make_report, get, path):
    make_report()
    drain()
    connection.check_constraints()
    connection.cursor().execute("ALTER TABLE reports_section DISABLE TRIGGER USER")
    assert "may be out of date" in get(path, drained=False).text
