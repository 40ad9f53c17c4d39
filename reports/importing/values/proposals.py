"""Columns that look like a report's fields or its scores. A person confirms them."""

import re
from collections.abc import Callable
from itertools import product

from reports.importing.files.cells import Row, label
from reports.importing.files.exports import REJECT_HEADINGS
from reports.importing.options import Options
from reports.importing.values.column_map import ColumnMap
from reports.importing.values.companions import MAXIMUM, NOTES, POINTS, companions, is_of
from reports.importing.values.likeness import Column

SAMPLE = 100
# The most columns that a total is compared with.
SUMMED = 60

ANY = ""
SUBJECTS = (
    r"subject|site|student|pupil|business|facility|establishment|restaurant|premises|store|branch"
    r"|product|supplier"
)
TITLES = rf"title|{SUBJECTS}|entry|project|team"
FIRST_NAME, LAST_NAME = r"^(first|given|fore) ?name$", r"^(last|family|sur) ?name$"
AUTHORS = (
    r"author|inspector|(inspected|graded|marked) by|auditor|assessor|reviewer|judge|taster|grader"
    r"|teacher"
)
SECTIONS = r"violation|finding|criteri(on|a)|questions?|items?|check|category|assignment"
TOTALS = r"(sub)?total|sum|average|avg|mean|rank|ratio|percent(age)?|passed"
GRADES = r"(current|final) (score|points|grade)$"
NOT_SCORES = (
    r"ids?|no|nr|num(ber)?(of)?|code?|zip(code)?|post ?code|phone|year|month|day|week|age|date|time"
    r"|lat(itude)?|lon(gitude)?|lng|district|ward|price|cost|count|max(imum)?|pass mark|unnamed"
    r"|^column a$"
)


def proposed(column_map: ColumnMap, rows: list[Row]) -> Options:
    """The columns of `column_map`, and likely ones for what it lacks."""
    proposal = _Proposal(column_map, rows[:SAMPLE])
    proposal.find_report_fields()
    scores, names = column_map.sections or proposal.find_scores(), column_map.names
    return Options(
        columns={field: names[index] for field, index in proposal.chosen.items()},
        more_columns={f: [names[i] for i in indexes] for f, indexes in proposal.more.items()},
        sections=[names[index] for index in sorted(scores)],
    )


class _Proposal:
    def __init__(self, column_map: ColumnMap, rows: list[Row]) -> None:
        self.header, self.names, used = column_map.header, column_map.names, column_map.used
        self.chosen, self.more = dict(column_map.columns), dict(column_map.more)
        self.columns = [
            Column([label(cells[index]) if index < len(cells) else "" for _, cells in rows])
            for index in range(len(self.names))
        ]
        self.free = [
            index
            for index, name in enumerate(self.names)
            if name and name not in REJECT_HEADINGS and index not in used
            if not NOTES.fullmatch(self.header[index].casefold())
        ]

    def find_report_fields(self) -> None:
        chosen, named = self.chosen, Column.has_names
        if {"title", "section", "score"} <= chosen.keys():
            # Without ids, a subject would change which rows make a report.
            self._take("subject", named, *[SUBJECTS] * ("id" in chosen))
            return
        self._take("published_on", Column.has_dates, ANY)
        self._take("author", named, AUTHORS)
        self._take("title", named, "title", TITLES)
        first, last = self._find(named, FIRST_NAME), self._find(named, LAST_NAME)
        if "title" not in chosen and first is not None and last is not None:
            for field in [field for field in ("title", "subject") if field not in chosen]:
                chosen[field], self.more[field] = first, [last]
            self.free = [index for index in self.free if index not in (first, last)]
        self._take("title", named, "name")
        # A file with ids may only be correcting scores, and a wild guess would retitle reports.
        if "id" not in chosen:
            self._take("title", Column.numbers_again, ANY)
            self._take("title", named, ANY)
            self._take("title", Column.counts_rows, ANY)
        if "title" in chosen and _says(self.names[chosen["title"]], SUBJECTS):
            chosen.setdefault("subject", chosen["title"])
        self._take("subject", named, SUBJECTS)
        if "subject" in chosen:  # then a form's “Name” is that of the person who filled it in
            self._take("author", named, "^name$")

    def find_scores(self) -> list[int]:
        chosen, names = self.chosen, self.names
        scores = [i for i in self.free if self.columns[i].has_scores()]
        if scores:
            others: set[int] = set()
            for kind in (NOTES, MAXIMUM):
                if plain := [i for i in scores if not is_of(kind, names[i])]:
                    others.update(companions(kind, self.header, plain, plain).values())
            scores = [i for i in scores if not _is_named(names[i], NOT_SCORES) and i not in others]
        parts = [index for index in scores if not self._is_total(index, scores)]
        if parts or "id" in chosen:  # where a total would be added to the sections that are stored
            scores = parts
        keys = self.columns[chosen.get("id", chosen.get("title", 0))].texts if names else []
        one_score = len(scores) + ("score" in chosen) == 1
        # With a column for each section, no id could come twice.
        many_rows = "id" in chosen and 2 * len(set(keys)) <= len(keys)
        if len(set(keys)) < len(keys) and (one_score or many_rows):
            self._take("section", Column.has_names, SECTIONS, *[ANY] * ("id" in chosen))
            if "section" in chosen and scores:
                chosen.setdefault("score", scores[0])
        if "score" in chosen:
            return [] if "section" in chosen else [chosen["score"], *scores]
        return scores

    def _is_total(self, index: int, scores: list[int]) -> bool:
        if _is_named(self.names[index], TOTALS) or _says(self.names[index], GRADES):
            return True
        place = scores.index(index)
        sides = scores[place + 1 :], scores[:place][::-1]
        return any(self.columns[index].sums([self.columns[i] for i in s[:SUMMED]]) for s in sides)

    def _find(self, fits: Callable[[Column], bool], *headings: str) -> int | None:
        headed = (i for heading, i in product(headings, self.free) if _says(self.names[i], heading))
        return next((index for index in headed if fits(self.columns[index])), None)

    def _take(self, field: str, fits: Callable[[Column], bool], *headings: str) -> None:
        if field not in self.chosen and (index := self._find(fits, *headings)) is not None:
            self.chosen[field] = index
            self.free.remove(index)


def _says(heading: str, words: str) -> bool:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.]", " ", heading)
    return bool(re.search(rf"\b({words})\b", spaced, re.I))


def _is_named(heading: str, words: str) -> bool:
    """A long heading is a question, which may use any word."""
    heading = POINTS.sub("", heading)
    return len(heading.split()) <= 4 and _says(heading, words)
