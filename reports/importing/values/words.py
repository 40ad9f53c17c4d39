"""Words in place of scores, such as Yes, B+ or Not visited. A person says what each is worth."""

import re
from decimal import Decimal

from reports.importing.files.cells import BadValue, quoted
from reports.importing.questions import Question
from reports.importing.refusal import FileRefused
from reports.importing.values.numbers import typed_number

# What a word can be worth, other than a number.
UNSCORED, REJECT = "unscored", "reject"
LISTED = 40
LONGEST = 200

# Text without digits, or a numbered answer such as "4 - Good". "5x" is a slip of the finger.
WORD = re.compile(r"\D+$|.*(?:[^\W\d_]{3}|[^\W\d_\0-\u2e7f])|[\d.,]+ ?[-–:=(] ?[^\W\d_]{2}", re.S)
SPREADSHEET_ERROR = re.compile(r"#[A-Z/0!?]{3,}")


def plain(word: str) -> str:
    return " ".join(word.casefold().split())


class Words:
    def __init__(self, given: dict[str, str]) -> None:
        self.worths: dict[str, Decimal | None] = {}
        self.rejected: set[str] = set()
        # Each word without a worth, as first written → where that was.
        self.unknown: dict[str, tuple[str, int, str]] = {}
        for word, worth in given.items():
            if plain(worth) == REJECT:
                self.rejected.add(plain(word))
            elif plain(worth) in ("", UNSCORED):
                self.worths[plain(word)] = None
            else:
                try:
                    self.worths[plain(word)] = typed_number(worth)
                except BadValue as error:
                    raise FileRefused(
                        f"The worth of {quoted(word)}, {quoted(worth)}, {error}.", "words"
                    ) from None

    def notice(self, text: str, line: int, heading: str) -> None:
        """Takes a cell that is no number."""
        if (
            len(self.unknown) <= LISTED
            and len(text) <= LONGEST
            and WORD.match(text)
            and not SPREADSHEET_ERROR.fullmatch(text)
            and plain(text) not in self.rejected
        ):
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
