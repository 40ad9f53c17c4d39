"""xlsx files, from Excel or any other program."""

import posixpath
import sys
import tempfile
from array import array
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from urllib.parse import unquote
from weakref import finalize

from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_ISO8601

from reports.formulas import escape
from reports.importing.files import sheet_cells
from reports.importing.files.cells import Cell
from reports.importing.files.escapes import unescaped
from reports.importing.files.package import Bloated, Package, local
from reports.importing.files.workbook import SheetRow, Span
from reports.importing.files.xlsx_rows import TRUE, StoredCell, item_text, stored_rows
from reports.importing.refusal import (
    MAX_COLUMNS,
    MAX_MERGES,
    MAX_ROW_TEXT,
    MAX_SHEETS,
    FileRefused,
    OverLimit,
)

LAST_LINE = 1_048_576
MAX_STYLES = 100_000  # Excel's own limit is 65,490
MAX_TEXTS = 10_000_000
TEXTS_IN_MEMORY = 20 * 1024 * 1024
MERGE = rb"""<(?:\w+:)?mergeCell\s[^>]*?ref=["']\$?([A-Z]+)\$?(\d+):\$?([A-Z]+)\$?(\d+)"""
# The kinds of cell that are neither numbers nor text.
KINDS: dict[str, Callable[[str], Cell]] = {
    "b": lambda text: "TRUE" if text in TRUE else "FALSE",
    "d": lambda text: sheet_cells.moment_cell(from_ISO8601(text)),
    "e": sheet_cells.error_cell,
    "f": sheet_cells.unsaved_cell,
}


class XlsxBook:
    def __init__(self, package: Package) -> None:
        self.package = package
        main = _target(_links(package, ""), "officeDocument", "xl/workbook.xml")
        if main.endswith(".bin"):
            raise FileRefused("The file is an xlsb workbook. Save it as xlsx or CSV.")
        links = _links(package, main)
        self.parts: dict[str, str] = {}
        self.epoch = WINDOWS_EPOCH
        self.no_result: tuple[str, ...] = ("",)
        for _, element in package.elements(main, ("sheet", "workbookPr", "calcPr")):
            if element.get("date1904") in TRUE:
                self.epoch = MAC_EPOCH
            # Programs that cannot calculate store 0 for each formula, and leave this request.
            if element.get("fullCalcOnLoad") in TRUE:
                self.no_result = ("", "0")
            if local(element.tag) == "sheet" and element.get("state", "visible") == "visible":
                link = next((v for key, v in element.items() if key.endswith(":id")), "")
                kind, part = links.get(link, ("", ""))
                if kind == "worksheet" and part not in self.parts.values():
                    self.parts[unescaped(element.attrib["name"])] = part
                if len(self.parts) > MAX_SHEETS:
                    raise OverLimit(MAX_SHEETS, "sheets")
        self.sheets = list(self.parts)
        self.styles = self._styles(_target(links, "styles", "xl/styles.xml"))
        self.escapes: dict[int, str] = {}
        self.text = partial(_text, self.escapes)
        shared = _target(links, "sharedStrings", "xl/sharedStrings.xml")
        self.texts = _SharedTexts(package, shared, self.text)

    def rows(self, sheet: str) -> Iterator[SheetRow]:
        merges = self._merges(self.parts[sheet])
        for line, hidden, stored in stored_rows(self.package, self.parts[sheet], self.no_result):
            if not 0 < line <= LAST_LINE:
                raise OverLimit(LAST_LINE, "rows")
            spans: list[Span] = []
            while merges and merges[-1] >> 43 <= line:
                packed = merges.pop()
                if packed >> 43 == line:
                    spans.append((packed >> 32 & 0x7FF, packed >> 11 & 0x1FFFFF, packed & 0x7FF))
            yield line, self._cells(stored, line), hidden, spans

    def _cells(self, stored: list[StoredCell], line: int) -> list[Cell]:
        """Runs for every cell of a file, and so calls little else for the usual kinds."""
        cells: list[Cell] = []
        column = size = 0
        cell: Cell
        for letters, style, kind, text, _ in stored:
            column = column_index_from_string(letters) if letters else column + 1
            if not text or column > MAX_COLUMNS + 1:
                continue
            if kind == "s":
                cell = self.texts.get(int(text))
                if (size := size + len(cell)) > MAX_ROW_TEXT:
                    raise OverLimit(MAX_ROW_TEXT, "characters in a row", f"Line {line}")
            elif not kind or kind == "n":
                try:
                    cell = self.styles.get(style, sheet_cells.number_cell)(float(text))
                except ValueError:  # text that its writer did not mark as such
                    cell = self.text(text)
            else:
                cell = KINDS.get(kind, self.text)(text)
            if column == len(cells) + 1:
                cells.append(cell)
            elif cell != "":
                cells += [""] * (column - len(cells))
                cells[column - 1] = cell
        return cells

    def _styles(self, part: str) -> dict[str, Callable[[float], Cell]]:
        """A cell's `s` attribute → what turns its number into a cell."""
        if part not in self.package:
            return {}
        custom: dict[int, str] = {}
        numbers: list[int] = []
        for parent, element in self.package.elements(part, ("numFmt", "xf")):
            if local(parent.tag) == "numFmts":
                custom[int(element.attrib["numFmtId"])] = element.get("formatCode", "")[:255]
            elif local(parent.tag) == "cellXfs":
                numbers.append(int(element.get("numFmtId") or 0))
            if len(custom) + len(numbers) > MAX_STYLES:
                raise Bloated(f"it has more than {MAX_STYLES:,} styles")
        readers = {
            n: sheet_cells.number_reader(custom.get(n) or sheet_cells.builtin_format(n), self.epoch)
            for n in set(numbers)
        }
        styles = {str(index): readers[number] for index, number in enumerate(numbers)}
        return styles | {"": styles.get("0", sheet_cells.number_cell)}

    def _merges(self, part: str) -> "array[int]":
        """From the bottom up, each as the bits of its top, left, bottom and right.

        They stand after the rows that they apply to, and so take a pass of their own.
        """
        merges = []
        if self.package.survey(part, b"mergeCell"):
            for count, (_, match) in enumerate(self.package.find(part, MERGE)):
                if count >= MAX_MERGES:
                    raise OverLimit(MAX_MERGES, "merged cells")
                left, right = (column_index_from_string(match[n].decode()) - 1 for n in (1, 3))
                top, bottom = int(match[2]), min(int(match[4]), LAST_LINE)
                if left < MAX_COLUMNS and top <= bottom:
                    merges.append(top << 43 | left << 32 | bottom << 11 | min(right, 0x7FF))
        return array("Q", sorted(merges, reverse=True))


