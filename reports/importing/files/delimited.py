"""CSV and TSV files."""

import csv
import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import IO, Any

from reports.importing.files.cells import Row, is_blank, quoted
from reports.importing.files.encoding import BLOCK, CODE_PAGES, encoding_of, example, telling_cells
from reports.importing.files.headings import SEARCH_DEPTH, find_header, recognised
from reports.importing.files.table import Table
from reports.importing.options import Options
from reports.importing.refusal import MAX_ROWS, FileRefused, check_rows

SEPARATORS = ",;\t|"
LONGEST_LINE = 1024 * 1024


def read_delimited(file: IO[bytes], options: Options) -> Table:
    sample = [] if options.encoding else telling_cells(file)
    encoding = options.encoding or encoding_of(sample)
    file.seek(0)
    lines = _lines(file, encoding)
    top = list(islice(lines, SEARCH_DEPTH * 2))
    if top:
        top[0] = top[0].removeprefix("\ufeff")
    separator = max(SEPARATORS, key=lambda separator: _fit(top, separator, options))
    table = Table.below_header(_rows(chain(top, lines), separator), options)
    table.delimited = True
    if sample and encoding in CODE_PAGES:
        examples = ", ".join(example(cell, encoding) for cell in sample[:3])
        table.remarks.append(
            f"The file does not say its encoding, and was read as {encoding}: "
            f"{examples}. If that looks wrong, name the encoding."
        )
    return table


def refuse_too_many_rows(file: IO[bytes], options: Options) -> None:
    """Refuses a file far over the limit sooner than reading its values would."""
    file.seek(0)
    lines = sum(block.count(b"\n") for block in iter(partial(file.read, BLOCK), b""))
    if lines > MAX_ROWS + SEARCH_DEPTH:
        check_rows(sum(1 for _ in islice(read_delimited(file, options).rows, MAX_ROWS + 1)))


def _lines(file: IO[bytes], encoding: str) -> Iterator[str]:
    try:
        text = io.TextIOWrapper(file, encoding, newline="")
    except LookupError:
        raise FileRefused(f"{quoted(encoding)} is not a known encoding.", "encoding") from None
    try:
        while line := text.readline(LONGEST_LINE):
            if len(line) == LONGEST_LINE:
                raise FileRefused("A line is over a million characters long. Is this a table?")
            yield line
    except UnicodeError:
        raise FileRefused(
            f"The file is not {encoding} text throughout. "
            "Save it as “CSV UTF-8”, or name its encoding.",
            "encoding",
        ) from None
    finally:
        if not file.closed:
            text.detach()  # or else the wrapper would close the caller's file


def _rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    # Strict, or else a quote that is never closed would swallow the rows after it.
    reader: Any = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if not is_blank(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise FileRefused(
            f"Line {line} has a quotation mark that is not closed where its cell ends, "
            f"or a cell that is far too long ({error})."
        ) from None


def _fit(lines: list[str], separator: str, options: Options) -> tuple[int, int, int]:
    """How much like a table the lines look when they are split at `separator`."""
    rows: list[Row] = []
    with suppress(FileRefused):
        rows.extend(islice(_rows(lines, separator), SEARCH_DEPTH))
    if not rows:
        return 0, 0, 0
    line, header = find_header(rows, options)
    even = sum(1 for row in rows if row[0] >= line and len(row[1]) == len(header) > 1)
    return recognised(header, options), even, len(header)
