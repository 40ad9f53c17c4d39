from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from flatten.testing import assert_no_drift, drain
from reports.importing import batch
from reports.models import FlatReport, Section, Upload
from tests.reports.importing.samples import SECTIONS, many, stored, totals
from tests.reports.photos.pictures import add_photo

CHANGE = "id,title,author,tags,section,score\nR-1,Boiler room,,new,Tank,-0\nn,New,Bo,,A,1\n"


def test_undo_removes_what_was_created_and_restores_what_was_changed(
    run_import, make_report, undo, team
):
    report = make_report(tags=["gas"], sections=[("Pipes", "4.5", "5"), ("Valves", None)])
    Section.objects.update(notes="Seen")
    before = stored(team)
    result = run_import(CHANGE, "--on-conflict", "replace")
    assert f"undo_import --team north {team.uploads.get().pk}" in result.out
    drain()
    assert "1 removed, 1 restored, 0 left alone" in undo()
    assert stored(team) == before
    assert [revision.via for revision in report.revisions.all()] == ["undo", "import"]
    drain()
    assert_no_drift(FlatReport)
    with pytest.raises(CommandError, match="no import to undo"):
        undo()


def test_reports_that_changed_since_are_left_alone_and_named(run_import, make_report, undo, team):
    make_report()
    run_import(CHANGE + "m,Untouched,Bo,,A,1\n", "--on-conflict", "merge")
    Section.objects.filter(report__external_id="n").update(score=2)
    team.reports.filter(external_id="R-1").delete()
    out = undo()
    assert "“New” (id n)" in out
    assert "“Boiler room” (id R-1), which was deleted" in out
    assert totals(team) == [("New", 2)]


def test_a_report_that_has_gained_a_photo_is_left_alone(run_import, undo, team):
    run_import(CHANGE)
    report = team.reports.get(title="New")
    add_photo(report, report.sections.get())
    assert "“New” (id n), which has a photo" in undo()
    assert team.reports.get() == report


def test_a_report_that_has_gained_a_follow_up_is_left_alone(run_import, undo, team):
    run_import(CHANGE)
    team.follow_ups.create(report=team.reports.get(title="New"), task="Mend", due_on="2030-01-01")
    assert "“New” (id n), which has a follow-up" in undo()
    assert team.reports.get().follow_ups.get().task == "Mend"


def test_imports_are_undone_latest_first_or_by_number(run_import, undo, team, monkeypatch):
    monkeypatch.setattr(batch, "BATCH_ROWS", 70)
    run_import(SECTIONS)
    run_import(many(30))
    run_import(SECTIONS.replace("4.5", "5"))
    assert "30 removed" in undo(str(team.uploads.all()[1].pk))
    assert "1 restored" in undo()
    assert "2 removed" in undo()
    assert not team.reports.exists()


def test_undoing_an_import_that_changed_nothing_leaves_the_one_before(run_import, undo, team):
    run_import(SECTIONS)
    run_import(SECTIONS)
    assert "0 removed" in undo()
    assert team.reports.count() == 2


def test_undo_ends_after_thirty_days_and_keeps_to_its_team(run_import, undo, team, other_team):
    run_import(SECTIONS)
    upload = team.uploads.get()
    assert upload.due_at > timezone.now() + timedelta(days=29, hours=23)
    with pytest.raises(CommandError, match=f"no import {upload.pk}"):
        call_command("undo_import", str(upload.pk), "--team", other_team.slug)
    team.uploads.update(due_at=timezone.now())
    with pytest.raises(CommandError, match="last 30 days"):
        undo()
    assert team.reports.count() == 2


def test_a_save_in_progress_is_waited_for_and_kept(run_import, undo, race, team):
    run_import(SECTIONS)
    _, out = race(lambda: team.reports.filter(title="Roof").update(title="Mine"), undo)
    assert "“Mine” (id 7e1)" in out
    assert totals(team) == [("Mine", None)]


def test_the_page_lists_and_undoes_a_commands_import(run_import, uploader, url, team):
    run_import(SECTIONS)
    upload = team.uploads.get()
    assert "the command" in uploader.client.get(url("import")).text
    team.reports.filter(title="Roof").update(title="<Mine>")
    assert "removes the 2 reports" in uploader.client.get(url("import_undo", upload.pk)).text
    uploader.client.post(url("import_undo", upload.pk))
    upload.refresh_from_db()
    assert uploader.finish(upload).state == Upload.State.UNDONE
    assert "“&lt;Mine&gt;” (id 7e1)" in uploader.client.get(upload.get_absolute_url()).text
    assert totals(team) == [("<Mine>", None)]


def test_the_command_undoes_a_cancelled_upload(uploader, undo, team, monkeypatch):
    monkeypatch.setattr(batch, "BATCH_ROWS", 70)
    upload = uploader.start(many(30))
    uploader.locked_step(upload)
    uploader.locked_step(upload)
    with pytest.raises(CommandError, match="is running"):
        undo()
    uploader.cancel(upload)
    assert "10 removed" in undo()
    assert not team.reports.exists()
