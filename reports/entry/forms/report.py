from contextlib import suppress
from decimal import Decimal
from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.core.exceptions import ValidationError

from reports import limits
from reports.entry import saving
from reports.entry.forms.fields import LineField, NotesField, ScoreField, TagsField
from reports.entry.forms.sections import Row, SectionsForm
from reports.entry.forms.template import HeadingForm
from reports.models import ReportState, Team
from reports.models.report import TAG_SEPARATOR, check_score


class SectionForm(HeadingForm):
    score = ScoreField(
        required=False, max_digits=limits.SCORE_DIGITS, decimal_places=limits.SCORE_PLACES
    )
    notes = NotesField(required=False, max_length=limits.NOTES_LENGTH)

    def clean(self) -> None:
        check_score(self.cleaned_data.get("score"), self.cleaned_data.get("max_score"))


class StampedForm(forms.Form):
    """What the form and the admin share: the stamp that `saving` asks for, and its refusals."""

    title = LineField(max_length=limits.TITLE_LENGTH, widget=forms.TextInput({"size": 60}))
    external_id = LineField(
        label="Id",
        required=False,
        max_length=limits.ID_LENGTH,
        help_text="Leave it empty to get one.",
    )
    stamp = forms.UUIDField(widget=forms.HiddenInput, required=False, initial=uuid4)
    # The stamp of the version that a conflict showed, if the person chose to replace it.
    replace = forms.UUIDField(required=False)

    conflict: saving.Conflict | None = None

    def cleaned_stamp(self) -> UUID:
        return self.cleaned_data["replace"] or self.cleaned_data["stamp"] or uuid4()

    def refuse(self, refusal: saving.NotSaved) -> None:
        self.add_error("external_id" if isinstance(refusal, saving.IdTaken) else None, str(refusal))
        if isinstance(refusal, saving.Conflict):
            self.conflict = refusal
        elif isinstance(refusal, saving.AlreadySubmitted):
            data: Any = self.data
            self.data = data = data.copy()
            data["stamp"] = str(refusal.stamp)


class ReportForm(StampedForm, SectionsForm):
    row_form = SectionForm

    author = LineField(
        required=False,
        max_length=limits.NAME_LENGTH,
        widget=forms.TextInput({"list": "authors", "autocomplete": "off"}),
    )
    published_on = forms.DateField(
        label="Date",
        required=False,
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )
    tags = TagsField(
        required=False,
        help_text=f"Separate tags with “{TAG_SEPARATOR}”.",
        widget=forms.TextInput(
            {"list": "tags", "autocomplete": "off", "data-separator": TAG_SEPARATOR}
        ),
    )
    # Only remembered for "Save and add another": a report does not depend on its template.
    template = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, team: Team, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.team = team

    @classmethod
    def showing(cls, team: Team, state: ReportState, stamp: UUID) -> "ReportForm":
        tags = f"{TAG_SEPARATOR} ".join(sorted(state.tags))
        initial = {**state._asdict(), "tags": tags, "stamp": stamp}
        return cls(team=team, initial=initial, rows=map(Row.showing, state.sections))

    def act(self, action: str) -> None:
        verb, _, target = action.partition(":")
        if verb == "template":
            self.use_template(target)
        else:
            super().act(action)

    def use_template(self, pk: str) -> None:
        """Replaces the sections with a template's, except those that hold a score or notes."""
        template = next((t for t in self.team.templates.all() if str(t.pk) == pk), None)
        if template is None:
            return
        kept = [row for row in self.rows if row.holds("score", "notes")]
        names = {row.values["name"].strip() for row in kept}
        self.rows = kept + [Row.showing(s) for s in template.sections.all() if s.name not in names]
        self.initial = {**self.initial, "template": pk}

    def state(self) -> ReportState:
        return ReportState(
            **{k: v for k, v in self.cleaned_data.items() if k in ReportState._fields}
        )

    def total(self) -> Decimal | None:
        """The sum of the scores that can be read, or None while there are none."""
        scores = []
        for row in self.rows:
            with suppress(ValidationError):
                scores.append(SectionForm.base_fields["score"].clean(row.values.get("score")))
        scores = [score for score in scores if score is not None]
        return sum(scores, Decimal()) if scores else None
