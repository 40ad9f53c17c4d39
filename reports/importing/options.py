from dataclasses import dataclass, field

# What a column can be. These are also the headings that need no mapping.
REPORT_FIELDS = ("id", "title", "author", "published_on", "tags")
SECTION_FIELDS = ("section", "score", "max_score", "notes")
FIELDS = REPORT_FIELDS + SECTION_FIELDS


@dataclass(frozen=True)
class Options:
    """What a person says about a file. Whatever is left empty is worked out from the file."""

    # Field → heading. An empty heading keeps a column from being taken for that field.
    columns: dict[str, str] = field(default_factory=dict)
    # The headings of the score columns, in a file with one row a report.
    sections: list[str] = field(default_factory=list)
    date_order: str = ""
    decimal: str = ""
    encoding: str = ""
    sheet: str = ""
    # The line that holds the headings, counted from 1.
    header_row: int | None = None
