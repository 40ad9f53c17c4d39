"""Workbooks as programs other than today's Western Excel write them."""

import io
import re
from datetime import date

import pytest
import xlwt

from reports.importing.files import xlsx
from reports.importing.refusal import FileRefused
from tests.reports.importing.files.tables import (
    MAIN,
    SHEET,
    STYLES,
    TEXTS,
    grid,
    ods,
    ods_cell,
    ods_row,
    parts_of,
    table,
    with_part,
    with_rows,
    workbook,
    zipped,
)

ROWS = [["title", "score"], ["Roof", 4.5], ["Wall", "'=3"]]
ONE_CELL = '<worksheet><sheetData><row><c t="str"><v>{}</v></c></row></sheetData></worksheet>'
LAUGHS = "".join(
    '<!ENTITY e{} "{}">'.format(n, f"&e{n - 1};" * 10 if n else "ha") for n in range(10)
)


def edited(pattern, replacement):
    return lambda parts: {name: re.sub(pattern, replacement, xml) for name, xml in parts.items()}


def strict(parts):
    parts = edited(MAIN, "http://purl.oclc.org/ooxml/spreadsheetml/main")(parts)
    return edited(
        "schemas.openxmlformats.org/officeDocument/2006", "purl.oclc.org/ooxml/officeDocument"
    )(parts)


def prefixed(parts):
    return {
        name: re.sub(r"<(/?)(?=\w)", r"<\1x:", xml).replace("xmlns=", "xmlns:x=")
        if MAIN in xml
        else xml
        for name, xml in parts.items()
    }


WRITERS = {
    "strict": strict,
    "prefixed tags": prefixed,
    "no styles": lambda parts: {name: xml for name, xml in parts.items() if name != STYLES},
    "no content types": lambda parts: {name: xml for name, xml in parts.items() if "[" not in name},
    "another case": lambda parts: {
        name.replace("/shared", "/Shared"): xml for name, xml in parts.items()
    },
    "backslashes": lambda parts: {name.replace("/", "\\"): xml for name, xml in parts.items()},
    "absolute links": edited('Target="(work|shared|styles)', r'Target="/xl/\1'),
    "empty style": edited("<c ", '<c s="" '),
    "unknown style": edited("<c ", '<c s="99" '),
    "no positions": edited(r' r="\w+"', ""),
    "wrong size": edited('ref="A1:B3"', 'ref="A1"'),
    "indented": edited("><(?!/t)", ">\n  <"),
    "byte-order marks": edited("^", "\ufeff"),
}


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_any_programs_workbook_reads_the_same(write):
    parts = parts_of(workbook([*ROWS[:2], ["Wall", "-3"]]))
    assert write(parts) != parts
    assert grid(zipped(write(parts))) == [*ROWS[:2], ["Wall", "'-3"]]


def test_cells_of_every_stored_kind():
    cells = (
        '<c t="d"><v>2025-04-15T09:30:00</v></c><c t="b"><v>0</v></c><c t="n"><v>7.0</v></c>'
        '<c t="str"><f>A1</f><v>Roof</v></c><c t="str"><f>""</f><v></v></c><c><v>1E-2</v></c>'
        '<c t="inlineStr"><is><t>東京</t><rPh><t>トウキョウ</t></rPh></is></c>'
        '<c t="inlineStr"><is><t>Caf_x00E9__x0020__xD83D__xDE00_ _x005F_x0041_ _xD83D_</t></is></c>'
    )
    header = "".join(f"<c><v>{n}</v></c>" for n in range(8))
    assert grid(with_rows(f"<row>{header}</row><row>{cells}</row>"))[1] == [
        *("2025-04-15 09:30:00", "FALSE", "7", "Roof", "", 0.01, "東京", "Café 😀 _x0041_ \ufffd")
    ]


@pytest.mark.parametrize(
    "number_format", [14, 27, 31, 36, 55, 57, 58, 71, '[$-411]ggge"年"m"月"d"日"']
)
def test_japanese_and_thai_excels_dates(number_format):
    parts = parts_of(workbook([["date"], [45762]], formats={0: number_format}))
    if isinstance(number_format, int):
        parts[STYLES] = (
            f'<styleSheet><cellXfs><xf/><xf numFmtId="{number_format}"/></cellXfs></styleSheet>'
        )
    assert grid(zipped(parts))[1] == ["2025-04-15"]


def test_dates_counted_from_1904():
    content = workbook([["date"], [date(2025, 4, 15)]], formats={0: 14}, date_1904=True)
    assert grid(content)[1] == ["2025-04-15"]


