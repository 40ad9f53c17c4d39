"""xlsx files. calamine reads the values, but sees no number formats, formulas or hidden rows.

So a cell that it would misread is made a text, as the sheet shows it, before calamine gets it.
"""

import io
import posixpath
import re
from collections import defaultdict, deque
from collections.abc import Iterator
from urllib.parse import unquote
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook

from reports.importing.files.cells import SheetRow, Span
from reports.importing.files.package import Package
from reports.importing.files.sheet_cells import UNSAVED, Reader, format_reader, rows_of
from reports.importing.refusal import MAX_ROWS, FileRefused

# Built-in formats, of which a file gives only the numbers. calamine knows the other dates.
PERCENTAGES = {"9": "0%", "10": "0.00%"}
THAI_DATES = {"71", "72", "73", "74", "77", "81"}
# Characters of a sheet's XML that calamine is given at once.
PIECE = 8 * 1024 * 1024
# It also keeps a place for each empty cell, so a piece ends before more empty rows than these.
GAP = 20_000

NUMBERED_ROW = re.compile(r'<row r="(\d{1,7})"')
ROW = re.compile(r"""<row\b(?:(?=[^<>]*\sr=["'](\d+)))?([^<>]*)>""")
HIDDEN = re.compile(r"""hidden=["'][1t]""")
TYPE = re.compile(r"""\st=["'](\w+)["']""")
FORMULA = r"\s*+<f\b[^<>]*?(?:/>|>(?P<formula>[^<]*+)</f>)"
# A cell's attributes, and a formula whose result is missing, empty or 0.
DOUBTFUL = re.compile(rf"<c\b([^<>]*+)>{FORMULA}\s*+(?P<result><v\s*/>|<v>0?</v>)?\s*</c>")
NUMBER = rf"([^<>]*+)>(?:{FORMULA})?\s*+<v>(?P<number>[-+.\deE]+)</v>"


