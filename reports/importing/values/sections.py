"""From one row to its sections: one of them, or one for each score column."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError

from reports.importing.files.cells import Cell, Row, label, quoted
from reports.importing.files.exports import CHECKLIST
from reports.importing.values.maximums import Maximums, maximum_problem
from reports.importing.values.row_reader import BadRow, RowReader
from reports.importing.values.texts import read_notes
from reports.importing.values.words import Worth, worth_of
from reports.models import SectionState
from reports.models.checklist import checked

MERGED = "is merged with another cell, and would count more than once. Give each cell its own score"


class SectionReader:
    """Leaves out the maximums that come from elsewhere, though scores are held to them."""

    def __init__(self, reader: RowReader, listed: Iterable[SectionState]) -> None:
        self.reader, self.words = reader, reader.words
        self.column_map = column_map = reader.column_map
        self.maximums = Maximums(column_map, listed)
        empty = worth_of("an empty score", column_map.options.empty, "empty")
        self.empty = None if column_map.exported or column_map.totals else empty
        # A total is meant to stand on each of its rows.
        self.copies = {} if column_map.totals else reader.table.copies
        self.parts = [name for name in CHECKLIST if name in column_map.places]
        # With one row a section, the columns of its score, its maximum and its notes.
        self.of_section = list(map(column_map.columns.get, ("score", "max_score", "notes")))

    def of_row(self, row: Row) -> list[SectionState]:
        reader, column_map = self.reader, self.column_map
        if column_map.sections:
            names, (notes, tops) = column_map.names, column_map.beside.values()
            scores = column_map.sections
            return [self._read(names[i], row, i, tops.get(i), notes.get(i)) for i in scores]
        name = reader.value("section", row[1]) or reader.fixed.get("section", "")
        if column_map.totals:
            section = SectionState(name, notes=reader.value("notes", row[1]))
        else:
            section = self._read(name, row, *self.of_section)
        if not name and section != SectionState(""):
            heading = reader.heading("section") if "section" in column_map.places else "The section"
            raise BadRow(f"{heading} is empty, and a section needs a name.")
        return [self._with_parts(section, row[1]) if self.parts else section] if name else []

    def total(self, row: Row) -> SectionState:
        """A total is the sum of a report's sections, so it becomes a section of its own."""
        score, top, _ = self.of_section
        return self._read(self.reader.heading("score"), row, score, top, None)

    def own_worth(self, index: int, cells: list[Cell]) -> Worth | None:
        """That of a word in the section that the row names, or in this one column."""
        named = [label(cells[place]) for place in self.column_map.of(["section"])]
        return self.words.own_worth(cells[index], *named, self.column_map.names[index])

    def without_copied_scores(self, row: Row) -> Row:
        """For the file of rejects, which has no merged cells to show that they are copies."""
        copies = self.reader.table.copies.get(row[0], {}).keys() & self.column_map.scores
        return row[0], ["" if index in copies else cell for index, cell in enumerate(row[1])]

    def _read(
        self, name: str, row: Row, index: int | None, top: int | None, notes: int | None
    ) -> SectionState:
        """Takes the columns of its score, its maximum and its notes."""
        reader, (line, cells) = self.reader, row
        score, maximum, answer = None, None, ""
        if index is not None:
            if self.words.own and (worth := self.own_worth(index, cells)):
                score, answer = reader.cell(index, cells, lambda _: worth.checked()), worth.answer
            else:
                score, maximum = reader.cell(index, cells, reader.notations[index].read)
            if score is None and name and not label(cells[index]):
                score = self.empty
            elif score is not None and index in self.copies.get(line, ()):
                raise BadRow(f"{self.column_map.names[index]} {quoted(cells[index])} {MERGED}.")
        if top is not None:
            own, _ = reader.cell(top, cells, reader.notations[top].read)
            maximum = maximum if own is None else own
        text = "" if notes is None else reader.cell(notes, cells, read_notes)
        section = SectionState(name, score, maximum, text, answer)
        held = self.maximums.filled(section)
        if held.max_score is not None and name and (problem := maximum_problem(held)):
            raise BadRow(problem)
        return section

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
