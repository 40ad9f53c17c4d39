"""The rows of an export, read a batch at a time, and their CSV form."""

import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import QuerySet

from reports import formulas
from reports.analysis.scope import Scope
from reports.models import FlatReport
from reports.models.report import TAG_SEPARATOR

BATCH_SIZE = 500

Cell = str | int | Decimal | date | None
Row = Sequence[Cell]

REPORT_COLUMNS = {
    "id": "external_id",
    "title": "title",
    "author": "author_name",
    "published_on": "published_on",
    "tags": "tags",
}


class RowFormat(NamedTuple):
    """What follows a report's own cells: headers and their columns, and how those become rows."""

    columns: dict[str, str]
    split: Callable[[Sequence[Any]], Iterable[Row]]

    @property
    def header(self) -> list[str]:
        return [*REPORT_COLUMNS, *self.columns]

    def rows(self, reports: QuerySet[FlatReport]) -> list[Row]:
        found = reports.order_by("pk").values_list(*REPORT_COLUMNS.values(), *self.columns.values())
        return [
            (external_id, title, author, day, TAG_SEPARATOR.join(tags), *cells)
            for external_id, title, author, day, tags, *rest in found
            for cells in self.split(rest)
        ]


def _each_section(arrays: Sequence[Any]) -> Iterable[Row]:
    """A report without sections still gets a row, or it would be missing from the file."""
    return list(zip(*arrays, strict=True)) or [(None,) * len(arrays)]


ROW_FORMATS = {
    "reports": RowFormat(
        {"section_count": "section_count", "total_score": "total_score"}, lambda cells: [cells]
    ),
    "sections": RowFormat(
        {
            "section": "section_names",
            "score": "section_scores",
            "max_score": "section_maximums",
            "notes": "section_notes",
        },
        _each_section,
    ),
}


def batches(scope: Scope, row_format: RowFormat) -> Iterator[list[Row]]:
    """The header, then the selected reports, oldest first.

    No cursor or transaction stays open between batches, so a slow or vanished client holds
    nothing, and a pooler may hand each query to another connection. Key ranges are cut before the
    filters apply, so that no misjudged filter can make every batch scan the whole table.
    """
    yield [row_format.header]
    rows, keys = scope.rows, scope.team_rows.order_by("pk").values_list("pk", flat=True)
    ahead = keys
    while span := list(ahead[:BATCH_SIZE]):
        yield row_format.rows(rows.filter(pk__gte=span[0], pk__lte=span[-1]))
        ahead = keys.filter(pk__gt=span[-1])


class _Echo:
    def write(self, line: str) -> str:
        return line


def as_csv(source: Iterable[list[Row]], newline: str = "\r\n") -> Iterator[str]:
    # The writer keeps its CRLF, since it quotes only the line breaks that it would itself write.
    writer = csv.writer(_Echo())
    for batch in source:
        escaped = ([formulas.escape(c) if isinstance(c, str) else c for c in row] for row in batch)
        yield "".join(writer.writerow(row).removesuffix("\r\n") + newline for row in escaped)
