"""What a batch would do to the reports that a team already has."""

from collections import Counter
from operator import attrgetter

from reports import limits
from reports.importing.batch import Draft, DraftBatch, rejects
from reports.importing.files.cells import first_of, quoted
from reports.importing.merging import aligned, completed, merged, objections, ungarbled
from reports.importing.naming import default_title
from reports.importing.plan import OUTCOMES, Conflict, Step
from reports.importing.values.drafts import TOO_MANY_SECTIONS
from reports.importing.values.maximums import maximum_problem
from reports.models import ReportState

HELD = "Held back: "
ANOTHER_ROW = "be matched to a changed row, which has no id and may be another report"
OWN = ("title", "author", "published_on", "tags")
own = attrgetter(*OWN)


class Changes:
    def __init__(self, batch: DraftBatch, stored: dict[int, ReportState]) -> None:
        self.batch, self.stored = batch, stored
        self.pks = {state.external_id: pk for pk, state in stored.items()}
        # An id that one row has as it is read today is no other row's former id.
        self.owners = {n: d for d in batch.drafts for n in (d.state.external_id, d.former_id)}
        # In the order of `OUTCOMES`; and with the rows of the reports that are held back.
        self.steps, self.rejects = list[Step](), list(batch.rejects)
        # Without ids, those of the rows that land, which the file's rejects must not take.
        self.made_ids: list[str] = []
        for draft in batch.drafts:
            step = self._step(draft)
            if not (problem := _problem(step, draft)):
                self.steps.append(step)
            if step.conflict and not step.conflict.choice:
                problem = HELD + step.conflict.reason
            if problem:
                self.rejects += rejects(draft.rows, {draft.rows[0][0]: problem})
            elif "id" not in batch.given:
                self.made_ids += {draft.state.external_id, draft.former_id, step.report.external_id}
        self.steps.sort(key=lambda step: OUTCOMES.index(step.outcome))
        # The lines that are wrong and why, without the other rows of their reports.
        self.faults = sorted((r.line, r.reason) for r in self.rejects if r.at_fault)
        self.rejections = [fault for fault in self.faults if not fault[1].startswith(HELD)]
        self.counts = Counter(dict.fromkeys(OUTCOMES, 0))
        self.counts.update(step.outcome for step in self.steps)
        self.counts["rejected"] = sum(r.first for r in self.rejects) - self.counts["held"]

    def _step(self, draft: Draft) -> Step:
        """Of the stored reports that it may be, one that it leaves as it is fits best."""
        found = (n for n in draft.ids if n in self.pks and self.owners.get(n, draft) is draft)
        steps = [step for name in found if (step := self._step_from(self.pks[name], draft))]
        plain = sorted((s for s in steps if not s.conflict), key=lambda step: bool(step.before))
        return (plain or steps or [Step("created", self._new(draft))])[0]

    def _step_from(self, pk: int, draft: Draft) -> Step | None:
        if (stored := self.stored[pk]) == draft.state:
            return Step("unchanged", stored)
        name, line, conflict = stored.external_id, draft.rows[0][0], None
        state = aligned(stored.sections, draft.state) if self.batch.exported else draft.state
        known = ungarbled(stored, state)
        if (
            "id" in self.batch.given
            and name == draft.former_id
            and state.external_id not in self.pks
        ):
            known = known._replace(external_id=state.external_id)
        if former := next((f for f in draft.formers if f.external_id == name), None):
            titled = state._replace(title=state.title or draft.title)
            is_same = own(stored) in (own(former), own(titled))
            if not is_same or stored.subject not in ("", state.subject):
                return None  # Another row is the one that has the former id.
            known = known._replace(**dict(zip(OWN, own(titled), strict=True)))
        after = self._result(known, state, line, keep=False)
        reasons = list(objections(known, state, after))
        if name == draft.namesake and (after != stored or draft.in_doubt):
            reasons.append(ANOTHER_ROW)
        if reasons:
            results = {"merge": self._result(known, state, line, keep=True), "replace": after}
            if free := [n for n in (state.external_id, *draft.spares) if n not in self.pks]:
                results["separate"] = self._new(draft)._replace(external_id=free[0])
            choice = (decisions := self.batch.decisions).get(name, self.batch.on_conflict)
            choice = choice if choice in results else ""
            reason = f"{quoted(stored.title)} would {first_of(reasons, 3)}."
            conflict = Conflict(name, line, reason, results, choice, name in decisions)
            if choice in ("", "separate"):
                return Step("created" if choice else "held", results.get(choice, stored), conflict)
            after = results[choice]
        if after == stored:
            return Step("unchanged", stored, conflict)
        return Step("updated", after, conflict, stored, pk)

    def _result(self, known: ReportState, state: ReportState, line: int, keep: bool) -> ReportState:
        after = completed(merged(known, state, self.batch, keep), self.batch.checklist)
        if not state.title:  # A title that was made follows what it was made from.
            old, new = (default_title(one, "id" in self.batch.given) for one in (known, after))
            if new and new != old and known.title in (old, f"Line {line}"):
                return after._replace(title=new)
        return after

    def _new(self, draft: Draft) -> ReportState:
        state = aligned((), draft.state) if self.batch.exported else draft.state
        titled = state if state.title else state._replace(title=draft.title)
        return completed(titled, self.batch.checklist)


def _problem(step: Step, draft: Draft) -> str:
    state, given = step.report, draft.state
    if step.outcome in ("held", "unchanged"):
        return ""
    if step.outcome == "created" and not (given.title or given.subject or given.sections):
        return "The id is new, and the file has no title, subject or section for its report."
    if len(state.sections) > limits.MAX_SECTIONS:
        return TOO_MANY_SECTIONS
    if len(state.tags) > limits.MAX_TAGS:
        return f"The report has more than the limit of {limits.MAX_TAGS} tags."
    limited = (section for section in state.sections if section.max_score is not None)
    return next(filter(None, map(maximum_problem, limited)), "")
