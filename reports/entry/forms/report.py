from collections import defaultdict, deque
from contextlib import suppress
from decimal import Decimal
from typing import Any
from uuid import uuid4

from django import forms
from django.core.exceptions import ValidationError

from reports import limits
from reports.entry import saving
from reports.entry.forms.fields import (
    DayField,
    LineField,
    NotesField,
    PassMarkField,
    ScoreField,
    TagsField,
    screened,
)
from reports.entry.forms.merging import MergingForm
from reports.entry.forms.sections import Row, SectionsForm
from reports.entry.forms.template import HeadingForm
from reports.entry.merging import Version
from reports.models import ReportState, Team, Template
from reports.models.labels import TAG_SEPARATOR, key_of
from reports.models.report import check_score


class SectionForm(HeadingForm):
    score = ScoreField(
        required=False, max_digits=limits.SCORE_DIGITS, decimal_places=limits.SCORE_PLACES
    )
    notes = NotesField(required=False, max_length=limits.NOTES_LENGTH)
    answer = LineField(required=False, max_length=limits.ANSWERS_LENGTH)

    def clean(self) -> None:
        check_score(self.cleaned_data.get("score"), self.cleaned_data.get("max_score"))


class StampedForm(MergingForm):
    """What the form and the admin share: all that `saving` asks for, and its refusals."""

    title = LineField(max_length=limits.TITLE_LENGTH, widget=forms.TextInput({"size": 60}))
    external_id = LineField(
        label="Id",
        required=False,
        max_length=limits.ID_LENGTH,
        help_text="Leave it empty to get one.",
    )
    pass_mark = PassMarkField()
    comment = NotesField(
        required=False, max_length=limits.COMMENT_LENGTH, widget=forms.Textarea({"rows": 2})
    )
    stamp = forms.UUIDField(widget=forms.HiddenInput, required=False, initial=uuid4)
    # Set once the person has been told that the report is deleted.
    restore = forms.BooleanField(widget=forms.HiddenInput, required=False)

    def save_as(
        self, team: Team, pk: int | None, typed: Version, **credit: str
    ) -> tuple[int, bool]:
        """Returns the report's key, and whether it was merged with others' changes."""
        if pk is None:
            stamp = self.cleaned_data["stamp"] or uuid4()
            return saving.create(team, typed.state, stamp, **credit), False
        restore = self.cleaned_data["restore"]
        return pk, saving.update(team.pk, pk, self.edit(typed), restore=restore, **credit)

    def refuse(self, refusal: saving.NotSaved) -> None:
        self.add_error("external_id" if isinstance(refusal, saving.IdTaken) else None, str(refusal))
        if isinstance(refusal, saving.Conflict):
            self.show_clashes(refusal.clashes)
        elif isinstance(refusal, saving.AlreadySubmitted):
            self.resend(stamp=str(refusal.stamp))
        elif isinstance(refusal, saving.InTrash):
            self.resend(restore="True")


class ReportForm(StampedForm, SectionsForm):
    row_form = SectionForm
    state_class = ReportState

    subject = LineField(
        required=False,
        max_length=limits.NAME_LENGTH,
        widget=forms.TextInput({"list": "subjects", "placeholder": "A site, a product, a pupil"}),
    )
    author = LineField(
        required=False, max_length=limits.NAME_LENGTH, widget=forms.TextInput({"list": "authors"})
    )
    published_on = DayField(
        label="Date",
        required=False,
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )
    tags = TagsField(
        required=False,
        help_text=f"Separate tags with “{TAG_SEPARATOR}”.",
        widget=forms.TextInput({"list": "tags", "data-separator": TAG_SEPARATOR}),
    )
    template = forms.IntegerField(
        required=False, min_value=1, max_value=2**62, widget=forms.HiddenInput
    )

    def __init__(self, *args: Any, team: Team, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.team = team

    def clean_template(self) -> int | None:
        """A deleted template is still the report's kind. Another team's never is."""
        pk = self.cleaned_data["template"]
        return None if Template.objects.exclude(team=self.team).filter(pk=pk).exists() else pk

    def act(self, action: str) -> None:
        verb, _, target = action.partition(":")
        if verb == "template":
            self.use_template(target)
        else:
            super().act(action)

    def use_template(self, pk: str) -> None:
        """Takes a template's sections, order, maximums and pass mark, and keeps scores and notes.

        A section that holds either, and that the template lacks, stays at the end.
        """
        template = next((t for t in self.team.templates.all() if str(t.pk) == pk), None)
        if template is None:
            return
        filled = [row for row in self.rows if row.holds("score", "notes")]
        by_name: defaultdict[str, deque[Row]] = defaultdict(deque)
        for row in filled:
            with suppress(ValidationError):
                by_name[key_of(screened(row.values["name"]))].append(row)
        self.rows = [Row.showing(section) for section in template.sections.all()]
        for row in self.rows:
            if namesakes := by_name[key_of(row.values["name"])]:
                typed = namesakes.popleft()
                filled.remove(typed)
                row.values |= {name: typed.values[name] for name in ("score", "notes")}
        self.rows += filled
        self.initial = {**self.initial, "template": pk, "pass_mark": template.pass_mark}

    def total(self) -> Decimal | None:
        """The sum of the scores that can be read, or None while there are none."""
        scores = []
        for row in self.rows:
            with suppress(ValidationError):
                scores.append(SectionForm.base_fields["score"].clean(row.values.get("score")))
        scores = [score for score in scores if score is not None]
        return sum(scores, Decimal()) if scores else None
