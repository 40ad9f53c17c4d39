"""What the page proposes, remembers and asks."""

import threading

import pytest

from reports.importing.uploads import sample, staging
from reports.models import Upload
from tests.processes import wait_until
from tests.reports.importing.samples import stored, totals, xlsx

MARKS = "Ref,Pupil,Room,Quiz,Essay,Extra\n,Out of,,10,20,5\na,Ann,12,7,Good,1\nb,Bo,14,9,15,1\n"
CHOSEN = {
    "column_id": "Ref",
    "column_title": "Pupil",
    "sections": ["Quiz", "Essay"],
    "max_row": 2,
    "word:Good": "18",
}


def preview_of(uploader, content):
    return uploader.client.get(uploader.upload(content).get_absolute_url()).context["preview"]


def test_columns_that_look_like_scores_are_proposed(uploader):
    header = "Timestamp,Inspector name,Site,Phone,Year,Floor,Exits clear,Comments,Total\n"
    row = "2025/03/04 9:15:02 AM CET,Ann,Depot,5550100,2025,4,Yes,Fine,5\n"
    options = preview_of(uploader, header + row).form.options
    assert options.sections == ["Floor", "Exits clear"]
    chosen = {field: heading for field, heading in options.columns.items() if heading}
    site = {"title": "Site", "subject": "Site"}
    assert chosen == {**site, "author": "Inspector name", "published_on": "Timestamp"}


@pytest.mark.parametrize(
    ("content", "columns", "sections"),
    [
        ("id,Why,Lab\na,Late,1\n", {"id": "id"}, ["Lab"]),
        ("id,title,section_count,total_score\na,T,2,9\n", {"id": "id", "title": "title"}, []),
        ("ID,Section,Quiz\na,Maths,1\nb,Maths,2\n", {"id": "ID"}, ["Quiz"]),
        (
            "id,Found,Points\na,Leak,1\na,Moss,2\n",
            {"id": "id", "section": "Found", "score": "Points"},
            [],
        ),
        (
            "ID,Name,Site,Exits\n1,Cy,Dock,2\n",
            {"id": "ID", "title": "Site", "subject": "Site", "author": "Name"},
            ["Exits"],
        ),
        (
            "id,Course,Mark,Hours\na,Art,1,60\na,Law,2,30\n",
            {"id": "id", "section": "Course", "score": "Mark"},
            [],
        ),
    ],
    ids=[
        "corrections",
        "an export of reports",
        "a class's section",
        "findings",
        "a form",
        "a transcript",
    ],
)
def test_a_proposal_suits_the_kind_of_file(uploader, content, columns, sections):
    options = preview_of(uploader, content).form.options
    assert {field: name for field, name in options.columns.items() if name} == columns
    assert options.sections == sections


def test_next_months_file_takes_one_press_even_after_the_import_is_gone(uploader, team):
    uploader.finish(uploader.start(MARKS, **CHOSEN, on_conflict="replace"))
    team.uploads.all().delete()
    header, maximums, *rows = MARKS.replace("a,Ann,12,7", "a,Ann,12,8").splitlines(keepends=True)
    upload = uploader.finish(uploader.start("".join([header, *rows, maximums])))
    assert (upload.updated, upload.unchanged, upload.options["on_conflict"]) == (1, 1, "")
    assert totals(team) == [("Ann", 26), ("Bo", 24)]


def test_choices_are_remembered_from_the_command_and_for_one_team(uploader, run_import, other_team):
    run_import("Room,Quiz,Essay\n12,1,2\n", "--map", "title=Room", "--sections", "Essay")
    assert preview_of(uploader, "Room,Quiz,Essay\n14,3,4\n").form.options.sections == ["Essay"]
    uploader.team.import_choices.update(team=other_team)
    assert "Quiz" in preview_of(uploader, "Room,Quiz,Essay\n14,3,4\n").form.options.sections


def test_the_sheet_and_the_line_of_the_headings_are_remembered(uploader, run_import, team):
    def book(score):
        rows = [["Report", "Scores", "More"], ["Site", "A", "B"], ["One", score, 1]]
        return xlsx([["x", "y"], [1, 2]], Data=rows)

    flags = ("--sheet", "Data", "--header-row", "2", "--map", "title=Site", "--sections", "A")
    run_import(book(1), *flags)
    uploader.finish(uploader.start(book(2)))
    assert totals(team) == [("One", 1), ("One", 2)]


def test_rejects_come_with_the_choices_of_their_import(uploader, url, team):
    upload = uploader.finish(uploader.start(MARKS.replace("9,15", "9,25"), **CHOSEN))
    rejects = uploader.client.get(url("import_rejects", upload.pk)).getvalue()
    assert preview_of(uploader, rejects).counts["rejected"] == 1
    uploader.finish(uploader.start(rejects.replace(b'"25"', b"15")))
    assert [section[1:3] for section in stored(team)["b"].sections] == [(9, 10), (15, 20)]


def test_a_question_holds_the_import_until_its_button_is_pressed(uploader):
    upload = uploader.upload("title,date,A\nRoof,03/04/2025,1\n")
    assert "which order" in uploader.choose(upload, start="").text
    assert upload.state == Upload.State.CHOOSING
    assert "4 Mar 2025" in uploader.choose(upload, answer="date_order=mdy").text


def test_a_word_below_the_preview_comes_back_with_a_box_for_it(uploader, team, monkeypatch):
    monkeypatch.setattr(sample, "CELLS_READ", 20)
    upload = uploader.finish(uploader.start("title,A\nOne,1\nTwo,2\nThree,3\nFour,Absent\n"))
    assert 'name="word:Absent"' in uploader.client.get(upload.get_absolute_url()).text
    uploader.choose(upload, start="", **{"word:Absent": "unscored"})
    uploader.finish(upload)
    assert ("Four", None) in totals(team)


def test_an_upload_that_waits_to_be_read_parks_one_thread(monkeypatch):
    def readers():
        return sum(thread.name == "import-reader" for thread in threading.enumerate())

    taken = []
    monkeypatch.setattr(staging, "stage", lambda *turn: taken.append(turn))
    wait_until(lambda: not readers())
    with staging._reading:
        for turn in (1, 1, 2, 1):
            staging.stage_in_background(7, turn)
            staging.stage_in_background(8, 1)
        assert readers() == 2
    wait_until(lambda: not readers())
    assert sorted(taken) == [(7, 2), (8, 1)]


def test_the_preview_reads_fewer_rows_if_they_are_long(uploader, monkeypatch):
    monkeypatch.setattr(sample, "TEXT_READ", 2_500)
    found = preview_of(uploader, "title,A,Unused\n" + f"Roof,1,{'x' * 1_000}\n" * 9).sample
    assert (len(found.rows), found.complete) == (3, False)