def test_rows_that_come_in_several_lots_follow_each_other_once():
    count = 115
    rows = [[f"Q{n}" for n in range(2_000)], *([f"r{n}", *[""] * 1_998, "1"] for n in range(count))]
    assert grid(workbook(rows)) == rows


@pytest.mark.parametrize(
    ("number_format", "shown"),
    [("0_%", "4"), ("0*%", "4"), ('0"%"', "4"), (r"0\%", "4"), ("0%_)", "400%"), (10, "400%")],
)
def test_only_a_percent_sign_that_scales_makes_a_percentage(number_format, shown):
    assert grid(workbook([["score"], [4]], formats={0: number_format}))[1] == [shown]


@pytest.mark.parametrize("write", [dict, *map(WRITERS.get, ["prefixed tags", "no positions"])])
@pytest.mark.parametrize("spell", [dict, WRITERS["indented"], edited('"', "'")])
def test_formats_formulas_and_hidden_rows_are_seen_in_any_programs_workbook(write, spell):
    rows = [["id", "score"], [7, -0.5], [7.5, "=1<2"], ["a", "=A2"]]
    parts = parts_of(workbook(rows, formats={0: "000", 1: "0%"}, hidden=[3]))
    parts[SHEET] = parts[SHEET].replace("<f>A2</f><v>0</v>", "<f>A2</f><v>7</v>")
    found = table(zipped(spell(write(parts))))
    first, (number, (formula, _)), last = (cells for _, cells in found.rows)
    assert (first, number, formula, last) == (["007", "'-50%"], 7.5, "=1<2", ["a", "700%"])
    assert found.hidden == [3]


def test_a_cell_that_names_no_style_has_the_first():
    parts = parts_of(workbook([["score", "count"], [0.5, 3]], formats={1: "0.0"}))
    parts[STYLES] = parts[STYLES].replace('<xf numFmtId="0"', '<xf numFmtId="9"')
    assert grid(zipped(parts)) == [["score", "count"], ["50%", "3"]]


def test_a_table_away_from_the_corner_keeps_its_lines_columns_and_formats():
    rows = [[], [], [None, None, "id", "score"], [None, None, 7, 0.5], [None, None, "=A1", "=A2"]]
    found = table(workbook(rows, formats={2: "000", 3: "0%"}))
    assert found.header == ["", "", "id", "score"]
    first, (line, (*_, formula)) = found.rows
    assert (first, line, formula[0]) == ((4, ["", "", "007", "50%"]), 5, "=A2")


@pytest.mark.parametrize(
    "content",
    [
        with_part(TEXTS, "<sst/>"),
        with_part(SHEET, "<worksheet><sheetData><row>"),
        with_part(SHEET, f"<!DOCTYPE a [{LAUGHS}]>" + ONE_CELL.format("&e9;")),
        zipped({"word/document.xml": "<document/>"}),
    ],
    ids=["lost texts", "cut short", "entities", "not a workbook"],
)
def test_a_damaged_workbook_is_refused(content):
    with pytest.raises(FileRefused, match="damaged"):
        grid(content)


MERGED = [
    ["title", "date", "id", "Floor", "Walls"],
    ["North", "2025-03-04", "007", 4.5, 4.5],
    ["South", "2025-03-04", "008", "85%", ("#DIV/0!", "is a spreadsheet error")],
]


def merged_xlsx():
    rows = [MERGED[0], ["North", date(2025, 3, 4), 7, 4.5], ["South", None, 8, "85%", "#DIV/0!"]]
    content = workbook(rows, merged=["B2:B3", "D2:E2"], hidden=[3], formats={1: 14, 2: "000"})
    error = edited(r'<c r="E3".*?</c>', '<c r="E3" t="e"><v>#DIV/0!</v></c>')
    return zipped(error(parts_of(content)))


def merged_xls():
    book = xlwt.Workbook()
    book.add_sheet("Old").visibility = 1
    book.get_sheet(0).write(0, 0, "title")
    sheet = book.add_sheet("Data")
    for column, heading in enumerate(MERGED[0]):
        sheet.write(0, column, heading)
    for index, title in [(1, "North"), (2, "South")]:
        sheet.write(index, 0, title)
        sheet.write(index, 2, 6 + index, xlwt.easyxf(num_format_str="000"))
    sheet.write_merge(1, 2, 1, 1, date(2025, 3, 4), xlwt.easyxf(num_format_str="d/m/yy"))
    sheet.write_merge(1, 1, 3, 4, 4.5)
    sheet.write(2, 3, 0.85, xlwt.easyxf(num_format_str="0%"))
    sheet.row(2).set_cell_error(4, "#DIV/0!")
    sheet.row(2).hidden = True
    book.save(file := io.BytesIO())
    return file.getvalue()


