"""The values of a table, and their text."""

import marshal
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from operator import itemgetter

from reports.formulas import unescape
from reports.importing.refusal import FileRefused
from reports.text import tidy

# Text as a CSV file holds it, still escaped; a workbook's number; or, for a workbook's cell that
# has no usable value, what it shows and what is wrong with it.
Cell = str | float | tuple[str, str]
# The line on which a row starts, and its cells.
Row = tuple[int, list[Cell]]
# A merged range that starts in a row: its first column, its last line and its last column.
Span = tuple[int, int, int]
# Line → the columns that a merged range has filled there → the first column of that range.
Copies = dict[int, dict[int, int]]
# A workbook's row: its line, its cells, whether it is hidden, and its spans.
SheetRow = tuple[int, list[Cell], bool, list[Span]]
# In UTF-8. With one of these in it, each character of a text takes four bytes of memory.
EMOJI = re.compile(rb"\xf0[\x90-\xbf][\x80-\xbf]{2}")


class BadValue(ValueError):
    """Completes a sentence that starts with the value: “x” *is not a number*."""


@contextmanager
def refusing(what: str, option: str) -> Iterator[None]:
    """For a value without which nothing can be imported."""
    try:
        yield
    except BadValue as error:
        raise FileRefused(f"{what} {error}.", option) from None


def shown(cell: Cell) -> str:
    if isinstance(cell, str):
        return unescape(cell)
    if isinstance(cell, float):
        # Excel keeps 15 digits, and so shows 0.1 + 0.2 as 0.3.
        return f"{Decimal(f'{cell:.15g}'):f}"
    return cell[0]


def label(cell: Cell) -> str:
    if isinstance(cell, str) and cell.isalnum() and cell.isascii():  # most ids, and quick to see
        return cell
    return tidy(shown(cell).replace("\0", ""))


def one_line(cell: Cell) -> str:
    return " ".join(label(cell).split())


def is_blank(cells: list[Cell]) -> bool:
    for cell in cells:  # noqa: SIM110 (a generator costs five times as much, on every row)
        if not isinstance(cell, str) or cell.strip():
            return False
    return True


def getter(indexes: list[int]) -> Callable[[list[Cell]], object]:
    """The quickest way to compare those cells of two rows."""
    return itemgetter(*indexes) if indexes else lambda cells: ()


def weight(rows: list[Row], packed: bytes | None = None) -> int:
    """About half of the most memory that the rows can take. `packed` is their `marshal`."""
    packed = packed or marshal.dumps(rows)
    return len(packed) * (2 if EMOJI.search(packed) else 1) + 30 * len(rows) * len(rows[0][1])


def quoted(cell: Cell) -> str:
    """A value as a message names it: short, on one line, and without control characters."""
    text = "".join(c if c.isprintable() else " " for c in shortened(label(cell), 61))
    return f"“{text}”"


def first_of(texts: list[str], count: int) -> str:
    more = f", and {len(texts) - count:,} more" * (len(texts) > count)
    return ", ".join(texts[:count]) + more


def shortened(text: str, length: int) -> str:
    """Cuts the middle, since a form's long questions often differ only at their ends."""
    half = (length - 1) // 2
    return text if len(text) <= length else f"{text[:half].rstrip()}…{text[-half:].lstrip()}"
