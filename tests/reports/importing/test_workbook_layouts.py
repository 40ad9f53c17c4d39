"""Workbooks as people lay them out, from the file to the stored reports."""

import io
from datetime import date

import openpyxl
import pytest

from tests.reports.importing.samples import stored, totals, xlsx

MERGED_DATE = [
    ["title", "author", "date", "tags", "Floor"],
    ["North", "Ann", date(2025, 3, 4), "coast", 4],
    ["South", "Bob", None, None, 2],
    ["East", "Cy", None, None, 3],
]
MERGED_SCORE = [
    ["id", "title", "author", "section", "score"],
    ["1", "Boiler", "Bo", "Pipes", 4],
    ["1", None, None, "Valves", None],
    ["2", "Roof", "Ada"],
    ["3", "Wall"],
]


def merged(rows, *ranges):
    book = openpyxl.load_workbook(io.BytesIO(xlsx(rows)))
    for cells in ranges:
        book.active.merge_cells(cells)
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_a_merged_date_fills_down_and_finds_what_the_first_release_stored(
    run_import, make_report, team
):
    name = "faf2eb76c8bb6b626117"  # as version 0.1.0 made it, without the date and the tag
    make_report("South", author="Bob", sections=[("Floor", "2")], external_id=name)
    content = merged(MERGED_DATE, "C2:C4", "D2:D4")
    assert "2 created, 1 updated" in run_import(content, "--sections", "Floor").out
    assert "3 unchanged" in run_import(content, "--sections", "Floor").out
    assert {s[3:5] for s in stored(team).values()} == {(date(2025, 3, 4), frozenset(["coast"]))}

    april = [MERGED_DATE[0], ["North", "Ann", date(2025, 4, 4), "coast", 4], *MERGED_DATE[2:]]
    assert "3 created" in run_import(merged(april, "C2:C4", "D2:D4"), "--sections", "Floor").out


def test_a_merged_score_never_counts_twice(rejects_of, run_import, team):
    rejects = rejects_of(merged(MERGED_SCORE, "E2:E3", "C4:C5"))
    assert "is merged with another cell" in rejects
    assert {s.title: s.author for s in stored(team).values()} == {"Roof": "Ada", "Wall": "Ada"}
    run_import(rejects)
    assert ("Boiler", 4) in totals(team)


def test_a_merged_score_can_be_the_reports_total(run_import, team):
    run_import(merged(MERGED_SCORE, "E2:E3"), "--score-per", "report")
    assert ("Boiler", 4) in totals(team)


def test_a_banner_across_the_table_is_rejected_and_raises_no_question(run_import, team):
    content = merged([["title", "A", "B"], ["One", 1, 2], ["Second floor"], ["Two", 3, 4]], "A3:C3")
    assert "Line 3" in run_import(content, "--sections", "A,B").err
    assert totals(team) == [("One", 3), ("Two", 7)]


def test_a_row_of_groups_is_a_question_about_the_header(run_import, uploader, team):
    groups = ["Report", "Report", "Report", "Scores", "Scores"]
    row = ["One", "Ada", date(2025, 1, 2), 1, 2]
    content = xlsx([groups, ["Site", "Inspector", "When", "Hygiene", "Safety"], row])
    assert "--header-row 2    “Site”" in run_import(content).err
    uploader.choose(upload := uploader.upload(content), answer="header_row=2")
    page = uploader.choose(upload, {"Hygiene": "score", "Safety": "score"})
    assert [step.total for step in page.context["preview"].steps] == ["3.00"]


@pytest.mark.parametrize("above", [[], [["Title:", "Kitchen audits", "Date:", date(2025, 6, 30)]]])
def test_a_column_without_a_heading_is_chosen_by_its_letter_in_the_rejects_too(
    rejects_of, run_import, team, above
):
    content = xlsx([*above, [None, "Inspector", "A"], ["One", "Ada", 1], ["Two", "Bo", "2x"]])
    flags = ("--map", "title=Column A", "--sections", "A", "--header-row", str(len(above) + 1))
    run_import(rejects_of(content, *flags).replace('"2x"', "2"), *flags)
    assert totals(team) == [("One", 1), ("Two", 2)]


def test_a_hidden_row_lands_with_a_remark(run_import, team):
    book = openpyxl.load_workbook(io.BytesIO(xlsx([["title", "A"], ["One", 1], ["Two", 2]])))
    book.active.row_dimensions[3].hidden = True
    book.save(file := io.BytesIO())
    said = run_import(file.getvalue(), "--sections", "A").out
    assert "hidden in the sheet, and are read like the others: 3." in said
    assert team.reports.count() == 2