def merged_ods():
    number, covered = 'office:value-type="float" office:value=', "<table:covered-table-cell/>"
    day = 'office:value-type="date" office:date-value="2025-03-04" table:number-rows-spanned="2"'
    north = [ods_cell("North"), ods_cell("4/3/25", day), ods_cell("007", f'{number}"7"')]
    north += [ods_cell("4,5", f'{number}"4.5" table:number-columns-spanned="2"'), covered]
    south = [ods_cell("South"), covered, ods_cell("008", f'{number}"8"')]
    south += [ods_cell("85 %", 'office:value-type="percentage" office:value="0.85"')]
    south += [ods_cell("#DIV/0!", 'office:value-type="string" calcext:value-type="error"')]
    header = ods_row(*map(ods_cell, MERGED[0]))
    blank = '<table:table-cell table:number-columns-repeated="16384"/>'
    return ods(
        ods_row(blank),
        header
        + ods_row(*north)
        + ods_row(*south, attributes='table:visibility="collapse"')
        + ods_row(blank, attributes='table:number-rows-repeated="1048573"'),
        header,
    )


@pytest.mark.parametrize("save", [merged_xlsx, merged_xls, merged_ods])
def test_merged_cells_are_filled_and_hidden_rows_are_remarked_on(save):
    found = table(save())
    assert [found.header, *(cells for _, cells in found.rows)] == MERGED
    assert found.copies == {2: {4: 3}, 3: {1: 1}}
    assert found.remarks[-1].endswith("hidden in the sheet, and are read like the others: 3.")
    assert found.doubt is None


def test_a_merged_range_makes_no_rows_and_an_empty_one_no_copies():
    rows = [["title", "score"], ["Roof", 1], [], ["Wall"], ["Door"], ["Gate", 2]]
    found = table(workbook(rows, merged=["A2:A3", "B2:B3", "B4:B5"]))
    assert list(found.rows)[:3] == [(2, ["Roof", "1"]), (4, ["Wall", ""]), (5, ["Door", ""])]
    assert found.copies == {}


def test_many_hidden_rows_make_one_remark():
    found = table(workbook([["title"], *[["Roof"]] * 9], hidden=[1, *range(3, 10)]))
    assert len(list(found.rows)) == 9
    (remark,) = found.remarks
    assert remark.startswith("These lines are hidden")
    assert remark.endswith(": 3, 4, 5, 6, 7, and 2 more.")


@pytest.mark.parametrize("kind", ['office:value-type="string"', ""])
def test_ods_text_in_a_heading_is_read_and_a_covered_value_is_not(kind):
    heading = f"<table:table-cell {kind}><text:h>Roof</text:h></table:table-cell>"
    covered = ods_cell("9", 'office:value-type="float" office:value="9"')
    covered = covered.replace("table-cell", "covered-table-cell")
    empty = '<table:table-cell table:number-columns-spanned="2"/>'
    rows = ods_row(*map(ods_cell, ["title", "A", "B"])) + ods_row(heading, empty, covered)
    assert grid(ods(rows))[1] == ["Roof", "", ""]


@pytest.mark.parametrize("kind", ['office:value-type="string"', ""])
def test_ods_repeats_spaces_and_comments(kind):
    cell = (
        f'<table:table-cell {kind} table:number-columns-repeated="2"><office:annotation>'
        "<text:p>Why?"
        '</text:p></office:annotation><text:p>A<text:s text:c="2"/><text:span>b</text:span>c'
        "</text:p><text:p>d</text:p></table:table-cell>"
    )
    rows = ods_row(ods_cell("title"), ods_cell("notes"))
    rows += ods_row(cell, attributes='table:number-rows-repeated="2"')
    assert list(table(ods(rows)).rows) == [(line, ["A  bc\nd"] * 2) for line in (2, 3)]


@pytest.mark.parametrize("formats", [{}, {0: "000000"}])
def test_a_sheet_that_is_read_in_pieces_keeps_its_lines_merges_and_formats(formats):
    count, filler = 2_500, " " * (2 * xlsx.PIECE // 2_000)
    rows = [["id", "site"], *([100_000 + n, "Roof" if n % 2 == 0 else None] for n in range(count))]
    merged = [f"B{line}:B{line + 1}" for line in range(2, count + 2, 2)]
    parts = parts_of(workbook(rows, merged=merged, formats=formats))
    parts[SHEET] = parts[SHEET].replace("</row>", f"</row>{filler}")
    expected = [(n + 2, [str(100_000 + n), "Roof"]) for n in range(count)]
    assert list(table(zipped(parts)).rows) == expected
