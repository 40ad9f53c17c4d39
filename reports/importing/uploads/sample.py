"""The first rows of an uploaded file, and the choices that its page starts from."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from reports.importing.files.cells import Row, weight
from reports.importing.files.encoding import CODE_PAGES
from reports.importing.files.table import Table
from reports.importing.options import OPENING, Options
from reports.importing.overview import Column, columns_of
from reports.importing.preparing import inherited, open_file, origin_of
from reports.importing.refusal import FileRefused
from reports.importing.remembering import recalled, ways_of_opening
from reports.importing.uploads.chunks import stored_file
from reports.importing.values.column_map import ColumnMap
from reports.models import Upload

CELLS_READ = 50_000
TEXT_READ = 3_000_000


@lru_cache(2)
def _first_rows(upload: Upload, *way: Any) -> tuple[Table, list[Row], bool]:
    """Kept from one choice to the next, since a large workbook takes seconds to open."""
    options = Options(**dict(zip(OPENING, way, strict=True)))
    with stored_file(upload, whole=False) as file:
        table = open_file(file, options)
        limit = CELLS_READ // max(len(table.header), 10)
        rows: list[Row] = []
        room = TEXT_READ
        for row in table.rows:
            if len(rows) == limit or room < 0:
                return replace(table, rows=iter(())), rows, False
            rows.append(row)
            room -= weight([row])
    return table, rows, True


@dataclass
class Sample:
    team_id: int
    # The options that decided what the header is.
    way: dict[str, Any]
    table: Table
    rows: list[Row]
    # Whether `rows` are all that the file has.
    complete: bool

    @classmethod
    def of(cls, upload: Upload, options: Options) -> "Sample":
        way = {name: getattr(options, name) for name in OPENING}
        return cls(upload.team_id, way, *_first_rows(upload, *way.values()))

    @classmethod
    def first_of(cls, upload: Upload) -> "Sample":
        """Opened as the team opened a file with these headings before, if that needed saying."""
        plain = None
        try:
            plain = cls.of(upload, Options())
            sure = not plain.table.doubt and plain.table.encoding not in CODE_PAGES
            if sure and (plain.origin or plain.remembered):
                return plain
        except FileRefused as refusal:
            if not refusal.option:
                raise
        for way in ways_of_opening(upload.team_id):
            # An encoding that one file needed would garble another that says its own.
            if plain and plain.table.encoding not in CODE_PAGES:
                way = replace(way, encoding="")
            with suppress(FileRefused):
                known = way != Options() and (sample := cls.of(upload, way)).remembered
                if known and way.encoding in ("", known.encoding):
                    return sample
        return plain or cls.of(upload, Options())

    @cached_property
    def origin(self) -> Upload | None:
        return origin_of(self.team_id, replace(self.table, rows=iter(self.rows)))

    @cached_property
    def columns(self) -> list[Column]:
        return columns_of(ColumnMap.of(self.table.header, Options()), self.rows)

    @property
    def remembered(self) -> Options | None:
        return recalled(self.team_id, self.table.header, self.rows)

    def known(self) -> tuple[Options, str]:
        """The choices that need no guess, and a sentence on where they come from."""
        options, source = Options(), ""
        if self.origin:
            options = replace(inherited(Options(), self.origin), undecided=[])
            source = f"These are the rows that import {self.origin.pk} left out, with its choices."
        elif remembered := self.remembered:
            filled = [c.name for c in self.columns if c.counts and c.name in remembered.undecided]
            options = replace(remembered, undecided=filled)
            source = "The choices are those of your team's last file with these headings."
        return replace(options, **self.way), source
