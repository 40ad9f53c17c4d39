"""What `reading` hands to `applying`."""

import json
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from reports.importing.files.cells import Cell, Row
from reports.models import ReportState, SectionState


class Reject(NamedTuple):
    """One row of a report that is not imported."""

    line: int
    cells: list[Cell]
    reason: str
    # Whether the fault is in this row, rather than in another row of the report.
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


@dataclass
class DraftBatch:
    """As many reports as one short transaction writes."""

    # The fields that the file has a column for.
    given: list[str]
    # Whether the file has a column for each section.
    wide: bool
    drafts: list[Draft] = field(default_factory=list)
    rejects: list[Reject] = field(default_factory=list)

    @property
    def report_count(self) -> int:
        return len(self.drafts) + sum(reject.first for reject in self.rejects)

    def to_json(self) -> str:
        return json.dumps([self.given, self.wide, self.drafts, self.rejects], default=plain)

    @classmethod
    def from_json(cls, text: str) -> "DraftBatch":
        given, wide, drafts, rejected = json.loads(text)
        return cls(
            given,
            wide,
            [Draft(_state(*state), rows) for state, rows in drafts],
            [Reject(*reject) for reject in rejected],
        )


def plain(value: frozenset[str] | Decimal | date) -> list[str] | str:
    """A report's values that JSON has no type for."""
    return sorted(value) if isinstance(value, frozenset) else str(value)


def _state(
    external_id: str, title: str, author: str, day: str | None, tags: list[str], sections: list[Any]
) -> ReportState:
    return ReportState(
        external_id,
        title,
        author,
        date.fromisoformat(day) if day else None,
        frozenset(tags),
        tuple(
            SectionState(name, score and Decimal(score), maximum and Decimal(maximum), notes)
            for name, score, maximum, notes in sections
        ),
    )
