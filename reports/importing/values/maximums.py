"""Maximums that are not in a column: one for all, a template's, a row's, or a heading's."""

import re
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal

from reports.importing.files.cells import BadValue, Cell, Row, label, quoted, refusing
from reports.importing.files.headings import fold
from reports.importing.refusal import FileRefused, Question
from reports.importing.values.column_map import ColumnMap
from reports.importing.values.notation import Notation
from reports.importing.values.numbers import typed_number
from reports.models import SectionState

POINTS = r"(points?|pts|marks?|scores?)"
ROW_NAME = re.compile(
    rf"\W*((total |max(imum|\.)? )?({POINTS} )?(possible|available)( {POINTS})?|out of"
    rf"|(max(imum|\.)? ?|full |perfect |highest possible ){POINTS}|total (points|marks)"
    r"|maximums?|(?-i:MAX|max)|max\.|満点|配点|满分)\W*",
    re.I,
)
NUMBER = r"(\d{1,6}(?:[.,]\d\d?)?)"
# “Q. 1 /2.00”, “Essay (out of 20)” or “Lab [5 pts]”. Not “Mar/25”, nor “Quiz (2)”.
IN_HEADING = re.compile(
    rf"(?:\S (?:/|out of )|[(\[](?:/|out of |max\.? ?)){NUMBER}[)\]]?$"
    rf"|[(\[]{NUMBER} ?(?:points?|pts?|marks?)[)\]]$|[^\W\d]/(\d+[.,]\d\d)$",
    re.I,
)


class Maximums:
    def __init__(self, column_map: ColumnMap, listed: Iterable[SectionState]) -> None:
        self.column_map, options = column_map, column_map.options
        self.line = options.max_row
        self.row: Row | None = None
        if self.line and not column_map.wide:
            raise FileRefused("A row of maximums needs a column for each section.", "max_row")
        with refusing(f"The maximum {quoted(options.maximum)}", "maximum"):
            self.default = typed_number(options.maximum) if options.maximum else None
        if self.default is not None and self.default < 0:
            raise FileRefused("A maximum cannot be below zero.", "maximum")
        read = () if "max_score" in options.columns or column_map.exported else column_map.sections
        found = ((i, IN_HEADING.search(column_map.header[i])) for i in read)
        headed = {column_map.names[i]: "".join(m.groups("")) for i, m in found if m}
        self.in_headings = {name: typed_number(text) for name, text in headed.items()}
        tops = {s.name: s.max_score for s in listed if s.max_score is not None}
        self.named = {fold(name): top for name, top in (self.in_headings | tops).items()}
        self.given = bool(self.named or options.maximum)
        # What the row says, by section.
        self.from_row: dict[str, Decimal] = {}
        # Where a row would say that it holds the maximums.
        self.labels = sorted({*column_map.columns.values(), 0} - {*column_map.sections})

    def claims(self, row: Row) -> bool:
        """Whether this row of a file with score columns holds, or may hold, the maximums."""
        line, cells = row
        if line == self.line or (self.line is None and not self.row and self._name(cells)):
            self.row = row
        return self.row is row

    def question(self) -> Question | None:
        if not self.row or self.line:
            return None
        line, cells = self.row
        values = ", ".join(label(cells[i])[:12] or "nothing" for i in self.column_map.sections[:8])
        return Question(
            "max_row",
            f"Line {line} is named {quoted(self._name(cells))}, and has {values}. "
            "Are those the maximums?",
            {str(line): "They are the maximums", "0": "It is a report"},
        )

    def settle(self, notations: dict[int, Notation]) -> None:
        if not self.line:
            return
        if not self.row:
            raise FileRefused(f"Line {self.line} is not a row below the header.", "max_row")
        for index in self.column_map.sections:
            name, cell = self.column_map.names[index], self.row[1][index]
            what = f"Line {self.line}: the maximum of {name}, {quoted(cell)},"
            # Gradebooks write "(read only)" or the like above a column without a maximum.
            with refusing(what, "max_row") if has_digits(cell) else suppress(BadValue):
                if (maximum := notations[index].read(cell)[0]) is not None:
                    self.take({name: maximum})
        if not self.from_row:
            raise FileRefused(f"Line {self.line} has no number under a score column.", "max_row")

    def take(self, from_row: dict[str, Decimal]) -> None:
        self.from_row |= from_row
        self.named |= {fold(name): top for name, top in from_row.items()}
        self.given |= bool(from_row)

    def name_of(self, row: Row) -> str:
        """What a row is called, by which it is found in the next file."""
        return " ".join(label(cell) for i, cell in enumerate(row[1]) if i in self.labels).strip()

    def filled(self, section: SectionState) -> SectionState:
        if section.max_score is not None or not self.given:
            return section
        return section._replace(max_score=self.named.get(fold(section.name), self.default))

    def _name(self, cells: list) -> str:
        texts = (cell for index in self.labels if isinstance(cell := cells[index], str))
        return next((text for text in texts if len(text) < 50 and ROW_NAME.fullmatch(text)), "")


def has_digits(cell: Cell) -> bool:
    return any(map(str.isdigit, label(cell)))


def maximum_problem(section: SectionState) -> str:
    name, score, maximum, *_ = section
    if maximum is not None and maximum < 0:
        return f"The maximum of {quoted(name)} is below zero."
    if maximum is not None and score is not None and score > maximum:
        return f"The score of {quoted(name)}, {score}, is above its maximum of {maximum}."
    return ""
