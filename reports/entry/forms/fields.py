"""Form fields that read values the way people type them."""

import re
import unicodedata
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.text import normalize_newlines

from reports import limits
from reports.models.report import TAG_SEPARATOR
from reports.text import tidy


class ScoreField(forms.DecimalField):
    """Takes a decimal point or comma. `1,234` has three decimals, so it is refused."""

    # Not type="number": browsers drop or misread what they dislike, and scrolling changes it.
    widget = forms.TextInput(attrs={"inputmode": "decimal", "size": 6})
    default_error_messages = {
        "invalid": "Enter a number, such as 7 or 7.25.",
        "max_decimal_places": "Use at most %(max)s decimals, and no thousands separator.",
    }

    def to_python(self, value: Any) -> Any:
        text = "" if value is None else unicodedata.normalize("NFKC", str(value)).strip()
        text = text.replace(",", ".").replace("\N{MINUS SIGN}", "-")
        if not re.fullmatch(r"[+-]?\d*(\.\d*)?", text):
            raise ValidationError(self.error_messages["invalid"], code="invalid")
        return super().to_python(text)


def one_line(text: str) -> str:
    """An imported name may hold line breaks, which an <input> would drop, joining the words."""
    return re.sub(r"[\r\n]+", " ", text)


class LineField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return value and one_line(value)

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class NotesField(forms.CharField):
    """Browsers send line breaks as CRLF, which must not count as a change or as two characters."""

    def to_python(self, value: Any) -> str:
        return normalize_newlines(super().to_python(value) or "")


class TagsField(LineField):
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
