"""Maximums that are not in a column: one for all, a template's, a row's, or a heading's."""

import re
from decimal import Decimal

from reports.importing.files.cells import BadValue, Row, label, quoted
from reports.importing.files.headings import fold
from reports.importing.options import Options
from reports.importing.questions import Question
from reports.importing.refusal import FileRefused
from reports.importing.values.column_map import ColumnMap
from reports.importing.values.notation import Notation
from reports.importing.values.numbers import typed_number
from reports.models import ReportState, SectionState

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
    def __init__(self, column_map: ColumnMap, options: Options, named: dict[str, Decimal]) -> None:
        self.column_map = column_map
        scores = (
            [] if "max_score" in options.columns or column_map.exported else column_map.sections
        )
        found = ((i, IN_HEADING.search(column_map.header[i])) for i in scores)
        self.in_headings = {
            column_map.names[i]: typed_number("".join(m.groups(""))) for i, m in found if m
        }
        self.named = {fold(name): top for name, top in (self.in_headings | named).items()}
        self.line = options.max_row
        self.row: Row | None = None
        # What the row says, by section.
        self.from_row: dict[str, Decimal] = {}
        # Where a row would say that it holds the maximums.
        self.labels = sorted({*column_map.columns.values(), 0} - {*column_map.sections})
        try:
            self.default = typed_number(options.maximum) if options.maximum else None
        except BadValue as error:
            raise FileRefused(
                f"The maximum {quoted(options.maximum)} {error}.", "maximum"
            ) from None
        if self.default is not None and self.default < 0:
            raise FileRefused("A maximum cannot be below zero.", "maximum")
        self.given = bool(self.named or self.line or options.maximum)
        if self.line and not column_map.sections:
            raise FileRefused("A row of maximums needs a column for each section.", "max_row")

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
            try:
                maximum, _ = notations[index].read(cell)
            except BadValue as error:
                # Gradebooks write "(read only)" or the like above a column without a maximum.
                if any(character.isdigit() for character in label(cell)):
                    raise FileRefused(
                        f"Line {self.line}: the maximum of {name}, {quoted(cell)}, {error}.",
                        "max_row",
                    ) from None
            else:
                if maximum is not None:
                    self.from_row[name] = self.named[fold(name)] = maximum
        if not self.from_row:
            raise FileRefused(f"Line {self.line} has no number under a score column.", "max_row")

    @property
    def row_name(self) -> str:
        """What the chosen row is called, by which it is found in the next file."""
        return self.name_of(self.row) if self.row else ""

    def name_of(self, row: Row) -> str:
        return " ".join(label(cell) for i, cell in enumerate(row[1]) if i in self.labels).strip()

    def filled(self, section: SectionState) -> SectionState:
        if section.max_score is not None:
            return section
        return section._replace(max_score=self.named.get(fold(section.name), self.default))

    def given_to(self, state: ReportState) -> ReportState:
        return state._replace(sections=tuple(map(self.filled, state.sections)))

    def _name(self, cells: list) -> str:
        texts = (cell for index in self.labels if isinstance(cell := cells[index], str))
        return next((text for text in texts if len(text) < 50 and ROW_NAME.fullmatch(text)), "")


def maximum_problem(section: SectionState) -> str:
    name, score, maximum, *_ = section
    if maximum is not None and maximum < 0:
        return f"The maximum of {quoted(name)} is below zero."
    if maximum is not None and score is not None and score > maximum:
        return f"The score of {quoted(name)}, {score}, is above its maximum of {maximum}."
    return ""
