"""What reading a file gives, whatever kind of file it was."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from reports.importing.files.cells import Row, label
from reports.importing.files.headings import SEARCH_DEPTH, find_header
from reports.importing.files.merges import Merges
from reports.importing.options import Options
from reports.importing.refusal import MAX_COLUMNS, FileRefused


@dataclass(frozen=True)
class Doubt:
    """Something that the file does not settle. The table was read by `guess`; ask before writing.

    Giving the option, even with the guess as its value, ends the doubt.
    """

    # The field of `Options` that answers it: "encoding" or "header_row".
    option: str
    # One plain question, with the file's own text in it. It names no flag and no form field.
    question: str
    # The key of `answers` that the table was read by.
    guess: str
    # Each likely value of the option, as text → what the file shows with it: a sample of its
    # accented cells in that encoding, or the cells of that line. Other values are allowed too.
    answers: dict[str, str]


@dataclass
class Table:
    """A header and the rows below it.

    A workbook's date is ISO text, without its time. Its rows are as long as the header or longer.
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
    # Known as soon as the table is open. A clean file has none.
    doubts: list[Doubt] = field(default_factory=list)
    # Every cell of a merged range holds the range's value in `rows`. This tells the copies from
    # the original, since a copied date is right and a copied score would be counted twice:
    # `merges.origin(line, column)`, and `merges.columns` to pass over most columns at once.
    merges: Merges = field(default_factory=Merges)

    @classmethod
    def below_header(cls, rows: Iterator[Row], options: Options) -> "Table":
        """`rows` are the rows that are not blank, from the top of the file."""
        top = list(islice(rows, SEARCH_DEPTH))
        if not top:
            raise FileRefused("The file is empty.")
        line, header = find_header(top, options)
        if options.header_row not in (None, line):
            raise FileRefused(f"Line {options.header_row} has no headings.", "header_row")
        if len(header) > MAX_COLUMNS:
            raise FileRefused(f"The file has more than the limit of {MAX_COLUMNS:,} columns.")
        # The header comes again where files were joined, or at the top of each printed page.
        body = (row for row in chain(top, rows) if row[0] > line and row[1] != header)
        return cls([" ".join(label(cell).split()) for cell in header], body, header_row=line)
