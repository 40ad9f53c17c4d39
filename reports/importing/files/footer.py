"""Lines of text below a table, such as its source or who printed it."""

from collections.abc import Iterator

from reports.importing.files.cells import Copies, Row, first_of, label, quoted
from reports.importing.files.header_row import SEARCH_DEPTH


def without_footer(
    rows: Iterator[Row], header: Row, copies: Copies, remarks: list[str]
) -> Iterator[Row]:
    """A footer is the last rows, if each is one text. The first must follow a blank line or read
    like a sentence, since a name with no scores beside it is a report."""
    held: list[Row] = []
    above = header
    for row in rows:
        line, cells = row
        may_be_text = len(cells) - cells.count("") <= 2 or line in copies
        text = may_be_text and len(held) < SEARCH_DEPTH and _only_text(row, copies)
        if text and (held or _is_apart(above, line) or ":" in text or len(text.split()) > 4):
            held.append(row)
        else:
            yield from held
            held = []
            yield row
        above = row
    if held:
        named = [f"line {row[0]}, {quoted(_only_text(row, copies))}" for row in held]
        remarks.append(f"Text below the table is left out: {first_of(named, 5)}.")


def _only_text(row: Row, copies: Copies) -> str:
    """That of its one filled cell, or of a label and its value: “Printed by:”, “Ann”."""
    copied = copies.get(row[0], ())
    texts = [text for n, cell in enumerate(row[1]) if n not in copied and (text := label(cell))]
    is_text = len(texts) == 1 or (len(texts) == 2 and texts[0].endswith(":"))
    return " ".join(texts) if is_text else ""


def _is_apart(above: Row, line: int) -> bool:
    """In a text file, a row has as many more lines as its cells have line breaks."""
    return line > above[0] + 1 + sum(str(cell).count("\n") for cell in above[1])
