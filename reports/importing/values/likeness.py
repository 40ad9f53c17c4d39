"""What a column's first values look like: dates, names, scores, or a sum of other columns."""

from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from itertools import pairwise

from reports.importing.files.cells import BadValue
from reports.importing.values.dates import date_meanings
from reports.importing.values.notation import NO_VALUE
from reports.importing.values.numbers import number_meanings
from reports.importing.values.scores import OUT_OF

LARGEST_SCORE = 1_000
ANSWERS = {
    *("yes", "no", "pass", "fail", "true", "false", "excellent", "very good", "good", "fair"),
    *("poor", "agree", "disagree", "strongly agree", "strongly disagree", "neutral"),
}


class Column:
    def __init__(self, texts: list[str]) -> None:
        self.texts = [text for text in texts if text.casefold() not in NO_VALUE]
        # One for each row.
        self.numbers = list(map(_number, texts))

    def has_dates(self) -> bool:
        return self._mostly(_is_date)

    def has_names(self) -> bool:
        return self._mostly(_is_name)

    def has_scores(self) -> bool:
        numbers = [abs(number) for number in self.numbers if number is not None]
        answers = sum(text.casefold() in ANSWERS for text in self.texts)
        return (
            len(numbers) + answers >= len(self.texts) / 2 > 0
            and max(numbers, default=0) <= LARGEST_SCORE
            and not self.counts_rows()
        )

    def counts_rows(self) -> bool:
        """1, 2, 3 and so on, perhaps starting again."""
        numbers = [number for number in self.numbers if number is not None]
        return len(set(numbers)) > 5 and all(b in (a + 1, numbers[0]) for a, b in pairwise(numbers))

    def numbers_again(self) -> bool:
        """As the numbers of wines do, in a file that lists each judge's scores in turn."""
        return self.counts_rows() and len(set(self.texts)) < len(self.texts)

    def sums(self, others: list["Column"]) -> bool:
        """Whether it is the sum of the first few of these, in rows enough to rule chance out."""
        rows = [(row, n) for row, n in enumerate(self.numbers) if n is not None][:20]
        totals = [Decimal()] * len(rows)
        for count, other in enumerate(others, 1):
            parts = [other.numbers[row] or 0 for row, _ in rows]
            totals = [total + part for total, part in zip(totals, parts, strict=True)]
            equal = [n for (_, n), total in zip(rows, totals, strict=True) if n == total]
            if count > 1 and any(parts) and len(equal) >= 0.75 * len(rows) and len(set(equal)) > 2:
                return True
            if all(total > n for (_, n), total in zip(rows, totals, strict=True)):
                break
        return False

    def _mostly(self, fits: Callable[[str], bool]) -> bool:
        return sum(map(fits, self.texts)) > 0.6 * len(self.texts)


def _is_date(text: str) -> bool:
    with suppress(BadValue):
        return bool(date_meanings(text))
    return False


def _number(text: str) -> Decimal | None:
    match = OUT_OF.fullmatch(text)
    with suppress(BadValue):
        return min(number_meanings(match[1] if match else text).values(), key=abs) if text else None
    return None


def _is_name(text: str) -> bool:
    return _number(text) is None and text.casefold() not in ANSWERS and not _is_date(text)
