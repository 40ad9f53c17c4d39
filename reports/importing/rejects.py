"""The file of rejected rows: the original columns, after each row's line number and reason.

People fix it and send it again. Each reason ends with the number of the import, through which
the rows are read as they would have been in the whole file.
"""

import csv
import io
import re
from collections.abc import Iterable

from reports.formulas import escape
from reports.importing.batch import Reject
from reports.importing.files.cells import Cell, shown
from reports.importing.files.exports import REJECT_HEADINGS

NUMBER = re.compile(r"-[\d.,]+")
ORIGIN = re.compile(r"\(import (\d{1,15})\)$")


class RejectsFile:
    def __init__(self, header: list[str], number: int, decimal: str = "") -> None:
        self.header, self.number = header, number
        # For a workbook's own numbers, which will be text like the others.
        self.mark = "," if decimal == "comma" else "."
        # A file of rejects that is rejected again gets new reasons in place of the old.
        self.outdated = {i for i, heading in enumerate(header) if heading in REJECT_HEADINGS}

    def head(self) -> str:
        """Starts with a byte-order mark, without which Excel does not read UTF-8."""
        return "\ufeff" + _csv([[*REJECT_HEADINGS, *self._original(map(escape, self.header))]])

    def rows(self, rejects: Iterable[Reject]) -> str:
        return _csv(
            [str(r.line), escape(f"{r.reason} (import {self.number})"), *self._original(r.cells)]
            for r in rejects
        )

    def _original(self, cells: Iterable[Cell]) -> list[str]:
        texts = (
            shown(cell).replace(".", self.mark) if isinstance(cell, float) else shown(cell)
            for i, cell in enumerate(cells)
            if i not in self.outdated
        )
        return [t if NUMBER.fullmatch(t) else escape(t.replace("\0", "")) for t in texts]


def _csv(rows: Iterable[list[str]]) -> str:
    text = io.StringIO()
    # All quoted, or else an Excel that splits at semicolons would find formulas inside cells.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)
    return text.getvalue()
