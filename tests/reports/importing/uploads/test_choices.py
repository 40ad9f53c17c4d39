"""What the page knows, remembers and asks."""

import subprocess
import threading

import pytest
from django.db import OperationalError

from reports.importing.files import sheet_process
from reports.importing.uploads import sample, turns
from reports.models import Upload
from tests.processes import wait_until
from tests.reports.importing.samples import SECTIONS, stored, totals, xlsx

MARKS = "Ref,Pupil,Room,Quiz,Essay,Extra\n,Out of,,10,20,5\na,Ann,12,7,Good,1\nb,Bo,14,9,15,1\n"
ROLES = {"Ref": "id", "Pupil": "title", "Quiz": "score", "Essay": "score"}
CHOSEN = {"max_row": 2, "word:Good": "18"}


def preview_of(uploader, content):
    return uploader.client.get(uploader.upload(content).get_absolute_url()).context["preview"]


def roles_of(preview):
    roles = {name: preview.form.role(place) for place, name in enumerate(preview.form.names)}
    return {name: role for name, role in roles.items() if role}


@pytest.mark.parametrize(
    ("header", "roles"),
    [
        ("Timestamp,Inspector,Site,Floor,Comments,Total", {}),
        ("ID,Section,Quiz", {"ID": "id"}),
        ("Date,Date,Score", {}),
        ("subject,pass_mark,comment", {name: name for name in ("subject", "pass_mark", "comment")}),
        ("Title,Section,Score", {"Title": "title", "Section": "section", "Score": "score"}),
    ],
)
def test_only_our_own_headings_have_a_role_at_first(uploader, header, roles):
    row = ",".join("1" * len(header.split(",")))
    assert roles_of(preview_of(uploader, f"{header}\n{row}\n")) == roles


def test_a_templates_sections_are_known(uploader, team):
    team.templates.create(name="Audit").sections.create(name="exits clear", max_score=2)
    preview = uploader.preview("Site,Floors,Exits clear\nDock,9,1\n", template="Audit")
    assert roles_of(preview) == {"Exits clear": "score"}
    assert preview.steps[0].verdict.percent == 50


@pytest.mark.parametrize(
    ("roles", "message"),
    [
        ({"A": "id", "B": "id", "C": "score"}, "Only one column can be the id."),
        ({"A": "section", "B": "score", "C": "score"}, "Only one column can be the score beside"),
        ({"A": "notes", "B": "score", "C": "score"}, "make it the comment"),
        ({"A": "id", "B": "tags"}, "Choose the columns that hold scores"),
    ],
)
def test_roles_that_do_not_fit_are_named_and_survive_a_reload(uploader, roles, message):
    uploader.choose(upload := uploader.upload("A,B,C\n1,2,3\n"), roles)
    page = uploader.client.get(upload.get_absolute_url())
    assert message in page.text
    assert (roles_of(page.context["preview"]), page.context["preview"].can_start) == (roles, False)


def test_an_import_starts_only_from_the_plan_that_was_shown(uploader, run_import):
    upload = uploader.upload("id,title,section,score\n1,Roof,A,4\n")
    shown = uploader.choose(upload).context["preview"].mark
    run_import("id,title,section,score\n1,Roof,A,1\n")
    page = uploader.choose(upload, start="", plan=shown)
    assert "no longer the one that you saw" in page.text
    assert upload.state == Upload.State.CHOOSING


def test_next_months_file_takes_one_press_even_after_the_import_is_gone(uploader, team):
    uploader.finish(uploader.start(MARKS, ROLES, **CHOSEN, on_conflict="replace"))
    team.uploads.all().delete()
    header, maximums, *rows = MARKS.replace("a,Ann,12,7", "a,Ann,12,8").splitlines(keepends=True)
    upload = uploader.finish(uploader.start("".join([header, *rows, maximums])))
    assert (upload.updated, upload.unchanged, upload.options["on_conflict"]) == (1, 1, "")
    assert totals(team) == [("Ann", 26), ("Bo", 24)]


