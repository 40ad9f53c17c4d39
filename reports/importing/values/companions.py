"""The columns that go with a score column, found by their headings: its notes and its maximum."""

import re
from collections.abc import Collection
from functools import lru_cache

# Field → the words in the headings of its columns.
KINDS = {
    "notes": re.compile(r"\b(notes?|comments?|remarks?|feedback|observations?)\b|備考|コメント"),
    "max_score": re.compile(r"\b(max(imum)?|possible|out of)\b"),
}
POINTS = re.compile(r"\([^()]*\d[^()]*\)$")
FILLER = re.compile(r"\b(on|for|about|any|additional|score|points|marks|rating)\b|\W")


def is_of(field: str, heading: str) -> bool:
    return bool(KINDS[field].search(_bare(heading)))


def companions(
    field: str, header: list[str], scores: list[int], used: Collection[int]
) -> dict[int, int]:
    """Score column → the column of this field that names it, or that stands plainly after it."""
    named: dict[int, int] = {}
    beside = {}
    for index, heading in enumerate(header):
        if index in used or not is_of(field, heading):
            continue
        if (score := named_by(field, header, scores, index)) is not None:
            named.setdefault(score, index)
        elif index - 1 in scores and not _topic(field, heading).strip("0123456789"):
            beside[index - 1] = index
    # One "Comments" after the last of several scores is about the whole report.
    lone = beside.keys() == {max(scores)} and not named and len(scores) > 1
    return named if lone else beside | named


def named_by(field: str, header: list[str], scores: list[int], index: int) -> int | None:
    topic = _topic(field, header[index])
    named = (score for score in scores if _topic(field, header[score]) == topic)
    return min(named, key=lambda score: abs(index - score), default=None) if topic else None


@lru_cache(4_000)
def _topic(field: str, heading: str) -> str:
    """What is left of "Notes on hygiene", "Hygiene [Score]" or "Hygiene (10)": hygiene."""
    return FILLER.sub("", KINDS[field].sub("", _bare(heading)))


def _bare(heading: str) -> str:
    return POINTS.sub("", heading.casefold().replace("_", " "))
