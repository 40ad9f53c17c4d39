"""Which encoding a text file is in."""

import re
from contextlib import suppress
from typing import IO

import chardet

from reports.importing.files.cells import quoted
from reports.importing.files.table import Doubt
from reports.importing.refusal import FileRefused

BLOCK = 256 * 1024
UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Every code page that Windows saves text in. The Chinese ones go by their supersets.
CODE_PAGES = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "big5hkscs": "Traditional Chinese",
}
# With fewer different cells than this to go by, the detector is sometimes wrong.
ENOUGH_CELLS = 20


def telling_cells(file: IO[bytes]) -> list[bytes]:
    """The first distinct cells that are not plain ASCII, wherever in the file they are.

    Only they say anything about the encoding. Given whole lines, the detector goes by the
    English around them, and takes a Japanese name for Windows-1252.
    """
    file.seek(0)
    cells: dict[bytes, None] = {}
    while len(cells) < 500 and (block := file.read(BLOCK) + file.readline(4 * BLOCK)):
        if _tells(block):
            lines = b"".join(line for line in dict.fromkeys(block.splitlines(True)) if _tells(line))
            found = dict.fromkeys(re.findall(rb"[^,;\t\r\n]+[,;\t\r\n]?", lines))
            cells |= dict.fromkeys(filter(_tells, found))
            if sum(map(len, cells)) > BLOCK:
                break
    return list(cells)


def _tells(text: bytes) -> bool:
    return not text.isascii() or b"\0" in text


def encoding_of(cells: list[bytes]) -> str:
    candidates = (*UNICODE, *CODE_PAGES)
    found = chardet.detect(b"".join(cells), compat_names=False, include_encodings=candidates)
    if not found["encoding"]:
        raise FileRefused(
            "The file is not CSV, TSV, xlsx, xls or ods. Save it as one of them.", "encoding"
        )
    return found["encoding"]


def encoding_doubts(cells: list[bytes], guess: str) -> list[Doubt]:
    if guess not in CODE_PAGES:
        return []
    # Cells that are good UTF-8 are no evidence for a code page. Where a few rows in one were
    # added to a UTF-8 file, they are the ones that the guess garbles.
    evidence = {c.strip(b'",;\t\r\n') for c in cells if c.decode(errors="ignore").encode() != c}
    if len(evidence) >= ENOUGH_CELLS:
        return []
    spellings = {examples(cells, guess): guess}
    for encoding in CODE_PAGES:
        with suppress(UnicodeError):
            b"".join(cells).decode(encoding)
            spellings.setdefault(examples(cells, encoding), encoding)
    question = (
        f"The file does not say its encoding. Read as {CODE_PAGES[guess]} ({guess}), "
        f"it has {examples(cells, guess)}. Is that right?"
    )
    return [Doubt("encoding", question, guess, {name: text for text, name in spellings.items()})]


def examples(cells: list[bytes], encoding: str) -> str:
    """Those with most kinds of accented letter, in which a wrong encoding shows best."""
    texts = dict.fromkeys(cell.decode(encoding, "replace").strip('",;\t\r\n') for cell in cells)
    best = sorted(texts, key=lambda text: -sum(not c.isascii() for c in set(text)))[:3]
    return ", ".join(quoted(re.sub(r"^[ -~]{10,}([ -~]{20}[^ -~])", r"…\1", text)) for text in best)
