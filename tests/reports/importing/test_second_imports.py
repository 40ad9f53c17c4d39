"""A second import overwrites, drops and doubles nothing unasked."""

from datetime import datetime

import pytest

from reports.importing import batch
from reports.models import Author, Subject, Tag
from tests.reports.importing.samples import stored, totals, xlsx

ROUND = """ID,Start time,Site,Exits,Alarm
1,2026-{0}-02 10:00:00,Leeds,Yes,{1}
2,2026-{0}-03 10:00:00,York,Yes,Yes
"""
YES_NO = ("--score", "Yes=1", "--score", "No=0")
FORM = ("--map", "subject=Site", "--map", "date=Start time", *YES_NO, "--sections", "Exits,Alarm")
MARCH, APRIL = ROUND.format("03", "No"), ROUND.format("04", "Yes")
BOILER = "id,title,subject,author,date,tags,section,score,max_score,notes,pass_mark,comment"
FULL = "r1,Boiler,Dock,Ada,2026-03-01,heat,Pipes,4,5,Leak,80,Cold"
VISIT = "Start time,Site,Exits,Alarm\n2026/03/02 {} GMT,Leeds,Yes,Yes\n"
LABS = ("--map", "title=Student", "--sections", "Lab 1,Lab 2")
FIRST_LABS = "Student,Lab 1,Lab 2\nAnn,8,\nBob,5,\n"
SECOND_LABS = "Student,Lab 1,Lab 2\nAnn,8,7\nBob,5,6\n"


def test_ids_that_start_again_are_held_back_and_can_be_kept_beside_the_old(run_import, team):
    run_import(MARCH, *FORM)
    assert "2 held back" in run_import(APRIL, *FORM).out
    assert "2 created" in run_import(APRIL, *FORM, "--on-conflict", "separate").out
    for content in (MARCH, APRIL):
        for flags in ((), ("--on-conflict", "separate")):
            assert "0 created, 0 updated, 2 unchanged" in run_import(content, *FORM, *flags).out
    assert "1 updated, 1 unchanged" in run_import(ROUND.format("04", "No"), *FORM).out
    assert [title[-5:] for title, _ in totals(team)] == ["03-02", "04-02", "03-03", "04-03"]


def test_other_forms_with_the_same_ids_site_and_date_are_held_back(run_import, team):
    run_import(MARCH, *FORM)
    for names in ("Bins,Floor", "Roof,Lift"):
        other = (MARCH.replace("Exits,Alarm", names), *FORM, "--sections", names)
        assert "would share no section" in run_import(*other).err
        assert "2 created" in run_import(*other, "--on-conflict", "separate").out
        assert "2 unchanged" in run_import(*other).out
    assert [len(state.sections) for state in stored(team).values()] == [2] * 6


@pytest.mark.parametrize("place", [2, 3, 4, 5, 7, 8, 9, 10, 11])
def test_nothing_is_cleared_unasked_and_anything_may_be_added(run_import, team, place):
    cells = ["" if index == place else cell for index, cell in enumerate(FULL.split(","))]
    bare, full = f"{BOILER}\n{','.join(cells)}\n", f"{BOILER}\n{FULL}\n"
    run_import(bare)
    before = stored(team)
    assert "1 updated" in run_import(full).out
    assert "would lose its" in run_import(bare).err
    assert "1 unchanged" in run_import(bare, "--on-conflict", "merge").out
    run_import(bare, "--on-conflict", "replace")
    assert stored(team) == before


def test_single_reports_are_exceptions_to_the_files_choice(run_import, team):
    run_import("id,title,A,B\n" + "".join(f"{n},T{n},8,\n" for n in "abcd"), "--sections", "A,B")
    choices = (
        part
        for way in ("merge", "b=replace", "c=separate", "d=hold")
        for part in ("--on-conflict", way)
    )
    run_import(
        "id,title,A,B\n" + "".join(f"{n},T{n},,7\n" for n in "abcd"), "--sections", "A,B", *choices
    )
    assert totals(team) == [("Ta", 15), ("Tb", 7), ("Tc", 7), ("Tc", 8), ("Td", 8)]


def test_the_page_says_what_a_merge_overwrites_and_can_keep_both(uploader, run_import, team):
    run_import(MARCH, *FORM)
    page = uploader.choose(upload := uploader.upload(APRIL))
    for text in (
        "Date: 2026-03-02 → <b>2026-04-02",
        "title, subject, author and date",
        "Keep both",
    ):
        assert text in page.text
    uploader.press_import(upload, answer="on_conflict=separate")
    assert (uploader.finish(upload).created, team.reports.count()) == (2, 4)


def test_two_visits_on_one_day_are_two_reports(run_import, team):
    for clock in ("9:00:00 AM", "5:00:00 PM", "9:00:00 PM", "5:00:00 PM"):
        assert not run_import(VISIT.format(clock), *FORM).failed
    assert totals(team) == [("Leeds, 2026-03-02", 2)] * 3


