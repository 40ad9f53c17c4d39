"""From the rows of one report to its values, or to the reasons why it has none."""

import re
from collections.abc import Callable, Collection
from functools import lru_cache, partial
from operator import itemgetter
from typing import Any

from reports import limits
from reports.formulas import escape
from reports.importing.files.cells import BadValue, Cell, Row, is_blank, quoted
from reports.importing.files.table import Table
from reports.importing.options import REPORT_FIELDS, Options
from reports.importing.refusal import FileRefused
from reports.importing.values.column_map import ColumnMap
from reports.importing.values.maximums import Maximums, maximum_problem
from reports.importing.values.notation import DateColumn, Notation
from reports.importing.values.texts import read_id, read_notes, read_tags, read_text
from reports.models import ReportState, SectionState

TOO_MANY_SECTIONS = f"The report has more than the limit of {limits.MAX_SECTIONS:,} sections."
TOO_MANY_TAGS = f"The report has more than the limit of {limits.MAX_TAGS} tags."
# A report's own values where the file has none.
EMPTY: dict[str, Any] = dict.fromkeys(REPORT_FIELDS, "") | {
    "published_on": None,
    "tags": frozenset(),
}
NO_SCORE = (None, None)
SUMMARY = re.compile(
    r"((class|overall|grand) )?(averages?|avg|mean|median|totals?|sum)\W*|平均点?|合計", re.I
)


class BadRow(Exception):
    pass


class BadReport(Exception):
    def __init__(self, reasons: dict[int, str]) -> None:
        self.reasons = reasons


