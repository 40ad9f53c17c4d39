"""What a batch would do to the reports that a team already has."""

from collections import Counter
from dataclasses import dataclass
from operator import attrgetter

from reports import limits
from reports.importing.batch import Draft, DraftBatch, Reject, rejects
from reports.importing.files.cells import first_of, quoted
from reports.importing.merging import aligned, completed, merged, objections, ungarbled
from reports.importing.naming import default_title
from reports.importing.plan import OUTCOMES, Conflict, Step
from reports.importing.values.drafts import TOO_MANY_SECTIONS, TOO_MANY_TAGS
from reports.importing.values.maximums import maximum_problem
from reports.models import ReportState
from reports.models.writing import Update

NOTHING_TO_MAKE = "The id is new, and the file has no title, subject or section for its report."
ANOTHER_ROW = "be matched to a changed row, which has no id and may be another report"
OWN = ("title", "author", "published_on", "tags")
own = attrgetter(*OWN)


@dataclass
class Changes:
    # In the order of `OUTCOMES`.
    steps: list[Step]
    # With the rows of the reports that are held back.
    rejects: list[Reject]

    @classmethod
    def of(cls, batch: DraftBatch, stored: dict[int, ReportState]) -> "Changes":
        changes = cls([], list(batch.rejects))
        pks = {state.external_id: pk for pk, state in stored.items()}
        # An id that one row has as it is read today is no other row's former id.
        owners = {name: d for d in batch.drafts for name in (d.state.external_id, d.former_id)}
        for draft in batch.drafts:
            found = (pks[n] for n in draft.ids if n in pks and owners.get(n, draft) is draft)
            matches = [m for pk in found if (m := _Match.of(pk, stored[pk], draft, batch))]
            if matches:
                step = min(matches, key=lambda m: (bool(m.reason), m.after != m.stored)).step(pks)
            else:
                step = Step("created", _new(draft, batch))
            if not (problem := _problem(step, draft)):
                changes.steps.append(step)
            if step.conflict and not step.conflict.choice:
                problem = f"Held back: {step.conflict.reason}"
            if problem:
                changes.rejects += rejects(draft.rows, {draft.rows[0][0]: problem})
        changes.steps.sort(key=lambda step: OUTCOMES.index(step.outcome))
        return changes

    @property
    def created(self) -> list[ReportState]:
        return [step.report for step in self.steps if step.outcome == "created"]

    @property
    def updated(self) -> list[Update]:
        return [Update(step.pk, step.before, step.report) for step in self.steps if step.before]

    @property
    def faults(self) -> list[tuple[int, str]]:
        """The lines that are wrong and why, without the other rows of their reports."""
        return sorted((reject.line, reject.reason) for reject in self.rejects if reject.at_fault)

    @property
    def rejections(self) -> list[tuple[int, str]]:
        """The faults, without the reports that are held back."""
        held = {step.conflict.line for step in self.steps if step.conflict}
        return [fault for fault in self.faults if fault[0] not in held]

    @property
    def counts(self) -> Counter[str]:
        counts = Counter(dict.fromkeys(OUTCOMES, 0))
        counts.update(step.outcome for step in self.steps)
        counts["rejected"] = sum(reject.first for reject in self.rejects) - counts["held"]
        return counts


class _Match:
    """A draft, and a stored report that it may be."""

    def __init__(self, pk: int, stored: ReportState, draft: Draft, batch: DraftBatch) -> None:
        self.pk, self.stored, self.draft, self.batch = pk, stored, draft, batch
        self.state = aligned(stored.sections, draft.state) if batch.exported else draft.state
        self.known = ungarbled(stored, self.state)
        self.after, self.reason = stored, ""

    @classmethod
    def of(cls, pk: int, stored: ReportState, draft: Draft, batch: DraftBatch) -> "_Match | None":
        self, name = cls(pk, stored, draft, batch), stored.external_id
        if stored == draft.state:
            return self
        if former := next((f for f in draft.formers if f.external_id == name), None):
            titled = draft.state._replace(title=draft.state.title or draft.title)
            if own(stored) not in (own(former), own(titled)):
                return None  # Another row is the one that has the former id.
            if stored.subject not in ("", titled.subject):
                return None
            self.known = self.known._replace(**dict(zip(OWN, own(titled), strict=True)))
        self.after = self._result(keep=False)
        reasons = list(objections(self.known, self.state, self.after))
        if name == draft.namesake and (self.after != stored or draft.in_doubt):
            reasons.append(ANOTHER_ROW)
        if reasons:
            self.reason = f"{quoted(stored.title)} would {first_of(reasons, 3)}."
        return self

    def step(self, taken: dict[str, int]) -> Step:
        stored, after, conflict = self.stored, self.after, None
        if self.reason:
            new, decisions = _new(self.draft, self.batch), self.batch.decisions
            results = {"merge": self._result(keep=True), "replace": after}
            if free := [n for n in (new.external_id, *self.draft.spares) if n not in taken]:
                results["separate"] = new._replace(external_id=free[0])
            choice = decisions.get(stored.external_id, self.batch.on_conflict)
            choice *= choice in results
            line, is_own = self.draft.rows[0][0], stored.external_id in decisions
            conflict = Conflict(stored, line, self.reason, results, choice, is_own)
            if not choice:
                return Step("held", stored, conflict)
            after = results[choice]
            if choice == "separate":
                return Step("created", after, conflict)
        if after == stored:
            return Step("unchanged", stored, conflict)
        return Step("updated", after, conflict, stored, self.pk)

    def _result(self, keep: bool) -> ReportState:
        known, has_id = self.known, "id" in self.batch.given
        after = completed(merged(known, self.state, self.batch, keep), self.batch.checklist)
        if not self.state.title:  # A title that was made follows what it was made from.
            old, new = default_title(known, has_id), default_title(after, has_id)
            if new and new != old and known.title in (old, f"Line {self.draft.rows[0][0]}"):
                return after._replace(title=new)
        return after


def _new(draft: Draft, batch: DraftBatch) -> ReportState:
    state = aligned((), draft.state) if batch.exported else draft.state
    return completed(state if state.title else state._replace(title=draft.title), batch.checklist)


def _problem(step: Step, draft: Draft) -> str:
    state, given = step.report, draft.state
    if step.outcome == "created" and not (given.title or given.subject or given.sections):
        return NOTHING_TO_MAKE
    if step.outcome in ("held", "unchanged"):
        return ""
    if len(state.sections) > limits.MAX_SECTIONS:
        return TOO_MANY_SECTIONS
    if len(state.tags) > limits.MAX_TAGS:
        return TOO_MANY_TAGS
    limited = (section for section in state.sections if section.max_score is not None)
    return next(filter(None, map(maximum_problem, limited)), "")
