"""What `reading` hands to `applying`."""

import json
from dataclasses import dataclass, field
from typing import NamedTuple

from reports.importing.files.cells import Cell, Row
from reports.models import ReportState


class Reject(NamedTuple):
    """One row of a report that is not imported."""

    line: int
    cells: list[Cell]
    reason: str
    # Whether the reason is about this row, rather than about another row of the report.
    at_fault: bool
    # True for one row of each report, so that reports can be counted.
    first: bool


def rejects(rows: list[Row], reasons: dict[int, str]) -> list[Reject]:
    """All the rows of a report, given what is wrong with some of its lines."""
    others = f"Left out with the rest of its report: see line {min(reasons)}."
    return [
        Reject(line, cells, reasons.get(line, others), line in reasons, line == rows[0][0])
        for line, cells in rows
    ]


class Draft(NamedTuple):
    """A report as the file has it, with empty values for the columns that the file lacks."""

    state: ReportState
    rows: list[Row]
    # The report under the id that version 0.1.0 made for it, if that read its cells otherwise.
    former: ReportState | None = None


@dataclass
class DraftBatch:
    """As many reports as one short transaction writes. Stored batches outlive an upgrade."""

    # The fields that the file gives.
    given: list[str]
    # Whether the file has a column for each section.
    wide: bool
    drafts: list[Draft] = field(default_factory=list)
    rejects: list[Reject] = field(default_factory=list)
    on_conflict: str = ""
    # Whether the only tags are fixed ones, which join those that a report has.
    adds_tags: bool = False

    @property
    def report_count(self) -> int:
        return len(self.drafts) + sum(reject.first for reject in self.rejects)

    @property
    def ids(self) -> list[str]:
        """Those under which the team may have these reports."""
        formers = (draft.former.external_id for draft in self.drafts if draft.former)
        return [*(draft.state.external_id for draft in self.drafts), *formers]

    def to_json(self) -> str:
        return json.dumps(list(vars(self).values()), default=ReportState.plain)

    @classmethod
    def from_json(cls, text: str) -> "DraftBatch":
        given, wide, drafts, rejected, *choices = json.loads(text)
        drafts = [_draft(*draft) for draft in drafts]
        return cls(given, wide, drafts, [Reject(*reject) for reject in rejected], *choices)


def _draft(state: list, rows: list[Row], former: list | None = None) -> Draft:
    return Draft(
        ReportState.from_json(state), rows, ReportState.from_json(former) if former else None
    )
