"""The pages and the turns of an upload, taken one at a time in this process."""

from datetime import timedelta

import pytest
from celery import current_app
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from reports.importing import reading, refusal
from reports.importing.uploads import chunks, sample, scheduling, slices, staging
from reports.models import Revision, Upload
from reports.models.upload import UploadBatch, UploadChunk
from tests.reports.importing.samples import HEADER, SECTIONS, many, read, stored, xlsx

State = Upload.State


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    """Batches of ten of the sample reports, and files of many chunks."""
    monkeypatch.setattr("reports.importing.batch.BATCH_ROWS", 70)
    monkeypatch.setattr(chunks, "CHUNK", 500)
    monkeypatch.setattr(sample, "CELLS_READ", 100)


def nothing_is_kept():
    return not UploadChunk.objects.exists() and not UploadBatch.objects.exists()


@pytest.mark.parametrize("workbook", [False, True])
def test_an_upload_gives_what_the_command_reads_and_leaves_no_file(uploader, team, workbook):
    text = many(25) + SECTIONS.removeprefix(HEADER)
    content = xlsx([line.split(",") for line in text.splitlines()]) if workbook else text
    upload = uploader.finish(uploader.start(content))
    assert (upload.state, upload.total, upload.created) == (State.DONE, 27, 27)
    assert stored(team) == {state.external_id: state for state in read(text)[0]}
    assert set(Revision.objects.values_list("who", "via")) == {("editor", "import")}
    assert nothing_is_kept()


def test_the_preview_shows_decoded_text_and_writes_no_report(uploader, make_report):
    make_report(external_id="007", sections=[("Pipes", "1")])
    upload = uploader.upload((SECTIONS + "x,点検,田中,,,A,5x\n").encode("cp932"))
    with CaptureQueriesContext(connection) as queries:
        response = uploader.choose(upload, answer="encoding=cp932")
    written = {
        query["sql"][:23]
        for query in queries
        if not query["sql"].lstrip().startswith(("SELECT", "DECLARE"))
    }
    assert written == {'UPDATE "reports_upload"'}
    assert "<td>田中</td>" in response.text
    counts = response.context["preview"].counts
    assert counts == {"created": 1, "updated": 1, "unchanged": 0, "rejected": 1, "held": 0}


def test_another_sheet_brings_its_own_columns(uploader):
    may = [["ID", "Title", "Author"], ["b", "Wall", "Bo"]]
    upload = uploader.upload(xlsx([["id", "title", "author"], ["a", "Roof", "Ada"]], May=may))
    response = uploader.choose(upload, sheet="May", start="")
    assert upload.state == State.CHOOSING
    assert [step.report.title for step in response.context["preview"].steps] == ["Wall"]


def test_an_ambiguity_below_the_preview_comes_back_as_a_question(uploader, team):
    upload = uploader.finish(uploader.start(many(20) + "x,Roof,Ada,03/04/2025,,A,1\n"))
    assert upload.state == State.CHOOSING
    assert "Line 42: published_on" in uploader.client.get(upload.get_absolute_url()).text
    assert not team.reports.exists()
    uploader.press_import(upload, date_order="mdy")
    uploader.finish(upload)
    assert str(stored(team)["x"].published_on) == "2025-03-04"


def test_an_ambiguity_in_the_preview_can_be_settled_by_the_rest(uploader, team):
    content = many(20).replace("Author 0,", "Author 0,03/04/2025") + "x,Roof,Ada,30/04/2025,,A,1\n"
    uploader.finish(uploader.start(content))
    assert str(stored(team)["r0"].published_on) == "2025-04-03"


def test_a_file_that_turns_out_unreadable_stops_with_the_cause(uploader):
    upload = uploader.finish(uploader.start(many(100) + 'x,"Roof\n'))
    assert upload.state == State.FAILED
    assert "Line 202 has a quotation mark" in upload.message
    assert nothing_is_kept()


