"""Words in place of scores, such as Yes, B+ or Not visited. A person says what each is worth."""

import re
from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from reports.importing.files.cells import BadValue, Cell, label, quoted, refusing
from reports.importing.files.headings import fold
from reports.importing.refusal import FileRefused, Question
from reports.importing.values.numbers import typed_number
from reports.models import SectionState
from reports.models.checklist import read_answers

# What a word can be worth, other than a number.
UNSCORED, REJECT = "unscored", "reject"
LISTED = 40
LONGEST = 200

# Text without digits, or a numbered answer such as "4 - Good". "5x" is a slip of the finger.
WORD = re.compile(r"\D+$|.*(?:[^\W\d_]{3}|[^\W\d_\0-\u2e7f])|[\d.,]+ ?[-–:=(] ?[^\W\d_]{2}", re.S)
ERROR = re.compile(r"#[A-Z/0!?]{3,}")


def plain(word: str) -> str:
    return " ".join(word.casefold().split())


def worth_of(word: str, worth: str, option: str = "words") -> Decimal | None:
    with refusing(f"The worth of {word}, {quoted(worth)},", option):
        return None if plain(worth) in ("", UNSCORED) else typed_number(worth)


class Worth(NamedTuple):
    score: Decimal | None
    # As a checklist spells it.
    answer: str = ""
    rejects: bool = False

    def checked(self) -> Decimal | None:
        if self.rejects:
            raise BadValue("is not a number that counts as a score")
        return self.score


class Words:
    def __init__(self, given: dict[str, str], checklist: Iterable[SectionState] = ()) -> None:
        self.worths: dict[str, Worth] = {}
        # A column or a section → the words that have a worth of their own there.
        self.own: dict[str, dict[str, Worth]] = defaultdict(dict)
        # Each word without a worth, as first written → where that was.
        self.unknown: dict[str, tuple[str, int, str]] = {}
        self.seen: set[str] = set()
        for section in checklist:
            for answer, score in read_answers(section.answers):
                self.own[fold(section.name)][plain(answer)] = Worth(score, answer)
        for word, text in given.items():
            rejects = plain(text) == REJECT
            worth = Worth(None if rejects else worth_of(quoted(word), text), rejects=rejects)
            # Headings and words may both have colons.
            self.worths[plain(word)] = worth
            for colon in re.finditer(":", word):
                self.own[fold(word[: colon.start()])][plain(word[colon.end() :])] = worth

    def own_worth(self, cell: Cell, *places: str) -> Worth | None:
        for place in places:
            if (own := self.own.get(fold(place))) and (worth := own.get(plain(label(cell)))):
                return worth
        return None

    def check_columns(self, header: list[str]) -> None:
        """Once the file is read. A mistyped column would leave its word with the common worth."""
        headings = set(map(fold, header))
        for key in self.worths.keys() - self.seen:
            parts = [(key[: c.start()], key[c.end() :].strip()) for c in re.finditer(":", key)]
            if headings.isdisjoint(fold(column) for column, _ in parts):
                for column in (column for column, word in parts if word in self.seen):
                    raise FileRefused(f"There is no column {quoted(column)}.", "words")

    def notice(self, text: str, line: int, heading: str) -> None:
        """Takes a cell that is no number."""
        is_word = len(text) <= LONGEST and WORD.match(text) and not ERROR.fullmatch(text)
        if is_word and len(self.unknown) <= LISTED:
            self.unknown.setdefault(plain(text), (" ".join(text.split()), line, heading))

    def question(self) -> Question | None:
        if not self.unknown:
            return None
        found = list(self.unknown.values())
        words = [word for word, _, _ in found[:LISTED]]
        _, line, heading = found[0]
        more = " and more" * (len(found) > LISTED)
        return Question(
            "words",
            f"Some scores are words, first on line {line} under {quoted(heading)}: "
            f"{', '.join(map(quoted, words))}{more}. What is each worth?",
            words=words,
        )
