"""Our own exports, which may be of any length, and are known by their headings."""

from collections.abc import Sequence

from reports.importing.files.cells import Cell

# The columns that the file of rejected rows puts before the original ones.
REJECT_HEADINGS = ("import_line", "import_problem")
OWN = ["id", "title", "author", "published_on", "tags"]
KINDS = (["section", "score", "max_score", "notes"], ["section_count", "total_score"])
RESULTS = [*OWN, *KINDS[1], "subject", "max_total", "percent", "passed"]
# In an export of sections. Other files may mean anything by these headings.
CHECKLIST = ("answer", "answers", "critical", "required", "heading", "guidance")
# At the end of the others.
LAST = ["pass_mark", "comment", "template", "verdict", "reason"]


def is_export(header: Sequence[Cell]) -> bool:
    headings = [heading for heading in header[:12] if heading not in REJECT_HEADINGS]
    return any(headings[: len(OWN + kind)] == OWN + kind for kind in KINDS)


def is_rejects(header: list[str]) -> bool:
    return any(heading in header for heading in REJECT_HEADINGS)


def section_columns(header: list[str]) -> list[int]:
    """Those of an export with one column a section."""
    start = sum(heading in REJECT_HEADINGS for heading in header[:2])
    if header[start : start + len(RESULTS)] != RESULTS:
        return []
    last = LAST if set(LAST) <= set(header) else ()
    places = range(start + len(RESULTS), len(header))
    return [index for index in places if header[index] not in ("", *last)]
