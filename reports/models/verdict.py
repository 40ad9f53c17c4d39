"""Whether a report passes, and why. The flat table says the same in SQL."""

from __future__ import annotations

from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from reports.models.history import SectionState
    from reports.models.report import Section

NAMES_SHOWN = 3


class Verdict(NamedTuple):
    # None for an incomplete report, and for one that has no percentage or no pass mark.
    passed: bool | None
    percent: Decimal | None
    pass_mark: Decimal | None
    # The names of the critical sections below their maximum, and of required ones with no answer.
    failed_critical: tuple[str, ...] = ()
    unanswered: tuple[str, ...] = ()

    @property
    def incomplete(self) -> bool:
        return bool(self.unanswered) and not self.failed_critical

    @property
    def word(self) -> str:
        if self.passed is None:
            return "Incomplete" if self.incomplete else ""
        return "Passed" if self.passed else "Failed"

    @property
    def reason(self) -> str:
        """Empty unless the report has failed or is incomplete."""
        if self.failed_critical:
            return _listed(self.failed_critical)
        if self.unanswered:
            return f"{_listed(self.unanswered)} not answered"
        if self.passed is False and self.pass_mark is not None:
            return f"below the pass mark of {self.pass_mark.normalize():f}%"
        return ""

    def __str__(self) -> str:
        return f"{self.word}: {self.reason}" if self.reason else self.word


def verdict_of(sections: Iterable[Section | SectionState], pass_mark: Decimal | None) -> Verdict:
    rows = list(sections)
    failed = tuple(row.name for row in rows if row.critical and loses_points(row))
    unanswered = tuple(row.name for row in rows if row.required and not is_answered(row))
    percent = _percent(rows)
    if failed:
        passed = False
    elif unanswered or percent is None or pass_mark is None:
        passed = None
    else:
        passed = percent >= pass_mark
    return Verdict(passed, percent, pass_mark, failed, unanswered)


def is_answered(section: Section | SectionState) -> bool:
    """An answer with no worth, such as N/A, counts though it gives no score."""
    return section.score is not None or bool(section.answer)


def loses_points(section: Section | SectionState) -> bool:
    score, maximum = section.score, section.max_score
    return score is not None and maximum is not None and score < maximum


def _percent(sections: list[Section | SectionState]) -> Decimal | None:
    """Rounded before it meets the pass mark, so that the verdict agrees with the figure shown."""
    total = out_of = Decimal()
    for section in sections:
        if section.score is not None:
            if section.max_score is None:
                return None
            total, out_of = total + section.score, out_of + section.max_score
    return (total * 100 / out_of).quantize(Decimal("0.01"), ROUND_HALF_UP) if out_of else None


def _listed(names: tuple[str, ...]) -> str:
    more = len(names) - NAMES_SHOWN
    return ", ".join(names[:NAMES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")
