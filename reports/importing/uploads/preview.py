"""What importing a file would do, from its first rows, without writing anything."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from django.http import QueryDict

from reports.importing.applying import rehearse
from reports.importing.files.cells import shown
from reports.importing.options import ON_CONFLICT, Options
from reports.importing.plan import Step, steps
from reports.importing.preparing import reading_of
from reports.importing.questions import Question, Unanswered
from reports.importing.refusal import FileRefused
from reports.importing.uploads.choices import PLAIN, WORD, ChoicesForm, as_data, digest, opening
from reports.importing.uploads.sample import Sample
from reports.models import Upload

STEPS_SHOWN = 200
FAULTS_SHOWN = 20
ORDER = ("held", "updated", "created", "unchanged")


@dataclass
class Preview:
    form: ChoicesForm
    sample: Sample | None = None
    # Whether the form holds what was posted, rather than proposals for another header.
    as_posted: bool = False
    # Where the choices came from, if the person has not made them.
    source: str = ""
    refusal: FileRefused | None = None
    questions: list[Question] = field(default_factory=list)
    # Whether one of them must be answered first.
    waiting: bool = False
    remarks: list[str] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    steps: list[Step] = field(default_factory=list)
    faults: list[tuple[int, str]] = field(default_factory=list)

    @classmethod
    def of(cls, upload: Upload, posted: QueryDict | None) -> "Preview":
        """Without a posted form, the upload's earlier choices stand."""
        data = _answered(posted) if posted else None
        templates = list(upload.team.templates.values_list("name", flat=True))
        way = opening(data or upload.options)
        try:
            sample = Sample.of(upload, way) if data or upload.options else Sample.first_of(upload)
        except FileRefused as refusal:
            sheets = getattr(refusal, "sheets", [])
            return cls(ChoicesForm(as_data([], way), [], sheets, templates), refusal=refusal)
        header, source = sample.table.header, ""
        filled: Any = data
        if not data and upload.options:
            filled = as_data(header, Options(**upload.options))
        elif not data or data.get("header") != digest(header):
            options, source = sample.suggestion()
            kept = {k: v for k, v in (data or {}).items() if v and (k in PLAIN or WORD in k)}
            filled = as_data(header, options) | kept
        form = ChoicesForm(filled, header, sample.table.sheets, templates)
        preview = cls(form, sample, filled is data, source)
        if form.is_valid():
            preview._try(upload, sample)
        return preview

    @property
    def can_start(self) -> bool:
        return self.form.is_valid() and not (self.refusal or self.waiting)

    @property
    def first_rows(self) -> list[tuple[int, list[str]]]:
        rows = self.sample.rows[:5] if self.sample else []
        return [(line, [shown(cell) for cell in cells]) for line, cells in rows]

    @property
    def unlisted(self) -> int:
        return self.counts.total() - self.counts["rejected"] - len(self.steps)

    def _try(self, upload: Upload, sample: Sample) -> None:
        options = self.form.options
        try:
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
            self.refusal = refusal
        asked = {question.option for question in self.questions}
        for question in (Question(**stored) for stored in upload.questions):  # from further down
            if question.option == "words":
                self.form.ask_for(question.words)
            if question.option not in asked and not _is_answered(question, options):
                self.questions.append(replace(question, provisional=False))
        for question in self.questions:
            self.form.ask_for(question.words)
        if held := self.counts["held"]:
            text = (
                f"{held:,} stored report{'s are' if held > 1 else ' is'} held back, as the plan "
                "shows. Import the rest as it is, or say what to do. If the file's ids are only "
                "row numbers, set Id to “Not in the file”."
            )
            answers = {
                name: f"{name.title()}: {does.lower()}" for name, does in ON_CONFLICT.items()
            }
            self.questions.append(Question("on_conflict", text, answers))

    def _plan(self, sample: Sample, options: Options) -> None:
        cut = 0 if sample.complete else sample.rows[-1][0]
        if cut and (options.max_row or 0) > cut:
            self.remarks.append("The maximums are below these rows, and are not checked yet.")
            options = replace(options, max_row=0)
        table = replace(sample.table, rows=iter(sample.rows))
        reading = reading_of(sample.team_id, table, options, sample.origin)
        for batch in reading.batches():
            if not batch.wide:  # the last report may go on below
                batch.drafts = [draft for draft in batch.drafts if draft.rows[-1][0] != cut]
            changes = rehearse(sample.team_id, batch)
            self.counts.update(changes.counts)
            found = sorted([*self.steps, *steps(changes)], key=lambda s: ORDER.index(s.outcome))
            self.steps = found[:STEPS_SHOWN]
            self.faults = (self.faults + changes.rejections)[:FAULTS_SHOWN]
        self.remarks += reading.remarks


def _answered(posted: QueryDict) -> QueryDict:
    """A question's button fills in the field that answers it."""
    data = posted.copy()
    option, _, value = data.get("answer", "").partition("=")
    if option in PLAIN:
        data[option] = value
    return data


def _is_answered(question: Question, options: Options) -> bool:
    if question.words:
        return options.words.keys() >= set(question.words)
    return getattr(options, question.option) not in ("", None)
