"""Which column holds what."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from reports import limits
from reports.importing.files.cells import first_of, quoted
from reports.importing.files.exports import CHECKLIST, REJECT_HEADINGS, is_export, section_columns
from reports.importing.files.headings import fold, usual_headings
from reports.importing.options import FIELDS, JOINABLE, LABELS, SECTION_FIELDS, SEVERAL, Options
from reports.importing.refusal import FileRefused
from reports.importing.values.companions import MAXIMUM, NOTES, companions, named_by
from reports.text import tidy

NO_SECTIONS = (
    "Choose the columns that hold scores or, if each row is one section, the column of their names."
)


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
    # Field → its columns after the one in `columns`.
    more: dict[str, list[int]] = field(default_factory=dict)
    # In a file with one row a report: the score columns, and those that go with some of them.
    sections: list[int] = field(default_factory=list)
    notes: dict[int, int] = field(default_factory=dict)
    maximums: dict[int, int] = field(default_factory=dict)
    # Whether the score columns are an export's, which has one for any report's section.
    exported: bool = False
    # Field → the columns that all have its usual heading, so that none was taken.
    contested: dict[str, list[int]] = field(default_factory=dict)

    @classmethod
    def of(cls, header: list[str], options: Options) -> "ColumnMap":
        """Follows the options, and takes the usual headings for the fields that they leave out."""
        self = cls(header, _numbered(header))
        self.sections = list(dict.fromkeys(self.position(n, "sections") for n in options.sections))
        if exported := section_columns(header):
            if not self.sections and "section" not in {*options.columns, *options.fixed}:
                self.sections = exported
            self.exported = bool(self.sections)
        self.columns = {f: self.position(name) for f, name in options.columns.items() if name}
        more = {f: [*map(self.position, names)] for f, names in options.more_columns.items()}
        beside = {name: more.pop(name, []) for name in ("notes", "max_score")}
        self.more = more
        for name, indexes in beside.items():
            if self.sections and name in self.columns:
                indexes.append(self.columns.pop(name))
            elif indexes and not self.sections:
                raise FileRefused(
                    f"With one row a section, only one column holds the {LABELS[name].lower()}.",
                    "columns",
                )
        self._take_usual_headings(options, {*self.used, *beside["notes"], *beside["max_score"]})
        for name, indexes in list(more.items()):
            if indexes and name not in self.columns:
                self.columns[name] = indexes.pop(0)
            if not indexes:
                del more[name]
            elif name not in SEVERAL:
                why = " beside a column of section names" * (name == "score")
                raise FileRefused(
                    f"Only one column can be the {LABELS[name].lower()}{why}.", "columns"
                )
            elif name in JOINABLE and len(indexes) > 1:
                raise FileRefused(f"The {name} is joined from two columns at most.", "columns")
        for name, kind, found in (
            ("notes", NOTES, self.notes),
            ("max_score", MAXIMUM, self.maximums),
        ):
            if beside[name]:
                self._pair(kind, beside[name], found)
            elif self.sections and name not in options.columns and not self.exported:
                found.update(companions(kind, header, self.sections, self.used))
        self._take_last(options)
        return self

    @property
    def used(self) -> set[int]:
        more = (index for indexes in self.more.values() for index in indexes)
        return {*self.columns.values(), *more, *self.numbers, *self.notes.values()}

    @property
    def numbers(self) -> list[int]:
        """The columns of scores and of maximums."""
        by_row = [self.columns[name] for name in ("score", "max_score") if name in self.columns]
        return [*by_row, *self.sections, *self.maximums.values()]

    @property
    def choosable(self) -> list[str]:
        return [name for name in self.names if name and name not in REJECT_HEADINGS]

    @property
    def left_out(self) -> list[str]:
        used = {self.names[index] for index in self.used}
        return [name for name in self.choosable if name not in used]

    @property
    def remarks(self) -> Iterator[str]:
        for kind, found in (("Notes", self.notes), ("Maximums", self.maximums)):
            names = [(self.names[index], self.names[found[index]]) for index in sorted(found)]
            if pairs := [f"{quoted(score)} in {quoted(other)}" for score, other in names]:
                yield f"{kind} are read for {first_of(pairs, 3)}."
        if ignored := list(map(quoted, self.left_out)):
            yield f"Columns not imported: {first_of(ignored, 30)}."

    def position(self, name: str, option: str = "columns") -> int:
        if name and tidy(name) in self.names:
            return self.names.index(tidy(name))
        found = [
            index
            for index, pair in enumerate(zip(self.header, self.names, strict=True))
            if pair[0] and fold(name) in map(fold, pair)
        ]
        if not found:
            raise FileRefused(f"There is no column {quoted(name)}.", option)
        if len(found) > 1:
            raise self._which(found, option)
        return found[0]

    def check(self, options: Options) -> None:
        """Refuses a choice of columns from which no report could be made or changed."""
        for found in self.contested.values():
            raise self._which(found, "columns")
        given = {*self.columns, *options.fixed}
        if self.sections:
            self._check_section_columns(given)
        elif "section" not in given and options.score_per != "report":
            if {"score", "max_score", "notes"} & given or "id" not in given or len(given) == 1:
                raise FileRefused(NO_SECTIONS, "sections")
        elif not self.columns:
            raise FileRefused(NO_SECTIONS, "sections")

    def _take_usual_headings(self, options: Options, taken: set[int]) -> None:
        free: dict[str, list[int]] = {}
        for index, heading in enumerate(self.header):
            if index not in taken:
                free.setdefault(fold(heading), []).append(index)
        for name in FIELDS:
            if name == "comment" or (self.sections and name in SECTION_FIELDS):
                continue
            if name in options.columns or (name in options.fixed and name != "tags"):
                continue
            titled = "title" in self.columns or "title" in options.fixed
            if name == "subject" and titled and "id" not in self.columns:
                continue  # it would change which rows make a report
            found = next((free[fold(h)] for h in usual_headings(name) if fold(h) in free), [])
            if len(found) > 1 and name != "tags":
                self.contested[name] = found
            elif found:
                self.columns[name] = found[0]
                self.more.setdefault(name, []).extend(found[1:])

    def _take_last(self, options: Options) -> None:
        """A comment, unless it is a score's notes, and what only our exports have."""
        used, said = self.used, {*options.columns, *options.fixed, *self.columns}
        own = ["template", *CHECKLIST * ("section" in self.columns)] * is_export(self.header)
        for name in {"comment", *own} - said:
            found = [
                i for i, text in enumerate(self.header) if fold(text) == name and i not in used
            ]
            if len(found) == 1:
                self.columns[name] = found[0]

    def _pair(self, kind: re.Pattern[str], indexes: list[int], found: dict[int, int]) -> None:
        """Each belongs to the score column that it names, or else to the nearest on its left."""
        for index in indexes:
            score = named_by(kind, self.header, self.sections, index)
            if score is None:
                alone = self.sections[0] if len(self.sections) == 1 else None
                score = max((other for other in self.sections if other < index), default=alone)
            if score is None or score in found:
                raise FileRefused(
                    f"{quoted(self.names[index])} has no score column of its own on its left. "
                    "If it is about the whole report, make it the comment.",
                    "columns",
                )
            found[score] = index

    def _check_section_columns(self, given: set[str]) -> None:
        if extra := sorted(given & SECTION_FIELDS.keys()):
            raise FileRefused(
                f"A file with a column for each section has no {extra[0]} column.", "columns"
            )
        if self.exported:
            return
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
