"""OpenDocument spreadsheets. calamine reads the values, but sees no merges, formats or formulas."""

from collections.abc import Iterator
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from reports.importing.files.cells import Cell, SheetRow, Span
from reports.importing.files.package import Package
from reports.importing.files.sheet_cells import (
    Marks,
    Reader,
    cell,
    marked_rows,
    padded_cell,
    percent_cell,
    stored_rows,
    unsaved_cell,
)
from reports.importing.refusal import MAX_COLUMNS, FileRefused, check_rows

CONTENT = "content.xml"
OFFICE, TABLE, TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "text")
)


class OdsBook:
    def __init__(self, package: Package) -> None:
        package.survey(CONTENT)
        self.package = package
        self.book = CalamineWorkbook.from_path(package.path)
        if b"spreadsheet" not in next(package.blocks("mimetype")):
            raise FileRefused("The file is not a spreadsheet. Save its table as ods or CSV.")
        visible = SheetVisibleEnum.Visible
        self.sheets = [one.name for one in self.book.sheets_metadata if one.visible == visible]
        self.escapes: dict[int, str] = {}
        # All sheets are in one part, which is read once, from the first sheet to the last.
        self.elements = package.elements(CONTENT, "table", "table-row")
        self.sheets_passed = 0

    def rows(self, sheet: str) -> Iterator[SheetRow]:
        values = self.book.get_sheet_by_name(sheet, load_merged_cells=False)
        return marked_rows(stored_rows(values), self._marks(self.book.sheet_names.index(sheet)))

    def _marks(self, number: int) -> Iterator[Marks]:
        line = 1
        for row in self.elements:
            if row.tag == f"{TABLE}table":
                self.sheets_passed += 1
                if self.sheets_passed > number:
                    return
            elif self.sheets_passed == number:
                count = int(row.get(f"{TABLE}number-rows-repeated", 1))
                if found := _row(row):  # blank ones are repeated to the foot of the sheet
                    check_rows(line + count - 1)
                    hidden = row.get(f"{TABLE}visibility", "visible") != "visible"
                    for at in range(line, line + count):
                        spans = [(left, at + down - 1, right) for left, down, right in found[0]]
                        yield at, hidden, spans, found[1]
                line += count


def _row(row: Element) -> tuple[list[Span], dict[int, Reader]] | None:
    """Its merged ranges, with their heights, and its readers; or None if it has no values."""
    spans: list[Span] = []
    readers: dict[int, Reader] = {}
    column, filled = 0, False
    for stored in row:
        count = int(stored.get(f"{TABLE}number-columns-repeated", 1))
        if len(stored) or stored.get(f"{OFFICE}value-type") or stored.get(f"{TABLE}formula"):
            filled = True
            if read := _reader(stored):
                readers |= dict.fromkeys(range(column, min(column + count, MAX_COLUMNS + 1)), read)
            down = int(stored.get(f"{TABLE}number-rows-spanned", 1))
            across = int(stored.get(f"{TABLE}number-columns-spanned", 1))
            if down > 1 or across > 1:
                spans.append((column, down, column + across - 1))
        column += count
    return (spans, readers) if filled else None


def _reader(stored: Element) -> Reader | None:
    kind = stored.get(f"{OFFICE}value-type")
    if stored.tag == f"{TABLE}covered-table-cell":  # it may keep a value that nobody sees
        return partial(_always, "")
    if kind == "percentage":
        return percent_cell
    if kind in ("float", "currency"):
        shown = stored.findtext(f"{TEXT}p", "")
        return partial(padded_cell, len(shown)) if shown[:1] == "0" and shown.isdigit() else None
    if kind:
        return None
    if lines := [part for part in stored if part.tag in (f"{TEXT}p", f"{TEXT}h")]:
        return partial(_always, cell("\n".join(map(_text, lines))))
    formula = stored.get(f"{TABLE}formula")
    return partial(_always, unsaved_cell(formula.removeprefix("of:"))) if formula else None


def _text(line: Element) -> str:
    """Of a cell that names no type, which calamine takes for empty."""
    for part in line.iter():
        if part.tag in (f"{TEXT}s", f"{TEXT}tab", f"{TEXT}line-break"):
            spaces = " " * int(part.get(f"{TEXT}c", 1))
            part.text = {f"{TEXT}tab": "\t", f"{TEXT}line-break": "\n"}.get(part.tag, spaces)
    return "".join(line.itertext())


def _always(value: Cell, _: Any) -> Cell:
    return value
