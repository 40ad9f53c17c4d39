"""Which column holds what."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from reports import limits
from reports.importing.files.cells import first_of, quoted
from reports.importing.files.exports import CHECKLIST, REJECT_HEADINGS, is_export, section_columns
from reports.importing.files.headings import fold, usual_headings
from reports.importing.options import JOINABLE, LABELS, REPORT_FIELDS, SECTION_FIELDS, Options
from reports.importing.refusal import FileRefused
from reports.importing.values.companions import KINDS, companions, named_by
from reports.text import tidy

NO_SECTIONS = (
    "Choose the columns that hold scores or, if each row is one section, the column of their names."
)


def column_names(header: list[str]) -> list[str]:
    """Those by which columns are chosen. Columns under one heading are numbered."""
    totals, seen, names = Counter(header), Counter[str](), []
    for heading in header:
        seen[heading] += 1
        number = f" ({seen[heading]})" if heading and totals[heading] > 1 else ""
        names.append(heading[: limits.NAME_LENGTH - len(number)] + number)
    return names


class ColumnMap:
    """Follows the options, and takes the usual headings for the fields that they leave out.

    Choices that do not fit together are refused only by `check`, since the page must show them.
    """

    def __init__(self, header: list[str], options: Options) -> None:
        self.header, self.names, self.options = header, column_names(header), options
        self.problems: list[FileRefused] = []
        # The score columns, in a file with one row a report.
        self.sections = list(dict.fromkeys(self._place(n, "sections") for n in options.sections))
        chosen = options.named
        # Field → its columns, for the fields that the file has.
        self.places = {field: list(map(self._place, names)) for field, names in chosen.items()}
        # The score columns may be an export's, which has one for any report's section.
        exported = section_columns(header)
        if not self.sections and "section" not in {*options.columns, *options.fixed}:
            self.sections = exported
        # Whether the file has a column for each section.
        self.wide = bool(self.sections)
        self.exported = self.wide and bool(exported)
        # "notes" and "max_score" → each score column that has them → the column that holds them.
        self.beside: dict[str, dict[int, int]] = {field: {} for field in KINDS}
        self._take(f for f in LABELS if f != "comment" and not (self.wide and f in SECTION_FIELDS))
        self.chosen_beside = {f: self.places.pop(f) for f in KINDS if self.wide and f in chosen}
        for field in KINDS if self.wide else ():
            if field in self.chosen_beside:
                self._pair(field)
            elif field not in options.columns and not self.exported:
                self.beside[field] = companions(field, header, self.sections, self.used)
        # A comment, unless it is a score's notes, and what only our exports have.
        own = ["template", *CHECKLIST * ("section" in self.places)] * is_export(header)
        self._take(["comment", *own], strict=False)
        # Field → its first column.
        self.columns = {field: places[0] for field, places in self.places.items()}
        self.report_fields = [field for field in REPORT_FIELDS if field in self.places]
        self.has_ids, self.scores = "id" in self.places, self.sections or self.of(["score"])
        # Whether a score is its report's total, and not its section's.
        self.totals = options.score_per == "report" and "score" in self.places

    @property
    def used(self) -> set[int]:
        beside = (found.values() for found in self.beside.values())
        return set(chain(self.sections, *self.places.values(), *beside))

    @property
    def keys(self) -> set[int]:
        """The columns that say which report a row belongs to. With none, it is its own."""
        return set(self.of(["id"] if self.has_ids or self.wide else self.report_fields))

    @property
    def left_out(self) -> list[str]:
        unused = sorted(set(range(len(self.names))) - self.used)
        return [name for i in unused if (name := self.names[i]) not in ("", *REJECT_HEADINGS)]

    @property
    def remarks(self) -> Iterator[str]:
        for kind, found in zip(("Notes", "Maximums"), self.beside.values(), strict=True):
            names = [(self.names[index], self.names[found[index]]) for index in sorted(found)]
            if pairs := [f"{quoted(score)} in {quoted(other)}" for score, other in names]:
                yield f"{kind} are read for {first_of(pairs, 3)}."
        if not (self.report_fields or self.options.fixed):
            yield "No column names the reports, so a row that changes later will be a new report."
        if ignored := list(map(quoted, self.left_out)):
            yield f"Columns not imported: {first_of(ignored, 30)}."

    def of(self, fields: Iterable[str]) -> list[int]:
        return [place for field in fields for place in self.places.get(field, ())]

    def check(self) -> None:
        """Refuses a choice of columns from which no report could be made or changed."""
        for field in (field for field, places in self.places.items() if len(places) > 1):
            if field not in (*JOINABLE, "tags", "comment"):
                why = " beside a column of section names" * (field in ("score", *KINDS))
                what = LABELS[field].lower()
                raise FileRefused(f"Only one column can be the {what}{why}.", "columns")
            if field in JOINABLE and len(self.places[field]) > 2:
                raise FileRefused(f"The {field} is joined from two columns at most.", "columns")
        if self.problems:
            raise self.problems[0]
        given = {*self.places, *self.options.fixed}
        of_sections = sorted(given & SECTION_FIELDS.keys())
        if self.wide and of_sections:
            layout = "A file with a column for each section"
            raise FileRefused(f"{layout} has no {of_sections[0]} column.", "columns")
        by_row = self.places and ("section" in given or self.options.score_per == "report")
        only_changes = self.has_ids and len(given) > 1 and not of_sections
        if not (self.wide or by_row or only_changes):
            raise FileRefused(NO_SECTIONS, "sections")
        names = [] if self.exported else [self.names[index] for index in self.sections]
        if len(names) > limits.MAX_SECTIONS:
            raise FileRefused(f"A report has at most {limits.MAX_SECTIONS:,} sections.", "sections")
        counts = Counter(map(fold, names))
        if twice := [name for name in names if counts[fold(name)] > 1]:
            raise FileRefused(f"Two sections are headed {quoted(twice[1])}. Rename one.")

    def _place(self, name: str, option: str = "columns") -> int:
        if name and tidy(name) in self.names:
            return self.names.index(tidy(name))
        spellings = enumerate(zip(self.header, self.names, strict=True))
        found = [index for index, both in spellings if both[0] and fold(name) in map(fold, both)]
        if not found:
            raise FileRefused(f"There is no column {quoted(name)}.", option)
        if len(found) > 1:
            raise self._which(found, option)
        return found[0]

    def _take(self, fields: Iterable[str], strict: bool = True) -> None:
        """By their usual headings. If `strict`, two columns with one of those are a problem."""
        used, fixed = self.used, self.options.fixed.keys() - {"tags"}
        free: dict[str, list[int]] = {}
        for index in (index for index in range(len(self.header)) if index not in used):
            free.setdefault(fold(self.header[index]), []).append(index)
        for field in fields:
            said = {*self.options.columns, *fixed, *self.places}
            titled = "title" in {*fixed, *self.places} and "id" not in self.places
            # Beside a title, a subject would change which rows make a report.
            if field in said or (field == "subject" and titled):
                continue
            found = next((free[fold(h)] for h in usual_headings(field) if fold(h) in free), [])
            if len(found) == 1 or (found and field == "tags"):
                self.places[field] = found
            elif found and strict:
                self.problems.append(self._which(found, "columns"))

    def _pair(self, field: str) -> None:
        """Each belongs to the score column that it names, or else to the nearest on its left."""
        alone = self.sections[0] if len(self.sections) == 1 else None
        for index in self.chosen_beside[field]:
            if (score := named_by(field, self.header, self.sections, index)) is None:
                score = max((other for other in self.sections if other < index), default=alone)
            if score is None or self.beside[field].setdefault(score, index) != index:
                problem = (
                    f"{quoted(self.names[index])} has no score column of its own on its left. "
                    "If it is about the whole report, make it the comment."
                )
                self.problems.append(FileRefused(problem, "columns"))

    def _which(self, found: list[int], option: str) -> FileRefused:
        names = " or ".join(quoted(self.names[index]) for index in found[:10])
        shared = f"{len(found)} columns are headed {quoted(self.header[found[0]])}."
        return FileRefused(f"{shared} Which is meant: {names}?", option)
