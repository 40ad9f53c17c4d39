"""What reading a file gives, whatever kind of file it was."""

import marshal
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, dropwhile, islice

from reports.importing.files.cells import Cell, Row, label, quoted
from reports.importing.files.exports import is_export
from reports.importing.files.footer import without_footer
from reports.importing.files.header_row import SEARCH_DEPTH, likely_headers
from reports.importing.files.headings import column_names, has_values
from reports.importing.files.merges import Merges
from reports.importing.options import Options
from reports.importing.questions import Question
from reports.importing.refusal import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_RUN_TEXT,
    FileRefused,
    OverLimit,
    check_rows,
)


@dataclass
class Table:
    """A header and the rows below it.

    A workbook's date is ISO text, with any time. Its rows are as long as the header or longer.
    """

    # A column that has values but no heading is "Column A", "Column B" and so on. A heading is ""
    # only if the first rows have nothing below it. None is longer than a section's name may be:
    # a longer one loses words from its middle, and still differs from the others.
    header: list[str]
    # The rows that are not blank. Reading them may raise `FileRefused`.
    rows: Iterator[Row]
    # In text, a row of another length than the header has lost or gained a separator.
    delimited: bool = False
    # Sentences to show, which need no answer. Reading `rows` may add to this same list, as for
    # hidden rows that were imported, so look at it afterwards.
    remarks: list[str] = field(default_factory=list)
    # A workbook's sheets, of which this is one.
    sheets: list[str] = field(default_factory=list)
    # The line of the header, which `Options.header_row` can choose.
    header_row: int = 1
    # To ask before anything is written, since the table was read by the likeliest answer.
    doubts: list[Question] = field(default_factory=list)
    # Every cell of a merged range holds the range's value in `rows`. This tells the copies from
    # the original, since a copied date is right and a copied score would be counted twice:
    # `merges.origin(line, column)`, and `merges.columns` to pass over most columns at once.
    merges: Merges = field(default_factory=Merges)
    # Character → how an xlsx file spelled it.
    escapes: dict[int, str] = field(default_factory=dict)
    # What a text file was read as.
    encoding: str = ""

    @classmethod
    def below_header(
        cls, rows: Iterator[Row], options: Options, merges: Merges | None = None
    ) -> "Table":
        """`rows` are the rows that are not blank, from the top. Only a workbook has `merges`."""
        delimited, merges = merges is None, merges or Merges()
        rows = _weighed(rows)
        if (chosen := options.header_row) is not None:
            rows = dropwhile(lambda row: row[0] < chosen - 1, rows)
        top = list(islice(rows, SEARCH_DEPTH))
        written = [(line, _as_written(line, cells, merges)) for line, cells in top]
        if chosen is not None:
            if not (likely := [row for row in written if row[0] == chosen]):
                raise FileRefused(f"Line {chosen} has no headings.", "header_row")
        elif not (likely := likely_headers(written, options)):
            raise FileRefused("The file is empty.")
        line, headings = likely[0]
        if any(map(label, headings[MAX_COLUMNS:])):
            raise OverLimit(MAX_COLUMNS, "columns")
        headings, below = headings[:MAX_COLUMNS], [row for row in written if row[0] > line]
        # In text, a cell beyond the header is a stray separator's doing, and no column.
        while not delimited and len(headings) < MAX_COLUMNS and has_values(below, len(headings)):
            headings.append("")
        names = column_names(headings, dict(written).get(line - 1, []), below, options)
        # The header comes again where files were joined, or at the top of each printed page.
        header = dict(top)[line]
        body: Iterator[Row] = (
            row for row in chain(top, rows) if row[0] > line and row[1] != header
        )
        remarks: list[str] = []
        if options.footer and sum(map(bool, names)) > 1:
            body = without_footer(body, (line, header), merges, remarks)
        if not is_export(names):
            body = _counted(body, 0 if delimited else len(names))
        if not delimited:
            body = ((at, cells + [""] * (len(names) - len(cells))) for at, cells in body)
        doubts = [_header_doubt(likely)] if len(likely) > 1 else []
        return cls(names, body, delimited, remarks, header_row=line, doubts=doubts, merges=merges)


def _as_written(line: int, cells: list[Cell], merges: Merges) -> list[Cell]:
    """Without the sideways copies, with which a merged title would look like a full row."""
    return [
        "" if (origin := merges.origin(line, index)) and origin[1] != index else cell
        for index, cell in enumerate(cells)
    ]


def _header_doubt(likely: list[Row]) -> Question:
    answers = {}
    for line, cells in sorted(likely, key=lambda row: row[0]):
        filled = [cell for cell in cells if label(cell)]
        answers[str(line)] = ", ".join(map(quoted, filled[:6])) + " and more" * (len(filled) > 6)
    listed = " ".join(f"Line {line} has {text}." for line, text in answers.items())
    return Question("header_row", f"Which line has the headings? {listed}", answers)


def _counted(rows: Iterable[Row], width: int) -> Iterator[Row]:
    """A row that is shorter than `width` will be filled out."""
    cells = 0
    for count, row in enumerate(rows, 1):
        check_rows(count)
        if (cells := cells + max(len(row[1]), width)) > MAX_CELLS:
            raise OverLimit(MAX_CELLS, "cells")
        yield row


def _weighed(rows: Iterable[Row]) -> Iterator[Row]:
    text = 0
    for count, row in enumerate(rows):
        # The quickest way to the size of a row whose cells are not all text.
        text = (text if count % 100 else 0) + len(marshal.dumps(row))
        if text > MAX_RUN_TEXT:
            raise OverLimit(
                MAX_RUN_TEXT, "bytes of text in 100 rows", f"By line {row[0]}, the file"
            )
        yield row
