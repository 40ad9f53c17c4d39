"""From one row to its sections: one of them, or one for each score column."""

from decimal import Decimal

from django.core.exceptions import ValidationError

from reports import limits
from reports.importing.files.cells import BadValue, Cell, Row, label, quoted
from reports.importing.files.exports import CHECKLIST
from reports.importing.values.maximums import Maximums, maximum_problem
from reports.importing.values.row_reader import BadRow, RowReader
from reports.importing.values.words import Words, Worth, worth_of
from reports.models import SectionState
from reports.models.checklist import checked


class SectionReader:
    """Leaves out the maximums that come from elsewhere, though scores are held to them."""

    def __init__(self, reader: RowReader, maximums: Maximums, words: Words, empty: str) -> None:
        self.reader, self.column_map, self.maximums = reader, reader.column_map, maximums
        columns = self.column_map.columns
        self.words = words
        self.empty = (
            None if self.column_map.exported else worth_of("an empty score", empty, "empty")
        )
        self.parts = [name for name in CHECKLIST if name in columns]
        self.score_columns = {*self.column_map.sections}
        if "score" in columns:
            self.score_columns.add(columns["score"])

    def of_row(self, cells: list[Cell]) -> list[SectionState]:
        reader, given = self.reader, self.reader.readers
        name = reader.value("section", cells) if "section" in given else ""
        name = name or reader.fixed.get("section")
        notes = reader.value("notes", cells) if "notes" in given else ""
        if reader.totals:
            section = SectionState(name or "", notes=notes)
        else:
            section = self._scored(name or "", cells, notes)
        if name:
            return [self._with_parts(section, cells) if self.parts else section]
        if section == SectionState(""):
            return []
        heading = reader.heading("section") if "section" in given else "The section"
        raise BadRow(f"{heading} is empty, and a section needs a name.")

    def of_columns(self, cells: list[Cell]) -> list[SectionState]:
        value, names = self.reader.value, self.column_map.names
        beside, tops = self.column_map.notes, self.column_map.maximums
        sections = []
        for index in self.column_map.sections:
            score, maximum, answer = self._score(index, cells, names[index])
            if index in tops and (own := value(tops[index], cells)[0]) is not None:
                maximum = own
            notes = value(beside[index], cells) if index in beside else ""
            sections.append(
                self._checked(SectionState(names[index], score, maximum, notes, answer))
            )
        return sections

    def own_worth(self, index: int, cells: list[Cell]) -> Worth | None:
        """That of a word in this one column, or in the section that the row names."""
        columns, places = self.column_map.columns, [self.column_map.names[index]]
        if "section" in columns:
            places.insert(0, label(cells[columns["section"]]))
        return self.words.own_worth(cells[index], *places)

    @property
    def total_name(self) -> str:
        return self.reader.heading("score")[: limits.NAME_LENGTH]

    def total(self, cells: list[Cell]) -> SectionState:
        """A total is the sum of a report's sections, so it becomes a section of its own."""
        return self._scored(self.total_name, cells, "")

    def refuse_merged_scores(self, line: int, cells: list[Cell]) -> None:
        for index in self.score_columns.intersection(self.reader.merged(line)):
            if self._score(index, cells, "")[0] is not None:
                raise BadRow(
                    f"{self.column_map.names[index]} {quoted(cells[index])} is merged with another "
                    "cell, and would count more than once. Give each cell its own score."
                )

    def without_copied_scores(self, row: Row) -> Row:
        """For the file of rejects, which has no merged cells to show that they are copies."""
        copies = self.score_columns.intersection(self.reader.merged(row[0]))
        if not copies:
            return row
        return row[0], ["" if index in copies else cell for index, cell in enumerate(row[1])]

    def _scored(self, name: str, cells: list[Cell], notes: str) -> SectionState:
        value, given = self.reader.value, self.reader.readers
        score, maximum, answer = None, None, ""
        if "score" in given:
            score, maximum, answer = self._score(given["score"][0], cells, name)
        if "max_score" in given and (own := value("max_score", cells)[0]) is not None:
            maximum = own
        return self._checked(SectionState(name, score, maximum, notes, answer))

    def _score(
        self, index: int, cells: list[Cell], name: str
    ) -> tuple[Decimal | None, Decimal | None, str]:
        """With the maximum that the same cell gives, and the answer that it is."""
        if self.words.own and (worth := self.own_worth(index, cells)):
            try:
                return worth.checked(), None, worth.answer
            except BadValue as error:
                raise self.reader.fault(index, cells, error) from None
        score, maximum = self.reader.value(index, cells)
        if score is None and name and not self.reader.totals and not label(cells[index]):
            score = self.empty
        return score, maximum, ""

    def _with_parts(self, section: SectionState, cells: list[Cell]) -> SectionState:
        parts = {name: part for name in self.parts if (part := self.reader.value(name, cells))}
        try:
            whole = checked(section._replace(**parts)) if parts else section
        except ValidationError as error:
            raise BadRow(error.messages[0]) from None
        if section.score is not None and whole.score != section.score:
            raise BadRow(
                f"The answer {quoted(whole.answer)} is not worth the score of {section.score}. "
                "Correct both, or leave one of them empty."
            )
        return whole

    def _checked(self, section: SectionState) -> SectionState:
        held = self.maximums.filled(section) if self.maximums.given else section
        if held.max_score is not None and section.name and (problem := maximum_problem(held)):
            raise BadRow(problem)
        return section