def test_two_visits_on_one_day_are_two_reports_in_workbooks_too(run_import):
    for hour in (9, 17):
        rows = [
            ["Start time", "Site", "Exits", "Alarm"],
            [datetime(2026, 3, 2, hour), "Leeds", 1, 1],
        ]
        assert "1 created" in run_import(xlsx(rows), *FORM).out


def test_a_time_that_is_not_the_dates_makes_it_a_question(run_import):
    content, flags = "title,date,Time,A\nLeeds,2026-03-02,{},1\n", ("--sections", "A")
    run_import(content.format("09:00"), *flags)
    assert "1 held back" in run_import(content.format("17:00"), *flags).out


@pytest.mark.parametrize(
    "times",
    [
        ("2.3.2026 klo 9.00.00", "2.3.2026 klo 17.00.00"),
        ("2026/03/02 9:00:00 午前 GMT+9", "2026/03/02 9:00:00 午後 GMT+9"),
        ("2026-03-02 9am", "2026-03-02 5pm"),
        ("2026-03-02T09:00:00.000+01:00", "2026-03-02T17:00:00.000+01:00"),
        ('"March 2, 2026 at 9:00 AM"', '"March 2, 2026 at 9:00 PM"'),
    ],
)
def test_a_time_of_day_tells_visits_apart_however_it_is_written(run_import, times):
    for time in times:
        content = f"Start time,Site,Exits,Alarm\n{time},Leeds,Yes,Yes\n"
        assert "1 created" in run_import(content, *FORM, "--date-order", "dmy").out


@pytest.mark.parametrize("day", ["2026-03-02", "2026-03-02 00:00:00"])
@pytest.mark.parametrize("shifts", [("early", "late"), ("1", "2"), ("early", ""), ("", "late")])
def test_visits_that_differ_only_in_a_column_that_is_left_out_are_a_question(
    run_import, team, day, shifts
):
    first, second = (f"title,date,Shift,A\nLeeds,{day},{shift},1\n" for shift in shifts)
    run_import(first, "--sections", "A")
    assert "1 held back" in run_import(second, "--sections", "A").out
    assert "1 created" in run_import(second, "--sections", "A", "--on-conflict", "separate").out
    for content in (first, second):
        assert "1 unchanged" in run_import(content, "--sections", "A").out


def test_a_row_that_is_only_spelled_anew_is_no_question(run_import):
    run_import("title,date,A\nLeeds,2026-03-25,1\n", "--sections", "A")
    assert "1 unchanged" in run_import("title,date,A\nLeeds,25/03/2026,1\n", "--sections", "A").out


def test_without_ids_other_choices_update_the_same_reports(run_import, team):
    content = (
        "Start time,Site,Who,Exits,Alarm\n2026-03-02,Leeds,Ada,Yes,No\n2026-03-02,Leeds,Bo,No,No\n"
    )
    flags = [*YES_NO, "--sections", "Exits"]
    run_import(content, *flags)
    for more in (FORM, ("--score", "No=-1"), ("--map", "author=Who"), ("--set", "tags=new")):
        flags += more
        assert "0 created, 2 updated" in run_import(content, *flags).out
    assert totals(team) == [("Leeds, 2026-03-02", -2), ("Leeds, 2026-03-02", 0)]


def test_without_ids_a_file_that_was_saved_again_adds_only_its_new_rows(run_import):
    run_import(VISIT.format("9:00:07 AM"), *FORM)
    again = "Start time,Site,Exits,Alarm,Done\n2026-03-02 09:00,Leeds,Yes,Yes,x\n"
    again += "2026-03-09 09:00,Leeds,No,No,\n"
    assert "1 created, 0 updated, 1 unchanged" in run_import(again, *FORM).out


def test_without_ids_a_changed_row_is_a_question(run_import, team):
    run_import(FIRST_LABS, *LABS)
    assert "2 held back" in run_import(SECOND_LABS, *LABS).out
    run_import(SECOND_LABS, *LABS, "--on-conflict", "merge")
    assert totals(team) == [("Ann", 15), ("Bob", 11)]
    assert "1 created, 0 updated, 2 unchanged" in run_import(SECOND_LABS + "Cy,1,1\n", *LABS).out


def test_a_namesake_that_is_still_in_the_file_raises_no_question(run_import, team, monkeypatch):
    monkeypatch.setattr(batch, "BATCH_ROWS", 1)
    run_import("title,A\nDock,1\n", "--sections", "A")
    result = run_import("title,A\nDock,2\nDock,3\nDock,1\n", "--sections", "A")
    assert "2 created, 0 updated, 1 unchanged" in result.out


