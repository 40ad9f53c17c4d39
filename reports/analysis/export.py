"""The rows of an export, read a batch at a time, and their CSV form."""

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

BATCH_SIZE = 500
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
SECTION_COLUMNS = {
    "section": "section_names",
    "score": "section_scores",
    "max_score": "section_maximums",
    "notes": "section_notes",
}
MOST_SECTION_COLUMNS = limits.FILE_COLUMNS - len(REPORT_COLUMNS) - len(RESULT_COLUMNS)


class TooLarge(Exception):
    """The message is for the person exporting."""


class Layout:
    """One row a report. A layout says what follows a report's own cells."""

    description = "one row a report"
    columns = tuple(RESULT_COLUMNS.values())

    def __init__(self, scope: Scope) -> None:
        self.header = [*REPORT_COLUMNS, *RESULT_COLUMNS]

    def split(self, values: Sequence[Any]) -> Iterable[Row]:
        return [values]

    def rows(self, reports: QuerySet[FlatReport]) -> list[Row]:
        found = reports.order_by("pk").values_list(*REPORT_COLUMNS.values(), *self.columns)
        return [
            (external_id, title, author, day, TAG_SEPARATOR.join(tags), *cells)
            for external_id, title, author, day, tags, *rest in found
            for cells in self.split(rest)
        ]


class SectionRows(Layout):
    description = "one row a section"
    columns = ("subject_name", *SECTION_COLUMNS.values())

    def __init__(self, scope: Scope) -> None:
        self.header = [*REPORT_COLUMNS, *SECTION_COLUMNS, "subject"]

    def split(self, values: Sequence[Any]) -> Iterable[Row]:
        """A report without sections still gets a row, or it would be missing from the file."""
        subject, *arrays = values
        sections = list(zip(*arrays, strict=True)) or [(None,) * len(arrays)]
        return [(*section, subject) for section in sections]


class SectionColumns(Layout):
    """Columns are in the order in which sections first appear, so new ones go on the right."""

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
            self.header.append(next(text for text in headings if text.casefold() not in taken))
            taken.add(self.header[-1].casefold())

    def split(self, values: Sequence[Any]) -> Iterable[Row]:
        names, scores, *results = values
        cells: list[Cell] = [None] * len(self.places)
        for key, score in zip(numbered(names), scores, strict=True):
            if key in self.places:
                cells[self.places[key]] = score
            elif score is not None:
                raise TooLarge("A new section was scored during the export. Export again.")
        return [(*results, *cells)]


LAYOUTS = {"reports": Layout, "wide": SectionColumns, "sections": SectionRows}


def batches(scope: Scope, layout: Layout) -> Iterator[list[Row]]:
    """The header, then the selected reports, oldest first.

    No cursor or transaction stays open between batches, so a slow or vanished client holds
    nothing, and a pooler may hand each query to another connection. Key ranges are cut before the
    filters apply, so that no misjudged filter can make every batch scan the whole table.
    """
    yield [layout.header]
    rows, keys = scope.rows, scope.team_rows.order_by("pk").values_list("pk", flat=True)
    ahead = keys
    while span := list(ahead[:BATCH_SIZE]):
        yield layout.rows(rows.filter(pk__gte=span[0], pk__lte=span[-1]))
        ahead = keys.filter(pk__gt=span[-1])


def as_csv(source: Iterable[list[Row]], newline: str = "\r\n") -> Iterator[str]:
    for batch in source:
        yield "".join(",".join(map(_csv_cell, row)) + newline for row in batch)


def _csv_cell(cell: Cell) -> str:
    if isinstance(cell, str):
        text = formulas.escape(cell)
        return '"' + text.replace('"', '""') + '"' if NEEDS_QUOTES.search(text) else text
    return "" if cell is None else str(cell).lower()
