"""From the rows of one report to its values, or to the reasons why it has none."""

import re
from typing import Any

from reports import limits
from reports.importing.files.cells import Cell, Row, getter, label, quoted
from reports.importing.values.notation import NO_VALUE
from reports.importing.values.row_reader import BadRow, compared, is_empty
from reports.importing.values.sections import SectionReader
from reports.models import ReportState, SectionState, Template

TOO_MANY_SECTIONS = f"The report has more than the limit of {limits.MAX_SECTIONS:,} sections."
TOO_LONG_COMMENT = f"The comment is longer than the limit of {limits.COMMENT_LENGTH:,} characters."
SUMMARY = re.compile(
    r"((class|group|overall|grand) )?(averages?|avg|mean|median|totals?|sum)\W*|平均点?|合計", re.I
)
# Field → its value, and the row that gave it.
Said = dict[str, tuple[Any, Row]]


class BadReport(Exception):
    def __init__(self, reasons: dict[int, str]) -> None:
        self.reasons = reasons


class Drafter:
    def __init__(self, sections: SectionReader, team_id: int | None) -> None:
        self.sections, self.reader = sections, sections.reader
        self.column_map = column_map = sections.column_map
        templates = Template.objects.filter(team_id=team_id or 0).values_list("name", "pk")
        self.templates = dict(templates) if team_id and "template" in column_map.places else {}
        # Those on which a report's rows must agree.
        others = ("pass_mark", "template", *["score"] * column_map.totals)
        self.fields = [*column_map.report_fields, *(f for f in others if f in column_map.places)]
        of_total = ("section", "max_score") * column_map.totals
        self.own_cells = getter(column_map.of([*self.fields, "comment", *of_total]))

    def state(self, rows: list[Row]) -> ReportState:
        reader, first, previous = self.reader, rows[0][0], None
        if len(rows) > limits.MAX_SECTIONS:
            raise BadReport({first: TOO_MANY_SECTIONS})
        said: Said = {}
        comments: list[str] = []
        sections: list[SectionState] = []
        reasons: dict[int, str] = {}
        for row in rows:
            line, cells = row
            try:
                if len(cells) != reader.width:
                    hint = " A value that holds the separator needs quotation marks."
                    counts = f"The header has {reader.width} cells and this row has {len(cells)}."
                    raise BadRow(counts + hint * (len(cells) > reader.width))
                if (own_cells := self.own_cells(cells)) != previous:
                    self._add(row, said)
                    comments += self._comments(cells)
                    previous = own_cells
                if self.column_map.sections:
                    if line != first:
                        raise BadRow(f"Line {first} has the same id, and a report has one row.")
                    if "id" not in said and "published_on" not in said:
                        self._refuse_summary(cells)
                sections += self.sections.of_row(row)
            except BadRow as error:
                reasons[line] = str(error)
        if not reasons and self._lacks_name(said):
            heading = reader.heading(reader.name)
            reasons[first] = f"{heading} is empty, and nothing else names the report."
        if len(comment := "\n".join(dict.fromkeys(comments))) > limits.COMMENT_LENGTH:
            reasons.setdefault(first, TOO_LONG_COMMENT)
        if reasons:
            raise BadReport(reasons)
        values = reader.defaults | {field: value for field, (value, _) in said.items()}
        if "score" in said:
            sections.insert(0, self.sections.total(said["score"][1]))
        elif self.column_map.totals:
            sections.insert(0, SectionState(reader.heading("score")))
        return ReportState(
            values["id"],
            **{field: values[field] for field in ("title", "subject", "author", "published_on")},
            tags=values["tags"] | reader.defaults["tags"],
            sections=tuple(sections),
            pass_mark=values.get("pass_mark"),
            comment=comment or values.get("comment", ""),
            template=self.templates.get(values.get("template", "")),
        )

    def _add(self, row: Row, said: Said) -> None:
        """An empty cell contradicts nothing: people often fill in only a report's first row."""
        for field in self.fields:
            is_total = field == "score"
            value = self.sections.total(row).score if is_total else self.reader.value(field, row[1])
            if not is_empty(value):
                known, earlier = said.setdefault(field, (value, row))
                if known != value and compared(field, known) != compared(field, value):
                    raise self._disagreement(field, row[1], earlier)
            elif field == "id":
                raise BadRow(f"{self.reader.heading(field)} is empty. Every row needs its id.")

    def _comments(self, cells: list[Cell]) -> list[str]:
        """Each after its heading, if there are several columns of them."""
        places, names = self.column_map.places.get("comment", ()), self.column_map.names
        texts = ((i, self.reader.cell(i, cells, self.reader.readers["comment"])) for i in places)
        return [f"{names[i].rstrip(':')}: " * (len(places) > 1) + text for i, text in texts if text]

    def _lacks_name(self, said: Said) -> bool:
        """Whether the column that was chosen to name it is empty, as it is in a row of totals."""
        reader = self.reader
        if not reader.name or reader.name in said:
            return False
        is_named = "subject" in reader.fixed or said.keys() & {"subject", "id", "published_on"}
        return reader.needs_name or not is_named

    def _refuse_summary(self, cells: list[Cell]) -> None:
        places = self.column_map.of(self.column_map.report_fields)
        # Where no column names the reports, a summary is still labelled in the first.
        texts = {label(cells[index]) for index in places or ([] if self.reader.fixed else [0])}
        said = [text for text in texts if text.casefold() not in NO_VALUE]
        if len(said) == 1 and SUMMARY.fullmatch(said[0]):
            raise BadRow(
                f"{quoted(said[0])} looks like a summary of the other rows. "
                "Delete the row or, if it is a report, give it a fuller title."
            )

    def _disagreement(self, field: str, cells: list[Cell], earlier: Row) -> BadRow:
        places = self.column_map.places[field]
        index = next((i for i in places if cells[i] != earlier[1][i]), places[0])
        return BadRow(
            f"The rows of this report disagree: {self.column_map.names[index]} is "
            f"{quoted(cells[index])} here and {quoted(earlier[1][index])} on line {earlier[0]}."
        )