class Drafter:
    def __init__(
        self,
        table: Table,
        column_map: ColumnMap,
        options: Options,
        notations: dict[int, Notation],
        maximums: Maximums,
    ) -> None:
        self.table, self.column_map, self.maximums = table, column_map, maximums
        self.totals = options.score_per == "report" and "score" in column_map.columns
        columns = column_map.columns
        texts: dict[str, Callable[[Cell], Any]] = {
            **{f: lru_cache(2_000)(partial(read_text, a.length)) for f, a in REPORT_FIELDS.items()},
            "id": read_id,
            "tags": lru_cache(500)(read_tags),
            "section": lru_cache(2_000)(partial(read_text, limits.NAME_LENGTH)),
            "notes": read_notes,
        }
        del texts["published_on"]
        # By field, or by position for the columns of which a file may have many.
        self.readers: dict[str | int, tuple[int, Callable[[Cell], Any]]] = {
            **{field: (i, texts.get(field) or notations[i].read) for field, i in columns.items()},
            **{i: (i, texts["tags"]) for i in column_map.more_tags},
            **{i: (i, read_notes) for i in column_map.notes.values()},
            **{i: (i, notations[i].read) for i in column_map.sections},
        }
        self.fixed = {
            f: _fixed(f, text, texts.get(f), options) for f, text in options.fixed.items()
        }
        self.defaults = EMPTY | self.fixed
        self.needs_title = "title" in columns and "title" not in self.fixed
        self.report_fields = [field for field in REPORT_FIELDS if field in columns]
        self.report_columns = [*map(columns.__getitem__, self.report_fields), *column_map.more_tags]
        self.report_cells: Callable[[list[Cell]], object] = (
            itemgetter(*self.report_columns) if self.report_columns else lambda cells: ()
        )
        self.score_columns = {
            *column_map.sections,
            *([columns["score"]] if "score" in columns else []),
        }
        # People who type CSV leave off empty cells at the end; a row without its score was cut.
        needed = [i for field, i in columns.items() if field not in ("tags", "max_score", "notes")]
        self.shortest = max(needed + column_map.sections, default=0) + 1
        self.width = len(column_map.header)

    def state(self, rows: list[Row]) -> ReportState:
        """Without the maximums that come from elsewhere, though scores are held to them."""
        values: dict[str, Any] = {}
        said_on: dict[str, Row] = {}
        sections: list[SectionState] = []
        reasons: dict[int, str] = {}
        previous = None
        for row in rows:
            line, cells = row
            try:
                if len(cells) != self.width:
                    cells = self.fitted(cells)
                if (report_cells := self.report_cells(cells)) != previous:
                    self._add_report_values((line, cells), values, said_on)
                    previous = report_cells
                if self.totals:
                    self._add_total((line, cells), values, said_on)
                elif self.table.merges.columns:
                    self._refuse_merged_scores(cells, self.merged(line))
                if not self.column_map.sections:
                    sections += self._section(cells)
                elif line == rows[0][0]:
                    sections = self._section_columns(cells)
                else:
                    raise BadRow(f"Line {rows[0][0]} has the same id, and a report has one row.")
            except BadRow as error:
                reasons[line] = str(error)
        if not reasons and self.needs_title and "title" not in values:
            reasons[rows[0][0]] = f"{self._heading('title')} is empty, and a report needs one."
        if (
            self.column_map.sections
            and values.keys() == {"title"}
            and SUMMARY.fullmatch(values["title"])
        ):
            reasons[rows[0][0]] = (
                f"{quoted(values['title'])} looks like a summary of the other rows. "
                "Delete the row or, if it is a report, give it a fuller title."
            )
        if self.totals:
            total = values.get("score", SectionState(self._heading("score")[: limits.NAME_LENGTH]))
            sections.insert(0, total)
            if len(sections) > limits.MAX_SECTIONS:
                reasons.setdefault(rows[0][0], TOO_MANY_SECTIONS)
        if "tags" in values and (self.column_map.more_tags or "tags" in self.fixed):
            values["tags"] |= self.defaults["tags"]
            if len(values["tags"]) > limits.MAX_TAGS:
                reasons.setdefault(rows[0][0], TOO_MANY_TAGS)
        if reasons:
            raise BadReport(reasons)
        values = self.defaults | values
        named = {about.attribute: values[field] for field, about in REPORT_FIELDS.items()}
        return ReportState(**named, sections=tuple(sections))

    def merged(self, line: int) -> Collection[int]:
        """The positions in this line that were filled from a merged range."""
        merges = self.table.merges
        return [index for index in merges.columns if merges.origin(line, index)]

    def without_copied_scores(self, row: Row) -> Row:
        """For the file of rejects, which has no merged cells to show that they are copies."""
        copies = self.score_columns.intersection(self.merged(row[0]))
        if not copies:
            return row
        return row[0], ["" if index in copies else cell for index, cell in enumerate(row[1])]

    def is_ragged(self, cells: list[Cell]) -> bool:
        return self.table.delimited and (
            len(cells) < self.shortest or not is_blank(cells[self.width :])
        )

    def fitted(self, cells: list[Cell]) -> list[Cell]:
        if self.is_ragged(cells):
            hint = " A value that holds the separator needs quotation marks."
            raise BadRow(
                f"The header has {self.width} cells and this row has {len(cells)}."
                + hint * (len(cells) > self.width)
            )
        return cells + [""] * (self.width - len(cells))

    def report_value(self, field: str, cells: list[Cell]) -> Any:
        value = self._value(field, cells)
        if field == "tags":
            for index in self.column_map.more_tags:
                value |= self._value(index, cells)
        return value

    def _add_report_values(self, row: Row, values: dict[str, Any], said_on: dict[str, Row]) -> None:
        """An empty cell contradicts nothing: people often fill in only a report's first row."""
        for field in self.report_fields:
            if value := self.report_value(field, row[1]):
                if values.setdefault(field, value) != value:
                    raise self._disagreement(field, row, said_on[field])
                said_on.setdefault(field, row)
            elif field == "id":
                raise BadRow(f"{self._heading(field)} is empty. Every row needs its id.")

    def _add_total(self, row: Row, values: dict[str, Any], said_on: dict[str, Row]) -> None:
        """A total is the sum of a report's sections, so it becomes a section of its own."""
        total = self._scored(self._heading("score")[: limits.NAME_LENGTH], row[1], "")
        if total.score is not None:
            if values.setdefault("score", total).score != total.score:
                raise self._disagreement("score", row, said_on["score"])
            said_on.setdefault("score", row)

    def _disagreement(self, field: str, row: Row, earlier: Row) -> BadRow:
        among = [self.column_map.columns[field], *self.column_map.more_tags * (field == "tags")]
        index = next((i for i in among if row[1][i] != earlier[1][i]), among[0])
        return BadRow(
            f"The rows of this report disagree: {self.column_map.names[index]} is "
            f"{quoted(row[1][index])} here and {quoted(earlier[1][index])} on line {earlier[0]}."
        )

    def _refuse_merged_scores(self, cells: list[Cell], merged: Collection[int]) -> None:
        for index in self.score_columns.intersection(merged):
            if self._value(index if self.column_map.sections else "score", cells)[0] is not None:
                raise BadRow(
                    f"{self.column_map.names[index]} {quoted(cells[index])} is merged with another "
                    "cell, and would count more than once. Give each cell its own score."
                )

    def _section(self, cells: list[Cell]) -> list[SectionState]:
        given = self.readers
        name = self._value("section", cells) if "section" in given else ""
        name = name or self.fixed.get("section")
        notes = self._value("notes", cells) if "notes" in given else ""
        if self.totals:
            section = SectionState(name or "", notes=notes)
        else:
            section = self._scored(name or "", cells, notes)
        if name:
            return [section]
        if section == ("", None, None, ""):
            return []
        heading = self._heading("section") if "section" in given else "The section"
        raise BadRow(f"{heading} is empty, and a section needs a name.")

    def _scored(self, name: str, cells: list[Cell], notes: str) -> SectionState:
        score, maximum = self._value("score", cells) if "score" in self.readers else NO_SCORE
        if "max_score" in self.readers and (own := self._value("max_score", cells)[0]) is not None:
            maximum = own
        return self._checked(SectionState(name, score, maximum, notes))

    def _section_columns(self, cells: list[Cell]) -> list[SectionState]:
        names, beside = self.column_map.names, self.column_map.notes
        sections = []
        for index in self.column_map.sections:
            score, maximum = self._value(index, cells)
            notes = self._value(beside[index], cells) if index in beside else ""
            sections.append(self._checked(SectionState(names[index], score, maximum, notes)))
        return sections

    def _checked(self, section: SectionState) -> SectionState:
        held = self.maximums.filled(section) if self.maximums.given else section
        if held.max_score is not None and section.name and (problem := maximum_problem(held)):
            raise BadRow(problem)
        return section

    def _value(self, field: str | int, cells: list[Cell]) -> Any:
        index, reader = self.readers[field]
        try:
            return reader(cells[index])
        except BadValue as error:
            raise BadRow(
                f"{self.column_map.names[index]} {quoted(cells[index])} {error}."
            ) from None

    def _heading(self, field: str) -> str:
        return self.column_map.names[self.column_map.columns[field]]


def _fixed(field: str, text: str, reader: Callable[[Cell], Any] | None, options: Options) -> Any:
    if reader is None:
        dates = DateColumn("", options.date_order, 1)
        dates.observe(0, text)
        if dates.question():
            raise FileRefused(f"Write the date {quoted(text)} as year-month-day.", "fixed")
        reader = dates.read
    try:
        value = reader(escape(text))
    except BadValue as error:
        raise FileRefused(f"The fixed {field} {quoted(text)} {error}.", "fixed") from None
    if not value:
        raise FileRefused(f"The fixed {field} is empty.", "fixed")
    return value
