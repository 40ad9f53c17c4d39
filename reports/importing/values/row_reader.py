"""From the cells of one row to their values."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from reports.formulas import escape
from reports.importing.files.cells import BadValue, Cell, is_blank, quoted, refusing
from reports.importing.files.table import Table
from reports.importing.options import LABELS, REPORT_FIELDS
from reports.importing.refusal import FileRefused
from reports.importing.values.column_map import ColumnMap
from reports.importing.values.notation import DateColumn, Notation
from reports.importing.values.scores import ScoreColumn
from reports.importing.values.texts import READERS
from reports.importing.values.words import Words
from reports.models import SectionState
from reports.models.labels import key_of

# A report's own values where the file has none.
EMPTY: dict[str, Any] = dict.fromkeys(REPORT_FIELDS, "")
EMPTY |= {"published_on": None, "tags": frozenset()}
# People who type CSV leave off empty cells at the end, but a row without one of these was cut.
NEEDED = ("id", "title", "author", "published_on", "section", "score")


class BadRow(Exception):
    pass


class RowReader:
    """`listed` are the sections of the chosen template."""

    def __init__(self, table: Table, column_map: ColumnMap, listed: Iterable[SectionState]) -> None:
        self.table, self.column_map, self.width = table, column_map, len(table.header)
        columns, names, options = column_map.columns, column_map.names, column_map.options
        self.words = Words(options.words, listed)
        tops = [*column_map.of(["max_score"]), *column_map.beside["max_score"].values()]
        count = len(numbers := column_map.scores + tops) + 1
        self.notations: dict[int, Notation] = {
            index: ScoreColumn(names[index], options, self.words, count) for index in numbers
        }
        self.readers: dict[str, Callable[[Cell], Any]] = {
            field: read if field in ("id", "notes", "comment") else lru_cache(1_000)(read)
            for field, read in READERS.items()
        }
        self.fixed = {f: self._fixed(f, text) for f, text in options.fixed.items()}
        self.defaults = EMPTY | self.fixed
        if (index := columns.get("published_on")) is not None:
            if index in self.notations:
                raise FileRefused("One column cannot hold both the date and a score.", "columns")
            self.notations[index] = DateColumn(names[index], options.date_order, count)
            self.readers["published_on"] = self.notations[index].read
        # The field that names a report, unless it has a fixed value.
        name = "title" if "title" in {*columns, *self.fixed} else "subject"
        self.name = name if name in columns.keys() - self.fixed.keys() else ""
        # Without ids, it is what brings a report's rows together.
        self.needs_name = bool(self.name) and not (column_map.has_ids or column_map.wide)
        needed = [columns[field] for field in NEEDED if field in columns]
        self.shortest = max(needed + column_map.sections, default=0) + 1

    def cell(self, index: int, cells: list[Cell], read: Callable[[Cell], Any]) -> Any:
        try:
            return read(cells[index])
        except BadValue as error:
            name = self.column_map.names[index]
            raise BadRow(f"{name} {quoted(cells[index])} {error}.") from None

    def value(self, field: str, cells: list[Cell]) -> Any:
        """From all of the field's columns. It is empty if there are none."""
        if not (places := self.column_map.places.get(field)):
            return ""
        if len(places) == 1:
            return self.cell(places[0], cells, self.readers[field])
        parts = [self.cell(index, cells, self.readers[field]) for index in places]
        if field == "tags":
            return frozenset().union(*parts)
        try:
            return self.readers[field](escape(joined := " ".join(parts)))
        except BadValue as error:
            raise BadRow(f"The {field} {quoted(joined)} {error}.") from None

    def heading(self, field: str) -> str:
        return self.column_map.names[self.column_map.columns[field]]

    def padded(self, cells: list[Cell]) -> list[Cell]:
        return (cells + [""] * self.width)[: self.width]

    def fitted(self, cells: list[Cell]) -> list[Cell]:
        """As long as the header, unless a separator was lost or gained, which may move any cell."""
        is_ragged = len(cells) < self.shortest or not is_blank(cells[self.width :])
        return cells if is_ragged and self.table.delimited else self.padded(cells)

    def _fixed(self, field: str, text: str) -> Any:
        dates = DateColumn("", self.column_map.options.date_order, 1)
        if field == "published_on":
            dates.observe(0, text)
        if dates.question():
            raise FileRefused(f"Write the date {quoted(text)} as year-month-day.", "fixed")
        fixed = f"The fixed {LABELS[field].lower()}"
        with refusing(f"{fixed} {quoted(text)}", "fixed"):
            value = self.readers.get(field, dates.read)(escape(text))
        if is_empty(value):
            raise FileRefused(f"{fixed} is empty.", "fixed")
        return value


def is_empty(value: Any) -> bool:
    """A score of 0 is a value, and a mark that is not set is none."""
    return value is False or (not value and value != 0)


def compared(field: str, value: Any) -> Any:
    """What two rows have in common if they say the same. A team's labels ignore case."""
    if field == "tags":
        return frozenset(map(key_of, value))
    return key_of(value) if field in ("author", "subject") else value
