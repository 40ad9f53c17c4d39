"""CSV and TSV files."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import IO, Any

from clevercsv import Detector

from reports.importing.files.cells import Row, quoted
from reports.importing.files.encoding import CODE_PAGES, encoding_of
from reports.importing.files.exports import is_export
from reports.importing.files.header_row import SEARCH_DEPTH
from reports.importing.files.table import Table
from reports.importing.files.transposing import turned_text
from reports.importing.options import Options
from reports.importing.refusal import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_ROW_TEXT,
    MAX_ROWS,
    FileRefused,
    OverLimit,
    check_rows,
    check_size,
)

BLOCK = 256 * 1024
SEPARATORS = ",;\t|"
# Excel may save every empty row and column of a sheet.
MAX_BLANK_ROWS = 1_100_000
SHEET_WIDTH = 16_384
# The characters from which the separator is worked out.
SAMPLE = 20_000
# The detector's patterns can take minutes over one long text, and its start is enough for them.
LONG_TEXT = re.compile(rf'([^{SEPARATORS}"\r\n]{{30}})[^{SEPARATORS}"\r\n]+')


def read_delimited(file: IO[bytes], options: Options) -> Table:
    file.seek(0)
    is_ours = _is_export(file.readline(500).decode("utf-8-sig", "replace"))
    line_count = 0 if is_ours else _count_lines(file)
    encoding = options.encoding or encoding_of(file)
    if line_count > MAX_ROWS + SEARCH_DEPTH:
        # Refuses a file far over the limit sooner than reading its values would.
        most = islice(_split(file, encoding, options), MAX_ROWS + SEARCH_DEPTH + 1)
        check_rows(sum(1 for _ in most) - SEARCH_DEPTH)
    rows = _split(file, encoding, options)
    table = Table(encoding=encoding)
    table.start(turned_text(rows) if options.transpose else rows, options)
    if encoding in CODE_PAGES and not options.encoding:
        table.notes.append(
            f"The file was read as {CODE_PAGES[encoding]} ({encoding}). "
            "If its letters look wrong, name the encoding."
        )
    return table


def _is_export(line: str) -> bool:
    return is_export(line[:500].strip().replace('"', "").split(","))


def _count_lines(file: IO[bytes]) -> int:
    """Also refuses too large a file, and one of little but separators, without splitting it."""
    check_size(file.seek(0, io.SEEK_END))
    file.seek(0)
    lines = cells = 0
    for block in iter(partial(file.read, BLOCK), b""):
        lines += block.count(b"\n") or block.count(b"\r")
        cells += len(block) - len(block.translate(None, f"{SEPARATORS}\n".encode()))
        if cells > MAX_CELLS:
            raise OverLimit(MAX_CELLS, "cells")
    return lines


def _split(file: IO[bytes], encoding: str, options: Options) -> Iterator[Row]:
    file.seek(0)
    lines = _lines(file, encoding)
    first = 1
    if options.header_row and options.header_row > SEARCH_DEPTH and not options.transpose:
        first = min(options.header_row, MAX_CELLS)
        lines = islice(lines, first - 1, None)
    top: list[str] = []
    sample = ""
    for line in islice(lines, SEARCH_DEPTH * 2):
        top.append(line if top else line.removeprefix("\ufeff"))
        if len(sample := sample + LONG_TEXT.sub(r"\1", top[-1])) > SAMPLE:
            break
    found = Detector().detect(sample[: 2 * SAMPLE].replace("\0", ""), SEPARATORS)
    separator = found.delimiter if found and not _is_export("".join(top[:1])) else ""
    return _rows(chain(top, lines), separator or ",", first)


def _lines(file: IO[bytes], encoding: str) -> Iterator[str]:
    try:
        text = io.TextIOWrapper(file, encoding, newline="")
    except LookupError:
        raise FileRefused(f"{quoted(encoding)} is not a known encoding.", "encoding") from None
    try:
        yield from iter(partial(text.readline, MAX_ROW_TEXT + 1), "")
    except UnicodeError:
        raise FileRefused(
            f"The file is not {encoding} text throughout. "
            "Save it as “CSV UTF-8”, or name its encoding.",
            "encoding",
        ) from None
    finally:
        if not file.closed:
            text.detach()  # or else the wrapper would close the caller's file


def _rows(lines: Iterable[str], separator: str, first: int) -> Iterator[Row]:
    line, size, blank = first, 0, 0

    def measured() -> Iterator[str]:
        """A row may run over many lines, and the reader would gather them all."""
        nonlocal size
        for text in lines:
            if (size := size + len(text)) > MAX_ROW_TEXT:
                raise OverLimit(MAX_ROW_TEXT, "characters in a row", f"Line {line}")
            yield text

    # Strict, or else a quote that is never closed would swallow the rows after it.
    reader: Any = csv.reader(measured(), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            if len(cells) > MAX_COLUMNS:
                if len(cells) > SHEET_WIDTH or "".join(cells[MAX_COLUMNS:]).strip():
                    raise OverLimit(MAX_COLUMNS, "columns", f"Line {line}")
                del cells[MAX_COLUMNS:]
            if "".join(cells).strip():
                yield line, cells
            elif (blank := blank + 1) > MAX_BLANK_ROWS:
                raise OverLimit(MAX_BLANK_ROWS, "blank rows")
            line, size = reader.line_num + first, 0
    except csv.Error as error:
        raise FileRefused(
            f"Line {line} has a quotation mark that is not closed where its cell ends, "
            f"or a cell that is far too long ({error})."
        ) from None
