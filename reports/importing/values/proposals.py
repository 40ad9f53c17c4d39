"""Columns that look like a title, an author, a date or scores. A person confirms them."""

import re
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from itertools import product

from reports.importing.files.cells import BadValue, Row, label
from reports.importing.options import Options
from reports.importing.values.column_map import NOTES, REJECT_HEADINGS, ColumnMap
from reports.importing.values.dates import date_meanings
from reports.importing.values.notation import NOT_APPLICABLE
from reports.importing.values.numbers import number_meanings
from reports.importing.values.scores import OUT_OF

SAMPLE = 100
LARGEST_SCORE = 1_000

TITLES = r"title|site|student|pupil|business|facility|establishment|restaurant|entry|project|team"
AUTHORS = r"author|inspector|inspected by|auditor|assessor|reviewer|judge|taster|grader|teacher"
SECTIONS = r"violation|finding|criteri(on|a)|question|item|check|category|assignment"
ANY = ""
TOTALS = r"(sub)?total|sum|average|avg|mean|rank|percent(age)?|(current|final) (score|points|grade)"
NOT_SCORES = (
    r"ids?|no|nr|num(ber)?(of)?|code|zip(code)?|post ?code|phone|year|month|day|week|age|date|time"
    r"|lat(itude)?|lon(gitude)?|lng|district|ward|price|cost|count|max(imum)?|unnamed"
    r"|^column a$"
)
ANSWERS = {
    *("yes", "no", "pass", "fail", "true", "false", "excellent", "very good", "good", "fair"),
    *("poor", "agree", "disagree", "strongly agree", "strongly disagree", "neutral"),
}


def proposed(column_map: ColumnMap, rows: list[Row]) -> Options:
    """The columns of `column_map`, and likely ones for what it lacks."""
    names, used = column_map.names, column_map.used
    texts = [
        [text for _, cells in rows[:SAMPLE] if (text := _text(cells, index))]
        for index in range(len(names))
    ]
    free = [
        i for i, name in enumerate(names) if name and name not in REJECT_HEADINGS and i not in used
    ]
    columns = dict(column_map.columns)

    def take(field: str, fits: Callable[[str], bool], *headings: str) -> None:
        for heading, index in product(headings, list(free)):
            fitting = _says(names[index], heading) and not NOTES.fullmatch(names[index].casefold())
            if field not in columns and fitting and _mostly(fits, texts[index]):
                columns[field] = index
                free.remove(index)

    if not {"title", "section", "score"} <= columns.keys():
        take("published_on", _is_date, ANY)
        take("author", _is_name, AUTHORS)
        # A file with ids may only be correcting scores, and a wild guess would retitle reports.
        take("title", _is_name, TITLES, "name", *[ANY] * ("id" not in columns))
    scores = [index for index in free if _are_scores(names[index], texts[index])]
    parts = [index for index in scores if not _is_named(names[index], TOTALS)]
    if parts or "id" in columns:  # where a total would be added to the sections that are stored
        scores = parts
    keys = texts[columns.get("id", columns.get("title", 0))] if names else []
    if len(set(keys)) < len(keys) and len(scores) + ("score" in columns) == 1:
        take("section", _is_name, SECTIONS, *[ANY] * ("id" in columns))
        if "section" in columns and scores:
            columns["score"] = scores[0]
    if "score" in columns:
        scores = [] if "section" in columns else [columns["score"], *scores]
    return Options(
        columns={field: names[index] for field, index in columns.items()},
        more_columns={"tags": [names[index] for index in column_map.more_tags]},
        sections=[names[index] for index in sorted(scores)],
    )


def _text(cells: list, index: int) -> str:
    text = label(cells[index]) if index < len(cells) else ""
    return "" if text.casefold() in NOT_APPLICABLE else text


def _says(heading: str, words: str) -> bool:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.]", " ", heading)
    return bool(re.search(rf"\b({words})\b", spaced, re.I))


def _is_named(heading: str, words: str) -> bool:
    """A long heading is a question, which may use any word."""
    return len(heading.split()) <= 4 and _says(heading, words)


def _mostly(fits: Callable[[str], bool], texts: list[str]) -> bool:
    return sum(map(fits, texts)) > 0.6 * len(texts)


def _is_date(text: str) -> bool:
    with suppress(BadValue):
        return bool(date_meanings(text))
    return False


def _number(text: str) -> Decimal | None:
    match = OUT_OF.fullmatch(text)
    with suppress(BadValue):
        return min(map(abs, number_meanings(match[1] if match else text).values()))
    return None


def _is_name(text: str) -> bool:
    return _number(text) is None and text.casefold() not in ANSWERS and not _is_date(text)


def _are_scores(heading: str, texts: list[str]) -> bool:
    numbers = [number for number in map(_number, texts) if number is not None]
    counts_rows = len(numbers) > 5 and numbers == [numbers[0] + n for n in range(len(numbers))]
    return (
        len(numbers) + sum(text.casefold() in ANSWERS for text in texts) >= len(texts) / 2 > 0
        and max(numbers, default=0) <= LARGEST_SCORE
        and not counts_rows
        and not _is_named(heading, NOT_SCORES)
    )
