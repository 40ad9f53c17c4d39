"""The numbers that a text can stand for, by its decimal mark."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal

from reports import limits
from reports.importing.files.cells import BadValue

MARKS = {"point": "a decimal point", "comma": "a decimal comma"}

# Full-width forms, the typographic minus and narrow spaces. NFKC would also turn 4² into 42.
PLAIN = str.maketrans("０１２３４５６７８９．，＋－−–\u202f\u2009’", "0123456789.,+---  '")
STEP = Decimal(1).scaleb(-limits.SCORE_PLACES)
LIMIT = 10 ** (limits.SCORE_DIGITS - limits.SCORE_PLACES)
AS_SHOWN = Context(prec=15)
UNROUNDED = (
    f"has more than {limits.SCORE_PLACES} decimal places, and scores are rounded only on request"
)


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?P<gap>[{thousands} '])\d{{3}}(?:(?P=gap)\d{{3}})*"
    return re.compile(
        rf"(?P<sign>[+-]?)(?=[{decimal}]?\d)(?P<whole>{grouped}|\d*)"
        rf"(?:[{decimal}](?P<fraction>\d*))?(?P<exponent>[eE][+-]?\d{{1,3}})?",
        re.ASCII,
    )


PATTERNS = {"point": _pattern(".", ","), "comma": _pattern(",", ".")}


def number_meanings(text: str) -> dict[str, Decimal]:
    """Mark → number, for each decimal mark with which `text` is a number."""
    text = text.translate(PLAIN)
    meanings = {}
    for mark, pattern in PATTERNS.items():
        if match := pattern.fullmatch(text):
            part = match.groupdict("")
            whole = re.sub(r"\D", "", part["whole"])
            meanings[mark] = Decimal(f"{part['sign']}{whole}.{part['fraction']}{part['exponent']}")
    if meanings:
        return meanings
    if text.endswith("%"):
        raise BadValue("is a percentage. Write the points as a plain number")
    raise BadValue("is not a number. Leave the cell empty if there is none")


def as_score(number: Decimal, rounding: bool = False) -> Decimal:
    score = number.quantize(STEP, ROUND_HALF_UP) if number.copy_abs() < LIMIT else number
    if score.copy_abs() >= LIMIT:
        raise BadValue(f"is too large: a score is below {LIMIT:,}")
    # A program that adds 5.4 and 0.14 writes 5.540000000000001. Excel would show 15 digits of it.
    if score != number and not rounding and score != AS_SHOWN.plus(number):
        raise BadValue(UNROUNDED)
    return score


def typed_number(text: str) -> Decimal:
    """A number in an option. It has either decimal mark, and no thousands separator."""
    if not re.fullmatch(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)", text := text.strip(), re.ASCII):
        raise BadValue("is not a number")
    return as_score(Decimal(text.replace(",", ".")))
