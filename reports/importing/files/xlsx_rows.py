"""The rows of an xlsx sheet, with their cells as they are stored.

Nearly every program spells its rows in the same plain way, and a pattern reads those several
times as fast as an XML parser. At the first row that is any different, the parser takes over.
"""

import html
import re
from collections.abc import Generator, Iterator
from itertools import islice
from xml.etree.ElementTree import Element

from reports.importing.files.package import MAX_ELEMENT, Package, local

# A cell's column letters, style, kind and text, any of which may be empty; and then any XML
# that is not plain. A formula without a result is of the kind "f".
StoredCell = tuple[str, str, str, str, str]
# A line, whether it is hidden, and its cells.
StoredRow = tuple[int, bool, list[StoredCell]]

TRUE = ("1", "true")
ATTRIBUTES = r'(?: [\w:]++="[^"<]*+")*+'
HEAD = re.compile(
    rb'(?:<\?xml version="1.0"(?: encoding="(?i:utf-8)")?(?: standalone="\w+")? ?\?>)?'
    rb"(?:[^<]*+</?\w)*?[^<]*+<sheetData>"
)
ROW = re.compile(rf'(?:<row r="\d+"{ATTRIBUTES} ?/>)*+<row r="(\d+)"({ATTRIBUTES})>')
# %s stands for the results that may not have been calculated.
CELL = (
    r'<c r="([A-Z]{1,3})\d++"(?: s="(\d*+)")?(?: t="(\w++)")?(?: ?/>|>'
    rf"(?:<f{ATTRIBUTES}(?:/>|>[^<]*+</f>)(?=<v>(?!(?:%s)<)))?"
    r'(?:<v>|<is><t(?: xml:space="preserve")?>)'
    r"([^<&\r]*+(?:&(?:amp|lt|gt|quot|apos|#10|#13);[^<&\r]*+)*+)"
    r"(?:</v>|</t></is>)</c>)|(?s:(.+))"
)


def stored_rows(package: Package, part: str, no_result: tuple[str, ...]) -> Iterator[StoredRow]:
    """The rows that have cells. `no_result` are the texts that are no result of a formula."""
    done = yield from _plain_rows(package.blocks(part), no_result)
    if done is not None:
        yield from islice(_parsed_rows(package, part, no_result), done, None)


def item_text(item: Element) -> str:
    """The text itself and its formatted runs, without the phonetic guides of Japanese."""
    tag = f"{item.tag[:-2]}t"
    if len(item) == 1 and item[0].tag == tag:
        return item[0].text or ""
    runs = (run for run in item if local(run.tag) == "r")
    return "".join(part.findtext(tag, "") for part in (item, *runs))


def _plain_rows(
    blocks: Iterator[bytes], no_result: tuple[str, ...]
) -> Generator[StoredRow, None, int | None]:
    """Returns None if that was the whole sheet, or else the number of rows that it gave."""
    find_cells = re.compile(CELL % "|".join(no_result)).findall
    if not (head := HEAD.match(rest := next(blocks, b""))):
        return 0
    count, rest = 0, rest[head.end() :]
    while True:
        *pieces, rest = rest.split(b"</row>")
        for piece in map(bytes.decode, pieces):
            if not (row := ROW.match(piece)):
                return count
            if not (cells := find_cells(piece, row.end())):
                continue
            if cells[-1][-1]:
                return count
            if "&" in piece:
                cells = [(*cell[:3], html.unescape(cell[3]), "") for cell in cells]
            count += 1
            yield int(row[1]), ' hidden="1"' in row[2] or ' hidden="true"' in row[2], cells
        if re.match(rf'(?:<row r="\d+"{ATTRIBUTES} ?/>)*+</sheetData>'.encode(), rest):
            return None
        if len(rest) > MAX_ELEMENT // 4 or not (block := next(blocks, b"")):
            return count
        rest += block


def _parsed_rows(package: Package, part: str, no_result: tuple[str, ...]) -> Iterator[StoredRow]:
    line = 0
    for _, row in package.elements(part, ("row",)):
        line = int(float(row.get("r") or line + 1))
        if len(row):
            prefix = row.tag[:-3]
            yield line, row.get("hidden") in TRUE, [_parsed(c, prefix, no_result) for c in row]


def _parsed(cell: Element, prefix: str, no_result: tuple[str, ...]) -> StoredCell:
    kind, text = cell.get("t", ""), cell.findtext(f"{prefix}v")
    if kind == "inlineStr" and (item := cell.find(f"{prefix}is")) is not None:
        text = item_text(item)
    elif (text or "") in no_result and (formula := cell.find(f"{prefix}f")) is not None:
        gives_empty_text = text == "" and kind == "str"
        if not gives_empty_text:
            kind, text = "f", f"={formula.text or ''}"
    return cell.get("r", "").rstrip("0123456789"), cell.get("s", ""), kind, text or "", ""
