"""An import as a person reads it before it runs: one step for each report."""

from typing import NamedTuple

from reports.models import ReportState
from reports.models.history import Difference
from reports.models.verdict import Verdict, verdict_of

OUTCOMES = ("held", "updated", "created", "unchanged")


class Conflict(NamedTuple):
    """A stored report that the file changes only if someone says how."""

    stored_id: str
    line: int
    reason: str
    # Each key of `ON_CONFLICT` → the report that it would write.
    results: dict[str, ReportState]
    # One of those keys, or empty while the report is held back.
    choice: str
    # Whether that was said of this one report.
    own: bool


class Step(NamedTuple):
    outcome: str
    # As it will be.
    report: ReportState
    conflict: Conflict | None = None
    # Only of a report that is updated.
    before: ReportState | None = None
    pk: int = 0

    @property
    def label(self) -> str:
        return {"created": "New", "held": "Held back"}.get(self.outcome, self.outcome.capitalize())

    @property
    def total(self) -> str:
        old = f"{total(self.before)} → " if self.before else ""
        return old + total(self.report)

    @property
    def verdict(self) -> Verdict:
        return verdict_of(self.report.sections, self.report.pass_mark)

    @property
    def tags(self) -> list[str]:
        return sorted(self.report.tags)

    @property
    def reason(self) -> str:
        if not (conflict := self.conflict) or conflict.choice:
            return ""
        merged, replaced = (total(conflict.results[way]) for way in ("merge", "replace"))
        totals = f"Its total would be {merged} merged, or {replaced} replaced."
        return f"Line {conflict.line}: {conflict.reason} {totals}"

    @property
    def differences(self) -> list[Difference]:
        """Of a report that is held back: what is stored against what the file has."""
        held = self.conflict and not self.conflict.choice and self.conflict.results["replace"]
        before, after = (self.report, held) if held else (self.before, self.report)
        if not before:
            return []
        templates = {before.template: "another", after.template: "this one"}
        return before.differences(after, templates=templates)


def total(state: ReportState) -> str:
    scores = [section.score for section in state.sections if section.score is not None]
    return f"{sum(scores):.2f}" if scores else "unscored"
