"""Text as it is stored, whether it was typed or imported."""

import re
import unicodedata


def tidy(text: str) -> str:
    """Removes the differences that nobody can see, so that they do not make two names of one."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("\xa0", " ").replace("\ufeff", "")
    return text.strip()


def typed_number(text: str) -> str | None:
    """A number as people type it, with a decimal point or comma, in the form that Decimal reads."""
    text = unicodedata.normalize("NFKC", text).strip()
    text = text.replace(",", ".").replace("\N{MINUS SIGN}", "-")
    return text if re.fullmatch(r"[+-]?\d*(\.\d*)?", text) else None