class _SharedTexts:
    """The workbook's texts by number, read as far as needed. All but the first are kept on disk."""

    def __init__(self, package: Package, part: str, read: Callable[[str], str]) -> None:
        self.read = read
        self.items = package.elements(part, ("si",))
        self.first: list[str] = []
        self.room = TEXTS_IN_MEMORY
        self.ends = array("I", [0])
        self.file = tempfile.SpooledTemporaryFile(1)  # noqa: SIM115 (it lives as long as we do)
        finalize(self, self.file.close)

    def get(self, number: int) -> str:
        if 0 <= number < len(self.first):
            return self.first[number]
        if not 0 <= number < MAX_TEXTS:
            raise OverLimit(MAX_TEXTS, "different texts")
        self.file.seek(self.ends[-1])
        missing = number + 2 - len(self.first) - len(self.ends)
        for _, item in islice(self.items, max(missing, 0)):
            text = self.read(item_text(item))
            if self.room > 0:
                self.first.append(text)
                self.room -= sys.getsizeof(text)
            else:
                self.ends.append(self.ends[-1] + self.file.write(text.encode()))
        if (index := number - len(self.first)) < 0:
            return self.first[number]
        self.file.seek(self.ends[index])
        return self.file.read(self.ends[index + 1] - self.ends[index]).decode()


def _text(escapes: dict[int, str], text: str) -> str:
    return escape(unescaped(text, escapes) if "_x" in text else text)


def _links(package: Package, part: str) -> dict[str, tuple[str, str]]:
    """Id → the kind and the name of each part that this one links to."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    if listing not in package:
        return {}
    links = {}
    for _, link in islice(package.elements(listing, ("Relationship",)), 20 * MAX_SHEETS):
        target = unquote(link.attrib["Target"][:500]).replace("\\", "/")
        kind = link.attrib["Type"][-50:].rpartition("/")[2]
        links[link.attrib["Id"][:100]] = kind, posixpath.normpath(posixpath.join(folder, target))
    return links


def _target(links: dict[str, tuple[str, str]], kind: str, usual: str) -> str:
    return next((part for other, part in links.values() if other == kind), usual)
