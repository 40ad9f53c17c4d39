"""From the cells of one row to their values."""

from collections.abc import Callable, Collection
from functools import lru_cache, partial
from operator import itemgetter
from typing import Any

from reports import limits
from reports.formulas import escape
from reports.importing.files.cells import BadValue, Cell, is_blank, quoted
from reports.importing.files.table import Table
from reports.importing.options import LABELS, REPORT_FIELDS, Options
from reports.importing.refusal import FileRefused
from reports.importing.values.column_map import ColumnMap
from reports.importing.values.notation import DateColumn, Notation
from reports.importing.values.texts import (
    CHECKLIST_READERS,
    read_id,
    read_notes,
    read_pass_mark,
    read_tags,
    read_text,
)
from reports.models.history import as_text
from reports.models.labels import key_of

# A report's own values where the file has none.
EMPTY: dict[str, Any] = dict.fromkeys(REPORT_FIELDS, "") | {
    "published_on": None,
    "tags": frozenset(),
}
NEEDED = ("id", "title", "author", "published_on", "section", "score")


class BadRow(Exception):
    pass


class RowReader:
    def __init__(
        self, table: Table, column_map: ColumnMap, options: Options, notations: dict[int, Notation]
    ) -> None:
        self.table, self.column_map = table, column_map
        columns, more = column_map.columns, column_map.more
        # Whether a score is its report's total, and not its section's.
        self.totals = options.score_per == "report" and "score" in columns
        texts: dict[str, Callable[[Cell], Any]] = {
            **{f: lru_cache(2_000)(partial(read_text, a.length)) for f, a in REPORT_FIELDS.items()},
            "id": read_id,
            "tags": lru_cache(500)(read_tags),
            "section": lru_cache(2_000)(partial(read_text, limits.NAME_LENGTH)),
            "notes": read_notes,
            "comment": partial(read_notes, length=limits.COMMENT_LENGTH),
            "pass_mark": lru_cache(100)(read_pass_mark),
            "template": lru_cache(100)(partial(read_text, limits.NAME_LENGTH)),
            **{name: lru_cache(200)(read) for name, read in CHECKLIST_READERS.items()},
        }
        del texts["published_on"]
        # By field, or by position for the columns of which a file may have many.
        self.readers: dict[str | int, tuple[int, Callable[[Cell], Any]]] = {
            **{field: (i, texts.get(field) or notations[i].read) for field, i in columns.items()},
            **{f"{field} {i}": (i, texts[field]) for field in more for i in more[field]},
            **{i: (i, read_notes) for i in column_map.notes.values()},
            **{i: (i, notations[i].read) for i in column_map.numbers},
        }
        self.fixed = {
            f: _fixed(f, text, texts.get(f), options) for f, text in options.fixed.items()
        }
        self.defaults = EMPTY | self.fixed
        # The fixed values that tell one report from another, as text.
        self.fixed_names = [
            f"{field}={as_text(compared(field, self.fixed[field]))}"
            for field in REPORT_FIELDS
            if field in self.fixed
        ]
        # Without ids, it is what brings a report's rows together.
        self.needs_title = "title" in columns and not (
            "title" in self.fixed or "id" in columns or column_map.sections
        )
        self.report_fields = [field for field in REPORT_FIELDS if field in columns]
        self.report_columns = [columns[field] for field in self.report_fields]
        self.report_columns += [
            index for field in self.report_fields for index in more.get(field, ())
        ]
        self.report_cells: Callable[[list[Cell]], object] = (
            itemgetter(*self.report_columns) if self.report_columns else lambda cells: ()
        )
        # People who type CSV leave off empty cells at the end; a row without its score was cut.
        needed = [columns[field] for field in NEEDED if field in columns]
        self.shortest = max(needed + column_map.sections, default=0) + 1
        self.width = len(column_map.header)

    def value(self, field: str | int, cells: list[Cell]) -> Any:
        index, reader = self.readers[field]
        try:
            return reader(cells[index])
        except BadValue as error:
            raise self.fault(index, cells, error) from None

    def fault(self, index: int, cells: list[Cell], error: BadValue) -> BadRow:
        return BadRow(f"{self.column_map.names[index]} {quoted(cells[index])} {error}.")

    def report_value(self, field: str, cells: list[Cell]) -> Any:
        """From all of the field's columns."""
        value = self.value(field, cells)
        for index in self.column_map.more.get(field, ()):
            part = self.value(f"{field} {index}", cells)
            if field == "tags":
                value |= part
            elif len(value := f"{value} {part}".strip()) > (limit := REPORT_FIELDS[field].length):
                raise BadRow(
                    f"The {field} {quoted(value)} is longer than the limit of {limit} characters."
                )
        return value

    def filled(self, field: str, cells: list[Cell]) -> Any:
        """With the fixed value, where the row has none."""
        return (field in self.readers and self.report_value(field, cells)) or self.defaults[field]

    def heading(self, field: str) -> str:
        return self.column_map.names[self.column_map.columns[field]]

    def merged(self, line: int) -> Collection[int]:
        """The positions in this line that were filled from a merged range."""
        return self.table.copies.get(line, ())

    def is_ragged(self, cells: list[Cell]) -> bool:
        return self.table.delimited and (
            len(cells) < self.shortest or not is_blank(cells[self.width :])
        )

    def fitted(self, cells: list[Cell]) -> list[Cell]:
        if self.is_ragged(cells):
            hint = " A value that holds the separator needs quotation marks."
            raise BadRow(
                f"The header has {self.width} cells and this row has {len(cells)}."
                + hint * (len(cells) > self.width)
            )
        return cells + [""] * (self.width - len(cells))


def compared(field: str, value: Any) -> Any:
    """What two rows have in common if they say the same. A team's labels ignore case."""
    if field == "tags":
        return frozenset(map(key_of, value))
    return key_of(value) if field in ("author", "subject") else value


def _fixed(field: str, text: str, reader: Callable[[Cell], Any] | None, options: Options) -> Any:
    if reader is None:
        dates = DateColumn("", options.date_order, 1)
        dates.observe(0, text)
        if dates.question():
            raise FileRefused(f"Write the date {quoted(text)} as year-month-day.", "fixed")
        reader = dates.read
    try:
        value = reader(escape(text))
    except BadValue as error:
        raise FileRefused(
            f"The fixed {LABELS[field].lower()} {quoted(text)} {error}.", "fixed"
        ) from None
    if not value and value != 0:
        raise FileRefused(f"The fixed {LABELS[field].lower()} is empty.", "fixed")
    return value
