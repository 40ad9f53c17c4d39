"""A report as an earlier import of the same row may have stored it, under another made id."""

from collections.abc import Iterator

from reports.importing.files.cells import Row
from reports.importing.options import REPORT_FIELDS
from reports.importing.values.dates import without_utc
from reports.importing.values.naming import Naming
from reports.importing.values.row_reader import RowReader
from reports.models import ReportState


def formers(
    state: ReportState, row: Row, reader: RowReader, naming: Naming
) -> Iterator[ReportState]:
    """Each with its id, and without its sections."""
    unnamed = state._replace(subject="") if state.subject else state
    if unnamed is not state:
        yield unnamed._replace(external_id=naming.next_id(unnamed, "no subject"), sections=())
    if (first := _as_first_read(unnamed, row, reader)) != unnamed:
        yield first._replace(external_id=naming.next_id(first, "0.1.0"), sections=())


def _as_first_read(state: ReportState, row: Row, reader: RowReader) -> ReportState:
    """Version 0.1.0 kept a time in UTC's own date, left merged cells empty, and kept escapes."""
    line, cells = row
    columns, values = reader.column_map.columns, {}
    index = columns.get("published_on")
    if index is not None and isinstance(cell := cells[index], str) and ":" in cell:
        values["published_on"] = reader.readers["published_on"][1](without_utc(cell))
    if merged := reader.merged(line):
        for name in reader.report_fields:
            if columns[name] in merged and name != "subject":
                values[REPORT_FIELDS[name].attribute] = reader.defaults[name]
    state = state._replace(**values) if values else state
    return _escaped(state, reader.table.escapes) if reader.table.escapes else state


def _escaped(state: ReportState, escapes: dict[int, str]) -> ReportState:
    return state._replace(
        title=state.title.translate(escapes),
        author=state.author.translate(escapes),
        tags=frozenset(tag.translate(escapes) for tag in state.tags),
        sections=tuple(
            s._replace(name=s.name.translate(escapes), notes=s.notes.translate(escapes))
            for s in state.sections
        ),
    )
