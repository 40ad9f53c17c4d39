"""Which encoding a text file is in."""

import re
from typing import IO

import chardet

from reports.importing.files.cells import quoted
from reports.importing.refusal import FileRefused

BLOCK = 256 * 1024
UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Only code pages that a single word tells apart. With Central European among the candidates,
# “Genève” is taken for “Genčve”.
CODE_PAGES = ("cp1252", "cp932")


def telling_cells(file: IO[bytes]) -> list[bytes]:
    """The first distinct cells that are not plain ASCII, wherever in the file they are.

    Only they say anything about the encoding. Given whole lines, the detector goes by the
    English around them, and takes a Japanese name for Windows-1252.
    """
    file.seek(0)
    cells: dict[bytes, None] = {}
    while len(cells) < 500 and (block := file.read(BLOCK) + file.readline(4 * BLOCK)):
        if not block.isascii() or b"\0" in block:
            found = re.findall(rb"[^,;\t\r\n]*[,;\t\r\n]?", block)
            cells |= dict.fromkeys(c for c in found if not c.isascii() or b"\0" in c)
            if sum(map(len, cells)) > BLOCK:
                break
    return list(cells)


def encoding_of(cells: list[bytes]) -> str:
    candidates = (*UNICODE, *CODE_PAGES)
    found = chardet.detect(b"".join(cells), compat_names=False, include_encodings=candidates)
    if not found["encoding"]:
        raise FileRefused("The file is not CSV, TSV or xlsx. Save it as one of them.", "encoding")
    return found["encoding"]


def example(cell: bytes, encoding: str) -> str:
    return quoted(cell.decode(encoding, "replace").strip('",;'))
