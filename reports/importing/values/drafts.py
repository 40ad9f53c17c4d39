"""From the rows of one report to its values, or to the reasons why it has none."""

from collections.abc import Callable
from functools import lru_cache, partial
from operator import itemgetter
from typing import Any

from reports import limits
from reports.importing.files.cells import BadValue, Cell, Row, is_blank, label, quoted, shown
from reports.importing.options import REPORT_FIELDS
from reports.importing.values.column_map import ColumnMap
from reports.importing.values.notation import Notation
from reports.models import ReportState, SectionState
from reports.models.report import TAG_SEPARATOR

TOO_MANY_SECTIONS = f"The report has more than the limit of {limits.MAX_SECTIONS:,} sections."


class BadRow(Exception):
    pass


class BadReport(Exception):
    def __init__(self, reasons: dict[int, str]) -> None:
        self.reasons = reasons


class Drafter:
    def __init__(
        self, column_map: ColumnMap, notations: dict[int, Notation], delimited: bool
    ) -> None:
        self.column_map = column_map
        self.delimited = delimited
        columns = column_map.columns
        name = lru_cache(2_000)(partial(_text, limits.NAME_LENGTH))
        texts: dict[str, Callable[[Cell], Any]] = {
            "id": _id,
            "title": partial(_text, limits.TITLE_LENGTH),
            "author": name,
            "tags": lru_cache(500)(_tags),
            "section": name,
            "notes": _notes,
        }
        self.readers: dict[str | int, tuple[int, Callable[[Cell], Any]]] = {
            **{field: (i, texts.get(field) or notations[i].read) for field, i in columns.items()},
            **{i: (i, notations[i].read) for i in column_map.sections},
        }
        self.report_fields = [field for field in REPORT_FIELDS if field in columns]
        self.report_cells = itemgetter(*(columns[field] for field in self.report_fields))
        # People who type CSV leave off empty cells at the end; a row without its score was cut.
        needed = [i for field, i in columns.items() if field not in ("tags", "max_score", "notes")]
        self.shortest = max(needed + column_map.sections) + 1

    def state(self, rows: list[Row]) -> ReportState:
        values: dict[str, Any] = {}
        said_on: dict[str, Row] = {}
        sections: list[SectionState] = []
        reasons: dict[int, str] = {}
        previous = None
        for row in rows:
            line, cells = row
            try:
                if len(cells) != len(self.column_map.header):
                    cells = self._fitted(cells)
                if (report_cells := self.report_cells(cells)) != previous:
                    self._add_report_values((line, cells), values, said_on)
                    previous = report_cells
                if not self.column_map.sections:
                    sections += self._section(cells)
                elif line == rows[0][0]:
                    sections = self._section_columns(cells)
                else:
                    raise BadRow(f"Line {rows[0][0]} has the same id, and a report has one row.")
            except BadRow as error:
                reasons[line] = str(error)
        for field in ("title", "author"):
            if not reasons and field in self.column_map.columns and field not in values:
                reasons[rows[0][0]] = f"{self._heading(field)} is empty, and a report needs one."
        if reasons:
            raise BadReport(reasons)
        return ReportState(
            values.get("id", ""),
            values.get("title", ""),
            values.get("author", ""),
            values.get("published_on"),
            values.get("tags", frozenset()),
            tuple(sections),
        )

    def _fitted(self, cells: list[Cell]) -> list[Cell]:
        width = len(self.column_map.header)
        if self.delimited and (len(cells) < self.shortest or not is_blank(cells[width:])):
            hint = " A value that holds the separator needs quotation marks." * (len(cells) > width)
            raise BadRow(f"The header has {width} cells and this row has {len(cells)}.{hint}")
        return cells + [""] * (width - len(cells))

    def _add_report_values(self, row: Row, values: dict[str, Any], said_on: dict[str, Row]) -> None:
        """An empty cell contradicts nothing: people often fill in only a report's first row."""
        for field in self.report_fields:
            value = self._value(field, row[1])
            if not value:
                if field == "id":
                    raise BadRow(f"{self._heading(field)} is empty. Every row needs its id.")
            elif values.setdefault(field, value) == value:
                said_on.setdefault(field, row)
            else:
                index, (line, cells) = self.column_map.columns[field], said_on[field]
                raise BadRow(
                    f"The rows of this report disagree: {self._heading(field)} is "
                    f"{quoted(row[1][index])} here and {quoted(cells[index])} on line {line}."
                )

    def _section(self, cells: list[Cell]) -> list[SectionState]:
        given = self.readers
        name = self._value("section", cells) if "section" in given else ""
        score = self._value("score", cells) if "score" in given else None
        maximum = self._value("max_score", cells) if "max_score" in given else None
        notes = self._value("notes", cells) if "notes" in given else ""
        if not name:
            if score is None and maximum is None and not notes:
                return []
            raise BadRow(f"{self._heading('section')} is empty, and a section needs a name.")
        section = SectionState(name, score, maximum, notes)
        if maximum is not None and (problem := maximum_problem(section)):
            raise BadRow(problem)
        return [section]

    def _section_columns(self, cells: list[Cell]) -> list[SectionState]:
        return [
            SectionState(self.column_map.header[i], self._value(i, cells))
            for i in self.column_map.sections
        ]

    def _value(self, field: str | int, cells: list[Cell]) -> Any:
        """`field` may also be the position of a section's own column."""
        index, reader = self.readers[field]
        try:
            return reader(cells[index])
        except BadValue as error:
            raise BadRow(
                f"{self.column_map.header[index]} {quoted(cells[index])} {error}."
            ) from None

    def _heading(self, field: str) -> str:
        return self.column_map.header[self.column_map.columns[field]]


def maximum_problem(section: SectionState) -> str:
    name, score, maximum, _ = section
    if maximum is not None and maximum < 0:
        return f"The maximum of {quoted(name)} is below zero."
    if maximum is not None and score is not None and score > maximum:
        return f"The score of {quoted(name)}, {score}, is above its maximum of {maximum}."
    return ""


def _text(length: int, cell: Cell, clean: Callable[[Cell], str] = label) -> str:
    if isinstance(cell, tuple):
        raise BadValue(cell[1])
    text = clean(cell)
    if len(text) > length:
        raise BadValue(f"is longer than the limit of {length:,} characters")
    return text


def _id(cell: Cell) -> str:
    """Not tidied as names are: a changed id would miss the stored report, and make a second."""
    return _text(limits.ID_LENGTH, cell, lambda cell: shown(cell).replace("\0", "").strip())


def _notes(cell: Cell) -> str:
    return _text(limits.NOTES_LENGTH, cell, lambda cell: shown(cell).replace("\0", "").strip())


def _tags(cell: Cell) -> frozenset[str]:
    text = _text(limits.MAX_TAGS * (limits.NAME_LENGTH + 2), cell)
    tags = frozenset(tag.strip() for tag in text.split(TAG_SEPARATOR)) - {""}
    if len(tags) > limits.MAX_TAGS:
        raise BadValue(f"holds more than the limit of {limits.MAX_TAGS} tags")
    if any(len(tag) > limits.NAME_LENGTH for tag in tags):
        raise BadValue(f"holds a tag longer than the limit of {limits.NAME_LENGTH} characters")
    return tags
