"""The fields that a file can give, and what a person can say about a file."""

from dataclasses import dataclass, field

# What a column can be, and what people call it. The keys are also the headings that need no
# mapping and, but for the id, the names in a `ReportState` or a `SectionState`.
REPORT_FIELDS = {
    "id": "Id",
    "title": "Title",
    "subject": "Subject",
    "author": "Author",
    "published_on": "Date",
    "tags": "Tags",
}
# Those that do not tell one report from another, and so may stand on any of its rows.
OTHER_FIELDS = {"pass_mark": "Pass mark", "comment": "Comment"}
SECTION_FIELDS = {
    "section": "Section name",
    "score": "Score",
    "max_score": "Maximum score",
    "notes": "Notes",
}
LABELS = REPORT_FIELDS | OTHER_FIELDS | SECTION_FIELDS
FIELDS = tuple(LABELS)
# Those that can be joined from two columns, as a first name and a surname are.
JOINABLE = ("title", "subject", "author")
# Those that can be given one value for the whole file.
FIXABLE = (*JOINABLE, "published_on", "tags", *OTHER_FIELDS, "section")
# All that can be given more than one column.
SEVERAL = (*JOINABLE, "tags", "comment", "notes", "max_score")

# The options that decide what the header is.
OPENING = ("sheet", "header_row", "encoding", "transpose")

# For one report, whatever is done with the others.
HOLD = "hold"
ON_CONFLICT = {
    "merge": "take the file's values, title, subject, author and date too, and keep what it lacks",
    "replace": "take the file's values, and remove what it lacks",
    "separate": "leave the stored report as it is, and add the file's as a new one",
}


@dataclass(frozen=True)
class Options:
    """What a person says about a file. Whatever is left empty is worked out, or asked."""

    # Field → heading. An empty heading keeps a column from being taken for that field.
    columns: dict[str, str] = field(default_factory=dict)
    # Field → further headings, for the fields in `SEVERAL`.
    more_columns: dict[str, list[str]] = field(default_factory=dict)
    # The headings of the score columns, in a file with one row a report.
    sections: list[str] = field(default_factory=list)
    # Field → the text that every report gets or, if the field is given a column too, those whose
    # cell is empty.
    fixed: dict[str, str] = field(default_factory=dict)
    # A word, or "column:word" → the number that it is worth, as text. Empty means unscored.
    words: dict[str, str] = field(default_factory=dict)
    # What an empty score is worth.
    empty: str = ""
    round: bool = False
    maximum: str = ""
    # The line that holds the maximums. 0 says that none does.
    max_row: int | None = None
    template: str = ""
    score_per: str = ""
    repeats: str = ""
    on_conflict: str = ""
    date_order: str = ""
    decimal: str = ""
    encoding: str = ""
    sheet: str = ""
    # The line that holds the headings, counted from 1.
    header_row: int | None = None
    # Whether the sheet has a column for each report.
    transpose: bool = False
    # Whether lines of text below the table are left out. In a template, they are sections.
    footer: bool = True
    # A stored report's id → what is done with it in place of `on_conflict`.
    decisions: dict[str, str] = field(default_factory=dict)
    # The `date_order` and `decimal` of the team's last such file, for what this one leaves open.
    habits: dict[str, str] = field(default_factory=dict)
    # The columns that were empty in that file, so that nobody has said what they hold.
    undecided: list[str] = field(default_factory=list)

    @property
    def named(self) -> dict[str, list[str]]:
        """Field → all the headings that were chosen for it."""
        first = {name: [heading] for name, heading in self.columns.items() if heading}
        more = self.more_columns.items()
        return first | {name: first.get(name, []) + headings for name, headings in more if headings}
