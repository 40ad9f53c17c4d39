import io
import re
from datetime import date, timedelta
from functools import partial

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from flatten.models.outbox import Outbox
from flatten.status import Staleness
from flatten.testing import drain
from reports.analysis import batches, freshness, listing
from reports.mending import renaming
from reports.models import FlatReport, Report, Section, trash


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
    monkeypatch.setattr(freshness, "FRESH_CHANGES", 100 * backlog_is_small)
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
    monkeypatch.setattr(freshness, "FRESH_CHANGES", 100 * backlog_is_small)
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


@pytest.mark.parametrize("most_changes", [100, 1])
def test_a_subject_or_section_that_was_just_saved_has_its_page(
    make_report, get, monkeypatch, most_changes
):
    monkeypatch.setattr(freshness, "FRESH_CHANGES", most_changes)
    make_report()
    report = make_report(subject="Mill", sections=[("Vault", 3, 4)])
    assert "75%" in get(f"subjects/{report.subject_id}/", drained=False).text
    assert "75%" in get("dashboard/section/", drained=False, name="vault").text


def test_subjects_and_the_dashboard_agree_with_the_list_while_workers_are_behind(make_report, get):
    make_report(subject="Mill")
    Outbox.objects.update(created_at=timezone.now() - timedelta(seconds=5))
    for path in ("", "dashboard/", "subjects/"):
        assert get(path, drained=False).context["found"] == 1


@pytest.mark.parametrize("drained", [[], [FlatReport]])
def test_a_backdated_visit_moves_the_change_before_workers_reach_it(make_report, get, drained):
    for day, score in [(1, 9), (9, 5), (5, 2)]:
        drain()
        make_report(subject="Mill", published_on=date(2025, 1, day), sections=[("A", score, 10)])
    for table in drained:
        drain(table)
    [mill] = get("subjects/", drained=False).context["subjects"].rows
    assert (mill.change, mill.shown) == (30, ["50%", "20%", "90%"])


@pytest.mark.parametrize("rows", ["reports", "wide", "sections"])
def test_an_export_holds_what_no_worker_has_reached(make_report, team, get, monkeypatch, rows):
    monkeypatch.setattr(batches, "BATCH_SIZE", 2)
    gone, edited, _ = (make_report(title, subject="Beta") for title in ("Gone", "Old", "Kept"))
    drain()
    trash.delete([gone.pk], who="", via="form")
    Report.objects.filter(pk=edited.pk).update(title="Edited")
    make_report("New", subject="Beta", sections=[("Vault", 1)])
    renaming.rename(team.subjects.get(), "Gamma", who="", via="form")
    export = partial(get, "export/", rows=rows, subject="Gamma")
    behind, command = export(drained=False).getvalue(), io.StringIO()
    call_command("export_reports", team="north", rows=rows, stdout=command)
    assert behind == export().getvalue()
    assert command.getvalue().splitlines() == behind.decode("utf-8-sig").splitlines()
    assert set(re.findall(rb"R-\d,(\w+)", behind)) == {b"Edited", b"Kept", b"New"}


def refusal(get):
    response = get("export/", drained=False)
    assert (response.status_code, response["Retry-After"]) == (503, "60")
    return response.context["errors"][0]


@pytest.mark.parametrize("state", ["pending", "retrying", "dead"])
def test_a_row_that_fails_stops_its_own_teams_exports_only(
    make_report, other_team, outsider, client_for, get, settings, state
):
    settings.FLATTEN = {**settings.FLATTEN, "MAX_ATTEMPTS": 1 if state == "dead" else 5}
    report = make_report()
    drain()
    overflow(report)
    make_report("Theirs", team=other_team)
    if state != "pending":
        call_command("flatten", "drain")
    named = "a report" if state == "pending" else "report R-1"
    assert f"{named} could not be worked out" in refusal(get)
    with pytest.raises(CommandError, match="could not be worked out"):
        call_command("export_reports", team="north")
    assert b"Theirs" in client_for(outsider).get("/teams/south/export/").getvalue()


def test_an_export_is_refused_if_catching_up_takes_too_long(make_report, get, monkeypatch):
    make_report()
    Outbox.objects.update(created_at=timezone.now() - timedelta(seconds=5))
    monkeypatch.setattr(batches, "CATCHING_UP", "1s")
    stall = lambda scope: connection.cursor().execute("SELECT pg_sleep(60)")  # noqa: E731
    monkeypatch.setattr(batches, "LAYOUTS", {"reports": stall})
    assert "still to be counted" in refusal(get)


def test_a_download_breaks_off_rather_than_end_wrong(make_report, team, get):
    report = make_report(subject="Beta")
    download = get("export/", subject="Beta")
    renaming.rename(team.subjects.get(), "Gamma", who="", via="form")
    with pytest.raises(batches.NotCurrent, match="renamed during the export"):
        download.getvalue()
    download = get("export/")
    overflow(report)
    call_command("flatten", "drain")
    with pytest.raises(batches.NotCurrent, match="R-1 could not be worked out"):
        download.getvalue()


def test_a_bar_and_its_page_agree_despite_a_dead_letter(make_report, get, settings):
    settings.FLATTEN = {**settings.FLATTEN, "MAX_ATTEMPTS": 1}
    report = make_report(sections=[("Roof", 76, 100)])
    drain()
    report.sections.update(score=70)
    overflow(report)
    call_command("flatten", "drain")
    [bar] = get("dashboard/", drained=False).context["board"].sections["section"].bars
    assert bar.value == get(bar.url, drained=False).context["section"].sums.percent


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
    assert "not being counted" in refusal(get)
