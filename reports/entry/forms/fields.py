"""Form fields that read values the way people type them."""

import re
import unicodedata
from datetime import date
from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.text import normalize_newlines

from reports import limits
from reports.models.labels import TAG_SEPARATOR
from reports.text import tidy, typed_number


def screened(value: Any) -> str:
    """Refuses, before any work is spent on it, text that nobody would type.

    Normalising a run of combining marks takes time that grows with the square of its length.
    """
    text = "" if value is None else str(value)
    if len(text) >= limits.TYPED_LENGTH:
        raise ValidationError(
            f"This is far too long. All after {limits.TYPED_LENGTH:,} characters is dropped."
        )
    if not text.isascii() and (marks := "".join(filter(_is_mark, set(text)))):
        run = limits.MARKS_IN_A_ROW
        if re.search(f"[{marks}]{{{run + 1}}}", text.replace("\ufeff", "")):
            raise ValidationError(f"A letter can carry at most {run} accents or other marks.")
    return text


def _is_mark(character: str) -> bool:
    return bool(unicodedata.combining(unicodedata.normalize("NFKD", character)[0]))


class ScoreField(forms.DecimalField):
    """Takes a decimal point or comma. `1,234` has three decimals, so it is refused."""

    # Not type="number": browsers drop or misread what they dislike, and scrolling changes it.
    widget = forms.TextInput(attrs={"inputmode": "decimal", "size": 6})
    default_error_messages = {
        "invalid": "Enter a number, such as 7 or 7.25.",
        "max_decimal_places": "Use at most %(max)s decimals, and no thousands separator.",
    }

    def to_python(self, value: Any) -> Any:
        if (text := typed_number(screened(value))) is None:
            raise ValidationError(self.error_messages["invalid"], code="invalid")
        return super().to_python(text)


class PassMarkField(ScoreField):
    def __init__(self) -> None:
        super().__init__(
            label="Pass mark (%)", required=False, min_value=0, max_value=100, decimal_places=2
        )

    def prepare_value(self, value: Any) -> Any:
        return plain_number(value) if isinstance(value, Decimal) else value

    def to_python(self, value: Any) -> Any:
        return super().to_python(
            value.strip().removesuffix("%") if isinstance(value, str) else value
        )


class DayField(forms.DateField):
    """A year such as 0026 is a slip, and would stretch every chart."""

    default_validators = [
        MinValueValidator(
            date(limits.FIRST_YEAR, 1, 1), f"Check the year: it is before {limits.FIRST_YEAR}."
        ),
        MaxValueValidator(
            lambda: date(date.today().year + limits.YEARS_AHEAD, 12, 31),
            f"Check the year: it is more than {limits.YEARS_AHEAD} years ahead.",
        ),
    ]


def plain_number(number: Decimal) -> str:
    return f"{number.normalize():f}"


def one_line(text: str) -> str:
    """An imported name may hold line breaks, which an <input> would drop, joining the words."""
    return re.sub(r"[\r\n]+", " ", text)


class LineField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return value and one_line(value)

    def to_python(self, value: Any) -> str:
        return tidy(one_line(screened(value)))


class NotesField(forms.CharField):
    """Browsers send line breaks as CRLF, which must not count as a change or as two characters."""

    def to_python(self, value: Any) -> str:
        return normalize_newlines(screened(value).strip())


class TagsField(LineField):
    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, frozenset):
            value = f"{TAG_SEPARATOR} ".join(sorted(value))
        return super().prepare_value(value)

    def clean(self, value: Any) -> frozenset[str]:
        names = {name.strip() for name in super().clean(value).split(TAG_SEPARATOR)} - {""}
        check_tag_count(len(names))
        if any(len(name) > limits.NAME_LENGTH for name in names):
            raise ValidationError(f"A tag can have at most {limits.NAME_LENGTH} characters.")
        return frozenset(names)


def check_tag_count(count: int) -> None:
    if count > limits.MAX_TAGS:
        raise ValidationError(f"A report can have at most {limits.MAX_TAGS} tags, not {count:,}.")


def check_section_count(count: int) -> None:
    if count > limits.MAX_SECTIONS:
        raise ValidationError(
            f"There can be at most {limits.MAX_SECTIONS:,} sections, and here are {count:,}."
        )
