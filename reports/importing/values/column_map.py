"""Which column holds what."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from reports import limits
from reports.importing.files.cells import first_of, quoted
from reports.importing.files.exports import REJECT_HEADINGS, section_columns
from reports.importing.files.headings import fold, usual_headings
from reports.importing.options import FIELDS, JOINABLE, REPORT_FIELDS, Options
from reports.importing.refusal import FileRefused
from reports.importing.values.companions import MAXIMUM, NOTES, companions, named_by
from reports.text import tidy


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
        notes = more.pop("notes", [])
        self.more = more
        if self.sections and "notes" in self.columns:
            notes.append(self.columns.pop("notes"))
        if notes and not self.sections:
            raise FileRefused("With one row a section, only one column holds notes.", "columns")
        self._take_usual_headings(options, {*self.used, *notes})
        for name, indexes in list(more.items()):
            if indexes and name not in self.columns:
                self.columns[name] = indexes.pop(0)
            if not indexes:
                del more[name]
            elif name in JOINABLE and len(indexes) > 1:
                raise FileRefused(f"The {name} is joined from two columns at most.", "columns")
        if notes:
            self._pair_notes(notes)
        elif self.sections and "notes" not in options.columns and not self.exported:
            self.notes = companions(NOTES, header, self.sections, self.used)
        if self.sections and "max_score" not in options.columns and not self.exported:
            self.maximums = companions(MAXIMUM, header, self.sections, self.used)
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
    def remarks(self) -> Iterator[str]:
        for kind, found in (("Notes", self.notes), ("Maximums", self.maximums)):
            names = [(self.names[index], self.names[found[index]]) for index in sorted(found)]
            if pairs := [f"{quoted(score)} in {quoted(other)}" for score, other in names]:
                yield f"{kind} are read for {first_of(pairs, 3)}."
        used = {self.names[index] for index in self.used}
        if ignored := [quoted(name) for name in self.choosable if name not in used]:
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
            if name == "subject" and "id" not in self.columns:
                continue  # it would change which rows make a report, and the ids made for them
            found = next((free[fold(h)] for h in usual_headings(name) if fold(h) in free), [])
            if len(found) > 1 and name != "tags":
                self.contested[name] = found
            elif found:
                self.columns[name] = found[0]
                self.more.setdefault(name, []).extend(found[1:])

    def _pair_notes(self, notes: list[int]) -> None:
        """Each belongs to the score column that it names, or else to the nearest on its left."""
        for index in notes:
            score = named_by(NOTES, self.header, self.sections, index)
            if score is None:
                alone = self.sections[0] if len(self.sections) == 1 else None
                score = max((other for other in self.sections if other < index), default=alone)
            if score is None or score in self.notes:
                raise FileRefused(
                    f"The notes in {quoted(self.names[index])} have no score column of their own "
                    "on their left.",
                    "columns",
                )
            self.notes[score] = index

    def _check_section_columns(self, given: set[str]) -> None:
        if extra := sorted(given - REPORT_FIELDS.keys()):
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
