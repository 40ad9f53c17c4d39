"""The file of rejected rows: the original columns, after each row's line number and reason.

People fix it and send it again. Each reason ends with the number of the import, through which
the rows are read as they would have been in the whole file.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from reports.formulas import escape
from reports.importing.batch import Reject
from reports.importing.files.cells import Cell, label, shown
from reports.importing.files.exports import REJECT_HEADINGS, is_rejects
from reports.importing.files.table import Table
from reports.models import Upload

NUMBER = re.compile(r"-[\d.,]+")
ORIGIN = re.compile(r"\(import (\d{1,15})\)$")
# How many of the latest imports a file is compared with, if it has lost their number.
RECENT = 50


class RejectsFile:
    def __init__(self, upload: Upload) -> None:
        self.upload = upload
        # For a workbook's own numbers, which will be text like the others.
        self.mark = "," if upload.options.get("decimal") == "comma" else "."
        # A file of rejects that is rejected again gets new reasons in place of the old.
        self.outdated = {i for i, heading in enumerate(upload.header) if heading in REJECT_HEADINGS}

    def whole(self) -> Iterator[str]:
        """Starts with a byte-order mark, without which Excel does not read UTF-8."""
        headings = self._original(map(escape, self.upload.header))
        yield "\ufeff" + _csv([[*REJECT_HEADINGS, *headings]])
        yield from self.upload.rejected_rows()

    def rows(self, rejects: Iterable[Reject]) -> str:
        return _csv(
            [str(r.line), escape(f"{r.reason} (import {self.upload.pk})"), *self._original(r.cells)]
            for r in rejects
        )

    def _original(self, cells: Iterable[Cell]) -> list[str]:
        texts = (
            shown(cell).replace(".", self.mark) if isinstance(cell, float) else shown(cell)
            for i, cell in enumerate(cells)
            if i not in self.outdated
        )
        return [t if NUMBER.fullmatch(t) else escape(t.replace("\0", "")) for t in texts]


def origin_of(team_id: int | None, table: Table) -> Upload | None:
    """The import whose rejected rows the table holds."""
    if not team_id or not is_rejects(table.header):
        return None
    top = list(islice(table.rows, 100))
    table.rows = chain(top, table.rows)
    found = (ORIGIN.search(label(cell)) for _, cells in top for cell in cells[:3])
    imports = Upload.objects.filter(team_id=team_id).exclude(settled={}).exclude(rejected=0, held=0)
    if number := next(filter(None, found), None):
        imports = imports.filter(pk=number[1])
    headings = {*table.header, *REJECT_HEADINGS}
    return next((old for old in imports[:RECENT] if headings >= set(old.header)), None)


def _csv(rows: Iterable[list[str]]) -> str:
    text = io.StringIO()
    # All quoted, or else an Excel that splits at semicolons would find formulas inside cells.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)
    return text.getvalue()
