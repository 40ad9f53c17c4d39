"""From the rows of one report to its values, or to the reasons why it has none."""

import re
from typing import Any

from reports import limits
from reports.importing.files.cells import Cell, Row, label, quoted
from reports.importing.options import REPORT_FIELDS
from reports.importing.values.notation import NO_VALUE
from reports.importing.values.row_reader import BadRow, RowReader, compared
from reports.importing.values.sections import SectionReader
from reports.models import ReportState, SectionState, Template

TOO_MANY_SECTIONS = f"The report has more than the limit of {limits.MAX_SECTIONS:,} sections."
TOO_MANY_TAGS = f"The report has more than the limit of {limits.MAX_TAGS} tags."
TOO_LONG_COMMENT = f"The comment is longer than the limit of {limits.COMMENT_LENGTH:,} characters."
SUMMARY = re.compile(
    r"((class|group|overall|grand) )?(averages?|avg|mean|median|totals?|sum)\W*|平均点?|合計", re.I
)


class BadReport(Exception):
    def __init__(self, reasons: dict[int, str]) -> None:
        self.reasons = reasons


class Drafter:
    def __init__(self, reader: RowReader, sections: SectionReader, team_id: int | None) -> None:
        self.reader, self.sections, self.column_map = reader, sections, reader.column_map
        columns, more = self.column_map.columns, self.column_map.more.get("comment", [])
        templates = Template.objects.filter(team_id=team_id or 0).values_list("name", "pk")
        self.templates = dict(templates) if team_id and "template" in columns else {}
        self.others: list[str] = [field for field in ("pass_mark", "template") if field in columns]
        self.comments = ["comment", *(f"comment {index}" for index in more)] * (
            "comment" in columns
        )

    def state(self, rows: list[Row]) -> ReportState:
        reader, first = self.reader, rows[0][0]
        values: dict[str, Any] = {}
        said_on: dict[str, Row] = {}
        sections: list[SectionState] = []
        reasons: dict[int, str] = {}
        previous = None
        comments: list[str] = []
        for line, cells in rows:
            try:
                if len(cells) != reader.width:
                    cells = reader.fitted(cells)
                if (report_cells := reader.report_cells(cells)) != previous:
                    self._add_report_values((line, cells), values, said_on)
                    previous = report_cells
                for field in self.others:
                    if (value := reader.value(field, cells)) not in (None, ""):
                        self._add(field, value, (line, cells), values, said_on)
                for field in self.comments:
                    if text := reader.value(field, cells):
                        heading = self.column_map.names[reader.readers[field][0]].rstrip(":")
                        comments.append(f"{heading}: {text}" if len(self.comments) > 1 else text)
                if reader.totals:
                    self._add_total((line, cells), values, said_on)
                elif line in reader.table.copies:
                    self.sections.refuse_merged_scores(line, cells)
                if not self.column_map.sections:
                    sections += self.sections.of_row(cells)
                elif line == first:
                    if not values.keys() & {"id", "published_on"}:
                        self._refuse_summary(cells)
                    sections = self.sections.of_columns(cells)
                else:
                    raise BadRow(f"Line {first} has the same id, and a report has one row.")
            except BadRow as error:
                reasons[line] = str(error)
        if not reasons and (field := self._missing_name(values)):
            reasons[first] = f"{reader.heading(field)} is empty, and nothing else names the report."
        if comments:
            values["comment"] = "\n".join(dict.fromkeys(comments))
            if len(values["comment"]) > limits.COMMENT_LENGTH:
                reasons.setdefault(first, TOO_LONG_COMMENT)
        if reader.totals:
            sections.insert(0, values.get("score", SectionState(self.sections.total_name)))
            if len(sections) > limits.MAX_SECTIONS:
                reasons.setdefault(first, TOO_MANY_SECTIONS)
        if "tags" in values and ("tags" in self.column_map.more or "tags" in reader.fixed):
            values["tags"] |= reader.defaults["tags"]
            if len(values["tags"]) > limits.MAX_TAGS:
                reasons.setdefault(first, TOO_MANY_TAGS)
        if reasons:
            raise BadReport(reasons)
        values = reader.defaults | values
        named = {about.attribute: values[field] for field, about in REPORT_FIELDS.items()}
        return ReportState(
            **named,
            sections=tuple(sections),
            pass_mark=values.get("pass_mark"),
            comment=values.get("comment", ""),
            template=self.templates.get(values.get("template", "")),
        )

    def _missing_name(self, values: dict[str, Any]) -> str:
        """The chosen field that is empty, as it is in a row of totals."""
        names = (
            ("title",) if self.reader.needs_title else ("title", "subject", "id", "published_on")
        )
        if any(name in values for name in names) or {"title", "subject"} & {*self.reader.fixed}:
            return "title" * (self.reader.needs_title and "title" not in values)
        return next((name for name in names[:2] if name in self.column_map.columns), "")

    def _add(
        self, field: str, value: Any, row: Row, values: dict[str, Any], said_on: dict[str, Row]
    ) -> None:
        said = values.setdefault(field, value)
        if said != value and compared(field, said) != compared(field, value):
            raise self._disagreement(field, row, said_on[field])
        said_on.setdefault(field, row)

    def _add_report_values(self, row: Row, values: dict[str, Any], said_on: dict[str, Row]) -> None:
        """An empty cell contradicts nothing: people often fill in only a report's first row."""
        for field in self.reader.report_fields:
            if value := self.reader.report_value(field, row[1]):
                self._add(field, value, row, values, said_on)
            elif field == "id":
                raise BadRow(f"{self.reader.heading(field)} is empty. Every row needs its id.")

    def _add_total(self, row: Row, values: dict[str, Any], said_on: dict[str, Row]) -> None:
        total = self.sections.total(row[1])
        if total.score is not None:
            if values.setdefault("score", total).score != total.score:
                raise self._disagreement("score", row, said_on["score"])
            said_on.setdefault("score", row)

    def _refuse_summary(self, cells: list[Cell]) -> None:
        texts = {label(cells[index]) for index in self.reader.report_columns}
        said = [text for text in texts if text.casefold() not in NO_VALUE]
        if len(said) == 1 and SUMMARY.fullmatch(said[0]):
            raise BadRow(
                f"{quoted(said[0])} looks like a summary of the other rows. "
                "Delete the row or, if it is a report, give it a fuller title."
            )

    def _disagreement(self, field: str, row: Row, earlier: Row) -> BadRow:
        among = [self.column_map.columns[field], *self.column_map.more.get(field, ())]
        index = next((i for i in among if row[1][i] != earlier[1][i]), among[0])
        return BadRow(
            f"The rows of this report disagree: {self.column_map.names[index]} is "
            f"{quoted(row[1][index])} here and {quoted(earlier[1][index])} on line {earlier[0]}."
        )
