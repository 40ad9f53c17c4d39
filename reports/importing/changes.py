"""What a batch would do to the reports that a team already has."""

from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from reports import limits
from reports.importing.batch import Draft, DraftBatch, Reject, rejects
from reports.importing.files.cells import first_of, quoted
from reports.importing.merging import aligned, is_another, losses, merged, ungarbled
from reports.importing.values.drafts import TOO_MANY_SECTIONS, TOO_MANY_TAGS
from reports.importing.values.maximums import maximum_problem
from reports.models import ReportState
from reports.models.writing import Update

NO_TITLE = (
    "The id is new, and the file has no title column. Choose one, which may be the id's, or give "
    "a fixed title."
)


class Held(NamedTuple):
    """A stored report that stays as it is until someone says what to do with it."""

    stored: ReportState
    line: int
    reason: str
    # What it would be after each answer.
    merged: ReportState
    replaced: ReportState


@dataclass
class Changes:
    created: list[ReportState] = field(default_factory=list)
    updated: list[Update] = field(default_factory=list)
    unchanged: list[ReportState] = field(default_factory=list)
    held: list[Held] = field(default_factory=list)
    # With the rows of the reports that are held back.
    rejects: list[Reject] = field(default_factory=list)

    @classmethod
    def of(cls, batch: DraftBatch, stored: dict[int, ReportState]) -> "Changes":
        changes = cls(rejects=list(batch.rejects))
        pks = {state.external_id: pk for pk, state in stored.items()}
        claimed = {draft.state.external_id for draft in batch.drafts}
        for draft in batch.drafts:
            pk = pks.get(draft.state.external_id)
            for former in draft.formers:
                if pk is None and former.external_id not in claimed:
                    pk = pks.get(former.external_id)
                    if pk and not _is_same(stored[pk], former, draft.state):
                        pk = None
            if batch.exported:
                own = stored[pk].sections if pk else ()
                draft = draft._replace(state=aligned(own, draft.state))
            if pk is not None:
                problem = changes._add_stored(pk, stored[pk], draft, batch)
            elif "title" not in batch.given:
                problem = NO_TITLE
            elif not (problem := _problem(draft.state) if batch.exported else ""):
                changes.created.append(draft.state)
            if problem:
                changes.rejects += rejects(draft.rows, {draft.rows[0][0]: problem})
        return changes

    @property
    def faults(self) -> list[tuple[int, str]]:
        """The lines that are wrong and why, without the other rows of their reports."""
        return sorted((reject.line, reject.reason) for reject in self.rejects if reject.at_fault)

    @property
    def rejections(self) -> list[tuple[int, str]]:
        """The faults, without the reports that are held back."""
        held = {report.line for report in self.held}
        return [fault for fault in self.faults if fault[0] not in held]

    @property
    def counts(self) -> dict[str, int]:
        return {
            "created": len(self.created),
            "updated": len(self.updated),
            "unchanged": len(self.unchanged),
            "rejected": sum(reject.first for reject in self.rejects) - len(self.held),
            "held": len(self.held),
        }

    def _add_stored(self, pk: int, stored: ReportState, draft: Draft, batch: DraftBatch) -> str:
        """Returns the reason if the draft does not land."""
        state, keep = draft.state, batch.on_conflict == "merge"
        known = stored if state == stored else ungarbled(stored, state)
        if state == stored or (after := merged(known, state, batch, keep)) == stored:
            self.unchanged.append(stored)
            return ""
        if not keep:
            another = "id" in batch.given and is_another(known, state)
            if another and state.title and state.sections:
                after = state
            if not batch.on_conflict and (reason := _conflict(known, after, another)):
                kept = merged(known, state, batch, keep=True)
                self.held.append(Held(stored, draft.rows[0][0], reason, kept, after))
                return f"Held back: {reason}"
        if not (problem := _problem(after)):
            self.updated.append(Update(pk, stored, after))
        return problem


def _is_same(stored: ReportState, former: ReportState, draft: ReportState) -> bool:
    """Another row may be the one that has the former id."""
    own = attrgetter("title", "author", "published_on", "tags")
    return own(stored) in (own(former), own(draft)) and stored.subject in ("", draft.subject)


def _conflict(stored: ReportState, after: ReportState, another: bool) -> str:
    if another:
        return (
            f"the id {quoted(stored.external_id)} belongs to {_described(stored)}, "
            f"and the file gives it to what looks like another report, {_described(after)}."
        )
    if not (lost := list(losses(stored, after))):
        return ""
    return f"{quoted(stored.title)} would lose {first_of(lost, 3)}."


def _described(state: ReportState) -> str:
    author = f" by {quoted(state.author)}" * bool(state.author)
    return quoted(state.title) + author + f" of {state.published_on}" * bool(state.published_on)


def _problem(state: ReportState) -> str:
    if len(state.sections) > limits.MAX_SECTIONS:
        return TOO_MANY_SECTIONS
    if len(state.tags) > limits.MAX_TAGS:
        return TOO_MANY_TAGS
    return next(filter(None, map(maximum_problem, state.sections)), "")