def test_a_column_that_was_empty_last_time_is_a_question(uploader, team):
    uploader.finish(uploader.start(FIRST_LABS, {"Student": "title", "Lab 1": "score"}))
    upload = uploader.upload(SECOND_LABS)
    assert "nothing under “Lab 2”" in uploader.press_import(upload).text
    assert not upload.running
    uploader.press_import(upload, {"Lab 2": "score"}, on_conflict="merge")
    uploader.finish(upload)
    assert totals(team) == [("Ann", 15), ("Bob", 11)]


@pytest.mark.parametrize("order", [(0, 1, 2), (1, 0, 2), (0, 2, 1)])
def test_imports_of_the_same_reports_are_undone_in_any_order(
    run_import, make_report, undo, team, order
):
    make_report(sections=[("A", "0")])
    before = stored(team)
    for score in (1, 2, 3):
        run_import(f"id,A\nR-1,{score}\nnew,{score}\n", "--sections", "A")
    numbers = list(team.uploads.order_by("pk").values_list("pk", flat=True))
    for place in order:
        undo(numbers[place])
    assert stored(team) == before
    assert "1 removed, 1 restored, 0 left alone" in undo(numbers[0])


def test_an_undone_import_does_not_lead_with_its_rejects(run_import, uploader, undo, team):
    run_import("title,A\nOne,1\nTwo,2x\n", "--sections", "A")
    address = team.uploads.get().get_absolute_url()
    assert "rejected rows" in uploader.client.get(address).text
    undo()
    assert "rejected rows" not in uploader.client.get(address).text


@pytest.mark.parametrize("renamed", [None, Subject, Author, Tag])
def test_a_changed_row_is_a_question_whatever_its_names_case_and_though_they_were_renamed(
    run_import, team, renamed
):
    content = "subject,author,tags,A\n{},Ann,gas,{}\n"
    run_import(content.format("Dock", 1), "--sections", "A")
    for label in renamed.objects.all() if renamed else ():
        label.name = "Another"
        label.save()
    second = (content.format("Dock" if renamed else "DOCK", 2), "--sections", "A")
    assert "1 held back" in run_import(*second).out
    run_import(*second, "--on-conflict", "merge")
    assert totals(team) == [("Dock", 2)]


@pytest.mark.parametrize(
    ("first", "more", "warned"),
    [
        (("--sections", "score"), "id=Key", False),
        (("--sections", "score", "--map", "id=Key"), "id=", True),
        (("--sections", "score"), "author=Who", False),
        (("--map", "section=Item"), "author=Who", True),
        (("--map", "section=Item", "--map", "id=Key"), "author=Who", False),
    ],
)
def test_the_plan_warns_if_other_columns_now_tell_reports_apart(run_import, first, more, warned):
    content = "Key,subject,Who,Item,score\nk1,Dock,Ann,A,1\nk2,Dock,Bo,B,2\n"
    assert "land twice" not in run_import(content, *first).out
    out = run_import(content, *first, "--map", more).out
    assert ("land twice" in out, "2 created" in out) == (warned, warned)


def test_a_remark_says_that_rows_without_any_name_cannot_be_corrected(run_import):
    for flags, said in [((), True), (("--map", "subject=Site"), False)]:
        out = run_import("Site,A\nDock,1\n", "--sections", "A", *flags, "--dry-run").out
        assert ("No column names the reports" in out) == said


@pytest.mark.parametrize("layout", [("--sections", "score"), ("--map", "section=Item")])
def test_reports_take_the_ids_of_a_column_that_is_chosen_later(run_import, undo, team, layout):
    content = "Key,subject,Item,score\nk1,Dock,A,{}\nk2,Yard,A,2\n"
    run_import(content.format(1), *layout)
    first = stored(team)
    with_ids = (*layout, "--map", "id=Key")
    assert "0 created, 2 updated" in run_import(content.format(1), *with_ids).out
    assert "0 created, 1 updated" in run_import(content.format(5), *with_ids).out
    assert set(stored(team)) == {"k1", "k2"}
    assert totals(team) == [("Dock", 5), ("Yard", 2)]
    undo()
    undo()
    assert stored(team) == first


def test_a_row_keeps_its_report_if_the_id_that_is_chosen_later_is_anothers(run_import, team):
    run_import("id,subject,A\n1,Hall,9\n", "--sections", "A")
    content = "Key,subject,A\n1,Dock,1\n"
    run_import(content, "--sections", "A")
    assert "1 unchanged" in run_import(content, "--sections", "A", "--map", "id=Key").out
    assert totals(team) == [("Dock", 1), ("Hall", 9)]


def test_undo_leaves_a_report_whose_former_id_has_been_taken(run_import, undo, team):
    content = "Key,subject,A\nk1,Dock,1\n"
    for key in "", "Key", "":
        run_import(content, "--sections", "A", "--map", f"id={key}")
    assert "(id k1)" in undo(team.uploads.order_by("pk")[1].pk)
    assert len(stored(team)) == 2
