"""CSV and TSV files."""

import csv
import io
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import IO, Any

from reports.importing.files.cells import Row, quoted
from reports.importing.files.encoding import (
    BLOCK,
    CODE_PAGES,
    encoding_doubts,
    encoding_of,
    examples,
    telling_cells,
)
from reports.importing.files.exports import is_export
from reports.importing.files.header_row import SEARCH_DEPTH, likely_headers
from reports.importing.files.headings import recognised
from reports.importing.files.table import Table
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

SEPARATORS = ",;\t|"
# Excel may save every empty row and column of a sheet.
MAX_BLANK_ROWS = 1_100_000
SHEET_WIDTH = 16_384
# The characters from which the separator is worked out.
SAMPLE = 100_000


def read_delimited(file: IO[bytes], options: Options, count_rows: bool) -> Table:
    line_count = 0 if _starts_as_export(file) else _count_lines(file)
    sample = [] if options.encoding else telling_cells(file)
    encoding = options.encoding or encoding_of(sample)
    if count_rows and line_count > MAX_ROWS + SEARCH_DEPTH:
        # Refuses a file far over the limit sooner than reading its values would.
        rows = islice(_split(file, encoding, options), MAX_ROWS + SEARCH_DEPTH + 1)
        check_rows(sum(1 for _ in rows) - SEARCH_DEPTH)
    table = Table.below_header(_split(file, encoding, options), options)
    table.doubts[:0] = encoding_doubts(sample, encoding) if sample else []
    if sample and encoding in CODE_PAGES:
        table.remarks.append(
            f"The file does not say its encoding, and was read as {encoding}: "
            f"{examples(sample, encoding)}. If that looks wrong, name the encoding."
        )
    return table


def _starts_as_export(file: IO[bytes]) -> bool:
    file.seek(0)
    start = file.readline(500).decode("utf-8-sig", "replace")
    return is_export(start.strip().replace('"', "").split(","))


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
    if options.header_row and options.header_row > SEARCH_DEPTH:
        first = min(options.header_row, MAX_CELLS)
        lines = islice(lines, first - 1, None)
    top, size = [], 0
    for line in islice(lines, SEARCH_DEPTH * 2):
        top.append(line)
        if (size := size + len(line)) > SAMPLE:
            break
    if top:
        top[0] = top[0].removeprefix("\ufeff")
    separator = max(SEPARATORS, key=lambda mark: _fit(_rows(top, mark, first), options))
    return _rows(chain(top, lines), separator, first)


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


def _fit(split: Iterator[Row], options: Options) -> tuple[int, int, int]:
    """How much like a table the rows look."""
    rows: list[Row] = []
    try:
        rows.extend(islice(split, SEARCH_DEPTH))
    except OverLimit:
        if not rows:  # too wide a table, which must not pass for one column
            return 0, 0, MAX_COLUMNS
    except FileRefused:
        pass
    chosen = [row for row in rows if row[0] == options.header_row]
    if not (likely := chosen or likely_headers(rows, options)):
        return 0, 0, 0
    line, header = likely[0]
    even = sum(1 for row in rows if row[0] >= line and len(row[1]) == len(header) > 1)
    return recognised(header, options), even, len(header)
