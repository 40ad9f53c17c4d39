"""What real files need said about them."""

from datetime import date
from decimal import Decimal

import pytest

from tests.reports.importing.samples import scores, stored, totals, xlsx


def only(team):
    (state,) = stored(team).values()
    return state


def test_a_report_needs_no_author(run_import, team):
    run_import("title,author,section,score\nRoof,,A,1\nWall,Ada,A,2\nWall,,B,3\n")
    run_import("title,A\nDoor,4\n", "--sections", "A")
    assert {s.title: s.author for s in stored(team).values()} == {
        "Roof": "",
        "Wall": "Ada",
        "Door": "",
    }
    assert ("Wall", 5) in totals(team)


def test_scores_are_rounded_on_request_with_halves_away_from_zero(run_import, team):
    content = xlsx([["title", "A", "B", "C"], ["T", 7.125, -0.125, 2.675]])
    assert "Use --round." in run_import(content, "--sections", "A,B,C").err
    run_import(content, "--sections", "A,B,C", "--round")
    assert scores(only(team)) == [("A", 7.13), ("B", -0.13), ("C", 2.68)]


def test_fixed_values_and_several_tag_columns(run_import, team):
    fixed = ("title=Fire drill", "author==Ada", "date=4 March 2025", "tags=2025")
    run_import(
        "Region,Kind,A\nNorth,shop;small,1\n",
        *(part for value in fixed for part in ("--set", value)),
        *("--map", "tags=Region", "--map", "tags=Kind", "--sections", "A"),
    )
    tags = {"North", "shop", "small", "2025"}
    assert only(team)[1:5] == ("Fire drill", "=Ada", date(2025, 3, 4), tags)


def test_a_fixed_value_beside_a_chosen_column_fills_its_empty_cells(run_import, team):
    flags = ("--map", "title=Farm", "--set", "title=Unknown", "--sections", "A")
    run_import("Farm,A\nHill,1\n,2\n", *flags)
    assert totals(team) == [("Hill", 1), ("Unknown", 2)]


def test_a_fixed_tag_joins_those_that_a_report_has(run_import, make_report, team):
    make_report(tags=["gas"])
    run_import("id\nR-1\n", "--set", "tags=checked")
    assert only(team).tags == {"gas", "checked"}


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--set", "id=1"), "The fields are title, subject"),
        (("--set", "date=03/04/2025"), "year-month-day"),
        (("--score", "Yes=lots"), "The worth of “Yes”, “lots”, is not a number"),
        (("--score", "Yes"), "WORD=NUMBER"),
        (("--max", "ten"), "The maximum “ten” is not a number"),
        (("--max-row", "9"), "Line 9 is not a row"),
        (("--template", "Yearly"), "no template “Yearly”"),
        (("--header-row", "0"), "counted from 1"),
    ],
)
def test_a_wrong_option_is_refused_with_the_cause(run_import, team, flags, message):
    assert message in run_import("title,A\nRoof,1\n", "--sections", "A", *flags).err
    assert not team.reports.exists()


@pytest.mark.parametrize(
    ("header", "flags", "expected"),
    [
        ("Hygiene,Notes,Safety,Notes", (), ["x", "y"]),
        ("Hygiene,Hygiene comments,Safety,Notes on safety", (), ["x", "y"]),
        ("Hygiene,Why,Safety,Feedback - Safety", (), ["", "y"]),
        ("Hygiene,Why,Safety,Comments", (), ["", ""]),
        ("Hygiene,Why,Safety,How", ("--map", "notes=Why", "--map", "notes=How"), ["x", "y"]),
        ("Hygiene,Notes,Safety,Notes", ("--map", "notes="), ["", ""]),
    ],
)
def test_notes_beside_score_columns(run_import, team, header, flags, expected):
    run_import(f"ID,Title,{header}\nN1,One,1,x,2,y\n", "--sections", "Hygiene,Safety", *flags)
    assert [section.notes for section in stored(team)["N1"].sections] == expected


def test_notes_find_a_score_column_whose_heading_has_its_points(run_import, team):
    content = "title,Design (10),Tests (20),Design comment\nAda,8,17,Clean\n"
    run_import(content, "--sections", "Design (10),Tests (20)")
    assert [section.notes for section in only(team).sections] == ["Clean", ""]


def test_a_row_of_averages_is_not_a_report(run_import, team):
    result = run_import("title,author,A\nAnn,,4\nTotal,Bo,2\nClass average,,3\n", "--sections", "A")
    assert "Line 4: “Class average” looks like a summary" in result.err
    assert totals(team) == [("Ann", 4), ("Total", 2)]


def test_maximums_from_a_template_and_one_for_the_rest(run_import, team):
    team.templates.create(name="Yearly").sections.create(name="hygiene", max_score=5)
    content, columns = "title,Hygiene,Safety\nOne,4,9\nTwo,6,1\n", ("--sections", "Hygiene,Safety")
    result = run_import(content, *columns, "--template", "yearly", "--max", "10")
    assert "Line 3: The score of “Hygiene”, 6.00, is above its maximum of 5.00" in result.err
    assert [section.max_score for section in only(team).sections] == [5, 10]


def test_giving_maximums_later_updates_reports_without_ids(run_import, team):
    run_import("title,section,score\nRoof,A,4\n")
    assert "0 created, 1 updated" in run_import("title,section,score\nRoof,A,4\n", "--max", "5").out
    assert only(team).sections[0].max_score == 5


def test_a_quiz_gives_points_out_of_a_maximum(run_import, team):
    run_import("title,Q1,Q2\nAnn,0.50 / 1,-- / 0\n", "--sections", "Q1,Q2")
    assert [section[1:3] for section in only(team).sections] == [(Decimal("0.5"), 1), (None, 0)]


@pytest.mark.parametrize(
    "text",
    [
        *("2025/03/04 9:15:02 AM GMT+1", "2025/03/04 9:15:02 PM CET", "2025/03/04 9:15:02 am EST"),
        *("2025/03/04 9:15:02 午後 GMT+9", "2025-03-04 09.15.02", "2025/03/04 9:15:02"),
        *("2025-03-04T09:15:02.123+03:00", "2025. 03. 04. 9:15:02", "2025. 3. 4 오후 9:15:02"),
        *("2025年3月4日(火)", "2025/03/04 11:15:02 p. m. GMT-5", "2025/03/04 11:15:02 PM GMT+5:30"),
        *("2025/03/04 9:15:02\u202fPM AEDT", "2025/03/04 下午9:15:02", "2025년 3월 4일"),
        "Tue Mar 04 2025 23:15:02 GMT+0100 (Central European Standard Time)",
        *("2025-03-03T23:30:00.000Z", "2025-03-03 23:30:00+00", "2025/03/03 11:30:00 PM UTC"),
        *("Mon, 03 Mar 2025 23:30:00 GMT", "2025-03-04T14:59:00Z", "2025/03/04 12:30:00 AM GMT"),
    ],
)
def test_a_time_in_utc_takes_the_sites_date_and_any_other_its_own(run_import, team, settings, text):
    settings.TIME_ZONE = "Asia/Tokyo"
    run_import(f'title,date,A\nT,"{text}",1\n', "--sections", "A")
    assert only(team).published_on == date(2025, 3, 4)
