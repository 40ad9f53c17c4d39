"""Which column holds what."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache

from reports import limits
from reports.importing.files.cells import quoted
from reports.importing.files.headings import fold, usual_headings
from reports.importing.options import FIELDS, REPORT_FIELDS, Options
from reports.importing.refusal import FileRefused
from reports.text import tidy

# The columns that the file of rejected rows puts before the original ones.
REJECT_HEADINGS = ("import_line", "import_problem")

NOTES = re.compile(r"\b(notes?|comments?|remarks?|feedback|observations?)\b|備考|コメント")
POINTS = re.compile(r"\([^()]*\d[^()]*\)$")
FILLER = re.compile(r"\b(on|for|about|any|additional)\b")


def _numbered(header: list[str]) -> list[str]:
    """Names by which columns are chosen. Those under one heading are numbered."""
    totals, seen = Counter(header), Counter[str]()
    names = []
    for heading in header:
        seen[heading] += 1
        repeated = heading and totals[heading] > 1
        number = f" ({seen[heading]})" if repeated else ""
        names.append(heading[: limits.NAME_LENGTH - len(number)] + number)
    return names


@dataclass
class ColumnMap:
    header: list[str]
    names: list[str]
    # Field → position, for the fields that the file has.
    columns: dict[str, int] = field(default_factory=dict)
    # The tag columns after the one in `columns`.
    more_tags: list[int] = field(default_factory=list)
    # In a file with one row a report: the score columns, and for some of them a column of notes.
    sections: list[int] = field(default_factory=list)
    notes: dict[int, int] = field(default_factory=dict)
    # Field → the columns that all have its usual heading, so that none was taken.
    contested: dict[str, list[int]] = field(default_factory=dict)

    @classmethod
    def of(cls, header: list[str], options: Options) -> "ColumnMap":
        """Follows the options, and takes the usual headings for the fields that they leave out."""
        self = cls(header, _numbered(header))
        self.sections = list(dict.fromkeys(self.position(n, "sections") for n in options.sections))
        self.columns = {f: self.position(name) for f, name in options.columns.items() if name}
        self.more_tags = [self.position(name) for name in options.more_columns.get("tags", ())]
        notes = [self.position(name) for name in options.more_columns.get("notes", ())]
        if self.sections and "notes" in self.columns:
            notes.append(self.columns.pop("notes"))
        if notes and not self.sections:
            raise FileRefused("With one row a section, only one column holds notes.", "columns")
        self._take_usual_headings(options, {*self.used, *notes})
        if self.more_tags and "tags" not in self.columns:
            self.columns["tags"] = self.more_tags.pop(0)
        if notes:
            self._pair_notes(notes)
        elif self.sections and "notes" not in options.columns:
            self._find_notes()
        return self

    @property
    def used(self) -> set[int]:
        return {*self.columns.values(), *self.more_tags, *self.sections, *self.notes.values()}

    @property
    def choosable(self) -> list[str]:
        return [name for name in self.names if name and name not in REJECT_HEADINGS]

    @property
    def ignored(self) -> list[str]:
        used = {self.names[index] for index in self.used}
        return [name for name in self.choosable if name not in used]

    def position(self, name: str, option: str = "columns") -> int:
        if name and tidy(name) in self.names:
            return self.names.index(tidy(name))
        found = [
            index
            for index, pair in enumerate(zip(self.header, self.names, strict=True))
            if pair[0] and fold(name) in map(fold, pair)
        ]
        if not found:
            raise FileRefused(f"There is no column {quoted(name)}. {self._listed()}", option)
        if len(found) > 1:
            raise self._which(found, option)
        return found[0]

    def check(self, options: Options) -> None:
        """Refuses a choice of columns from which no report could be made or changed."""
        for found in self.contested.values():
            raise self._which(found, "columns")
        if not self.columns and not self.sections:
            raise self._lacks("section" if "title" in options.fixed else "title")
        given = {*self.columns, *options.fixed}
        scored = self.sections or "section" in given or options.score_per == "report"
        if self.sections:
            self._check_section_columns(given)
        elif not scored and {"score", "max_score", "notes"} & given:
            raise self._lacks("section")
        if "id" in given and len(given) + len(self.sections) > 1:
            return
        if "title" not in given:
            raise self._lacks("title")
        if not scored:
            raise self._lacks("section")

    def _take_usual_headings(self, options: Options, taken: set[int]) -> None:
        free: dict[str, list[int]] = {}
        for index, heading in enumerate(self.header):
            if index not in taken:
                free.setdefault(fold(heading), []).append(index)
        for name in REPORT_FIELDS if self.sections else FIELDS:
            if name in options.columns or (name in options.fixed and name != "tags"):
                continue
            found = next((free[fold(h)] for h in usual_headings(name) if fold(h) in free), [])
            if len(found) > 1 and name != "tags":
                self.contested[name] = found
            elif found:
                self.columns[name] = found[0]
                self.more_tags += found[1:]

    def _pair_notes(self, notes: list[int]) -> None:
        """Each belongs to the score column that it names, or else to the nearest on its left."""
        for index in notes:
            left = max((score for score in self.sections if score < index), default=None)
            score = self._named_by(index) if self._named_by(index) is not None else left
            if score is None or score in self.notes:
                raise FileRefused(
                    f"The notes in {quoted(self.names[index])} have no score column of their own "
                    "on their left.",
                    "columns",
                )
            self.notes[score] = index

    def _find_notes(self) -> None:
        used, beside = self.used, {}
        for index, heading in enumerate(self.header):
            if index in used or not NOTES.search(heading.casefold().replace("_", " ")):
                continue
            if (score := self._named_by(index)) is not None:
                self.notes.setdefault(score, index)
            elif index - 1 in self.sections and not _subject(heading).strip("0123456789"):
                beside[index - 1] = index
        # One "Comments" after the last of several scores is about the whole report.
        if beside.keys() != {max(self.sections)} or self.notes or len(self.sections) == 1:
            self.notes = beside | self.notes

    def _named_by(self, index: int) -> int | None:
        subject = _subject(self.header[index])
        named = (score for score in self.sections if _subject(self.header[score]) == subject)
        return min(named, key=lambda score: abs(index - score), default=None) if subject else None

    def _check_section_columns(self, given: set[str]) -> None:
        if extra := sorted(given - REPORT_FIELDS.keys()):
            raise FileRefused(
                f"A file with a column for each section has no {extra[0]} column.", "columns"
            )
        if len(self.sections) > limits.MAX_SECTIONS:
            raise FileRefused(f"A report has at most {limits.MAX_SECTIONS:,} sections.", "sections")
        seen = set()
        for name in (self.names[index] for index in self.sections):
            if fold(name) in seen:
                raise FileRefused(f"Two sections are headed {quoted(name)}. Rename one.")
            seen.add(fold(name))

    def _which(self, found: list[int], option: str) -> FileRefused:
        names = " or ".join(quoted(self.names[index]) for index in found[:10])
        heading = quoted(self.header[found[0]])
        return FileRefused(
            f"{len(found)} columns are headed {heading}. Which is meant: {names}?", option
        )

    def _lacks(self, name: str) -> FileRefused:
        if name == "section":
            return FileRefused(
                "No column names the sections. If each section has a column of its own, "
                f"say which they are. {self._listed()}",
                "sections",
            )
        return FileRefused(f"Say which column holds the {name}. {self._listed()}", "columns")

    def _listed(self) -> str:
        names = list(map(quoted, self.choosable))
        return f"The columns are {', '.join(names[:60])}{' and more' * (len(names) > 60)}."


@lru_cache(4_000)
def _subject(heading: str) -> str:
    """What is left of "Notes on hygiene", "Hygiene [Score]" or "Hygiene (10)": hygiene."""
    words = NOTES.sub("", POINTS.sub("", heading.casefold().replace("_", " ")))
    return re.sub(r"\b(score|points|rating)\b|\W", "", FILLER.sub("", words))
