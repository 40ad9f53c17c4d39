"""A report as an earlier import of the same rows may have stored it, under another made id."""

import json
import re
from contextlib import suppress

from reports.importing.files.cells import Row
from reports.importing.files.headings import fold
from reports.importing.naming import Naming, default_title, digest
from reports.importing.options import Options
from reports.importing.refusal import FileRefused
from reports.importing.values.column_map import ColumnMap
from reports.importing.values.dates import without_utc
from reports.importing.values.row_reader import EMPTY, RowReader
from reports.models import ImportChoices, ReportState

TIMED = re.compile(r"(\d{4}-\d\d-\d\d) \d\d:\d\d:\d\d")
REGROUPED = (
    "Rows that were imported before may land twice: last time, other columns told these reports "
    "apart. To import those rows in this way, undo that import first."
)
as_json = json.JSONEncoder(default=str, check_circular=False).encode


def of_earlier_versions(
    state: ReportState, row: Row, naming: Naming
) -> tuple[str, list[ReportState]]:
    """They made an id from a report's values. Gives it, and their other ways to read the report."""
    reader, dated = naming.reader, state
    if not reader.table.delimited:  # They read a workbook's dates without their times.
        dated = state._replace(title=TIMED.sub(r"\1", state.title))
    # Each series of ids → the report as it was read for them.
    ways = {"": dated}
    if state.subject:
        ways["no subject"] = dated = dated._replace(subject="")
    if (first := _as_first_read(dated, row, reader)) != dated:
        ways["0.1.0"] = first
    ids = [naming.numbered(_of_values(way, reader), series) for series, way in ways.items()]
    formers = zip(ids, ways.values(), strict=True)
    return ids[0], [f._replace(external_id=made, sections=()) for made, f in formers if f != state]


def with_nothing_fixed(state: ReportState, rows: list[Row], naming: Naming) -> ReportState:
    bare = state._replace(**{field: EMPTY[field] for field in naming.reader.fixed.keys() & EMPTY})
    title = bare.title or default_title(bare, False) or f"Line {rows[0][0]}"
    made = naming.numbered(naming.of_rows(rows, []), "nothing fixed")
    return bare._replace(external_id=made, title=title, sections=())


def regrouping(team_id: int, column_map: ColumnMap) -> list[str]:
    """Warns if the last such file had other keys, since its reports cannot then be found."""
    header = column_map.header
    last = ImportChoices.objects.filter(team_id=team_id, headings=sorted(header)).first()
    with suppress(FileRefused):  # An earlier version may have named the columns otherwise.
        if last and (keys := ColumnMap(header, Options(**last.options)).keys) != column_map.keys:
            # A row that was a report by itself is found whatever id it has now.
            return [REGROUPED] if keys or not column_map.wide else []
    return []


def _of_values(state: ReportState, reader: RowReader) -> str:
    own = ["", state.title, state.author, state.published_on, sorted(state.tags)]
    own += [state.subject] if state.subject else []
    if reader.column_map.wide:  # whatever the order and the case of the columns
        return digest(as_json([own, sorted((fold(s.name), s.score) for s in state.sections)]))
    return digest(as_json([own, [section[:4] for section in state.sections]]))


def _as_first_read(state: ReportState, row: Row, reader: RowReader) -> ReportState:
    """Version 0.1.0 kept a time in UTC's own date, left merged cells empty, and kept escapes."""
    (line, cells), columns, escapes = row, reader.column_map.columns, reader.table.escapes
    index = columns.get("published_on")
    if index is not None and isinstance(cell := cells[index], str) and ":" in cell:
        state = state._replace(published_on=reader.notations[index].read(without_utc(cell)))
    if copies := reader.table.copies.get(line):
        merged = (
            f for f in ("title", "author", "published_on", "tags") if columns.get(f) in copies
        )
        state = state._replace(**{field: reader.defaults[field] for field in merged})
    if not escapes:
        return state
    return state._replace(
        title=state.title.translate(escapes),
        author=state.author.translate(escapes),
        tags=frozenset(tag.translate(escapes) for tag in state.tags),
        sections=tuple(
            s._replace(name=s.name.translate(escapes), notes=s.notes.translate(escapes))
            for s in state.sections
        ),
    )
