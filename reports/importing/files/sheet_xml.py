"""All use of openpyxl's internals.

Its public reader keeps every text of a workbook in memory, and something of every row. It gives
a formula or its result, and so cannot tell one that was never calculated from an empty cell.
And it drops the rows beyond the size that a sheet declares, which some programs get wrong.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import lru_cache
from typing import IO, Any
from weakref import finalize

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.worksheet._read_only import ReadOnlyWorksheet
from openpyxl.worksheet._reader import FORMULA_TAG, ROW_TAG, VALUE_TAG, WorkSheetParser
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS
from openpyxl.xml.functions import iterparse

ITEM_TAG, RUN_TAG, TEXT_TAG = (f"{{{SHEET_MAIN_NS}}}{name}" for name in ("si", "r", "t"))


def load_lazily(file: IO[bytes]) -> Any:
    """An openpyxl workbook with the file's visible sheets, none of them read yet."""
    reader = _Reader(file, read_only=True, data_only=True, keep_links=False)
    reader.read_manifest()
    reader.read_strings()
    reader.read_workbook()
    apply_stylesheet(reader.archive, reader.wb)
    reader.read_worksheets()
    return reader.wb


def sheet_rows(sheet: Any, uncalculated: bool) -> Iterator[tuple[int, list[dict[str, Any]]]]:
    """Row numbers and cells. A formula without a result has the `data_type` "f"."""
    parser = _Parser(sheet, uncalculated)
    with closing(parser.source):
        for row in _elements(parser.source, ROW_TAG):
            yield parser.parse_row(row)
            parser.row_dimensions.clear()


class _Reader(ExcelReader):
    def read_strings(self) -> None:
        if part := self.package.find(SHARED_STRINGS):
            self.shared_strings = _SharedStrings(self.archive.open(part.PartName[1:]))

    def read_worksheets(self) -> None:
        for sheet, part in self.parser.find_sheets():
            if part.Type.endswith("/worksheet") and sheet.state == "visible":
                self.wb._sheets.append(
                    _Sheet(self.wb, sheet.name, part.target, self.shared_strings)
                )


class _Sheet(ReadOnlyWorksheet):
    def _get_size(self) -> None:
        """openpyxl would parse the whole of a sheet that declares no size."""


class _SharedStrings:
    """The workbook's texts by number, read as far as they are needed and kept on disk."""

    def __init__(self, source: IO[bytes]) -> None:
        self.items = _elements(source, ITEM_TAG)
        self.count = 0
        self.db = sqlite3.connect("", check_same_thread=False)
        self.db.execute("CREATE TABLE string (number INTEGER PRIMARY KEY, text TEXT)")
        finalize(self, self.db.close)
        self.cached = lru_cache(1_000)(self._text)

    def __getitem__(self, number: int) -> str:
        return self.cached(number)

    def _text(self, number: int) -> str:
        while self.count <= number:
            item = next(self.items)
            # The text itself and its formatted runs, without the phonetic guides of Japanese.
            text = "".join(part.findtext(TEXT_TAG, "") for part in (item, *item.findall(RUN_TAG)))
            self.db.execute("INSERT INTO string VALUES (?, ?)", [self.count, text])
            self.count += 1
        return self.db.execute("SELECT text FROM string WHERE number = ?", [number]).fetchone()[0]


class _Parser(WorkSheetParser):
    def __init__(self, sheet: Any, uncalculated: bool) -> None:
        book = sheet.parent
        super().__init__(
            sheet._get_source(),
            sheet._shared_strings,
            data_only=True,
            epoch=book.epoch,
            date_formats=book._date_formats,
            timedelta_formats=book._timedelta_formats,
        )
        self.no_result = (None, "", "0") if uncalculated else (None, "")

    def parse_cell(self, element: Any) -> dict[str, Any]:
        cell = super().parse_cell(element)
        formula = element.find(FORMULA_TAG)
        if formula is not None:
            stored = element.findtext(VALUE_TAG)
            gives_empty_text = stored == "" and element.get("t") == "str"
            if stored in self.no_result and not gives_empty_text:
                cell.update(value=f"={formula.text or ''}", data_type="f")
        return cell


def _elements(source: IO[bytes], tag: str) -> Iterator[Any]:
    """The elements of a list, each dropped from the tree once it has been used."""
    events = iterparse(source, ("start", "end"))
    parent: Any = None
    for _, element in events:
        if element.tag == tag:
            break
        parent = element
    for event, element in events:
        if element.tag == tag and event == "end":
            yield element
            parent.clear()