def test_choices_are_remembered_from_the_command_and_for_one_team(uploader, run_import, other_team):
    run_import("Room,Quiz,Essay\n12,1,2\n", "--map", "title=Room", "--sections", "Essay")
    assert preview_of(uploader, "Room,Quiz,Essay\n14,3,4\n").form.options.sections == ["Essay"]
    uploader.team.import_choices.update(team=other_team)
    assert not roles_of(preview_of(uploader, "Room,Quiz,Essay\n14,3,4\n"))


def test_the_sheet_and_the_line_of_the_headings_are_remembered(uploader, run_import, team):
    def book(score):
        rows = [["Report", "Scores", "More"], ["Site", "A", "B"], ["One", score, 1]]
        return xlsx([["x", "y"], [1, 2]], Data=rows)

    flags = ("--sheet", "Data", "--header-row", "2", "--map", "title=Site", "--sections", "A")
    run_import(book(1), *flags)
    uploader.finish(uploader.start(book(2), on_conflict="separate"))
    assert totals(team) == [("One", 1), ("One", 2)]


def test_rejects_come_with_the_choices_of_their_import(uploader, url, team):
    upload = uploader.finish(uploader.start(MARKS.replace("9,15", "9,25"), ROLES, **CHOSEN))
    rejects = uploader.client.get(url("import_rejects", upload.pk)).getvalue()
    assert preview_of(uploader, rejects).counts["rejected"] == 1
    uploader.finish(uploader.start(rejects.replace(b'"25"', b"15")))
    assert [section[1:3] for section in stored(team)["b"].sections] == [(9, 10), (15, 20)]


def test_a_question_holds_the_import_until_its_button_is_pressed(uploader):
    upload = uploader.upload("title,date,A\nRoof,03/04/2025,1\n")
    assert "which order" in uploader.press_import(upload, {"A": "score"}).text
    assert upload.state == Upload.State.CHOOSING
    assert "4 Mar 2025" in uploader.choose(upload, answer="date_order=mdy").text


def test_a_word_below_the_preview_comes_back_with_a_box_for_it(uploader, team, monkeypatch):
    monkeypatch.setattr(sample, "CELLS_READ", 20)
    upload = uploader.finish(
        uploader.start("title,A\nOne,1\nTwo,2\nThree,3\nFour,Absent\n", {"A": "score"})
    )
    assert 'name="word:Absent"' in uploader.client.get(upload.get_absolute_url()).text
    uploader.press_import(upload, **{"word:Absent": "unscored"})
    uploader.finish(upload)
    assert ("Four", None) in totals(team)


def test_uploads_are_read_in_turn_on_one_thread_which_outlives_an_outage(uploader, monkeypatch):
    def stage(*turn):
        taken.append((*turn, threading.get_ident()))
        raise OperationalError

    taken = []
    monkeypatch.setattr(turns, "stage", stage)
    uploads = [uploader.start(SECTIONS) for _ in range(2)]
    for upload in uploads * 2:
        turns.advance(upload.pk, upload.turn)
    wait_until(lambda: len(taken) == 4)
    (thread,) = {thread for *_, thread in taken}
    assert thread != threading.get_ident()
    assert taken == [(upload.pk, upload.turn, thread) for upload in uploads * 2]


@pytest.mark.parametrize("choices", [{}, {"header_row": 2}])
def test_the_page_leaves_no_process_reading_a_workbook(uploader, monkeypatch, choices):
    def started(*arguments, **options):
        processes.append(subprocess.Popen(*arguments, **options))
        return processes[-1]

    processes = []
    monkeypatch.setattr(sheet_process, "Popen", started)
    monkeypatch.setattr(sample, "CELLS_READ", 20)
    preview = uploader.preview(xlsx([["title", "A"], [], *[["Roof", 1]] * 300]), **choices)
    assert ("no headings" in str(preview.refusal)) == bool(choices)
    assert processes
    assert None not in [process.returncode for process in processes]


def test_the_preview_reads_fewer_rows_if_they_are_long(uploader, monkeypatch):
    monkeypatch.setattr(sample, "TEXT_READ", 2_500)
    found = preview_of(uploader, "title,A,Unused\n" + f"Roof,1,{'x' * 1_000}\n" * 9).sample
    assert (len(found.rows), found.complete) == (3, False)
