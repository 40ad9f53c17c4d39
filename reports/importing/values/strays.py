"""Rows that do not say clearly which report they belong to, and the reports that may be theirs.

Such a row is rejected, and comes back corrected in the file of rejects. If its report had landed
without it, the two would never make one. So each report that it may belong to is rejected too.
"""

from itertools import combinations, islice
from typing import Any

from reports import limits
from reports.importing.files.cells import Cell
from reports.importing.values.row_reader import BadRow, RowReader, compared
from reports.importing.values.spool import Run, Spool
from reports.models import ReportState

ANYWHERE = ""
FITTING = "SELECT line FROM stray WHERE clue IN (?, ?)"


class Strays:
    """A report fits a stray row if they agree on each field that both of them have."""

    def __init__(self, spool: Spool, reader: RowReader) -> None:
        self.spool, self.reader, self.db = spool, reader, spool.db
        self.has_ids = reader.column_map.has_ids
        self.fields = [field for field in reader.column_map.report_fields if field != "id"]
        # The sets of fields that stray rows have.
        self.shapes: set[tuple[str, ...]] = set()
        self.db.execute("CREATE TABLE stray (clue TEXT PRIMARY KEY, line INTEGER) WITHOUT ROWID")
        # The lines of strays that are no report's by their own cells; and of those among them that
        # count with a report which they took along, and not as reports of their own.
        self.loose, self.counted = set[int](), set[int]()

    def find(self) -> None:
        for _, group in self.spool.groups(uneven=self.has_ids):
            runs = list(islice(group, limits.MAX_SECTIONS))
            read = [self._legible(run.rows[0][1]) for run in runs]
            disagree = any(len({v[f] for v, _ in read if f in v}) > 1 for f in self.fields)
            is_named = any(self.reader.name in values for values, _ in read)
            for run, (values, sound) in zip(runs, read, strict=True):
                if not sound or (disagree and values) or (self.reader.needs_name and not is_named):
                    self._add(run, values)
                    if len(runs) == 1 and not disagree:
                        self.loose.add(run.rows[0][0])

    def line_for(self, key: str, state: ReportState) -> int | None:
        """The line of a stray row that may belong to this report."""
        for shape in self.shapes:
            values = {f: compared(f, value) for f in shape if (value := getattr(state, f))}
            if "tags" in values and "tags" in self.reader.fixed:
                del values["tags"]
            clues = [_clue(place, shape, values) for place in (ANYWHERE, key)]
            if found := self.db.execute(FITTING, clues).fetchone():
                self.counted |= self.loose & {*found}
                return found[0]
        return None

    def _legible(self, cells: list[Cell]) -> tuple[dict[str, Any], bool]:
        """The report's values in a row, but for its id; and whether they place the row."""
        reader, values = self.reader, {}
        sound = len(cells) == reader.width or reader.column_map.columns.get("id") == 0
        if len(cells) > reader.width:  # any cell may have moved
            return {}, sound and bool(cells[0])
        for field in reader.column_map.report_fields:
            try:
                values[field] = reader.value(field, reader.padded(cells))
            except BadRow:
                sound &= self.has_ids and field != "id"
        identity = values.pop("id", None)
        values = {field: compared(field, value) for field, value in values.items() if value}
        # With a title column, a row that is all blank there only continues the one above.
        if identity == "" and (values or "title" not in self.fields):
            sound = False
        return values, sound

    def _add(self, run: Run, values: dict[str, Any]) -> None:
        shape = tuple(values)
        self.shapes.add(shape)
        neighbours = self.spool.neighbours(run)
        for shared in (some for n in range(len(shape) + 1) for some in combinations(shape, n)):
            part = {field: values[field] for field in shared}
            # With nothing to compare, every report would fit.
            for place in [ANYWHERE] if shared else neighbours:
                record = [_clue(place, shape, part), run.rows[0][0]]
                self.db.execute("INSERT OR IGNORE INTO stray VALUES (?, ?)", record)


def _clue(place: str, shape: tuple[str, ...], values: dict[str, Any]) -> str:
    plain = {f: sorted(v) if isinstance(v, frozenset) else v for f, v in values.items()}
    return repr((place, shape, plain))
