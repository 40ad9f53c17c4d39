"""A real doubt is a question that names its option, and a clean file gets none."""

from decimal import Decimal

import pytest

from tests.reports.importing.samples import HEADER, many, scores, stored, totals

INSPECTIONS = "id,title,author,date,score,violation\n" + (
    "1,Corner Cafe,Ann,2025-03-11,88,Cold holding\n"
    "1,Corner Cafe,Ann,2025-03-11,88,Hand sink blocked\n"
    "1,Corner Cafe,Ann,2025-03-11,88,No thermometer\n"
    "2,Deli,Ann,2025-03-12,98,Cold holding\n"
    "3,Bakery,Ann,2025-03-14,100,\n"
)
GRADEBOOK = "Student,Quiz 1,Quiz 2\n    Points Possible,10,20\nPupil A,7,12\nPupil B,9,25\n"
QUIZZES = ("--map", "title=Student", "--sections", "Quiz 1,Quiz 2")
WORDS = (
    "title,Exits,Alarm\nDepot,Yes,No\nShop,1,N/A\nYard,1,-\nMill,complete,1\nBarn,YES,4 - Good\n"
)


@pytest.fixture
def question(run_import, team):
    def ask(content, *arguments):
        result = run_import(content, *arguments)
        assert result.err.endswith("Nothing was imported.")
        assert not team.reports.exists()
        assert not team.uploads.exists()
        return result.err

    return ask


def test_a_score_on_each_of_a_reports_rows_may_be_its_total(question, run_import, team):
    asked = question(INSPECTIONS, "--map", "section=violation")
    assert "Is its total 88, or 264? Use --score-per report or section" in asked
    run_import(INSPECTIONS, "--map", "section=violation", "--score-per", "report")
    assert totals(team) == [("Bakery", 100), ("Corner Cafe", 88), ("Deli", 98)]
    assert [score for _, score in scores(stored(team)["1"])] == [88, None, None, None]


def test_rows_that_disagree_on_the_total_are_rejected(run_import):
    content = INSPECTIONS.replace("88,No", "87,No")
    result = run_import(content, "--map", "section=violation", "--score-per", "report")
    assert "score is “87” here and “88” on line 2" in result.err


@pytest.mark.parametrize(
    "content",
    [
        many(30),
        HEADER + "a,Roof,Ada,,,A,5\na,Roof,Ada,,,B,5\na,Roof,Ada,,,C,5\n",
        "title,section,score\nRoof,Leak,1\nRoof,Leak,2\nRoof,Moss,1\n",
        "title,section,score\nRoof,A,1\nWall,A,2\nRoof,B,3\nWall,B,4\n",
        'title,section,score,max_score\nRoof,A,4,5\nRoof,B,"1,250.25","2,000"\n',
        "id,title,author,published_on,tags,section,score,max_score,notes\n"
        + "a,Roof,,,,A,88,,\n" * 5,
    ],
    ids=["checklist", "full marks", "a finding twice", "scattered", "thousands", "our export"],
)
def test_a_clean_file_gets_no_question(run_import, content):
    assert not run_import(content).failed


def test_a_row_of_maximums_is_not_a_pupil(question, rejects_of, run_import, team):
    asked = question(GRADEBOOK, *QUIZZES)
    assert "“Points Possible”, and has 10, 20" in asked
    assert "--max-row 2" in asked
    rejects = rejects_of(GRADEBOOK, *QUIZZES, "--max-row", "2")
    assert "25.00, is above its maximum of 20.00" in rejects
    assert totals(team) == [("Pupil A", 19)]
    # The same flags again, though line 2 of the rejects is a pupil.
    run_import(rejects.replace('"25"', "15"), *QUIZZES, "--max-row", "2")
    assert totals(team) == [("Pupil A", 19), ("Pupil B", 24)]
    assert {tuple(s.max_score for s in r.sections) for r in stored(team).values()} == {(10, 20)}


def test_a_row_that_only_looks_like_maximums_can_be_a_report(run_import):
    assert "3 created" in run_import(GRADEBOOK, *QUIZZES, "--max-row", "0").out
    assert "1 created" in run_import("Student,Quiz 1,Quiz 2\nMax,1,2\n", *QUIZZES).out


@pytest.mark.parametrize(
    "rows",
    [
        "Weekly,Floor,4\nWeekly,Doors,5\nMonthly,Roof,7\nWeekly,Floor,2\nWeekly,Doors,1\n",
        "Monthly,Roof,7\nWeekly,Floor,4\nWeekly,Doors,5\nWeekly,Doors,1\nWeekly,Floor,2\n",
        "Weekly,Floor,4\n,Doors,5\nWeekly,Floor,2\n,Doors,1\nMonthly,Roof,7\n",
        "Weekly,Floor,4\nWeekly,Floor,2\nWeekly,Doors,5\nWeekly,Doors,1\nMonthly,Roof,7\n",
        "Weekly,Floor,4\nWeekly,Doors,5\nMonthly,Roof,7\nWeekly,Yard,2\nWeekly,Doors,1\n",
    ],
)
def test_sections_that_start_again_may_be_a_second_report(question, run_import, team, rows):
    assert "--repeats separate" in question(f"title,section,score\n{rows}")
    run_import(f"title,section,score\n{rows}", "--repeats", "separate")
    assert totals(team) == [("Monthly", 7), ("Weekly", 3), ("Weekly", 9)]


def test_words_are_one_question_and_not_applicable_is_none(question, run_import, team):
    asked = question(WORDS, "--sections", "Exits,Alarm")
    assert ": “Yes”, “No”, “-”, “complete”, “4 - Good”. What is each worth?" in asked
    worths = ("yes=1", "No=0", "-=", "complete=reject", "4 - Good=3,5")
    flags = [part for worth in worths for part in ("--score", worth)]
    assert "Line 5: Exits “complete”" in run_import(WORDS, "--sections", "Exits,Alarm", *flags).err
    assert totals(team) == [("Barn", 4.5), ("Depot", 1), ("Shop", 1), ("Yard", 1)]


def test_thousands_beside_small_scores_are_a_question(question, run_import, team):
    content = 'title,A\nOne,7.5\nTwo,"7,125"\nThree,8\n'
    assert "“7,125” could be 7125 or 7.125" in question(content, "--sections", "A")
    run_import(content, "--sections", "A", "--decimal", "point")
    assert ("Two", Decimal(7125)) in totals(team)


def test_all_questions_come_at_once(question):
    asked = question('title,date,A,B\nT,03/04/2025,"1,234",Yes\n', "--sections", "A,B")
    assert all(flag in asked for flag in ("--date-order dmy", "--decimal comma", "--score Yes="))


def test_two_columns_with_a_fields_heading_are_a_question(question, run_import, team):
    content = "title,Date,Date,A\nRoof,2025-01-02,2025-03-04,1\n"
    assert "“Date (1)” or “Date (2)”" in question(content, "--sections", "A")
    run_import(content, "--sections", "A", "--map", "date=Date (2)")
    assert str(team.reports.get().published_on) == "2025-03-04"
