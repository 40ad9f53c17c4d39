"""What each column holds, for a person to choose from. Nothing here chooses for them."""

from collections import Counter
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from reports.importing.files.cells import BadValue, Row, first_of, label, quoted, shortened
from reports.importing.files.exports import REJECT_HEADINGS
from reports.importing.values.column_map import column_names
from reports.importing.values.notation import NO_VALUE
from reports.importing.values.numbers import number_meanings

# How many rows are looked at.
ROWS = 500
# A column with more different values than a scale of 0 to 10 has no set of answers.
MOST_ANSWERS = 11


class Column(NamedTuple):
    place: int
    name: str
    # Each text → how many rows have it.
    counts: Counter[str]
    # Those texts that are numbers.
    numbers: dict[str, Decimal]

    @property
    def holds(self) -> str:
        """Its range of numbers, and its commonest other values."""
        parts = [
            quoted(shortened(t, 31)) for t, _ in self.counts.most_common() if t not in self.numbers
        ]
        if self.numbers:
            ends = (pick(self.numbers, key=self.numbers.__getitem__) for pick in (min, max))
            parts.insert(0, " to ".join(dict.fromkeys(ends)))
        return first_of(parts, 3) or "empty"

    @property
    def answers(self) -> set[Decimal | str]:
        return {self.numbers.get(text, text.casefold()) for text in self.counts} - NO_VALUE


class Group(NamedTuple):
    columns: list[Column]
    answers: set[Decimal | str]

    @property
    def holds(self) -> str:
        numbers = {text: n for column in self.columns for text, n in column.numbers.items()}
        return Column(0, "", sum((c.counts for c in self.columns), Counter()), numbers).holds

    @property
    def names(self) -> str:
        *names, last = (quoted(column.name) for column in self.columns)
        return f"{', '.join(names[:5])}{' … ' if names[5:] else ', '}{last}"


def _top(answers: set[Decimal | str]) -> Decimal | None:
    return max((answer for answer in answers if isinstance(answer, Decimal)), default=None)


def columns_of(header: list[str], rows: list[Row]) -> list[Column]:
    found = []
    for place, name in enumerate(column_names(header)):
        if name not in ("", *REJECT_HEADINGS):
            texts = (label(cells[place]) for _, cells in rows[:ROWS] if place < len(cells))
            column = Column(place, name, Counter(filter(None, texts)), {})
            for text in column.counts:
                with suppress(BadValue):
                    column.numbers[text] = min(number_meanings(text).values(), key=abs)
            found.append(column)
    return found


def groups_of(columns: list[Column]) -> list[Group]:
    """The columns that have the same set of answers. A few rows may show only part of a scale,
    so a column joins the first group that has its highest number, and half of its answers."""
    groups: list[Group] = []
    for column in sorted(columns, key=lambda column: -len(column.answers)):
        if 0 < len(answers := column.answers) <= MOST_ANSWERS:
            alike = (g for g in groups if 2 * len(g.answers & answers) >= len(answers))
            if not (group := next((g for g in alike if _top(g.answers) == _top(answers)), None)):
                groups.append(group := Group([], set()))
            group.columns.append(column)
            group.answers.update(answers)
    shared = [Group(sorted(g.columns), g.answers) for g in groups if len(g.columns) > 1]
    return sorted(shared, key=lambda group: -len(group.columns))
