"""How a column writes its dates or numbers: said by a person, or shown by the column itself."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from reports.importing.files.cells import BadValue, Cell, label, quoted
from reports.importing.refusal import Question
from reports.importing.values.dates import ORDERS, date_meanings

# Values repeat, so each is worked out once. This bounds what all columns together remember.
REMEMBERED = 20_000
NOT_APPLICABLE = {"n/a", "na", "n.a.", "n.a", "n/a.", "n / a", "not applicable"}
# Other than in a score, where a dash may as well mean zero.
NO_VALUE = {"", "-", "--", "–", "—", *NOT_APPLICABLE}


class Notation:
    """`observe` every cell of the column, ask its `question`, and only then `read`."""

    option: str
    asks: str
    conventions: Mapping[str, str]
    # A text's value in each convention in which it has one.
    meanings: Callable[[str], Mapping[str, Any]]

    def __init__(self, heading: str, chosen: str, columns: int) -> None:
        self.heading, self.chosen = heading, chosen
        self.possible = {chosen} if chosen else set(self.conventions)
        # The first value for each way in which the conventions can agree and differ.
        self.doubts: dict[tuple, tuple[int, Cell]] = {}
        self.seen: set[Cell] = set()
        self.capacity = REMEMBERED // columns
        self.read = lru_cache(self.capacity)(self._read)

    @property
    def settled(self) -> list[str]:
        return sorted(self.possible)

    def observe(self, line: int, cell: Cell) -> None:
        if cell not in self.seen:
            if len(self.seen) < self.capacity and (not isinstance(cell, str) or len(cell) < 100):
                self.seen.add(cell)
            self._observe(line, cell)

    def fall_back(self, habit: str) -> bool:
        """Takes the convention of an earlier file, if this one leaves it open and in doubt."""
        doubted = any(len(self._candidates(cell)) > 1 for _, cell in self.doubts.values())
        if taken := doubted and habit in self.possible:
            self.possible = {habit}
        return taken

    def question(self) -> Question | None:
        for line, cell in self.doubts.values():
            if len(self._candidates(cell)) > 1:
                why = "no other value tells" if self.possible else "the column mixes notations"
                return self._asking(line, cell, why, self.possible or set(self.conventions))
        return None

    def _observe(self, line: int, cell: Cell) -> None:
        if not self.chosen and isinstance(cell, str):
            with suppress(BadValue):
                self._learn(line, cell, self.meanings(label(cell)))

    def _learn(self, line: int, cell: Cell, meanings: Mapping[str, Any]) -> None:
        self.possible &= meanings.keys()
        values = list(meanings.values())
        if len(set(values)) > 1:
            self.doubts.setdefault((*meanings, *map(values.index, values)), (line, cell))

    def _asking(self, line: int, cell: Cell, why: str, among: set[str]) -> Question:
        meanings = {n: value for n, value in self.meanings(label(cell)).items() if n in among}
        values = " or ".join(map(str, dict.fromkeys(meanings.values())))
        return Question(
            self.option,
            f"Line {line}: {self.heading} {quoted(cell)} could be {values}, and {why}. {self.asks}",
            {name: f"{value}, with {self.conventions[name]}" for name, value in meanings.items()},
            provisional=bool(self.possible),
        )

    def _read(self, cell: Cell) -> Any:
        if isinstance(cell, tuple):
            raise BadValue(cell[1])
        if not (text := label(cell)) or text.casefold() in NOT_APPLICABLE:
            return None
        if not (values := self._candidates(cell)):
            raise BadValue(f"is not written with {self.conventions[min(self.possible)]}")
        return values[0]

    def _candidates(self, cell: Cell) -> list[Any]:
        meanings = self.meanings(label(cell))
        if isinstance(cell, float) and "point" in meanings:
            return [meanings["point"]]
        # In a column that mixes conventions, a value that has only one meaning still has it.
        allowed = self.possible or meanings.keys()
        return list(dict.fromkeys(value for name, value in meanings.items() if name in allowed))


class DateColumn(Notation):
    option = "date_order"
    asks = "In which order are dates written?"
    conventions = ORDERS
    meanings = staticmethod(date_meanings)

    def _read(self, cell: Cell) -> Any:
        return None if isinstance(cell, str) and label(cell) in NO_VALUE else super()._read(cell)
