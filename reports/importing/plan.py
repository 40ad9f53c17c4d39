"""An import as a person reads it before it runs: one step for each report."""

from collections.abc import Iterator
from typing import NamedTuple

from reports.importing.changes import Changes
from reports.models import ReportState
from reports.models.history import Difference


class Step(NamedTuple):
    # One of the keys of `Changes.counts`.
    outcome: str
    # As it will be.
    report: ReportState
    before: ReportState | None = None
    reason: str = ""

    @property
    def label(self) -> str:
        return {"created": "New", "held": "Held back"}.get(self.outcome, self.outcome.capitalize())

    @property
    def total(self) -> str:
        old = f"{total(self.before)} → " if self.before else ""
        return old + total(self.report)

    @property
    def tags(self) -> list[str]:
        return sorted(self.report.tags)

    @property
    def differences(self) -> list[Difference]:
        return self.before.differences(self.report) if self.before else []


def steps(changes: Changes) -> Iterator[Step]:
    for stored, line, reason, merged, replaced in changes.held:
        choice = f"Its total would be {total(merged)} merged, or {total(replaced)} replaced."
        yield Step("held", stored, reason=f"Line {line}: {reason} {choice}")
    for _, before, after in changes.updated:
        yield Step("updated", after, before)
    for state in changes.created:
        yield Step("created", state)
    for state in changes.unchanged:
        yield Step("unchanged", state)


def total(state: ReportState) -> str:
    scores = [section.score for section in state.sections if section.score is not None]
    return f"{sum(scores):.2f}" if scores else "unscored"
