"""xlsx files. calamine reads the values, but sees no number formats, formulas or hidden rows."""

import io
import posixpath
import re
from collections import defaultdict, deque
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain, tee
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook
from xlrd.xldate import xldate_as_datetime

from reports.importing.files.cells import Cell, SheetRow, Span
from reports.importing.files.escapes import unescaped
from reports.importing.files.package import Package
from reports.importing.files.sheet_cells import (
    Marks,
    Reader,
    cell,
    format_reader,
    marked_rows,
    stored_rows,
    unsaved_cell,
)
from reports.importing.refusal import MAX_ROWS, FileRefused, OverLimit

TRUE = ("1", "true")
# Any formula, and one that may have no saved result. Either may find more, which only costs time.
FORMULA = re.compile(r"<f|:f[ />]")
UNSAVED = re.compile(r"(?:</f\s*>|<f(?:\s[^<>]*)?/>)(?!<v>[^<])|:f[ />]")
# Built-in formats, of which a file gives only the numbers. calamine knows the other dates.
PERCENTAGES = {"9": "0%", "10": "0.00%"}
THAI_DATES = ("71", "72", "73", "74", "77", "81")
# Bytes of a sheet's XML that calamine is given at once.
PIECE = 8 * 1024 * 1024
# It also keeps a place for each empty cell, so a piece ends before more empty rows than these.
GAP = 20_000
ROW = re.compile(rb'<row r="(\d{1,7})"')


