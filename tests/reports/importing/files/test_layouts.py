"""Tables that have a column for each report, or text below them."""

import pytest

from reports.importing.refusal import FileRefused
from tests.reports.importing.files.tables import grid, table, workbook
from tests.reports.importing.files.test_headers import BODY, HEADINGS, csv, either_format
from tests.reports.importing.samples import read, scores

PUPILS = [["Item", "Pupil A", "Pupil B", "Pupil C"], ["Loops", *"101"], ["Lists", *"110"]]


@either_format
@pytest.mark.parametrize("above", [[], [["Spring quiz"], []]])
def test_a_transposed_sheet_has_a_report_for_each_column(save, above):
    choices = {"transpose": True, "columns": {"title": "Item"}, "sections": ["Loops", "Lists"]}
    reports, faults = read(save([*above, *PUPILS]), **choices)
    totals = [(r.title, sum(score for _, score in scores(r))) for r in reports]
    assert (totals, faults) == ([("Pupil A", 2), ("Pupil B", 1), ("Pupil C", 1)], {})


def test_a_transposed_sheet_keeps_its_merged_cells_and_numbers_its_columns():
    rows = [["title", "Roof", None, "Wall", "Door"], ["date", "May", None, "June"], ["A", 1]]
    found = table(workbook(rows, merged=["D2:E2"]), transpose=True)
    assert list(found.rows) == [
        (2, ["Roof", "May", "1"]),
        (4, ["Wall", "June", ""]),
        (5, ["Door", "June", ""]),
    ]
    assert found.copies == {5: {1: 1}}


@pytest.mark.parametrize("row", [["Sets", "1", "5", "0", "1"], ["Sets", "1", "0"]])
def test_a_line_of_another_length_is_not_transposed(row):
    with pytest.raises(FileRefused, match=f"Line 3 has {len(row)} cells and most lines have 4"):
        table(csv([*PUPILS[:2], row, PUPILS[2]]), transpose=True)


@either_format
def test_too_many_rows_to_become_columns_are_refused(save):
    with pytest.raises(FileRefused, match="To be transposed, the file has more than the limit"):
        table(save([["Item", "1"]] * 2_001), transpose=True)


@either_format
@pytest.mark.parametrize(
    "below",
    [
        [[], ["Confidential"], ["Page 1"]],
        [["All scores are out of six"], ["Page 1"]],
        [["Printed by:", "Ann"], [], ["", "Page 1"]],
    ],
)
def test_text_below_the_table_is_left_out_and_named(save, below):
    found = table(save([HEADINGS, *BODY, *below]))
    assert [cells for _, cells in found.rows] == BODY
    (remark,) = found.remarks
    assert remark.startswith("Text below the table is left out: line ")
    assert remark.endswith(f"line {3 + len(below)}, “Page 1”.")


def test_text_that_is_merged_across_the_table_is_one_text():
    assert grid(workbook([HEADINGS, *BODY, [], ["Draft"]], merged=["A5:E5"]))[1:] == BODY


@either_format
def test_a_name_without_scores_is_a_row_even_at_the_end(save):
    rows = [HEADINGS, BODY[0], [], ["Nil", "", "", "", ""], BODY[1], ["Three", "", "", "", ""]]
    assert grid(save(rows)) == [row for row in rows if row]


def test_lines_that_were_each_saved_as_one_cell_are_refused_with_the_cause():
    with pytest.raises(FileRefused, match="Each line is one cell"):
        table('"Site;""A"";""B"""\n"Dock;""1"";""2"""\n')
