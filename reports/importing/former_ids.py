"""A report as an earlier import of the same rows may have stored it, under another made id."""

import json
import re

from reports.importing.files.cells import Row
from reports.importing.files.headings import fold
from reports.importing.naming import Naming, default_title, digest
from reports.importing.options import REPORT_FIELDS
from reports.importing.values.dates import without_utc
from reports.importing.values.row_reader import EMPTY, RowReader
from reports.models import ReportState

TIMED = re.compile(r"(\d{4}-\d\d-\d\d) \d\d:\d\d:\d\d")
as_json = json.JSONEncoder(default=str, check_circular=False).encode


def of_earlier_versions(
    state: ReportState, row: Row, reader: RowReader, naming: Naming
) -> tuple[str, list[ReportState]]:
    """They made an id from a report's values. Gives it, and their other ways to read the report."""
    wide, dated = bool(reader.column_map.sections), state
    if not reader.table.delimited:  # They read a workbook's dates without their times.
        dated = state._replace(title=TIMED.sub(r"\1", state.title))
    sections = _sections(state, wide)
    made = naming.numbered(_of_values(dated, sections))
    formers = [_under(made, dated)] if dated != state else []
    if state.subject:
        dated = dated._replace(subject="")
        formers.append(_under(naming.numbered(_of_values(dated, sections), "no subject"), dated))
    if (first := _as_first_read(dated, row, reader)) != dated:
        oldest = _of_values(first, _sections(first, wide))
        formers.append(_under(naming.numbered(oldest, "0.1.0"), first))
    return made, formers


def with_nothing_fixed(
    state: ReportState, rows: list[Row], reader: RowReader, naming: Naming
) -> ReportState:
    fixed = reader.fixed.keys() & REPORT_FIELDS.keys()
    bare = state._replace(**{REPORT_FIELDS[name].attribute: EMPTY[name] for name in fixed})
    title = bare.title or default_title(bare, False) or f"Line {rows[0][0]}"
    made = naming.numbered(naming.of_rows(rows, []), "nothing fixed")
    return _under(made, bare._replace(title=title))


def _under(made: str, former: ReportState) -> ReportState:
    return former._replace(external_id=made, sections=())


def _sections(state: ReportState, wide: bool) -> str:
    if wide:  # whatever the order and the case of the columns
        return as_json(sorted([(fold(section.name), section.score) for section in state.sections]))
    return as_json([section[:4] for section in state.sections])


def _of_values(state: ReportState, sections: str) -> str:
    own = ["", state.title, state.author, state.published_on, sorted(state.tags)]
    own += [state.subject] if state.subject else []
    return digest(f"[{as_json(own)}, {sections}]")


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
