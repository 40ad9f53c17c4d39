"""OpenDocument spreadsheets. calamine reads the values, but sees no merges, formats or formulas."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from reports.importing.files.cells import Cell, SheetRow, Span
from reports.importing.files.package import Package
from reports.importing.files.sheet_cells import UNSAVED, cell, number_cell, percent_cell, rows_of
from reports.importing.refusal import MAX_COLUMNS, FileRefused, check_rows

CONTENT = "content.xml"
OFFICE, TABLE, TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "text")
)
SPACES = {f"{TEXT}s": " ", f"{TEXT}tab": "\t", f"{TEXT}line-break": "\n"}


class OdsBook:
    def __init__(self, package: Package, path: str) -> None:
        package.survey(CONTENT)
        self.book = CalamineWorkbook.from_path(path)
        if "spreadsheet" not in next(package.blocks("mimetype")):
            raise FileRefused("The file is not a spreadsheet. Save its table as ods or CSV.")
        visible = SheetVisibleEnum.Visible
        self.sheets = [one.name for one in self.book.sheets_metadata if one.visible == visible]
        # All sheets are in one part, which is read once, from the first sheet to the last.
        self.elements = package.elements(CONTENT, "table", "table-row")
        self.sheets_passed = 0

    def rows(self, sheet: str) -> Iterator[SheetRow]:
        values = rows_of(self.book.get_sheet_by_name(sheet, load_merged_cells=False))
        at, read = 0, list[Cell]()
        for line, row in self._filled_rows(self.book.sheet_names.index(sheet)):
            while at < line:
                at, read = next(values, (line, []))
            cells, spans = _corrected(read if at == line else [], line, row)
            yield line, cells, row.get(f"{TABLE}visibility", "visible") != "visible", spans

    def _filled_rows(self, number: int) -> Iterator[tuple[int, Element]]:
        line = 1
        for row in self.elements:
            if row.tag == f"{TABLE}table":
                self.sheets_passed += 1
                if self.sheets_passed > number:
                    return
            elif self.sheets_passed == number:
                count = _count(row, "rows-repeated")
                if any(map(_is_filled, row)):  # blank ones are repeated to the foot of the sheet
                    check_rows(line + count - 1)
                    yield from ((at, row) for at in range(line, line + count))
                line += count


def _corrected(cells: list[Cell], line: int, row: Element) -> tuple[list[Cell], list[Span]]:
    """calamine's cells as the sheet shows them, and the merged ranges that start among them."""
    spans: list[Span] = []
    end = 0
    for stored in row:
        column, end = end, min(end + _count(stored, "columns-repeated"), MAX_COLUMNS + 1)
        if not _is_filled(stored):
            continue
        if (shown := _misread(stored)) is not None:
            cells += [""] * (column - len(cells))
            cells[column:end] = [shown] * (end - column)
        down, across = _count(stored, "rows-spanned"), _count(stored, "columns-spanned")
        if down > 1 or across > 1:
            spans.append((column, line + down - 1, column + across - 1))
    return cells, spans


def _misread(stored: Element) -> Cell | None:
    """What the sheet shows, if calamine gives something else."""
    kind, value = stored.get(f"{OFFICE}value-type"), stored.get(f"{OFFICE}value")
    if stored.tag == f"{TABLE}covered-table-cell":  # it may keep a value that nobody sees
        return ""
    if value and kind == "percentage":
        return percent_cell(float(value))
    if value and (shown := stored.findtext(f"{TEXT}p", "")).startswith("0") and shown.isdigit():
        return number_cell(float(value), len(shown))
    if kind:
        return None
    # calamine takes a cell that names no type for empty.
    if lines := [part for part in stored if part.tag in (f"{TEXT}p", f"{TEXT}h")]:
        for space in (part for part in stored.iter() if part.tag in SPACES):
            space.text = SPACES[space.tag] * int(space.get(f"{TEXT}c", 1))
        return cell("\n".join("".join(line.itertext()) for line in lines))
    formula = stored.get(f"{TABLE}formula")
    return cell(UNSAVED + formula.removeprefix("of:")) if formula else None


def _is_filled(stored: Element) -> bool:
    return bool(len(stored) or stored.get(f"{OFFICE}value-type") or stored.get(f"{TABLE}formula"))


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{TABLE}number-{what}", 1))
