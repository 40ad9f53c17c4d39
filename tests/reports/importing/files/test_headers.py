import pytest

from reports.importing.files.cells import quoted
from reports.importing.files.headings import fold
from reports.importing.refusal import FileRefused
from tests.reports.importing.files.tables import grid, table, workbook

HEADINGS = ["Site", "Inspector", "Hygiene", "Safety", "Paperwork"]
BODY = [["One", "Ada", "1", "2", "3"], ["Two", "Bo", "4", "5", "6"]]


def csv(rows):
    return "".join(",".join(row) + "\n" for row in rows)


either_format = pytest.mark.parametrize("save", [csv, workbook])


@either_format
@pytest.mark.parametrize(
    "above",
    [
        [["Title:", "Kitchen audits", "", "Date:", "2025-06-30"], []],
        [["Title", "Kitchen audits", "", "Author", "Ada"]],
        [["Region", "North", "Period", "2025", "Final"]],
        [["Report", "Report", "Scores", "Scores", "Scores"]],
        [["Spring"], ["Who", "Where", "Scores", "", "Other"]],
    ],
)
def test_a_full_row_above_the_headings_is_a_doubt_with_the_right_guess(save, above):
    content, line = save([*above, HEADINGS, *BODY]), len(above) + 1
    doubt = table(content).doubt
    assert (doubt.option, table(content).header_row, len(doubt.answers)) == ("header_row", line, 2)
    assert f"Line {line} has “Site”, “Inspector”" in doubt.text
    assert grid(content) == grid(content, header_row=line) == [HEADINGS, *BODY]
    assert table(content, header_row=line).doubt is None


@either_format
@pytest.mark.parametrize(
    ("rows", "line"),
    [
        ([HEADINGS, *BODY], 1),
        ([["Kitchen audits"], ["Author:", "Ada"], [], HEADINGS, *BODY], 4),
        ([["Report", "", "Scores"], HEADINGS, *BODY], 2),
        ([["Site", "Inspector", "1", "2", "3"], *BODY], 1),
        ([HEADINGS, ["Nil", "Cy", "good", "fair", "poor"], *BODY], 1),
        ([["", *HEADINGS[1:]], ["Nil", "Cy", "n/a", "n/a", "n/a"], *BODY], 1),
        ([["Title:", "Q2", "Date:", "June"], ["id", "title", "author"], ["1", "Roof", "Ada"]], 2),
    ],
)
def test_a_plain_header_leaves_no_doubt(save, rows, line):
    found = table(save(rows))
    assert (found.header_row, found.doubt) == (line, None)


@either_format
def test_a_header_with_few_headings_is_not_passed_over(save):
    found = table(save([["", "", "Hygiene", "Safety", ""], *BODY]))
    assert found.header == ["Column A", "Column B", "Hygiene", "Safety", "Column E"]
    assert list(found.doubt.answers) == ["1", "2"]


@either_format
def test_a_file_that_seems_to_have_no_headings_is_remarked_on(save):
    (remark,) = table(save(BODY)).remarks
    assert remark.startswith("Line 1 is read as the headings. If it is a report")
    assert not table(save([HEADINGS, *BODY])).remarks


@either_format
def test_the_header_can_be_chosen_however_far_down(save):
    found = table(save([["Note"]] * 120 + [HEADINGS, *BODY]), header_row=121)
    assert (found.header, list(found.rows)) == (HEADINGS, [(122, BODY[0]), (123, BODY[1])])


@either_format
@pytest.mark.parametrize("line", [0, 2, 99])
def test_a_chosen_line_without_headings_is_refused(save, line):
    with pytest.raises(FileRefused, match=f"Line {line} has no headings"):
        table(save([HEADINGS, [], *BODY]), header_row=line)


def test_a_merged_title_and_a_header_of_two_rows():
    rows = [
        ["Kitchen audits"],
        ["Site", "Kitchen", None, "Hall"],
        [None, "Score", "Notes", "Score", "Notes"],
        ["One", 1, "Wet", 2, "Dark"],
    ]
    found = table(workbook(rows, merged=["A1:E1", "A2:A3", "B2:C2", "D2:E2"]))
    assert found.header == ["Site", "Kitchen Score", "Kitchen Notes", "Hall Score", "Hall Notes"]


@either_format
def test_an_empty_column_is_named_only_when_chosen(save):
    content = save([["title", "", "score"], ["Roof", "", "1"]])
    assert table(content).header == ["title", "", "score"]
    assert table(content, columns={"notes": "column b"}).header == ["title", "Column B", "score"]


def test_columns_without_headings_are_named_as_a_spreadsheet_names_them():
    header = table(csv([["title", *[""] * 702], ["1"] * 703]), header_row=1).header
    assert [header[n][7:] for n in (25, 26, 51, 701, 702)] == ["Z", "AA", "AZ", "ZZ", "AAA"]


def test_a_workbooks_short_rows_are_filled_out():
    assert grid(workbook([HEADINGS, ["One", "Ada", 1]]))[1] == ["One", "Ada", "1", "", ""]


LONG = "Please rate how far this was true at the time of your visit " * 4


@pytest.mark.parametrize("form", [LONG + "[{}]", "[{}] " + LONG, LONG + "[{}] " + LONG])
def test_long_headings_get_names_that_can_be_told_apart(form):
    names = table(
        csv([["title", form.format("Floors"), form.format("Fridges")], BODY[0][1:4]])
    ).header
    assert "[Floors]" in names[1]
    assert "[Fridges]" in names[2]
    assert max(map(len, names)) <= 200


def test_a_long_heading_can_be_given_in_full_and_is_quoted_with_its_end():
    name = table(f"title,{LONG}[Floors]\nRoof,1\n").header[1]
    assert fold(name) == fold(f"{LONG}[Floors]")
    assert quoted(name).endswith("[Floors]”")
