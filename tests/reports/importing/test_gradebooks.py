"""Files in the shapes that learning platforms and statistics programs write."""

from datetime import date

import pytest

from tests.reports.importing.samples import stored, totals

QUIZ = """Surname,First name,Group,Completed,Grade/3.00,Q. 1 /1.00,Q. 2 /2.00
Okafor,Ann,NA,1 March 2025  3:35 AM,3.00,1.00,2.00
Lind,Bo,NA,-,-,-,-
Roy,,NA,2 March 2025  1:05 PM,1.00,1.00,-
Sato,Cy,NA,2 March 2025  2:05 PM,2.00,0.00,2.00
Overall average,NA,NA,NA,2.00,0.67,2.00
"""
COURSE = """First Name,Last Name,Lab,Lab - Max Points,Final exam,Final exam - Max Points
Ann,Okafor,2.0,12.0,,40.0
Bo,Lind,13.0,12.0,30.0,40.0
"""
NAME = ("--map", "title=First name", "--map", "title=Last name")


def by_title(team):
    return {state.title: state for state in stored(team).values()}


def maximums(state):
    return [section.max_score for section in state.sections]


def test_a_quiz_report_needs_only_the_worth_of_a_dash(uploader, team):
    roles = {
        "First name": "title subject",
        "Surname": "+title +subject",
        "Completed": "published_on",
    }
    roles |= {"Q. 1 /1.00": "score", "Q. 2 /2.00": "score"}
    upload = uploader.finish(uploader.start(QUIZ, roles, **{"word:-": "unscored"}))
    assert totals(team) == [("Ann Okafor", 3), ("Bo Lind", None), ("Cy Sato", 2), ("Roy", 1)]
    ann, bo = by_title(team)["Ann Okafor"], by_title(team)["Bo Lind"]
    assert (ann.subject, ann.published_on, maximums(ann)) == (
        "Ann Okafor",
        date(2025, 3, 1),
        [1, 2],
    )
    assert bo.published_on is None
    assert "looks like a summary" in upload.faults[0][1]


def test_maximums_beside_scores_are_read_unless_turned_off(run_import, team):
    result = run_import(COURSE, *NAME, "--sections", "Lab,Final exam")
    assert "“Lab” in “Lab - Max Points”" in result.out
    assert "13.00, is above its maximum of 12.00" in result.err
    assert maximums(by_title(team)["Ann Okafor"]) == [12, 40]
    run_import(COURSE, *NAME, "--sections", "Lab,Final exam", "--map", "max_score=")
    assert totals(team) == [("Ann Okafor", 2), ("Bo Lind", 43)]


def test_the_page_turns_those_maximums_off(uploader, team):
    roles = {"First Name": "title", "Last Name": "title", "Lab": "score", "Final exam": "score"}
    uploader.finish(uploader.start(COURSE, roles, no_max_score="on"))
    assert totals(team) == [("Ann Okafor", 2), ("Bo Lind", 43)]


@pytest.mark.parametrize(
    ("heading", "maximum"),
    [
        *((f"Essay {end}", 20) for end in ("/20", "(/20)", "out of 20", "[20 pts]", "(max. 20)")),
        ("Grade/20.00", 20),
        *((heading, None) for heading in ("Mar/25", "Quiz (2)", "Week 1 / 2", "3/14")),
    ],
)
def test_only_a_heading_that_plainly_says_so_gives_a_maximum(run_import, team, heading, maximum):
    run_import(f"title,{heading}\nAnn,1\n", "--sections", heading)
    assert maximums(by_title(team)["Ann"]) == [maximum]


def test_a_programs_float_error_is_not_a_third_decimal(run_import, team):
    content = "title,A\nAnn,5.540000000000001\nBo,4.779999999999999\nCy,4.780000001\n"
    assert "Line 4" in run_import(content, "--sections", "A").err
    assert totals(team) == [("Ann", 5.54), ("Bo", 4.78)]


def test_notes_may_stand_before_the_only_score(run_import, team):
    run_import("title,Taste,Rating\nBar,Nutty,3\n", "--sections", "Rating", "--map", "notes=Taste")
    assert by_title(team)["Bar"].sections[0].notes == "Nutty"


def test_a_joined_name_is_held_to_the_limits(run_import):
    content = f"First name,Last name,A\n{'a' * 300},{'b' * 300},1\n"
    assert "longer than the limit of 500" in run_import(content, *NAME, "--sections", "A").err
    assert "two columns at most" in run_import(content, *NAME, "--map", "title=A").err


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("1,2,3,0\n4,0,4,1\n5,3,8,7\n", "“C” equals the sum of “A”, “B”."),
        ("3,1,2,9\n4,4,0,1\n", "“A” equals the sum of “B”, “C”."),
        ("1,6,2,3\n4,9,0,5\n", "“B” equals the sum of “A”, “C”, “D”."),
        ("3,9,1,2\n5,8,4,1\n7,3,4,3\n", "“A” equals the sum of “C”, “D”."),
        ("1,9,2,3\n4,8,1,5\n4,3,3,7\n", "“D” equals the sum of “A”, “C”."),
        ("1,2,3,6\n", "“D” equals the sum of “A”, “B”, “C”."),
        ("1,2,3,0\n4,0,4,1\n5,3,2,7\n", ""),
    ],
)
def test_the_plan_says_when_a_score_is_the_sum_of_others(run_import, rows, said):
    out = run_import(f"A,B,C,D\n{rows}", "--sections", "A,B,C,D", "--dry-run").out
    assert said in out
    assert out.count("equals the sum") == bool(said)


def test_a_column_of_maximums_can_be_chosen(run_import, team):
    run_import("title,Lab,Von\nAnn,2,12\n", "--sections", "Lab", "--map", "max_score=Von")
    assert maximums(by_title(team)["Ann"]) == [12]


def test_the_plan_says_when_a_sections_row_is_the_sum_of_the_others(run_import):
    content = "title,section,score\nAnn,A,1\nAnn,B,2\nAnn,All,3\nBo,A,4\nBo,B,5\nBo,All,9\n"
    assert "“All” equals the sum of “A”, “B”." in run_import(content, "--dry-run").out


def test_a_row_of_totals_is_no_report_though_no_column_names_the_others(run_import, team):
    result = run_import("Pupil,A\nAnn,1\nBo,2\nTotal,3\n", "--sections", "A")
    assert "Line 4: “Total” looks like a summary" in result.err
    assert totals(team) == [("Line 2", 1), ("Line 3", 2)]
