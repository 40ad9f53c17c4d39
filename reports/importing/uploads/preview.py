"""What importing a file would do, from its first rows, without writing anything."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from reports.importing.applying import stored_ids
from reports.importing.changes import Changes
from reports.importing.files.cells import Row, shown
from reports.importing.files.formats import open_table
from reports.importing.files.table import Table
from reports.importing.files.workbook import SheetChoice
from reports.importing.reading import Reading
from reports.importing.refusal import Ambiguity, FileRefused
from reports.importing.uploads.chunks import stored_file
from reports.importing.uploads.forms import ChoicesForm, file_options
from reports.models import ReportState, Upload

CELLS_READ = 50_000
SHOWN = 8


@dataclass
class Preview:
    form: ChoicesForm
    table: Table | None = None
    rows: list[Row] = field(default_factory=list)
    # Whether `rows` are all that the file has.
    complete: bool = False
    # Whether the whole file has been read before, and came back for another choice.
    returned: bool = False
    refusal: FileRefused | None = None
    ignored: list[str] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    reports: list[ReportState] = field(default_factory=list)
    faults: list[tuple[int, str]] = field(default_factory=list)

    @classmethod
    def of(cls, upload: Upload, data: Mapping[str, Any] | None) -> "Preview":
        """`data` is the posted form. Without it, the upload's earlier choices stand."""
        options = file_options(upload.options if data is None else data)
        try:
            table = open_table(stored_file(upload), options, count_rows=False)
            limit = CELLS_READ // max(len(table.header), 10)
            rows = list(islice(table.rows, limit + 1))
        except FileRefused as refusal:
            sheets = refusal.sheets if isinstance(refusal, SheetChoice) else []
            return cls(ChoicesForm.offering([], sheets, options, None), refusal=refusal)
        form = ChoicesForm.offering(table.header, table.sheets, options, data, upload.options)
        preview = cls(form, table, rows[:limit], len(rows) <= limit, bool(upload.message))
        if form.is_valid():
            try:
                preview._try(upload.team_id, replace(table, rows=iter(preview.rows)))
            except FileRefused as refusal:
                preview.refusal = refusal
        return preview

    @property
    def undecided(self) -> bool:
        """The first rows are ambiguous, but the rest of the file may not be."""
        return isinstance(self.refusal, Ambiguity) and not (self.complete or self.returned)

    @property
    def can_start(self) -> bool:
        return self.form.is_valid() and (not self.refusal or self.undecided)

    @property
    def first_rows(self) -> list[tuple[int, list[str]]]:
        return [(line, [shown(cell) for cell in cells]) for line, cells in self.rows[:5]]

    def _try(self, team_id: int, table: Table) -> None:
        reading = Reading(table, self.form.options)
        self.ignored = reading.column_map.ignored
        for batch in reading.batches():
            changes = Changes.of(batch, ReportState.load(stored_ids(team_id, batch)))
            self.counts.update(changes.counts)
            after = [update.after for update in changes.updated]
            self.reports = (self.reports + changes.created + after + changes.unchanged)[:SHOWN]
            self.faults = (self.faults + changes.faults)[:SHOWN]
