"""A report as an earlier import of the same rows may have stored it, under another made id."""

import json
import re
from collections.abc import Iterator

from reports.importing.files.cells import Row
from reports.importing.files.headings import fold
from reports.importing.naming import Naming, default_title, digest
from reports.importing.options import REPORT_FIELDS
from reports.importing.values.dates import without_utc
from reports.importing.values.row_reader import EMPTY, RowReader
from reports.models import ReportState

TIMED = re.compile(r"(\d{4}-\d\d-\d\d) \d\d:\d\d:\d\d")


def formers(
    state: ReportState, rows: list[Row], reader: RowReader, naming: Naming, has_former_ids: bool
) -> Iterator[ReportState]:
    """Each with its id, and without its sections."""

    def under(former: ReportState, made: str, series: str) -> ReportState:
        return former._replace(external_id=naming.numbered(made, series), sections=())

    if state.title and has_former_ids:
        wide = bool(reader.column_map.sections)
        dated = state
        if not reader.table.delimited:  # They read a workbook's dates without their times.
            dated = state._replace(title=TIMED.sub(r"\1", state.title))
        yield under(dated, _of_values(dated, wide), "")
        unnamed = dated._replace(subject="")
        if state.subject:
            yield under(unnamed, _of_values(unnamed, wide), "no subject")
        if (first := _as_first_read(unnamed, rows[0], reader)) != unnamed:
            yield under(first, _of_values(first, wide), "0.1.0")
    if fixed := reader.fixed.keys() & REPORT_FIELDS.keys():
        bare = state._replace(**{REPORT_FIELDS[name].attribute: EMPTY[name] for name in fixed})
        title = bare.title or default_title(bare, False) or f"Line {rows[0][0]}"
        yield under(bare._replace(title=title), naming.of_rows(rows, []), "nothing fixed")


def _of_values(state: ReportState, wide: bool) -> str:
    sections: list = [section[:4] for section in state.sections]
    if wide:  # whatever the order and the case of the columns
        sections = sorted((fold(section.name), section.score) for section in state.sections)
    own = ["", state.title, state.author, state.published_on, sorted(state.tags)]
    own += [state.subject] if state.subject else []
    return digest(json.dumps([own, sections], default=str))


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
