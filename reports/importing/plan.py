"""An import as a person reads it before it runs: one step for each report."""

from collections.abc import Iterator
from typing import NamedTuple

from reports.importing.changes import Changes, Conflict
from reports.models import ReportState
from reports.models.history import Difference
from reports.models.verdict import Verdict, verdict_of


class Step(NamedTuple):
    # One of the keys of `Changes.counts`.
    outcome: str
    # As it will be.
    report: ReportState
    before: ReportState | None = None
    conflict: Conflict | None = None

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
        return before.differences(
            after, templates={before.template: "another", after.template: "this one"}
        )


def steps(changes: Changes) -> Iterator[Step]:
    decided = {c.results[c.choice].external_id: c for c in changes.conflicts if c.choice}
    for conflict in changes.conflicts:
        if not conflict.choice:
            yield Step("held", conflict.stored, conflict=conflict)
    for _, before, after in changes.updated:
        yield Step("updated", after, before, decided.get(after.external_id))
    for outcome in ("created", "unchanged"):
        for state in getattr(changes, outcome):
            yield Step(outcome, state, conflict=decided.get(state.external_id))


def total(state: ReportState) -> str:
    scores = [section.score for section in state.sections if section.score is not None]
    return f"{sum(scores):.2f}" if scores else "unscored"
