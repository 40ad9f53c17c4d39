"""What `reading` hands to `applying`."""

import json
import marshal
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from reports.importing.files.cells import Cell, Row
from reports.models import ReportState, SectionState

# The database rows that one batch writes, which take about 200 ms; and its bytes of text.
BATCH_ROWS = 6_000
BATCH_TEXT = 2_000_000

to_json = json.JSONEncoder(default=ReportState.plain).encode


class Reject(NamedTuple):
    """One row of a report that is not imported."""

    line: int
    cells: list[Cell]
    reason: str
    # Whether the reason is about this row, rather than about another row of the report.
    at_fault: bool
    # True for one row of each report, so that reports can be counted.
    first: bool


def rejects(rows: Iterable[Row], reasons: dict[int, str]) -> Iterator[Reject]:
    """All the rows of a report, given what is wrong with some of its lines."""
    others = f"Left out with the rest of its report: see line {min(reasons)}."
    for number, (line, cells) in enumerate(rows):
        yield Reject(line, cells, reasons.get(line, others), line in reasons, number == 0)


class Draft(NamedTuple):
    """A report as the file has it, with empty values for the columns that the file lacks."""

    state: ReportState
    rows: list[Row]
    # The report as an earlier import may have read these rows, with the id that it made for it.
    formers: Sequence[ReportState] = ()
    # The id that earlier versions made from its values or, if it has one of its own, the one that
    # its rows got if they were imported without.
    former_id: str = ""
    # The ids that it gets if it is kept beside another report that has its own.
    spares: Sequence[str] = ()
    # For a new report, if the file gives none.
    title: str = ""
    # The id of a stored report that may be this one, from a row that has changed since; and
    # whether it may be another visit even if all the values that are imported agree.
    namesake: str = ""
    in_doubt: bool = False

    @property
    def ids(self) -> list[str]:
        """Those under which the team may have this report."""
        formers = [former.external_id for former in self.formers]
        ids = (self.state.external_id, *self.spares, self.former_id, *formers, self.namesake)
        return list(filter(None, ids))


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
    # Whether an empty score may stand for a section that the report does not have.
    exported: bool = False
    decisions: dict[str, str] = field(default_factory=dict)
    # The sections that each report has, whether or not the file answers them.
    checklist: Sequence[SectionState] = ()

    @property
    def report_count(self) -> int:
        return len(self.drafts) + sum(reject.first for reject in self.rejects)

    def to_json(self) -> str:
        return to_json(list(vars(self).values()))

    @classmethod
    def from_json(cls, text: str) -> "DraftBatch":
        given, wide, drafts, rejected, *choices = json.loads(text)
        drafts = [_draft(*draft) for draft in drafts]
        batch = cls(given, wide, drafts, [Reject(*reject) for reject in rejected], *choices)
        batch.checklist = ReportState.from_json(["", "", "", None, [], batch.checklist]).sections
        return batch


def batched(
    outcomes: Iterable[Draft | Reject], empty: Callable[[], DraftBatch]
) -> Iterator[DraftBatch]:
    batch, rows, text = empty(), 0, 0
    for outcome in outcomes:
        if isinstance(outcome, Draft):
            batch.drafts.append(outcome)
            # The report and its revision, which have more indexes, count double.
            rows += 4 + len(outcome.state.sections) + len(outcome.state.tags)
            text += len(marshal.dumps(outcome.rows))
        else:
            batch.rejects.append(outcome)
            rows += 1
            text += len(marshal.dumps(outcome.cells))
        if rows >= BATCH_ROWS or text >= BATCH_TEXT:
            yield batch
            batch, rows, text = empty(), 0, 0
    if rows:
        yield batch


def _draft(state: list, rows: list[Row], formers: Sequence[list] = (), *rest: Any) -> Draft:
    return Draft(ReportState.from_json(state), rows, [*map(ReportState.from_json, formers)], *rest)
