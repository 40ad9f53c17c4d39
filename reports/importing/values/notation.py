"""How a column writes its dates or numbers: said by a person, or shown by the column itself."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from reports.importing.files.cells import BadValue, Cell, label, quoted
from reports.importing.refusal import Ambiguity
from reports.importing.values.dates import ORDERS, date_meanings
from reports.importing.values.numbers import MARKS, as_score, number_meanings

# Values repeat, so each is worked out once. This bounds what all columns together remember.
REMEMBERED = 20_000


@dataclass(frozen=True)
class Kind:
    option: str
    question: str
    conventions: Mapping[str, str]
    meanings: Callable[[str], Mapping[str, Any]]
    checked: Callable[[Any], Any] = lambda value: value


DATES = Kind("date_order", "Say in which order dates are written.", ORDERS, date_meanings)
NUMBERS = Kind("decimal", "Say which is the decimal mark.", MARKS, number_meanings, as_score)


class Notation:
    """`observe` every cell of the column, then `settle`, and only then `read`."""

    def __init__(self, kind: Kind, heading: str, chosen: str, columns: int) -> None:
        self.kind = kind
        self.heading = heading
        self.chosen = chosen
        self.possible = {chosen} if chosen else set(kind.conventions)
        # The first value for each way in which the conventions can agree and differ.
        self.doubts: dict[tuple, tuple[int, Cell]] = {}
        self.seen: set[Cell] = set()
        self.capacity = REMEMBERED // columns
        self.read = lru_cache(self.capacity)(self._read)

    def observe(self, line: int, cell: Cell) -> None:
        if self.chosen or cell in self.seen or not isinstance(cell, str):
            return
        if len(self.seen) < self.capacity and len(cell) < 100:
            self.seen.add(cell)
        with suppress(BadValue):
            meanings = self.kind.meanings(label(cell))
            self.possible &= meanings.keys()
            values = list(meanings.values())
            if len(set(values)) > 1:
                self.doubts.setdefault((*meanings, *map(values.index, values)), (line, cell))

    def settle(self) -> None:
        for line, cell in self.doubts.values():
            if len(values := self._candidates(cell)) > 1:
                why = "the column mixes notations" if not self.possible else "no other value tells"
                raise Ambiguity(
                    f"Line {line}: {self.heading} {quoted(cell)} could be "
                    f"{' or '.join(map(str, values))}, and {why}. {self.kind.question}",
                    self.kind.option,
                )

    def _read(self, cell: Cell) -> Any:
        if isinstance(cell, tuple):
            raise BadValue(cell[1])
        if not label(cell):
            return None
        if not (values := self._candidates(cell)):
            raise BadValue(f"is not written with {self.kind.conventions[self.chosen]}")
        return self.kind.checked(values[0])

    def _candidates(self, cell: Cell) -> list[Any]:
        meanings = self.kind.meanings(label(cell))
        if isinstance(cell, float) and "point" in meanings:
            return [meanings["point"]]
        # In a column that mixes conventions, a value that has only one meaning still has it.
        allowed = self.possible or meanings.keys()
        return list(dict.fromkeys(value for name, value in meanings.items() if name in allowed))
