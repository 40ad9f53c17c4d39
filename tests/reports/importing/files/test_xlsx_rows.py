"""The quick reading of plain rows gives what the XML parser gives."""

import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reports.analysis.xlsx import as_xlsx
from reports.importing.files import package, xlsx_rows
from tests.reports.importing.files.tables import SHEET, grid, with_rows, workbook

CELLS = [
    "/>",
    ' s="1"/>',
    "></c>",
    ' s="1"><v>4.5</v></c>',
    ' t="s" s="1"><v>0</v></c>',
    "><f>A1&gt;2</f><v>0</v></c>",
    '><f t="shared" si="0"/><v>7</v></c>',
    "><f>A1</f><v></v></c>",
    ' t="str"><f>""</f><v></v></c>',
    ' t="inlineStr"><is><t xml:space="preserve"> é&amp;lt;&#13;&#10;&apos;</t></is></c>',
    ' t="inlineStr"><is><t>&#128;a\r\nb</t></is></c>',
    ' t="inlineStr"><is><t><![CDATA[</row>]]></t></is></c>',
    ' t="inlineStr"><is><r><t>a</t></r><r><t>b</t></r></is></c>',
    '/><!-- </row><row r="9"><c r="A9"><v>1</v></c></row> -->',
]
ROWS = st.tuples(
    st.sampled_from(["", ' spans="1:3"', ' hidden="1"', ' hidden="false"', " hidden='1'"]),
    st.lists(st.sampled_from(CELLS), max_size=2),
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(ROWS, max_size=5), st.sampled_from([("",), ("", "0")]))
def test_rows_are_the_same_wherever_the_parser_takes_over(rows, no_result):
    xml = ""
    for line, (attributes, cells) in enumerate(rows, 1):
        inner = "".join(f'<c r="{"AB"[n]}{line}"{cell}' for n, cell in enumerate(cells))
        xml += f'<row r="{line}"{attributes}' + (f">{inner}</row>" if inner else "/>")
    parts = package.Package(io.BytesIO(with_rows(xml)))
    parsed = list(xlsx_rows._parsed_rows(parts, SHEET, no_result))
    assert list(xlsx_rows.stored_rows(parts, SHEET, no_result)) == parsed


@pytest.mark.parametrize("save", [workbook, lambda rows: b"".join(as_xlsx([rows]))])
def test_usual_workbooks_need_no_parser(monkeypatch, save):
    monkeypatch.delattr(xlsx_rows, "_parsed_rows")
    rows = [["title", "notes"], *([f"Łódź {n}", "Fish & <chips>"] for n in range(2_000))]
    assert grid(save(rows)) == rows
