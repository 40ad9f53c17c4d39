"""The first rows of an uploaded file, and the choices that its page starts from."""

from contextlib import suppress
from dataclasses import dataclass, replace

from reports.importing.files.cells import Row, weight
from reports.importing.files.table import Table
from reports.importing.options import Options
from reports.importing.preparing import inherited, open_file, origin_of
from reports.importing.refusal import FileRefused
from reports.importing.remembering import recalled, ways_of_opening
from reports.importing.uploads.chunks import stored_file
from reports.importing.values.column_map import ColumnMap
from reports.importing.values.proposals import proposed
from reports.models import Upload

CELLS_READ = 50_000
TEXT_READ = 3_000_000


@dataclass
class Sample:
    team_id: int
    opened_with: Options
    table: Table
    rows: list[Row]
    # Whether `rows` are all that the file has.
    complete: bool
    origin: Upload | None

    @classmethod
    def of(cls, upload: Upload, options: Options) -> "Sample":
        table = open_file(stored_file(upload), options, count_rows=False)
        origin = origin_of(upload.team_id, table)
        limit = CELLS_READ // max(len(table.header), 10)
        rows: list[Row] = []
        room = TEXT_READ
        for row in table.rows:
            if len(rows) == limit or room < 0:
                return cls(upload.team_id, options, table, rows, False, origin)
            rows.append(row)
            room -= weight([row])
        return cls(upload.team_id, options, table, rows, True, origin)

    @classmethod
    def first_of(cls, upload: Upload) -> "Sample":
        """Opened as the team opened a file with these headings before, if that needed saying."""
        plain, doubts = None, {"encoding"}
        try:
            plain = cls.of(upload, Options())
            doubts = {doubt.option for doubt in plain.table.doubts}
            if not doubts and (plain.origin or plain.remembered):
                return plain
        except FileRefused as refusal:
            if not refusal.option:
                raise
        for way in ways_of_opening(upload.team_id):
            # An encoding that one file needed would garble another that says its own.
            way = way if "encoding" in doubts else replace(way, encoding="")
            with suppress(FileRefused):
                if way != Options() and (sample := cls.of(upload, way)).remembered:
                    return sample
        return plain or cls.of(upload, Options())

    @property
    def remembered(self) -> Options | None:
        return recalled(self.team_id, self.table.header, self.rows)

    def suggestion(self) -> tuple[Options, str]:
        """Choices to start from, and a sentence on where they come from."""
        if self.origin:
            options = inherited(Options(), self.origin)
            source = f"These are the rows that import {self.origin.pk} left out, with its choices."
        elif remembered := self.remembered:
            options = remembered
            source = "The choices are those of your team's last file with these headings."
        else:
            options = proposed(ColumnMap.of(self.table.header, Options()), self.rows)
            source = "The columns are proposed from the file. Check them against the plan below."
        way = self.opened_with
        return replace(
            options, sheet=way.sheet, header_row=way.header_row, encoding=way.encoding
        ), source
