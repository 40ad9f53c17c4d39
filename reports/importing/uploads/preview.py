"""What importing a file would do, from its first rows, without writing anything."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from reports.importing.applying import rehearse
from reports.importing.files.cells import first_of, quoted
from reports.importing.naming import digest
from reports.importing.options import ON_CONFLICT, Options
from reports.importing.plan import OUTCOMES, Step
from reports.importing.preparing import reading_of, with_sections_of
from reports.importing.questions import Question, Unanswered
from reports.importing.refusal import FileRefused
from reports.importing.uploads.choices import DECISIONS, PLAIN, ChoicesForm, as_data, opening
from reports.importing.uploads.grid import Grid
from reports.importing.uploads.sample import Sample
from reports.importing.values.column_map import NO_SECTIONS, ColumnMap
from reports.models import ReportState, Upload

STEPS_SHOWN = 200
FAULTS_SHOWN = 20


@dataclass
class Preview:
    form: ChoicesForm
    sample: Sample | None = None
    # Where the choices came from, if the person has not made them.
    source: str = ""
    # None while a field holds something that cannot be read.
    options: Options | None = None
    refusal: FileRefused | None = None
    questions: list[Question] = field(default_factory=list)
    # Whether one of them must be answered first.
    waiting: bool = False
    remarks: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    conflicts: int = 0
    steps: list[Step] = field(default_factory=list)
    faults: list[tuple[int, str]] = field(default_factory=list)
    # The line and the id of an undated first or last row that no other beats in any column.
    highest: tuple[int, str] | None = None
    # Stands for the plan. An import starts only if the page that asked for it showed this one.
    mark: str = ""
    grid: Grid | None = None

    @classmethod
    def of(cls, upload: Upload, posted: dict[str, str]) -> "Preview":
        """Without a posted form, the upload's earlier choices stand."""
        option, _, value = posted.get("answer", "").partition("=")  # from a question's button
        data: dict[str, Any] = posted | {option: value} if option in PLAIN else posted
        templates = {template.name: template for template in upload.team.templates.all()}
        way = opening(data or upload.options)
        try:
            sample = Sample.of(upload, way) if data or upload.options else Sample.first_of(upload)
        except FileRefused as refusal:
            sheets = getattr(refusal, "sheets", [])
            return cls(ChoicesForm(as_data([], way), [], sheets, []), refusal=refusal)
        header, source = sample.table.header, ""

        def form_of(data: dict[str, Any]) -> ChoicesForm:
            return ChoicesForm(data, header, sample.table.sheets, list(templates))

        if not data and upload.options:
            data = as_data(header, Options(**upload.options))
        elif data.get("header") != digest(repr(header)):  # Another sheet has other columns.
            options, source = sample.known()
            kept = {k: v for k, v in data.items() if v and not k.startswith("role:")}
            data = as_data(header, options) | kept
        form = form_of(data)
        if form.is_valid() and (template := templates.get(form.options.template)):
            with suppress(FileRefused):
                form = form_of(as_data(header, with_sections_of(template, header, form.options)))
        preview = cls(form, sample, source)
        preview._try(upload, sample)
        return preview

    @property
    def header(self) -> str:
        """Names the header that the roles were chosen for."""
        return digest(repr(self.sample.table.header)) if self.sample else ""

    @property
    def can_start(self) -> bool:
        return bool(self.options) and not (self.refusal or self.waiting)

    @property
    def unlisted(self) -> int:
        return self.counts.total() - self.counts["rejected"] - len(self.steps)

    @property
    def decisions(self) -> list[tuple[str, str, str]]:
        return [(value, name, ON_CONFLICT[value]) for value, name in DECISIONS.items()]

    def _try(self, upload: Upload, sample: Sample) -> None:
        self.form.is_valid()
        options, column_map = self.form.options, None
        try:
            column_map = ColumnMap.of(sample.table.header, options)
            if self.form.is_valid():
                self.options = options
                self._plan(sample, options)
        except Unanswered as unanswered:
            # The rest of the file may tell, unless it has been read and did not.
            open_ended = not (sample.complete or upload.message)
            self.questions = [
                replace(question, provisional=question.provisional and open_ended)
                for question in unanswered.questions
            ]
            self.waiting = not all(question.provisional for question in self.questions)
        except FileRefused as refusal:
            self.options, self.refusal = options if self.form.is_valid() else None, refusal
        asked = {question.option for question in self.questions}
        for question in (Question(**stored) for stored in upload.questions):  # from further down
            if question.option not in asked and not _is_answered(question, options):
                self.questions.append(replace(question, provisional=False))
        if options.undecided:
            names = first_of(list(map(quoted, options.undecided)), 5)
            text = f"Last time there was nothing under {names}. Now there is: choose a role above."
            self.questions.append(Question("undecided", text))
            self.waiting = True
        words = [word for question in self.questions for word in question.words]
        self.grid = Grid(sample, self.form, options, column_map, words)
        self._sign([self.header, options.on_conflict, self.counts])

    def _plan(self, sample: Sample, options: Options) -> None:
        cut = 0 if sample.complete else sample.rows[-1][0]
        if cut and (options.max_row or 0) > cut:
            self.remarks.append("The maximums are below these rows, and are not checked yet.")
            options = replace(options, max_row=0)
        table = replace(sample.table, rows=iter(sample.rows))
        reading = reading_of(sample.team_id, table, options, sample.origin)
        drafts = []
        for batch in reading.batches():
            if not batch.wide:  # the last report may go on below
                batch.drafts = [draft for draft in batch.drafts if draft.rows[-1][0] != cut]
            changes = rehearse(sample.team_id, batch)
            self.counts.update(changes.counts)
            self.conflicts += sum(bool(step.conflict) for step in changes.steps)
            self._sign([step[:2] for step in changes.steps])
            self.steps = sorted([*self.steps, *changes.steps], key=_place)[:STEPS_SHOWN]
            self.faults = (self.faults + changes.rejections)[:FAULTS_SHOWN]
            drafts += batch.drafts
        self.remarks += reading.remarks
        self.warnings = reading.warnings
        if not any(draft.state.sections for draft in drafts) and drafts:
            if self.counts["rejected"] == self.counts.total():
                raise FileRefused(NO_SECTIONS, "sections")
            self.warnings += ["No score is chosen."] * bool(self.counts["created"])
        if len(drafts) > 1 and reading.grouping.wide and not reading.column_map.exported:
            columns = zip(*([s.score or 0 for s in d.state.sections] for d in drafts), strict=True)
            best = list(map(max, columns))
            for draft in (drafts[-1], drafts[0]) if options.max_row is None else ():
                scores = [section[1:3] for section in draft.state.sections]
                if scores == [(top, None) for top in best] and not draft.state.published_on:
                    self.highest = draft.rows[0][0], draft.state.external_id

    def _sign(self, shown: object) -> None:
        self.mark = digest(self.mark + json.dumps(shown, default=ReportState.plain))


def _place(step: Step) -> tuple[int, int]:
    """Conflicts come first, and stay where they are as they are decided."""
    return (-1, step.conflict.line) if step.conflict else (OUTCOMES.index(step.outcome), 0)


def _is_answered(question: Question, options: Options) -> bool:
    if question.words:
        return options.words.keys() >= set(question.words)
    return getattr(options, question.option) not in ("", None)
