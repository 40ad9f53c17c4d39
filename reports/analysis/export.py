"""The rows of an export, and their CSV form."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from itertools import chain, count
from typing import Any

from django.db.models import Min, QuerySet

from reports import formulas, limits
from reports.analysis.history import numbered
from reports.analysis.scope import Scope
from reports.models import FlatReport
from reports.models.labels import TAG_SEPARATOR
from reports.models.verdict import Verdict

# The csv module would leave semicolons and tabs bare, and spreadsheets split at those too.
NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')

Cell = str | bool | int | Decimal | date | None
Row = Sequence[Cell]

REPORT_COLUMNS = {
    "id": "external_id",
    "title": "title",
    "author": "author_name",
    "published_on": "published_on",
    "tags": "tags",
}
RESULT_COLUMNS = {
    "section_count": "section_count",
    "total_score": "total_score",
    "subject": "subject_name",
    "max_total": "max_total",
    "percent": "percent",
    "passed": "passed",
}
# What no page sorts or counts by is not in the flat table, and is read from the report itself.
DETAIL_COLUMNS = {
    "pass_mark": "pass_mark",
    "comment": "report__comment",
    "template": "template__name",
}
CLOSING_HEADINGS = (*DETAIL_COLUMNS, "verdict", "reason")
CHECKLIST = ("answer", "answers", "critical", "required", "heading", "guidance")
SECTION_COLUMNS = {
    "section": "report__sections__name",
    **{name: f"report__sections__{name}" for name in ("score", "max_score", "notes")},
    "subject": "subject_name",
    **DETAIL_COLUMNS,
    **{name: f"report__sections__{name}" for name in CHECKLIST},
}
MOST_SECTION_COLUMNS = limits.FILE_COLUMNS - len(
    [*REPORT_COLUMNS, *RESULT_COLUMNS, *CLOSING_HEADINGS]
)


class TooLarge(Exception):
    """The message is for the person exporting."""


class Layout:
    """One row a report. A layout says what follows a report's own cells."""

    description = "one row a report"
    columns: Sequence[str] = (
        *RESULT_COLUMNS.values(),
        *DETAIL_COLUMNS.values(),
        "failed_critical",
        "unanswered",
    )
    order: Sequence[str] = ("pk",)

    def __init__(self, scope: Scope) -> None:
        self.header = [*REPORT_COLUMNS, *RESULT_COLUMNS, *CLOSING_HEADINGS]

    def cells(self, values: Sequence[Any]) -> Row:
        *results, percent, passed, mark, comment, template, failed, unanswered = values
        verdict = Verdict(passed, percent, mark, tuple(failed), tuple(unanswered))
        return *results, percent, passed, mark, comment, template, verdict.word, verdict.reason

    def rows(self, reports: QuerySet[FlatReport]) -> list[Row]:
        found = reports.values_list(*REPORT_COLUMNS.values(), *self.columns).order_by(*self.order)
        return [
            (external_id, title, author, day, TAG_SEPARATOR.join(tags), *self.cells(rest))
            for external_id, title, author, day, tags, *rest in found
        ]


class SectionRows(Layout):
    """A report without sections still gets a row, or it would be missing from the file."""

    description = "one row a section"
    columns = tuple(SECTION_COLUMNS.values())
    order = ("pk", "report__sections__position", "report__sections__id")

    def __init__(self, scope: Scope) -> None:
        self.header = [*REPORT_COLUMNS, *SECTION_COLUMNS]

    def cells(self, values: Sequence[Any]) -> Row:
        return values


class SectionColumns(Layout):
    """Columns are in the order in which sections first appear."""

    description = "one column a section"
    columns = ("section_names", "section_scores", *Layout.columns)

    def __init__(self, scope: Scope) -> None:
        super().__init__(scope)
        self.places: dict[tuple[str, int], int] = {}
        lists = scope.rows.values_list("section_names").annotate(first=Min("pk")).order_by("first")
        for names, _ in lists:
            for key in numbered(names):
                self.places.setdefault(key, len(self.places))
            if len(self.places) > MOST_SECTION_COLUMNS:
                raise TooLarge(
                    f"These reports have more than {MOST_SECTION_COLUMNS:,} different sections. "
                    "Narrow the filters, or export one row a section."
                )
        # Power BI and Excel's tables take headings that differ only in case for the same one.
        taken = set(self.header)
        for name, _ in self.places:
            headings = chain([name], (f"{name} ({number})" for number in count(2)))
            heading = next(text for text in headings if text.casefold() not in taken)
            self.header.insert(-len(CLOSING_HEADINGS), heading)
            taken.add(heading.casefold())

    def cells(self, values: Sequence[Any]) -> Row:
        names, scores, *rest = values
        cells: list[Cell] = [None] * len(self.places)
        for key, score in zip(numbered(names), scores, strict=True):
            if key in self.places:
                cells[self.places[key]] = score
            elif score is not None:
                raise TooLarge("A new section was scored during the export. Export again.")
        others = super().cells(rest)
        return *others[: len(RESULT_COLUMNS)], *cells, *others[len(RESULT_COLUMNS) :]


LAYOUTS = {"reports": Layout, "wide": SectionColumns, "sections": SectionRows}


def as_csv(source: Iterable[list[Row]], newline: str = "\r\n") -> Iterator[str]:
    for batch in source:
        yield "".join(",".join(map(_csv_cell, row)) + newline for row in batch)


def _csv_cell(cell: Cell) -> str:
    if isinstance(cell, str):
        text = formulas.escape(cell)
        return '"' + text.replace('"', '""') + '"' if NEEDS_QUOTES.search(text) else text
    return "" if cell is None else str(cell).lower()
