"""Nothing stored is lost unasked."""

import pytest

from tests.reports.importing.samples import scores, stored, totals

KITCHEN = (
    "ID,Completion time,Name,Site,Fridge,Floor\n"
    "1,2025-03-03 09:00,Ann,North kitchen,5,4\n2,2025-03-04 09:00,Bob,South kitchen,3,4\n"
)
FIRE = (
    "ID,Completion time,Name,Site,Exits,Alarms\n"
    "1,2025-04-07 09:00,Cy,Warehouse,2,1\n2,2025-04-08 09:00,Di,Office,5,5\n"
)
FORM = ("--map", "title=Site", "--map", "author=Name", "--map", "date=Completion time")
LABS = ("--sections", "Lab 1,Lab 2")
FIRST_MARKS = "id,title,author,Lab 1,Lab 2\ns1,Pupil A,Ann,8,\ns2,Pupil B,Ann,9,\n"
SECOND_MARKS = "id,Lab 1,Lab 2\ns1,,7\ns2,,6\n"


def test_two_forms_that_both_number_from_one_do_not_overwrite_each_other(run_import, team):
    run_import(KITCHEN, *FORM, "--sections", "Fridge,Floor")
    before = stored(team)
    result = run_import(FIRE, *FORM, "--sections", "Exits,Alarms")
    assert result.failed
    assert "0 rejected, 2 held back" in result.out
    for text in ("title from “North kitchen” to “Warehouse”", "--on-conflict separate"):
        assert text in result.err
    assert stored(team) == before
    run_import(FIRE, *FORM, "--sections", "Exits,Alarms", "--on-conflict", "separate")
    assert totals(team) == [
        *(("North kitchen", 9), ("Office", 10), ("South kitchen", 7), ("Warehouse", 3))
    ]


def test_replacing_another_report_leaves_nothing_of_it(run_import, team):
    run_import(KITCHEN, *FORM, "--sections", "Fridge,Floor")
    run_import(FIRE, *FORM, "--sections", "Exits,Alarms", "--on-conflict", "replace")
    assert totals(team) == [("Office", 10), ("Warehouse", 3)]


@pytest.mark.parametrize(
    ("row", "held"),
    [
        ("Site 1,Ann,2025-03-03,1,1", False),
        ("Site 1,ANN,2025-03-03,0,4", False),
        ("Site one,Ann,2025-03-03,5,4", True),
        ("Site 1,Bob,2025-03-03,5,4", True),
        ("Site 1,Ann,2025-03-04,5,4", True),
        ("Site 1,Ann,,5,4", True),
        ("Site 1,Ann,2025-03-03,,4", True),
        ("Site 1,,2025-03-03,5,4", True),
    ],
)
def test_only_scores_are_corrected_with_no_question(run_import, row, held):
    header = "id,title,author,date,A,B\n"
    run_import(f"{header}1,Site 1,Ann,2025-03-03,5,4\n", "--sections", "A,B")
    assert ("1 held back" if held else "1 updated") in run_import(
        f"{header}1,{row}\n", "--sections", "A,B"
    ).out


@pytest.mark.parametrize(
    ("choice", "expected"), [("", [8, 9]), ("merge", [15, 15]), ("replace", [7, 6])]
)
def test_blanks_erase_scores_only_when_asked(run_import, team, choice, expected):
    run_import(FIRST_MARKS, *LABS)
    result = run_import(SECOND_MARKS, *LABS, *["--on-conflict", choice] * bool(choice))
    assert [total for _, total in totals(team)] == expected
    assert ("“Pupil A” would lose its score “8.00” for “Lab 1”" in result.err) == (not choice)


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ("", [("Pipes", 4.5), ("Valves", 3)]),
        ("merge", [("Pipes", 4.5), ("Valves", 5)]),
        ("replace", [("Valves", 5)]),
    ],
)
def test_one_corrected_section_removes_the_others_only_when_asked(
    run_import, make_report, team, choice, expected
):
    make_report()
    run_import("id,section,score\nR-1,Valves,5\n", *["--on-conflict", choice] * bool(choice))
    assert scores(stored(team)["R-1"]) == expected


def test_held_reports_are_in_the_rejects_and_the_others_land(run_import, rejects_of, team):
    run_import(FIRST_MARKS, *LABS)
    rejects = rejects_of(SECOND_MARKS.replace("s2,,6", "s2,9,6"), *LABS)
    assert totals(team) == [("Pupil A", 8), ("Pupil B", 15)]
    assert not run_import(rejects, "--on-conflict", "merge").failed
    assert totals(team) == [("Pupil A", 15), ("Pupil B", 15)]


def test_a_dry_run_shows_totals_and_old_against_new_and_writes_nothing(run_import, team):
    run_import(FIRST_MARKS, *LABS)
    before = stored(team)
    content = "id,title,Lab 1,Lab 2\ns1,Pupil A,8,7\ns2,Pupil B,,6\ns3,Pupil C,1,2\ns4,D,5x,1\n"
    assert run_import(content, *LABS, "--dry-run").out.splitlines() == [
        "Held back  “Pupil B” “Ann”, id “s2”: total 9.00",
        "    Line 3: “Pupil B” would lose its score “9.00” for “Lab 1”. "
        "Its total would be 15.00 merged, or 6.00 replaced.",
        "    Score of “Lab 1”: 9.00 → none",
        "    Score of “Lab 2”: none → 6.00",
        "Updated    “Pupil A” “Ann”, id “s1”: total 8.00 → 15.00",
        "    Score of “Lab 2”: none → 7.00",
        "New        “Pupil C”, id “s3”: total 3.00",
        "Rejected   Line 5: Lab 1 “5x” is not a number. Leave the cell empty if there is none.",
        "This was a dry run, and nothing was written.",
        "Reports: 1 created, 1 updated, 0 unchanged, 1 rejected, 1 held back.",
    ]
    assert (stored(team), team.uploads.count()) == (before, 1)