class XlsxBook:
    def __init__(self, package: Package) -> None:
        self.package = package
        # The parts that calamine needs beside a sheet.
        self.common: list[str] = []
        main = _target(self._links(""), "officeDocument", "xl/workbook.xml")
        if main.endswith(".bin"):
            raise FileRefused("The file is an xlsb workbook. Save it as xlsx or CSV.")
        if not package.size(main):
            raise FileRefused("The file is damaged, or is not a workbook. Save it as xlsx or CSV.")
        links = self._links(main)
        styles = _target(links, "styles", "xl/styles.xml")
        texts = _target(links, "sharedStrings", "xl/sharedStrings.xml")
        self.common += [main, styles, texts]
        for part in (main, styles, texts):
            package.survey(part)
        self.parts: dict[str, str] = {}
        self.from_1904 = self.uncalculated = False
        for element in package.elements(main, "sheet", "workbookPr", "calcPr"):
            self.from_1904 |= element.get("date1904") in TRUE
            # Programs that cannot calculate store 0 for each formula, and leave this request.
            self.uncalculated |= element.get("fullCalcOnLoad") in TRUE
            link = next((value for key, value in element.items() if key.endswith("}id")), "")
            kind, part = links.get(link, ("", ""))
            if kind == "worksheet" and element.get("state", "visible") == "visible":
                self.parts[element.attrib["name"]] = part
        self.sheets = list(self.parts)
        self.readers = self._readers(styles)
        self.escapes: dict[int, str] = {}
        # The parts that may have a formula without its result, or a hidden row.
        self.marked: set[str] = set()
        doubtful = FORMULA if self.uncalculated else UNSAVED
        for part in (texts, *self.parts.values()):
            package.survey(part)
            text = ""
            for block in package.blocks(part):
                text = text[-500:] + block.decode("latin-1")
                unescaped(text, self.escapes)
                if "hidden" in text.replace('hidden="false"', "") or doubtful.search(text):
                    self.marked.add(part)

    def rows(self, sheet: str) -> Iterator[SheetRow]:
        part = self.parts[sheet]
        spans: dict[int, list[Span]] = defaultdict(list)
        (last,) = deque(self._pieces(part), maxlen=1)  # merged ranges stand after all the rows
        if b"mergeCell" in last:
            for (top, left), (bottom, right) in self._load(sheet, last, True).merged_cell_ranges:
                spans[top + 1].append((left, bottom + 1, right))
        rows = chain.from_iterable(
            stored_rows(self._load(sheet, xml)) for xml in self._pieces(part)
        )
        if self.readers or part in self.marked:
            return marked_rows(rows, self._marks(part, spans))
        values, lines = tee(rows)
        return marked_rows(values, ((line, False, spans.get(line, []), {}) for line, _ in lines))

    def _pieces(self, part: str) -> Iterator[bytes]:
        """The sheet as several, cut between rows, since calamine holds all that it is given."""
        # It reads the common parts again for each piece, so they must be the smaller share.
        size = PIECE + 2 * sum(map(self.package.size, self.common))
        piece, lowest = bytearray(), 0
        for block in self.package.blocks(part):
            cut = 0
            for row in ROW.finditer(block):
                line = int(row[1])
                if len(piece) > size or (lowest and lowest + GAP < line <= MAX_ROWS):
                    yield bytes(piece + block[cut : row.start()] + b"</sheetData>")
                    piece, cut = bytearray(b"<sheetData>"), row.start()
                lowest = max(lowest, line)
            piece += block[cut:]
        yield bytes(piece)

    def _load(self, sheet: str, xml: bytes, merges: bool = False) -> CalamineSheet:
        with ZipFile(file := io.BytesIO(), "w") as book:
            for part in filter(self.package.size, self.common):
                book.writestr(part.lstrip("/"), b"".join(self.package.blocks(part)))
            book.writestr(self.parts[sheet].lstrip("/"), xml)
        file.seek(0)
        return CalamineWorkbook.from_filelike(file).get_sheet_by_name(
            sheet, load_merged_cells=merges
        )

    def _marks(self, part: str, spans: dict[int, list[Span]]) -> Iterator[Marks]:
        line = 0
        for row in self.package.elements(part, "row"):
            line = int(row.get("r") or line + 1)
            if line > MAX_ROWS:
                raise OverLimit(MAX_ROWS, "rows")
            if len(row):
                yield line, row.get("hidden") in TRUE, spans.get(line, []), self._misread(row)

    def _misread(self, row: Element) -> dict[int, Reader]:
        formula, readers, column = f"{row.tag[:-3]}f", {}, -1
        if not self.readers and next(row.iter(formula), None) is None:
            return {}
        for stored in row:
            place = stored.get("r")
            column = _column(place.rstrip("0123456789")) if place else column + 1
            if read := self.readers.get(stored.get("s") or "0"):
                readers[column] = read
            if (text := stored.findtext(formula)) is not None and self._is_unsaved(stored):
                readers[column] = partial(_unsaved, text)
        return readers

    def _is_unsaved(self, stored: Element) -> bool:
        result = stored.findtext(f"{stored.tag[:-1]}v")
        if stored.get("t") == "inlineStr" or (result == "" and stored.get("t") == "str"):
            return False
        return not result or (result == "0" and self.uncalculated)

    def _readers(self, part: str) -> dict[str, Reader]:
        """A cell's style → its reader, for the styles that need one."""
        formats, numbers = dict(PERCENTAGES), []
        for group in self.package.elements(part, "numFmts", "cellXfs"):
            if group.tag.endswith("numFmts"):
                formats |= {one.attrib["numFmtId"]: one.get("formatCode", "") for one in group}
            else:
                numbers = [one.get("numFmtId", "") for one in group]
        found = {number: format_reader(code) for number, code in formats.items()}
        found = dict.fromkeys(THAI_DATES, self._date) | found
        return {str(style): read for style, n in enumerate(numbers) if (read := found.get(n))}

    def _date(self, value: Any) -> Cell:
        is_day = isinstance(value, float) and 1 <= value < 2_900_000
        return cell(xldate_as_datetime(value, self.from_1904) if is_day else value)

    def _links(self, part: str) -> dict[str, tuple[str, str]]:
        """Id → the kind and the name of each part that this one links to."""
        folder, name = posixpath.split(part)
        self.package.survey(listing := posixpath.join(folder, "_rels", f"{name}.rels"))
        self.common.append(listing)
        return {
            link.attrib["Id"]: (
                link.attrib["Type"].rpartition("/")[2],
                posixpath.normpath(posixpath.join(folder, unquote(link.attrib["Target"]))),
            )
            for link in self.package.elements(listing, "Relationship")
        }


def _target(links: dict[str, tuple[str, str]], kind: str, usual: str) -> str:
    return next((part for other, part in links.values() if other == kind), usual)


def _unsaved(formula: str, _: Any) -> Cell:
    return unsaved_cell(f"={formula}")


@lru_cache(20_000)
def _column(letters: str) -> int:
    """A is 0, and AA is 26."""
    return sum((int(c, 36) - 9) * 26**n for n, c in enumerate(reversed(letters))) - 1
