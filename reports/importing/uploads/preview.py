"""What importing a file would do, from its first rows, without writing anything."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Any

from reports.importing.applying import rehearse
from reports.importing.batch import Draft, to_json
from reports.importing.chosen_template import ChosenTemplate
from reports.importing.files.cells import first_of, quoted
from reports.importing.naming import digest
from reports.importing.options import ON_CONFLICT, Options
from reports.importing.plan import OUTCOMES, Step
from reports.importing.reading import Reading
from reports.importing.refusal import FileRefused, Question
from reports.importing.uploads.choices import DECISIONS, ChoicesForm, as_data, opening
from reports.importing.uploads.grid import Grid
from reports.importing.uploads.sample import first_sample, sample_of
from reports.importing.values.column_map import NO_SECTIONS, ColumnMap
from reports.models import Upload

STEPS_SHOWN = 200
FAULTS_SHOWN = 20


class Preview:
    # None while a field holds something that cannot be read.
    options: Options | None = None
    refusal: FileRefused | None = None
    # Whether a question must be answered first.
    waiting = False
    # Where the choices came from, if the person has not made them.
    source = ""
    # Names the header that the roles were chosen for.
    header = ""
    # Stands for the plan. An import starts only if the page that asked for it showed this one.
    mark = ""
    decisions = tuple((value, name, ON_CONFLICT[value]) for value, name in DECISIONS.items())

    def __init__(self, upload: Upload, posted: dict[str, str]) -> None:
        """Without a posted form, the upload's earlier choices stand."""
        self.upload, self.questions, self.counts = upload, list[Question](), Counter[str]()
        option, _, value = posted.get("answer", "").partition("=")  # from a question's button
        data = posted | {option: value} if option in ChoicesForm.base_fields else posted
        way = opening(said := data or upload.options)
        try:
            self.sample = sample_of(upload, **way) if said else first_sample(upload)
        except FileRefused as refusal:
            sheets = [name for question in refusal.questions for name in question.answers]
            self.form = ChoicesForm(way, [], sheets, [])
            self.refusal = refusal.with_traceback(None)  # which would keep a workbook open
            return
        self.header = digest(repr(self.sample.table.header))
        self.form = self._form(data)
        options, header = self.form.options, self.sample.table.header
        if self.form.is_valid():
            self.options = options
            try:
                self._plan(options)
            except FileRefused as refusal:
                self.refusal = None if refusal.questions else refusal
                self.questions += refusal.questions
        self._ask(options)
        words = [word for question in self.questions for word in question.words]
        self.grid = Grid(self.sample, self.form, ColumnMap(header, options), words)
        self._sign([self.header, options.on_conflict, self.counts])

    @property
    def can_start(self) -> bool:
        return bool(self.options) and not (self.refusal or self.waiting)

    def _form(self, data: dict[str, Any]) -> ChoicesForm:
        header, sheets, upload = self.sample.table.header, self.sample.table.sheets, self.upload
        templates = list(upload.team.templates.values_list("name", flat=True))
        if not data and upload.options:
            data = as_data(header, Options(**upload.options))
        elif data.get("header") != self.header:  # Another sheet has other columns.
            options, self.source = self.sample.known()
            kept = {k: v for k, v in data.items() if v and not k.startswith("role:")}
            data = as_data(header, options) | kept
        form = ChoicesForm(data, header, sheets, templates)
        if form.is_valid() and form.options.template:
            with suppress(FileRefused):
                template = ChosenTemplate(upload.team_id, form.options.template)
                data = as_data(header, template.with_its_sections(header, form.options))
        return ChoicesForm(data, header, sheets, templates)

    def _ask(self, options: Options) -> None:
        # The rest of the file may tell, unless it has been read and did not.
        if self.sample.complete or self.upload.message:
            self.questions = [replace(question, provisional=False) for question in self.questions]
        if options.undecided:
            names = first_of(list(map(quoted, options.undecided)), 5)
            text = f"Last time there was nothing under {names}. Now there is: choose a role above."
            self.questions.append(Question("undecided", text))
        self.waiting = not all(question.provisional for question in self.questions)
        asked = {question.option for question in self.questions}
        for question in (Question(**q) for q in self.upload.questions):  # from further down
            has_worths = question.words and options.words.keys() >= set(question.words)
            is_open = question.words or getattr(options, question.option) in ("", None)
            if is_open and not has_worths and question.option not in asked:
                self.questions.append(replace(question, provisional=False))

    def _plan(self, options: Options) -> None:
        cut = 0 if self.sample.complete else self.sample.rows[-1][0]
        is_below = 0 < cut < (options.max_row or 0)
        options = replace(options, max_row=0) if is_below else options
        reading = Reading(self.sample.again(), options, self.upload.team_id)
        drafts, steps, faults = list[Draft](), list[Step](), list[tuple[int, str]]()
        for batch in reading.batches():
            if not batch.wide:  # the last report may go on below
                batch.drafts = [draft for draft in batch.drafts if draft.rows[-1][0] != cut]
            changes = rehearse(self.upload.team_id, batch)
            self.counts.update(changes.counts)
            drafts += batch.drafts
            steps += changes.steps
            faults += changes.rejections
        self._sign([step[:2] for step in steps])
        self.steps, self.faults = sorted(steps, key=_place)[:STEPS_SHOWN], faults[:FAULTS_SHOWN]
        self.unlisted = len(steps) - len(self.steps)
        self.conflicts = sum(bool(step.conflict) for step in steps)
        unchecked = ["The maximums are below these rows, and are not checked yet."]
        self.remarks, self.warnings = unchecked * is_below + reading.remarks, reading.warnings
        if drafts and not any(draft.state.sections for draft in drafts):
            if not steps:
                raise FileRefused(NO_SECTIONS, "sections")
            self.warnings += ["No score is chosen."] * bool(self.counts["created"])
        if reading.column_map.wide and not reading.column_map.exported and options.max_row is None:
            self.highest = _highest(drafts) if len(drafts) > 1 else None

    def _sign(self, shown: object) -> None:
        self.mark = digest(self.mark + to_json(shown))


def _place(step: Step) -> tuple[int, int]:
    """Conflicts come first, and stay where they are as they are decided."""
    return (-1, step.conflict.line) if step.conflict else (OUTCOMES.index(step.outcome), 0)


def _highest(drafts: list[Draft]) -> Draft | None:
    """An undated first or last row that no other beats in any column, as maximums would be."""
    columns = zip(*([s.score or 0 for s in d.state.sections] for d in drafts), strict=True)
    best = [(max(column), None) for column in columns]
    undated = (draft for draft in (drafts[0], drafts[-1]) if not draft.state.published_on)
    return next((d for d in undated if [s[1:3] for s in d.state.sections] == best), None)
