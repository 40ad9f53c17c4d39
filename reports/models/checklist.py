"""A section's answers, and the rules that hold between them, its score and its maximum.

Answers are kept as they are written in a spreadsheet, such as `Yes=1;No=0;N/A=`.
"""

from decimal import Decimal, InvalidOperation
from functools import lru_cache

from django.core.exceptions import ValidationError
from django.core.validators import DecimalValidator

from reports import limits
from reports.models.history import SectionState
from reports.models.labels import key_of
from reports.models.report import check_score
from reports.text import tidy, typed_number

EXAMPLE = "Yes=1;No=0;N/A="


@lru_cache(maxsize=256)
def read_answers(text: str) -> tuple[tuple[str, Decimal | None], ...]:
    """Each answer and its worth. Raises `ValidationError` if the text is not such a list."""
    answers: dict[str, tuple[str, Decimal | None]] = {}
    for part in filter(str.strip, text.replace("\n", ";").split(";")):
        label, equals, worth = (" ".join(tidy(piece).split()) for piece in part.rpartition("="))
        if not equals:
            raise _wrong(f"Say what “{worth}” is worth, as in {EXAMPLE}")
        if not label:
            raise _wrong(f"An answer needs a name before its “=”, as in {EXAMPLE}")
        if "=" in label.replace(">=", "").replace("<=", ""):
            raise _wrong(f"Separate answers with “;”, as in {EXAMPLE}")
        if key_of(label) in answers:
            raise _wrong(f"The answer “{label}” is there twice.")
        answers[key_of(label)] = label, _worth(label, worth) if worth else None
    if len(answers) > limits.MAX_ANSWERS:
        raise _wrong(f"A section can have at most {limits.MAX_ANSWERS} answers.")
    return tuple(answers.values())


def checked(section: SectionState) -> SectionState:
    """The section as it is stored. Raises `ValidationError`, keyed by the field at fault.

    A chosen answer gives the score, and the best answer gives a missing maximum.
    """
    if section.answers or section.answer:
        section = _with_answers(section)
    if section.critical and section.max_score is None:
        raise ValidationError(
            {"max_score": "A critical section fails below its maximum, so give it one."}
        )
    check_score(section.score, section.max_score)
    return section


def _with_answers(section: SectionState) -> SectionState:
    answers = read_answers(section.answers)
    text = ";".join(f"{label}={_plain(worth)}" for label, worth in answers)
    if len(text) > limits.ANSWERS_LENGTH:
        raise _wrong(f"The answers can have at most {limits.ANSWERS_LENGTH:,} characters.")
    section = section._replace(answers=text)
    if worths := [worth for _, worth in answers if worth is not None]:
        if section.max_score is None:
            section = section._replace(max_score=max(*worths, Decimal()))
        elif max(worths) > section.max_score:
            raise _wrong(
                f"An answer is worth {_plain(max(worths))}, "
                f"which is above the maximum of {_plain(section.max_score)}."
            )
        if section.critical and max(worths) < (section.max_score or 0):
            raise _wrong("No answer reaches the maximum, so this critical section could only fail.")
    if not section.answer:
        return section
    for label, worth in answers:
        if key_of(label) == key_of(section.answer):
            return section._replace(answer=label, score=worth)
    raise ValidationError({"answer": f"“{section.answer}” is not one of this section's answers."})


def _worth(label: str, text: str) -> Decimal:
    try:
        worth = Decimal(typed_number(text) or "")
        DecimalValidator(limits.SCORE_DIGITS, limits.SCORE_PLACES)(worth)
    except (InvalidOperation, ValidationError):
        raise _wrong(
            f"“{label}” is worth “{text}”, which is not a score such as 1 or 0.25."
        ) from None
    return worth


def _plain(worth: Decimal | None) -> str:
    return "" if worth is None else f"{worth.normalize() + 0:f}"


def _wrong(message: str) -> ValidationError:
    return ValidationError({"answers": message})