class XlsxBook:
    def __init__(self, package: Package) -> None:
        self.package = package
        # Name → XML, for the parts that calamine needs beside a sheet.
        self.common: dict[str, str] = {}
        main = dict(self._links("").values()).get("officeDocument", "xl/workbook.xml")
        if main.endswith(".bin"):
            raise FileRefused("The file is an xlsb workbook. Save it as xlsx or CSV.")
        links = self._links(main)
        styles = dict(links.values()).get("styles", "xl/styles.xml")
        texts = dict(links.values()).get("sharedStrings", "xl/sharedStrings.xml")
        self.common |= {part: package.survey(part, keep=True) for part in (main, styles, texts)}
        if not self.common[main]:
            raise ValueError("There is no workbook.")
        self.parts: dict[str, str] = {}
        self.uncalculated = False
        for element in package.elements(main, "sheet", "calcPr"):
            # Programs that cannot calculate store 0 for each formula, and leave this request.
            self.uncalculated |= element.get("fullCalcOnLoad") in ("1", "true")
            link = next((value for key, value in element.items() if key.endswith("}id")), "")
            kind, part = links.get(link, ("", ""))
            if kind == "worksheet" and element.get("state", "visible") == "visible":
                package.survey(part)
                self.parts[element.attrib["name"]] = part
        self.sheets = list(self.parts)
        self.readers = self._readers(styles)

    def rows(self, sheet: str) -> Iterator[SheetRow]:
        spans: dict[int, list[Span]] = defaultdict(list)
        if any("mergeCell" in block for block in self.package.blocks(self.parts[sheet])):
            (last,) = deque(self._pieces(sheet), maxlen=1)  # They stand after all the rows.
            for (top, left), (bottom, right) in self._load(sheet, last, True).merged_cell_ranges:
                spans[top + 1].append((left, bottom + 1, right))
        for xml in map(_without_prefixes, self._pieces(sheet)):
            hidden = set(_hidden_lines(xml)) if HIDDEN.search(xml) else ()
            for line, cells in rows_of(self._load(sheet, self._as_shown(xml))):
                yield line, cells, line in hidden, spans.get(line, [])

    def _pieces(self, sheet: str) -> Iterator[str]:
        """The sheet as several, cut between rows, since calamine holds all that it is given."""
        # It reads the common parts again for each piece, so a piece must be larger.
        size = PIECE + sum(map(len, self.common.values()))
        piece, lowest = "", 0
        for block in self.package.blocks(self.parts[sheet]):
            cut = 0
            for row in NUMBERED_ROW.finditer(block):
                line = int(row[1])
                if len(piece) > size or (lowest and lowest + GAP < line <= MAX_ROWS):
                    yield f"{piece}{block[cut : row.start()]}</sheetData>"
                    piece, cut = "<sheetData>", row.start()
                lowest = max(lowest, line)
            piece += block[cut:]
        yield piece

    def _load(self, sheet: str, xml: str, merges: bool = False) -> CalamineSheet:
        with ZipFile(file := io.BytesIO(), "w") as book:
            for part, text in (*self.common.items(), (self.parts[sheet], xml)):
                if text:
                    book.writestr(part.lstrip("/"), text.encode("latin-1"))
        file.seek(0)
        workbook = CalamineWorkbook.from_filelike(file)
        return workbook.get_sheet_by_name(sheet, load_merged_cells=merges)

    def _as_shown(self, xml: str) -> str:
        xml = DOUBTFUL.sub(self._formula, xml) if "<f" in xml else xml
        if not self.readers:
            return xml
        # The pattern passes over other styles, if these are few. A cell without one has the first.
        is_few = len(self.readers) < 100 and "0" not in self.readers
        styles = "|".join(self.readers) if is_few else r"\w+"
        styled = rf"""(?=[^<>]*?\ss=["'](?P<style>{styles})["']{"" if is_few else "|"})"""
        return re.sub(rf"<c\b{styled}{NUMBER}", self._number, xml)

    def _formula(self, cell: re.Match[str]) -> str:
        is_zero = cell["result"] == "<v>0</v>"
        is_empty_text = cell["result"] and not is_zero and TYPE.findall(cell[1]) == ["str"]
        if is_empty_text or (is_zero and not self.uncalculated):
            return cell[0]
        return _text_cell(cell[1], f"&#{ord(UNSAVED)};={cell['formula'] or ''}") + "</c>"

    def _number(self, cell: re.Match[str]) -> str:
        attributes, read = cell[2], self.readers.get(cell["style"] or "0")
        if not read or ("t=" in attributes and TYPE.findall(attributes) not in ([], ["n"])):
            return cell[0]
        shown = read(float(cell["number"]))
        return _text_cell(attributes, shown) if isinstance(shown, str) else cell[0]

    def _readers(self, part: str) -> dict[str, Reader]:
        """A cell's style → its reader, for the styles that need one."""
        formats, numbers = dict(PERCENTAGES), []
        for group in self.package.elements(part, "numFmts", "cellXfs"):
            if group.tag.endswith("numFmts"):
                formats |= {one.attrib["numFmtId"]: one.get("formatCode", "") for one in group}
            else:
                numbers = [one.get("numFmtId", "") for one in group]
        for number in THAI_DATES - formats.keys():  # which become a date that calamine knows
            self.common[part] = self.common[part].replace(f'numFmtId="{number}"', 'numFmtId="14"')
        readers = (format_reader(formats.get(number, "")) for number in numbers)
        return {str(style): read for style, read in enumerate(readers) if read}

    def _links(self, part: str) -> dict[str, tuple[str, str]]:
        """Id → the kind and the name of each part that this one links to."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        self.common[listing] = self.package.survey(listing, keep=True)
        return {
            link.attrib["Id"]: (
                link.attrib["Type"].rpartition("/")[2],
                posixpath.normpath(posixpath.join(folder, unquote(link.attrib["Target"]))),
            )
            for link in self.package.elements(listing, "Relationship")
        }


def _without_prefixes(xml: str) -> str:
    return re.sub(r"<(/?)[\w.-]+:", r"<\1", xml) if ":sheetData" in xml else xml


def _hidden_lines(xml: str) -> Iterator[int]:
    line = 0
    for number, attributes in ROW.findall(xml):
        line = int(number or line + 1)
        if HIDDEN.search(attributes):
            yield line


def _text_cell(attributes: str, text: str) -> str:
    untyped = TYPE.sub("", attributes) if "t=" in attributes else attributes
    return f'<c{untyped} t="str"><v>{text}</v>'
