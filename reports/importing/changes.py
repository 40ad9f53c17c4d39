"""What a batch would do to the reports that a team already has."""

import re
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from reports import limits
from reports.importing.batch import Draft, DraftBatch, Reject, rejects
from reports.importing.files.cells import first_of, quoted
from reports.importing.merging import aligned, completed, merged, objections, ungarbled
from reports.importing.naming import default_title
from reports.importing.values.drafts import TOO_MANY_SECTIONS, TOO_MANY_TAGS
from reports.importing.values.maximums import maximum_problem
from reports.models import ReportState
from reports.models.writing import Update

NOTHING_TO_MAKE = "The id is new, and the file has no title, subject or section for its report."
ANOTHER_ROW = "have the values of a row that was not in its file, and no id says that they are one"
OWN = ("title", "author", "published_on", "tags")


class Conflict(NamedTuple):
    """A stored report that the file changes only if someone says how."""

    stored: ReportState
    line: int
    reason: str
    # Each key of `ON_CONFLICT` → the report that it would write.
    results: dict[str, ReportState]
    # One of those keys, or empty while the report is held back.
    choice: str
    # Whether that was said of this one report.
    own: bool


@dataclass
class Changes:
    created: list[ReportState] = field(default_factory=list)
    updated: list[Update] = field(default_factory=list)
    unchanged: list[ReportState] = field(default_factory=list)
    # Those that were decided are among the above as well.
    conflicts: list[Conflict] = field(default_factory=list)
    # With the rows of the reports that are held back.
    rejects: list[Reject] = field(default_factory=list)

    @classmethod
    def of(cls, batch: DraftBatch, stored: dict[int, ReportState]) -> "Changes":
        changes = cls(rejects=list(batch.rejects))
        by_id = {state.external_id: (pk, state) for pk, state in stored.items()}
        claimed = {draft.state.external_id for draft in batch.drafts}
        claimed |= {f.external_id for d in batch.drafts for f in d.formers if _is_named_as(f, d)}
        for draft in batch.drafts:
            if draft.formers:
                own = [
                    f
                    for f in draft.formers
                    if _is_named_as(f, draft) or f.external_id not in claimed
                ]
                draft = draft._replace(formers=own)
            if problem := changes._add(draft, batch, by_id):
                changes.rejects += rejects(draft.rows, {draft.rows[0][0]: problem})
        return changes

    @property
    def faults(self) -> list[tuple[int, str]]:
        """The lines that are wrong and why, without the other rows of their reports."""
        return sorted((reject.line, reject.reason) for reject in self.rejects if reject.at_fault)

    @property
    def rejections(self) -> list[tuple[int, str]]:
        """The faults, without the reports that are held back."""
        held = {conflict.line for conflict in self.conflicts if not conflict.choice}
        return [fault for fault in self.faults if fault[0] not in held]

    @property
    def counts(self) -> dict[str, int]:
        held = sum(not conflict.choice for conflict in self.conflicts)
        return {
            "created": len(self.created),
            "updated": len(self.updated),
            "unchanged": len(self.unchanged),
            "rejected": sum(reject.first for reject in self.rejects) - held,
            "held": held,
        }

    def _add(
        self, draft: Draft, batch: DraftBatch, by_id: dict[str, tuple[int, ReportState]]
    ) -> str:
        """Returns the reason if the draft does not land."""
        found = [by_id[name] for name in (*draft.ids, draft.namesake) if name in by_id]
        matches = [m for pk, stored in found if (m := _Match.of(pk, stored, draft, batch))]
        if not matches:
            if not (draft.state.title or draft.state.subject or draft.state.sections):
                return NOTHING_TO_MAKE
            return self._write(None, _new(draft, batch))
        match = min(matches, key=lambda m: (bool(m.reason), m.after != m.stored))
        if not match.reason:
            return self._write(match, match.after)
        stored, new = match.stored, _new(draft, batch)
        results = {"merge": match.result(keep=True), "replace": match.after}
        if free := [name for name in (new.external_id, *draft.spares) if name not in by_id]:
            results["separate"] = new._replace(external_id=free[0])
        choice = batch.decisions.get(stored.external_id, batch.on_conflict)
        if choice not in results:
            choice = ""
        elif problem := self._write(None if choice == "separate" else match, results[choice]):
            return problem
        own = stored.external_id in batch.decisions
        self.conflicts.append(
            Conflict(stored, draft.rows[0][0], match.reason, results, choice, own)
        )
        return "" if choice else f"Held back: {match.reason}"

    def _write(self, match: "_Match | None", state: ReportState) -> str:
        if match and state == match.stored:
            self.unchanged.append(state)
        elif problem := _problem(state):
            return problem
        elif match:
            self.updated.append(Update(match.pk, match.stored, state))
        else:
            self.created.append(state)
        return ""


class _Match:
    """A draft, and a stored report that it may be."""

    def __init__(self, pk: int, stored: ReportState, draft: Draft, batch: DraftBatch) -> None:
        self.pk, self.stored, self.draft, self.batch = pk, stored, draft, batch
        self.state = aligned(stored.sections, draft.state) if batch.exported else draft.state
        self.known = ungarbled(stored, self.state)
        self.after, self.reason = stored, ""

    @classmethod
    def of(cls, pk: int, stored: ReportState, draft: Draft, batch: DraftBatch) -> "_Match | None":
        self, name, own = cls(pk, stored, draft, batch), stored.external_id, attrgetter(*OWN)
        if stored == draft.state:
            return self
        former = next((f for f in draft.formers if f.external_id == name), None)
        if former and not _is_named_as(former, draft):
            titled = draft.state._replace(title=draft.state.title or draft.title)
            if own(stored) not in (own(former), own(titled)):
                return None  # Another row is the one that has the former id.
            if stored.subject not in ("", titled.subject):
                return None
            self.known = self.known._replace(**dict(zip(OWN, own(titled), strict=True)))
        self.after = self.result(keep=False)
        reasons = list(objections(self.known, self.state, self.after))
        if name == draft.namesake and (self.after != stored or self._at_another_time):
            reasons.append(ANOTHER_ROW)
        if reasons:
            self.reason = f"{quoted(stored.title)} would {first_of(reasons, 3)}."
        return self

    def result(self, keep: bool) -> ReportState:
        known, has_id = self.known, "id" in self.batch.given
        after = completed(merged(known, self.state, self.batch, keep), self.batch.checklist)
        if not self.state.title:  # A title that was made follows what it was made from.
            old, new = default_title(known, has_id), default_title(after, has_id)
            if new and new != old and known.title in (old, f"Line {self.draft.rows[0][0]}"):
                return after._replace(title=new)
        return after

    @property
    def _at_another_time(self) -> bool:
        old, new = ({*re.findall(r"t\d+", s.external_id)} for s in (self.stored, self.state))
        return bool(old and new) and old.isdisjoint(new)


def _is_named_as(former: ReportState, draft: Draft) -> bool:
    return all(getattr(former, name) == getattr(draft.state, name) for name in (*OWN, "subject"))


def _new(draft: Draft, batch: DraftBatch) -> ReportState:
    state = aligned((), draft.state) if batch.exported else draft.state
    return completed(state if state.title else state._replace(title=draft.title), batch.checklist)


def _problem(state: ReportState) -> str:
    if len(state.sections) > limits.MAX_SECTIONS:
        return TOO_MANY_SECTIONS
    if len(state.tags) > limits.MAX_TAGS:
        return TOO_MANY_TAGS
    return next(filter(None, map(maximum_problem, state.sections)), "")
