"""Which column holds what."""

from dataclasses import dataclass

from reports import limits
from reports.importing.files.cells import quoted
from reports.importing.files.headings import fold, usual_headings
from reports.importing.options import FIELDS, REPORT_FIELDS, Options
from reports.importing.refusal import FileRefused
from reports.text import tidy

# The columns that the file of rejected rows puts before the original ones.
REJECT_HEADINGS = ("import_line", "import_problem")


@dataclass(frozen=True)
class ColumnMap:
    header: list[str]
    # Field → position, for the fields that the file has.
    columns: dict[str, int]
    # The positions of the score columns, in a file with one row a report.
    sections: list[int]

    @classmethod
    def of(cls, header: list[str], options: Options) -> "ColumnMap":
        """Follows the options, and takes the usual headings for the fields that they leave out."""
        sections = [_position(header, name, "sections") for name in options.sections]
        fields = REPORT_FIELDS if sections else FIELDS
        columns = {
            field: _position(header, heading, "columns")
            for field, heading in options.columns.items()
            if heading
        }
        taken = {*columns.values(), *sections}
        free = {fold(heading) for index, heading in enumerate(header) if index not in taken}
        for field in fields:
            usual = [heading for heading in usual_headings(field) if fold(heading) in free]
            if usual and field not in options.columns:
                columns[field] = _position(header, usual[0], "columns")
        return cls(header, columns, list(dict.fromkeys(sections)))

    @property
    def ignored(self) -> list[str]:
        used = {*self.columns.values(), *self.sections}
        return [
            heading
            for index, heading in enumerate(self.header)
            if heading and index not in used and heading not in REJECT_HEADINGS
        ]

    def check(self) -> None:
        """Refuses a choice of columns from which no report could be made or changed."""
        if self.sections:
            self._check_section_columns()
        elif "section" not in self.columns and {"score", "max_score", "notes"} & {*self.columns}:
            raise self._lacks("section")
        if "id" in self.columns and len(self.columns) + len(self.sections) > 1:
            return
        for field in ("title", "author"):
            if field not in self.columns:
                raise self._lacks(field)
        if "section" not in self.columns and not self.sections:
            raise self._lacks("section")

    def _check_section_columns(self) -> None:
        if extra := sorted(self.columns.keys() - REPORT_FIELDS):
            raise FileRefused(
                f"A file with a column for each section has no {extra[0]} column.", "columns"
            )
        if len(self.sections) > limits.MAX_SECTIONS:
            raise FileRefused(f"A report has at most {limits.MAX_SECTIONS:,} sections.", "sections")
        seen = set()
        for index in self.sections:
            if fold(self.header[index]) in seen:
                raise FileRefused(
                    f"Two sections are headed {quoted(self.header[index])}. Rename one."
                )
            seen.add(fold(self.header[index]))
            if len(self.header[index]) > limits.NAME_LENGTH:
                raise FileRefused(
                    f"The heading {quoted(self.header[index])} is longer than the "
                    f"{limits.NAME_LENGTH} characters that a section's name may have."
                )

    def _lacks(self, field: str) -> FileRefused:
        if field == "section":
            return FileRefused(
                "No column names the sections. If each section has a column of its own, "
                f"say which they are. {_listed(self.header)}",
                "sections",
            )
        return FileRefused(f"Say which column holds the {field}. {_listed(self.header)}", "columns")


def _position(header: list[str], heading: str, option: str) -> int:
    found = [index for index, other in enumerate(header) if other and other == tidy(heading)] or [
        index for index, other in enumerate(header) if other and fold(other) == fold(heading)
    ]
    if not found:
        raise FileRefused(f"There is no column {quoted(heading)}. {_listed(header)}", option)
    if len(found) > 1:
        raise FileRefused(f"{len(found)} columns are headed {quoted(heading)}. Rename all but one.")
    return found[0]


def _listed(header: list[str]) -> str:
    headings = [quoted(heading) for heading in header if heading]
    return f"The columns are {', '.join(headings[:60])}{' and more' * (len(headings) > 60)}."
