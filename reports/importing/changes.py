"""What a batch would do to the reports that a team already has."""

from collections import defaultdict, deque
from dataclasses import dataclass, field
from typing import Any

from reports import limits
from reports.importing.batch import DraftBatch, Reject, rejects
from reports.importing.files.headings import fold
from reports.importing.values.drafts import TOO_MANY_SECTIONS, maximum_problem
from reports.models import ReportState, SectionState
from reports.models.writing import Update
from reports.text import tidy


@dataclass
class Changes:
    created: list[ReportState] = field(default_factory=list)
    updated: list[Update] = field(default_factory=list)
    unchanged: list[ReportState] = field(default_factory=list)
    rejects: list[Reject] = field(default_factory=list)

    @classmethod
    def of(cls, batch: DraftBatch, stored: dict[int, ReportState]) -> "Changes":
        changes = cls(rejects=list(batch.rejects))
        pks = {state.external_id: pk for pk, state in stored.items()}
        lacking = [name for name in ("title", "author") if name not in batch.given]
        for state, rows in batch.drafts:
            problem = ""
            if (pk := pks.get(state.external_id)) is None:
                if lacking:
                    problem = f"The id is new, and the file has no {lacking[0]} column."
                else:
                    changes.created.append(state)
            elif state == stored[pk] or (after := _merged(stored[pk], state, batch)) == stored[pk]:
                changes.unchanged.append(stored[pk])
            elif not (problem := _problem(after)):
                changes.updated.append(Update(pk, stored[pk], after))
            if problem:
                changes.rejects += rejects(rows, {rows[0][0]: problem})
        return changes

    @property
    def faults(self) -> list[tuple[int, str]]:
        """The lines that are wrong and why, without the other rows of their reports."""
        return [(reject.line, reject.reason) for reject in self.rejects if reject.at_fault]

    @property
    def counts(self) -> dict[str, int]:
        return {
            "created": len(self.created),
            "updated": len(self.updated),
            "unchanged": len(self.unchanged),
            "rejected": sum(reject.first for reject in self.rejects),
        }


def _merged(stored: ReportState, draft: ReportState, batch: DraftBatch) -> ReportState:
    """The stored report with the file's values, and its own where the file has no column."""
    values: dict[str, Any] = {
        name: getattr(draft, name)
        for name in ("title", "author", "published_on", "tags")
        if name in batch.given and getattr(draft, name) != _as_read(getattr(stored, name))
    }
    if batch.wide:
        scores = {fold(section.name): section for section in draft.sections}
        kept = [
            old._replace(score=scores.pop(fold(old.name), old).score) for old in stored.sections
        ]
        values["sections"] = (*kept, *scores.values())
    elif "section" in batch.given:
        values["sections"] = _replaced(stored.sections, draft.sections, batch.given)
    return stored._replace(**values)


def _replaced(
    stored: tuple[SectionState, ...], drafted: tuple[SectionState, ...], given: list[str]
) -> tuple[SectionState, ...]:
    """The file's sections. The second of a name is matched with the stored second of that name."""
    namesakes: dict[str, deque[SectionState]] = defaultdict(deque)
    for section in stored:
        namesakes[tidy(section.name)].append(section)
    parts = [part for part in ("score", "max_score", "notes") if part in given]
    return tuple(
        namesakes[new.name].popleft()._replace(**{part: getattr(new, part) for part in parts})
        if namesakes[new.name]
        else new
        for new in drafted
    )


def _as_read(value: object) -> object:
    """A stored value as it would come back from an export, which must not count as a change."""
    if isinstance(value, frozenset):
        return frozenset(map(tidy, value))
    return tidy(value) if isinstance(value, str) else value


def _problem(state: ReportState) -> str:
    if len(state.sections) > limits.MAX_SECTIONS:
        return TOO_MANY_SECTIONS
    return next(filter(None, map(maximum_problem, state.sections)), "")
