from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from reports.importing.files.cells import Row, label
from reports.importing.files.headings import SEARCH_DEPTH, find_header
from reports.importing.options import Options
from reports.importing.refusal import MAX_COLUMNS, FileRefused


@dataclass
class Table:
    """A header and the rows below it, whatever kind of file they came from."""

    header: list[str]
    rows: Iterator[Row]
    # In text, a row of another length than the header has lost or gained a separator.
    delimited: bool = False
    # What had to be guessed, for the person to check.
    remarks: list[str] = field(default_factory=list)
    # A workbook's sheets, of which this is one.
    sheets: list[str] = field(default_factory=list)

    @classmethod
    def below_header(cls, rows: Iterator[Row], options: Options) -> "Table":
        """`rows` are the rows that are not blank, from the top of the file."""
        top = list(islice(rows, SEARCH_DEPTH))
        if not top:
            raise FileRefused("The file is empty.")
        line, header = find_header(top, options)
        if len(header) > MAX_COLUMNS:
            raise FileRefused(f"The file has more than the limit of {MAX_COLUMNS:,} columns.")
        # The header comes again where files were joined, or at the top of each printed page.
        body = (row for row in chain(top, rows) if row[0] > line and row[1] != header)
        return cls([" ".join(label(cell).split()) for cell in header], body)
