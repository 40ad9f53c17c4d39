"""What reading a file gives, whatever kind of file it was."""

import marshal
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, dropwhile, islice

from reports.importing import refusal
from reports.importing.files.cells import Cell, Copies, Row, first_of, label
from reports.importing.files.exports import is_export
from reports.importing.files.footer import without_footer
from reports.importing.files.header_row import FIGURE, SEARCH_DEPTH, header_of
from reports.importing.files.headings import has_values, headings_of
from reports.importing.options import Options
from reports.importing.refusal import MAX_COLUMNS, MAX_RUN_TEXT, OverLimit, Question

NO_HEADINGS = "Line {} is read as the headings. If it is a report, put a line of headings above it."


@dataclass
class Table:
    """A header and the rows below it.

    A workbook's date is ISO text, with any time. Its rows are as long as the header or longer.
    """

    # A column that has values but no heading is "Column A", "Column B" and so on. A heading is ""
    # only if the first rows have nothing below it. None is longer than a section's name may be:
    # a longer one loses words from its middle, and still differs from the others.
    header: list[str] = field(default_factory=list)
    header_row: int = 1
    # The rows that are not blank. Reading them may raise `FileRefused`, and adds to `notes`,
    # `copies` and `hidden`.
    rows: Iterator[Row] = field(default_factory=lambda: iter(()))
    # To ask before anything is written, since the table was read by the likeliest answer.
    doubt: Question | None = None
    notes: list[str] = field(default_factory=list)
    # What a text file was read as.
    encoding: str = ""
    # A workbook's sheets, of which this is one.
    sheets: list[str] = field(default_factory=list)
    # Every cell of a merged range holds the range's value in `rows`. This tells the copies from
    # the original, since a copied date is right and a copied score would be counted twice.
    copies: Copies = field(default_factory=dict)
    hidden: list[int] = field(default_factory=list)
    # Character → how an xlsx file spelled it.
    escapes: dict[int, str] = field(default_factory=dict)

    @property
    def delimited(self) -> bool:
        """In text, a row of another length than the header has lost or gained a separator."""
        return not self.sheets

    @property
    def remarks(self) -> list[str]:
        """Sentences about the rows so far, which need no answer."""
        lines = first_of([str(line) for line in self.hidden if line > self.header_row], 5)
        hidden = f"These lines are hidden in the sheet, and are read like the others: {lines}."
        return [*self.notes, hidden] if lines else self.notes

    def start(self, rows: Iterator[Row], options: Options) -> None:
        """Finds the header among `rows`, which are those that are not blank, from the top."""
        first = (options.header_row or 0) - 1
        rows = dropwhile(lambda row: row[0] < first, _weighed(rows))
        top = dict(islice(rows, SEARCH_DEPTH))
        written = {line: self._as_written(line, cells) for line, cells in top.items()}
        line, self.doubt = header_of(list(written.items()), options)
        if any(map(label, written[line][MAX_COLUMNS:])):
            raise OverLimit(MAX_COLUMNS, "columns")
        headings, below = written[line][:MAX_COLUMNS], [r for r in written.items() if r[0] > line]
        # In text, a cell beyond the header is a stray separator's doing, and no column.
        while self.sheets and len(headings) < MAX_COLUMNS and has_values(below, len(headings)):
            headings.append("")
        self.header = headings_of(headings, written.get(line - 1, []), below, options)
        self.header_row = line
        if 2 * sum(bool(FIGURE.fullmatch(name)) for name in self.header) > len(self.header):
            self.notes.append(NO_HEADINGS.format(line))
        # The header comes again where files were joined, or at the top of each printed page.
        rows = (row for row in chain(top.items(), rows) if row[0] > line and row[1] != top[line])
        if options.footer and sum(map(bool, self.header)) > 1:
            rows = without_footer(rows, (line, top[line]), self.copies, self.notes)
        if not self.delimited:
            width = len(self.header)
            rows = ((at, cells + [""] * (width - len(cells))) for at, cells in rows)
        self.rows = rows if is_export(self.header) else _counted(rows)

    def _as_written(self, line: int, cells: list[Cell]) -> list[Cell]:
        """Without the sideways copies, with which a merged title would look like a full row."""
        copied = self.copies.get(line, {})
        return [cell if copied.get(n, n) == n else "" for n, cell in enumerate(cells)]


def _counted(rows: Iterator[Row]) -> Iterator[Row]:
    cells = 0
    for count, row in enumerate(rows, 1):
        refusal.check_rows(count)
        refusal.check_cells(cells := cells + len(row[1]))
        yield row


def _weighed(rows: Iterator[Row]) -> Iterator[Row]:
    text = 0
    for count, row in enumerate(rows):
        # The quickest way to the size of a row whose cells are not all text.
        text = (text if count % 100 else 0) + len(marshal.dumps(row))
        if text > MAX_RUN_TEXT:
            where = f"By line {row[0]}, the file"
            raise OverLimit(MAX_RUN_TEXT, "bytes of text in 100 rows", where)
        yield row
