"""Why a whole file is not imported: it is over a limit, or something in it is in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from reports import limits

MAX_BYTES = 100 * 1024 * 1024
# Our own exports have no limit of bytes, rows or cells, but for this one on the page.
MAX_UPLOADED_EXPORT = 2000 * 1024 * 1024
# A full sheet, and as much XML as a zip file's plain entry holds: the largest xlsx export.
MAX_ROWS = 1_048_576
MAX_UNPACKED = 2048 * 1024 * 1024
MAX_XLS_BYTES = 10 * 1024 * 1024
MAX_COLUMNS = limits.FILE_COLUMNS
MAX_CELLS = 50_000_000
MAX_SHEETS = 500
MAX_MERGES = 1_000_000
# Characters in one row, and in a hundred rows, which later steps hold at once.
MAX_ROW_TEXT = 1_000_000
MAX_RUN_TEXT = 4_000_000
# Characters in a sheet that is transposed, and so held whole.
MAX_TURNED_TEXT = 20_000_000
# Bytes in the rows of one report, with their unused columns.
MAX_REPORT_TEXT = 16_000_000


@dataclass(frozen=True)
class Question:
    # The field of `Options` that answers it.
    option: str
    text: str
    # Each value that the option could take → what it means for this file.
    answers: dict[str, str] = field(default_factory=dict)
    # Whether more rows of the same file could still answer it.
    provisional: bool = False
    # For the option `words`: those that need a worth.
    words: list[str] = field(default_factory=list)


class FileRefused(Exception):
    """Nothing was imported. `option` names the field of `Options` that can settle the matter."""

    def __init__(self, message: str, option: str = "", questions: Sequence[Question] = ()) -> None:
        super().__init__(message)
        self.option, self.questions = option, questions


class OverLimit(FileRefused):
    def __init__(self, limit: int, things: str, where: str = "The file") -> None:
        super().__init__(f"{where} has more than the limit of {limit:,} {things}.")


class Bloated(FileRefused):
    def __init__(self, how: str) -> None:
        super().__init__(
            f"The workbook is over a limit: {how}. Copy its table to a new one, or save it as CSV."
        )


def ask(*questions: Question | None) -> None:
    """Refuses the file with the first question about each option, if there is any."""
    first: dict[str, Question] = {}
    for question in filter(None, questions):
        first.setdefault(question.option, question)
    if asked := list(first.values()):
        raise FileRefused(" ".join(question.text for question in asked), asked[0].option, asked)


def check_size(size: int, what: str = "The file", limit: int | None = None) -> None:
    if size > (limit := limit or MAX_BYTES):
        raise FileRefused(
            f"{what} is larger than the limit of {limit // 1024**2:,} MB. "
            "Split it into several files."
        )


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise OverLimit(MAX_ROWS, "rows. Split it into several files")


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise OverLimit(MAX_CELLS, "cells")
