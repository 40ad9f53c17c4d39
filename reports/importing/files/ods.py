"""OpenDocument spreadsheets, as LibreOffice and Google Sheets save them."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element
from xml.parsers import expat

from reports.formulas import escape
from reports.importing.files import sheet_cells
from reports.importing.files.cells import Cell, is_blank
from reports.importing.files.package import Package
from reports.importing.files.workbook import SheetRow, Span
from reports.importing.refusal import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_ROW_TEXT,
    MAX_SHEETS,
    FileRefused,
    OverLimit,
    check_rows,
)

CONTENT = "content.xml"
# All sheets are in one part. These tags show where each lies, and which styles hide one.
LANDMARKS = (
    rb"""<(/?table:table|style:style|style:table-properties|office:spreadsheet)"""
    rb"""(?:\s(?:[^>"']|"[^"]*"|'[^']*')*+)?>"""
)
SPACES = {"text:tab": "\t", "text:line-break": "\n"}


class OdsBook:
    def __init__(self, package: Package) -> None:
        self.package = package
        self.spans: dict[str, tuple[int, int]] = {}
        hiding: set[bytes] = set()
        style, opened, depth, is_spreadsheet = b"", (0, b""), 0, False
        for offset, match in package.find(CONTENT, LANDMARKS):
            tag = match[0]
            if match[1] == b"office:spreadsheet":
                is_spreadsheet = True
            elif match[1] == b"style:style":
                style = tag
            elif re.search(rb"table:display=.false", tag) and len(hiding) < MAX_SHEETS:
                hiding.add(_attributes(style).get("style:name", "")[:100].encode())
            elif match[1] == b"table:table" and not tag.endswith(b"/>"):
                opened, depth = opened if depth else (offset, tag), depth + 1
            elif match[1] == b"/table:table" and not (depth := depth - 1):
                sheet = _attributes(opened[1])
                if sheet.get("table:style-name", "").encode() not in hiding:
                    self.spans[sheet.get("table:name", "")[:200]] = opened[0], offset + len(tag)
                if len(self.spans) > MAX_SHEETS:
                    raise OverLimit(MAX_SHEETS, "sheets")
        if not is_spreadsheet:
            raise FileRefused(
                "The file is not a spreadsheet, or has a password. Save it as ods without one."
            )
        self.sheets = list(self.spans)

    def rows(self, sheet: str) -> Iterator[SheetRow]:
        line, rows, size = 1, 0, 0
        for _, row in self.package.elements(CONTENT, ("table-row",), self.spans[sheet]):
            cells, spans = _cells(row, line)
            count = max(int(row.get("table:number-rows-repeated", 1)), 1)
            if not is_blank(cells):  # blank ones are repeated to the foot of the sheet
                check_rows(rows := rows + count)
                if (size := size + count * len(cells)) > MAX_CELLS:
                    raise OverLimit(MAX_CELLS, "cells")
                hidden = row.get("table:visibility", "visible") != "visible"
                for step in range(count):
                    moved = [(left, bottom + step, right) for left, bottom, right in spans]
                    yield line + step, cells.copy(), hidden, moved
            line += count


def _attributes(tag: bytes) -> dict[str, str]:
    found: dict[str, str] = {}
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda _, attributes: found.update(attributes)
    parser.Parse(tag.rstrip(b"/>") + b"/>", True)
    return found


def _cells(row: Element, line: int) -> tuple[list[Cell], list[Span]]:
    cells: list[Cell] = []
    spans: list[Span] = []
    column = size = 0
    for element in row:
        count = max(int(element.get("table:number-columns-repeated", 1)), 1)
        if column <= MAX_COLUMNS and (cell := _cell(element)) != "":
            cells += [""] * (column - len(cells)) + [cell] * min(count, MAX_COLUMNS + 1 - column)
            if isinstance(cell, str) and (size := size + count * len(cell)) > MAX_ROW_TEXT:
                raise OverLimit(MAX_ROW_TEXT, "characters in a row", f"Line {line}")
            down = int(element.get("table:number-rows-spanned", 1))
            across = int(element.get("table:number-columns-spanned", 1))
            if down > 1 or across > 1:
                spans.append((column, line + down - 1, column + across - 1))
        column += count
    return cells, spans


def _cell(element: Element) -> Cell:
    kind = element.get("office:value-type")
    # Only the cell's own paragraphs: a comment on it has some too.
    text = "\n".join(_text(part) for part in element if part.tag == "text:p")
    if element.get("calcext:value-type") == "error":
        return sheet_cells.error_cell(text)
    if kind in ("float", "currency"):
        digits = len(text) if text.isdigit() and text.startswith("0") else 0
        return sheet_cells.number_cell(float(element.attrib["office:value"]), digits)
    if kind == "percentage":
        return sheet_cells.percent_cell(float(element.attrib["office:value"]))
    if kind == "date":
        return element.attrib["office:date-value"].partition("T")[0]
    if kind == "boolean":
        return element.attrib["office:boolean-value"].upper()
    if not kind and not len(element) and (formula := element.get("table:formula")):
        return sheet_cells.unsaved_cell(formula.removeprefix("of:"))
    return escape(element.get("office:string-value") or text)


def _text(element: Element) -> str:
    if element.tag == "text:s":
        return " " * min(int(element.get("text:c", 1)), 100)
    inner = "".join(_text(part) + (part.tail or "") for part in element) if len(element) else ""
    return SPACES.get(element.tag) or (element.text or "") + inner
