import io
import struct
from datetime import date, datetime

import pytest
import xlsxwriter

from reports.importing.refusal import FileRefused
from tests.reports.importing.samples import HEADER, SECTIONS, read, scores, xlsx

HEADINGS = HEADER.strip().split(",")


def row(id="a", title="Roof", day=None, score=1):
    return [id, title, "Ada", day, None, "Tiles", score]


def with_formula(*result):
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, HEADINGS)
        sheet.write_row(1, 0, row(score=None))
        sheet.write_formula(1, 6, "=2+2.5", None, *result)
    return file.getvalue()


def test_a_workbook_reads_like_the_same_csv():
    content = xlsx(
        [
            ["Spring inspections"],
            [],
            HEADINGS,
            [7, "Boiler room", "Ada", datetime(2025, 4, 15, 9), "heat;gas", "Pipes", 4.5],
            ["7e1", "Roof", "Grace", None, None, "Tiles"],
            ["007", "Boiler room", "Ada", date(2025, 4, 15), "heat;gas", "Pipes", "-3"],
        ],
        formats={"A4": "000"},
    )
    assert read(content) == read(SECTIONS)


def test_numbers_are_read_as_excel_shows_them_whatever_the_decimal_mark():
    content = xlsx([HEADINGS, row(id=123456789012.0, title=1.1, score=0.1 + 0.2)])
    (report,), _ = read(content, decimal="comma")
    assert (report.external_id, report.title) == ("123456789012", "1.1")
    assert str(report.sections[0].score) == "0.30"


def test_text_is_kept_as_typed():
    (report,), _ = read(xlsx([HEADINGS, row(title="'-Roof_x000D_\nedge")]))
    assert report.title == "'-Roof\r\nedge"


def test_formatted_text_and_text_that_looks_escaped_are_read_whole():
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, HEADINGS)
        sheet.write_row(1, 0, row(id="_x000D_", title=None))
        sheet.write_rich_string(1, 1, "North ", book.add_format({"bold": True}), "roof")
    (report,), _ = read(file.getvalue())
    assert (report.external_id, report.title) == ("_x000D_", "North roof")


def test_a_formula_gives_its_saved_result():
    (report,), _ = read(with_formula(4.5))
    assert scores(report) == [("Tiles", 4.5)]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (xlsx([HEADINGS, row(score="=2+2")]), "formula with no saved result"),
        (with_formula(), "formula with no saved result"),
        (xlsx([HEADINGS, row(score="#DIV/0!")]), "score “#DIV/0!” is a spreadsheet error"),
        (xlsx([HEADINGS, row(title="#N/A")]), "title “#N/A” is a spreadsheet error"),
        (xlsx([HEADINGS, row(score=0.85)], {"G2": "0%"}), "“85%” is a percentage"),
        (xlsx([HEADINGS, row(score=1.234)], {"G2": "0.00"}), "rounded only on request"),
        (xlsx([HEADINGS, row(score=date(2025, 4, 5))]), "not a number"),
        (xlsx([HEADINGS, row(day=True)]), "“TRUE” is not a date"),
        (xlsx([HEADINGS, row(day=45762)]), "serial number"),
        (xlsx([HEADINGS, row(id=12345678901234567890)]), "more digits than a spreadsheet keeps"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_cell_without_a_sure_value_rejects_its_report(content, reason):
    reports, faults = read(content)
    assert reports == []
    assert reason in faults[2]


def test_the_one_sheet_with_a_table_is_found():
    (report,), _ = read(xlsx([["Read me first"]], Empty=[], Data=[HEADINGS, row()]))
    assert report.title == "Roof"


def test_a_hidden_sheet_is_passed_over_and_a_wrapped_heading_is_one_line():
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        for title in ("Roof", "Wall"):
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, ["title", "author", "Fire\nsafety"])
            sheet.write_row(1, 0, [title, "Ada", 3])
        sheet.hide()
    (report,), _ = read(file.getvalue(), sections=["Fire safety"])
    assert (report.title, scores(report)) == ("Roof", [("Fire safety", 3)])


def test_several_tables_are_asked_about():
    content = xlsx([HEADINGS, row()], May=[HEADINGS, row(title="Wall")])
    with pytest.raises(FileRefused, match="Choose one of “Sheet”, “May”"):
        read(content)
    assert read(content, sheet="May")[0][0].title == "Wall"


def test_the_size_limit_holds_for_the_unpacked_workbook():
    content = bytearray(xlsx([HEADINGS, row()]))
    struct.pack_into("<I", content, content.rindex(b"PK\1\2") + 24, 2**31)  # a part's size
    with pytest.raises(FileRefused, match="Unpacked, the file is larger"):
        read(bytes(content))
