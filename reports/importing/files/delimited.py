"""CSV and TSV files."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import IO, Any

from reports.importing import refusal
from reports.importing.files.cells import Row, quoted
from reports.importing.files.encoding import CODE_PAGES, encoding_of
from reports.importing.files.exports import is_export
from reports.importing.files.header_row import SEARCH_DEPTH
from reports.importing.files.table import Table
from reports.importing.files.transposing import turned_text
from reports.importing.options import Options
from reports.importing.refusal import MAX_COLUMNS, MAX_ROW_TEXT, FileRefused, OverLimit

BLOCK = 256 * 1024
SEPARATORS = ",;\t|"
# Excel may save every empty row and column of a sheet.
MAX_BLANK_ROWS = 1_100_000
SHEET_WIDTH = 16_384
# The characters from which the separator is worked out.
SAMPLE = 20_000
# The detector's patterns can take minutes over one long text, and its start is enough for them.
LONG_TEXT = re.compile(rf'([^{SEPARATORS}"\r\n]{{30}})[^{SEPARATORS}"\r\n]+')
ONE_COLUMN = (
    "Each line is one cell, as when a spreadsheet has saved a file that it did not split at its "
    "semicolons. Use the file as it was exported, or split it with Text to Columns."
)


def read_delimited(file: IO[bytes], options: Options) -> Table:
    file.seek(0)
    start = file.readline(500).decode("utf-8-sig", "replace")
    is_ours = is_export(start.strip().replace('"', "").split(","))
    line_count = 0 if is_ours else _count_lines(file)
    table = Table(encoding=options.encoding or encoding_of(file))
    # Lines far above the header would fill the sample.
    first = 1 if options.transpose else min(options.header_row or 1, refusal.MAX_CELLS)
    split = partial(_split, file, table.encoding, first if first > SEARCH_DEPTH else 1, is_ours)
    if line_count > (most := refusal.MAX_ROWS + SEARCH_DEPTH):
        # Refuses a file far over the limit sooner than reading its values would.
        refusal.check_rows(sum(1 for _ in islice(split(), most + 1)) - SEARCH_DEPTH)
    table.start(turned_text(split()) if options.transpose else split(), options)
    if len(table.header) == 1 and table.header[0].count(";") > 1:
        raise FileRefused(ONE_COLUMN)
    if table.encoding in CODE_PAGES and not options.encoding:
        read = f"The file was read as {CODE_PAGES[table.encoding]} ({table.encoding})."
        table.notes.append(f"{read} If its letters look wrong, name the encoding.")
    return table


def _count_lines(file: IO[bytes]) -> int:
    """Also refuses too large a file, and one of little but separators, without splitting it."""
    refusal.check_size(file.seek(0, io.SEEK_END))
    file.seek(0)
    lines = cells = 0
    while block := file.read(BLOCK):
        lines += block.count(b"\n") or block.count(b"\r")
        cells += len(block) - len(block.translate(None, f"{SEPARATORS}\n".encode()))
        refusal.check_cells(cells)
    return lines


def _split(file: IO[bytes], encoding: str, first: int, is_ours: bool) -> Iterator[Row]:
    file.seek(0)
    lines, top, sample = islice(_lines(file, encoding), first - 1, None), list[str](), ""
    while len(top) < SEARCH_DEPTH * 2 and len(sample) <= SAMPLE and (line := next(lines, "")):
        top.append(line if top else line.removeprefix("\ufeff"))
        sample += LONG_TEXT.sub(r"\1", top[-1]).replace("\0", "")
    return _rows(chain(top, lines), "," if is_ours else _separator(sample), first)


def _separator(sample: str) -> str:
    from clevercsv import Detector  # It would add half again to the start of every process.

    found = Detector().detect(sample[: 2 * SAMPLE], SEPARATORS)
    return (found and found.delimiter) or ","


def _lines(file: IO[bytes], encoding: str) -> Iterator[str]:
    try:
        text = io.TextIOWrapper(file, encoding, newline="")
    except LookupError:
        raise FileRefused(f"{quoted(encoding)} is not a known encoding.", "encoding") from None
    try:
        yield from iter(partial(text.readline, MAX_ROW_TEXT + 1), "")
    except UnicodeError:
        fix = "Save it as “CSV UTF-8”, or name its encoding."
        raise FileRefused(
            f"The file is not {encoding} text throughout. {fix}", "encoding"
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
