"""A column of scores: numbers, words, and points out of a maximum."""

import re
from decimal import Decimal

from reports.importing.files.cells import BadValue, Cell, label, quoted
from reports.importing.options import Options
from reports.importing.refusal import Question
from reports.importing.values.notation import NOT_APPLICABLE, Notation
from reports.importing.values.numbers import MARKS, as_score, number_meanings
from reports.importing.values.words import Words, plain

# As a quiz in Google Forms writes it. Without the spaces, it could be a date or a fraction.
OUT_OF = re.compile(r"(-?[\d.,]+|--) / ([\d.,]+)")
# Beside scores that are all below this, 7,125 is more likely a slip than seven thousand.
SMALL = 100


class ScoreColumn(Notation):
    """Reads a cell as a score and the maximum that the same cell gives. Either may be None."""

    option = "decimal"
    asks = "Which is the decimal mark?"
    conventions = MARKS
    meanings = staticmethod(number_meanings)

    def __init__(self, heading: str, options: Options, words: Words, columns: int) -> None:
        super().__init__(heading, options.decimal, columns)
        self.words, self.rounding = words, options.round
        # The largest number that has only one meaning, and whether a workbook gave fractions.
        self.largest: tuple[Decimal, str] | None = None
        self.fractions = False

    @property
    def settled(self) -> list[str]:
        """A workbook's own numbers have a point once they are in the file of rejects."""
        return ["point"] if self.fractions and len(self.possible) > 1 else super().settled

    def follow(self, other: "ScoreColumn") -> None:
        """A score and its maximum are written alike, so either can tell for the other."""
        if len(self.possible) > 1 and len(other.possible) == 1:
            self.possible = set(other.possible)
        if self.largest and other.largest:
            self.largest = max(self.largest, other.largest)

    def question(self) -> Question | None:
        if question := super().question():
            return question
        if self.largest and self.largest[0] < SMALL:
            for line, cell in self.doubts.values():
                if abs(self._candidates(cell)[0]) >= 1000:
                    why = f"no other score there is above {quoted(self.largest[1])}"
                    return self._asking(line, cell, why, set(MARKS))
        return None

    def _observe(self, line: int, cell: Cell) -> None:
        if plain(text := label(cell)) in self.words.worths:
            self.words.seen.add(plain(text))
            return
        if isinstance(cell, tuple) or not text or text.casefold() in NOT_APPLICABLE:
            return
        if match := OUT_OF.fullmatch(text):
            for part in match.groups():
                self.observe(line, part.replace("--", ""))
            return
        try:
            meanings = number_meanings(text)
        except BadValue:
            self.words.notice(text, line, self.heading)
            return
        if isinstance(cell, float):
            self.fractions = True
            meanings = {"point": meanings["point"]}
        elif not self.chosen:
            self._learn(line, cell, meanings)
        if len(sizes := set(map(abs, meanings.values()))) == 1:
            found = sizes.pop(), text
            self.largest = max(self.largest or found, found)

    def _read(self, cell: Cell) -> tuple[Decimal | None, Decimal | None]:
        if not isinstance(cell, tuple):
            text = label(cell)
            if worth := self.words.worths.get(plain(text)):
                return worth.checked(), None
            if match := OUT_OF.fullmatch(text):
                return self._number(match[1].replace("--", "")), self._number(match[2])
        return self._number(cell), None

    def _number(self, cell: Cell) -> Decimal | None:
        number = super()._read(cell)
        return None if number is None else as_score(number, self.rounding)
