"""Small files that would take a lot of memory or time, and large ones that must not."""

import io
import subprocess
import sys
from datetime import date
from decimal import Decimal

import pytest
import xlwt

from reports.analysis import xlsx as export
from reports.importing import refusal
from reports.importing.values import spool
from tests.reports.importing.files.tables import (
    STYLES,
    TEXTS,
    grid,
    ods,
    ods_cell,
    ods_row,
    with_part,
    with_rows,
    workbook,
)
from tests.reports.importing.samples import read

MB = 1_000_000
READ_UNDER_A_CAP = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (150 * 1024**2, -1))
from reports.importing.files.formats import open_table
from reports.importing.options import Options
from reports.importing.refusal import FileRefused
try:
    print(sum(1 for _ in open_table(open(sys.argv[1], "rb"), Options()).rows), "rows")
except FileRefused as refusal:
    print(refusal)
"""
ROW = "<row><c><v>1</v></c></row>"


def repeated(rows, columns):
    cell = ods_cell("x", f'office:value-type="string" table:number-columns-repeated="{columns}"')
    return ods(ods_row(cell, attributes=f'table:number-rows-repeated="{rows}"'))


def sparse_xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for index in range(32_000):
        sheet.write(index, 255, index)
    book.save(file := io.BytesIO())
    return file.getvalue()


FILLER, MEMORY = "far more cells or styles", "far more memory"
AT = '<row r="{1}"><c r="{0}{1}"><v>{1}</v></c></row>'
HUNGRY = {
    "styles": (lambda: with_part(STYLES, f"<a><cellXfs>{'<xf/>' * 19 * MB}</cellXfs></a>"), FILLER),
    "cells in a row": (lambda: with_rows(f"<row>{'<c/>' * 24 * MB}</row>"), FILLER),
    "fewer cells in a row": (lambda: with_rows(f"<row>{'<c/>' * MB}</row>"), FILLER),
    "empty rows": (lambda: with_rows("<row/>" * 3 * MB), FILLER),
    "empty texts": (lambda: with_part(TEXTS, f"<sst>{'<si/>' * 3 * MB}</sst>"), FILLER),
    "one text": (
        lambda: with_part(TEXTS, f"<sst><si><t>{'a' * 30 * MB}</t></si></sst>"),
        "over 1 MB",
    ),
    "one attribute": (lambda: with_rows(f"<row a='{'a' * 30 * MB}'/>"), "over 1 MB"),
    "nesting": (lambda: with_rows("<a>" * MB), FILLER),
    "one text in many cells": (lambda: workbook([["x" * 32_000] * 100] * 200), MEMORY),
    "cells far apart": (lambda: with_rows(ROW + AT.format("BXX", 19_000)), MEMORY),
    "merges": (
        lambda: with_rows(
            ROW * 600,
            "<mergeCells>"
            + "".join(f'<mergeCell ref="A{n}:XFD{n}"/>' for n in range(1, 601))
            + "</mergeCells>",
        ),
        "merged cells",
    ),
    "repeated ods rows": (lambda: repeated(10**9, 1), MEMORY),
    "repeated ods cells": (lambda: repeated(10**6, 2_000), MEMORY),
    "far-away xls cells": (sparse_xls, "8,000,000 cells"),
    "commas": (lambda: (b"," * MB + b"\n") * 95, "50,000,000 cells"),
    "fewer commas": (lambda: (b"," * 999_000 + b"\n") * 40, "2,000 columns"),
    "a row of many lines": (lambda: b'"\n",' * 500_000, "characters in a row"),
    "long rows": (lambda: b"a,b\n" + f"😀{'x' * 99_000},b\n".encode() * 90, "in 100 rows"),
    "blank lines": (lambda: b"\n" * 20 * MB, "blank rows"),
}


@pytest.fixture
def read_under_a_cap(tmp_path):
    def run(content):
        (path := tmp_path / "file").write_bytes(content)
        command = [sys.executable, "-c", READ_UNDER_A_CAP, path]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        path.unlink()
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    return run


@pytest.mark.parametrize(("make", "message"), HUNGRY.values(), ids=HUNGRY)
def test_a_hungry_file_is_refused_under_a_memory_cap(read_under_a_cap, make, message):
    assert message in read_under_a_cap(make())


@pytest.mark.parametrize("column", ["Z", "BXX"])
def test_a_stray_cell_far_below_the_table_takes_no_memory(read_under_a_cap, column):
    rows = [AT.format("A", 1), AT.format("A", 2), '<row r="500000"/>', AT.format(column, 1_048_576)]
    assert read_under_a_cap(with_rows("".join(rows))) == "2 rows"


def test_an_export_that_unpacks_to_more_than_a_file_may_be_is_read(read_under_a_cap):
    notes = "Checked, and found in order. " * 170
    rows = [[f"r{n}", "Roof", date(2025, 4, 15), Decimal(n), notes] for n in range(22_000)]
    assert len(rows) * len(notes) > refusal.MAX_BYTES
    content = b"".join(export.as_xlsx([[["id", "title", "date", "score", "notes"]], rows]))
    assert read_under_a_cap(content) == "22000 rows"


def test_the_longest_xlsx_export_is_within_the_row_limit():
    assert export.MAX_ROWS <= refusal.MAX_ROWS


@pytest.mark.parametrize("save", [lambda rows: "\n".join(map(",".join, rows)), workbook])
def test_a_table_may_have_two_thousand_columns_and_no_more(save):
    rows = [[f"Q{n}" for n in range(2_001)], ["1"] * 2_001]
    assert len(grid(save([row[:-1] for row in rows]))[1]) == 2_000
    with pytest.raises(refusal.FileRefused, match="limit of 2,000 columns"):
        grid(save(rows))


def test_a_report_whose_scattered_rows_are_too_much_to_hold_is_refused(monkeypatch):
    monkeypatch.setattr(spool, "MAX_REPORT_TEXT", 5_000)
    rows = [f"{name},Roof,A,{'x' * 1_000}\n" for n in range(6) for name in (n, "big")]
    assert len(read("".join(["id,title,section,unused\n", *rows[:8]]))[0]) == 5
    with pytest.raises(refusal.FileRefused, match="report on line 3 has more than the limit"):
        read("".join(["id,title,section,unused\n", *rows]))