def test_a_turn_is_taken_once(uploader, team):
    upload = uploader.start(many(30))
    for _ in range(3):
        staging.stage(upload.pk, upload.turn)
    upload.refresh_from_db()
    for _ in range(3):
        slices.write_slice(upload.pk, upload.turn)
    assert (upload.readings, upload.batches.count(), team.reports.count()) == (1, 2, 10)


def test_cancelling_says_what_landed(uploader, team):
    upload = uploader.start(many(30))
    uploader.locked_step(upload)
    uploader.locked_step(upload)
    assert "The other 20 have not" in uploader.cancel(upload).text
    uploader.locked_step(upload)
    assert (upload.state, upload.created, team.reports.count()) == (State.CANCELLED, 10, 10)
    assert nothing_is_kept()


def test_a_reader_stops_when_its_upload_is_cancelled(uploader, monkeypatch):
    upload = uploader.start(many(30))
    batches = reading.Reading.batches

    def cancelling_after_each(self):
        for batch in batches(self):
            yield batch
            uploader.cancel(upload)

    monkeypatch.setattr(reading.Reading, "batches", cancelling_after_each)
    assert uploader.finish(upload).state == State.CANCELLED
    assert nothing_is_kept()


def test_a_file_that_keeps_killing_its_reader_is_given_up(uploader, monkeypatch):
    def die(self):
        raise SystemExit

    upload = uploader.start(SECTIONS)
    monkeypatch.setattr(reading.Reading, "batches", die)
    for _ in range(staging.MAX_READINGS):
        with pytest.raises(SystemExit):
            uploader.locked_step(upload)
        upload.refresh_from_db()
    assert "interrupted 5 times" in uploader.finish(upload).message


def test_an_error_that_would_repeat_stops_the_upload(uploader, team):
    upload = uploader.start(many(30))
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE reports_section ADD CHECK (name <> 'Second')")
    assert uploader.finish(upload).state == State.FAILED
    assert not team.reports.exists()
    assert nothing_is_kept()


def test_abandoned_files_and_old_outcomes_are_removed(uploader):
    uploader.upload(SECTIONS)
    uploader.finish(uploader.start(SECTIONS + "x,Roof,Ada,,,A,5x\n"))
    scheduling.sweep()
    assert Upload.objects.count() == 2
    Upload.objects.update(due_at=timezone.now() - timedelta(seconds=1))
    scheduling.sweep()
    assert not Upload.objects.exists()
    assert nothing_is_kept()


def test_a_file_over_the_limit_is_not_stored(uploader, team, monkeypatch):
    monkeypatch.setattr(refusal, "MAX_BYTES", 10)
    file = SimpleUploadedFile("big.csv", SECTIONS.encode())
    response = uploader.client.post(reverse("reports:import", args=[team.slug]), {"file": file})
    assert "larger than the limit" in response.text
    assert not Upload.objects.exists()


@pytest.mark.parametrize("page", ["import_detail", "import_cancel", "import_rejects"])
def test_an_upload_cannot_be_reached_through_another_team(uploader, outsider, client_for, page):
    upload = uploader.finish(uploader.start(SECTIONS + "x,Roof,Ada,,,A,5x\n"))
    client = client_for(outsider)
    send = client.post if page == "import_cancel" else client.get
    assert send(reverse(f"reports:{page}", args=["south", upload.pk])).status_code == 404


@pytest.mark.django_db(transaction=True)
def test_in_eager_mode_an_upload_of_many_slices_is_done_in_its_request(
    uploader, team, monkeypatch, settings
):
    monkeypatch.setitem(current_app.conf, "CELERY_TASK_ALWAYS_EAGER", True)
    monkeypatch.setattr("reports.importing.batch.BATCH_ROWS", 1)
    settings.FLATTEN = {"WAKE_UPS": False}
    upload = uploader.upload(many(120))
    uploader.choose(upload, start="")
    assert (upload.state, upload.created) == (State.DONE, 120)
    uploader.client.post(reverse("reports:import_undo", args=[team.slug, upload.pk]))
    assert not team.reports.exists()
