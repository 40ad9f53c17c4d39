from collections import defaultdict, deque
from contextlib import suppress
from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction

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
from reports.entry.forms.template import TemplateSectionForm
from reports.entry.versions import Version
from reports.models import Report, ReportState, Team, Template
from reports.models.labels import TAG_SEPARATOR, key_of
from reports.models.template import GIVEN
from reports.photos import picking


class SectionForm(TemplateSectionForm):
    score = ScoreField(
        required=False, max_digits=limits.SCORE_DIGITS, decimal_places=limits.SCORE_PLACES
    )
    notes = NotesField(required=False, max_length=limits.NOTES_LENGTH)
    answer = LineField(required=False, max_length=limits.ANSWERS_LENGTH)


class BaseReportForm(MergingForm):
    """What the form and the admin share: all that `saving` asks for."""

    title = LineField(max_length=limits.TITLE_LENGTH, widget=forms.TextInput({"size": 60}))
    external_id = LineField(
        label="Id",
        required=False,
        max_length=limits.ID_LENGTH,
        help_text="Leave it empty to get one.",
    )
    pass_mark = PassMarkField()
    comment = NotesField(
        label="Comment on the whole report",
        required=False,
        max_length=limits.COMMENT_LENGTH,
        widget=forms.Textarea({"rows": 2}),
    )

    def save_as(self, team: Team, pk: int | None, typed: Version, **credit: str) -> saving.Saved:
        restore = self.cleaned_data["restore"]
        return saving.save(team, pk, self.edit(typed), self.attempt(), restore, **credit)


class ReportForm(BaseReportForm, SectionsForm):
    row_form = SectionForm
    state_class = ReportState
    carried = ("photos",)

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
        self.lost_photos = 0
        # The pass mark of a template that was chosen after another had been typed.
        self.unused_pass_mark: Decimal | None = None

    def show_photos(self, report: Report) -> None:
        photos = picking.by_section(report, report.sections.all())
        for row in self.rows:
            if row.key:
                row.values["photos"] = picking.text_of(photos.get(row.key, ()))

    def clean(self) -> dict[str, Any]:
        for row in self.rows:
            picking.Picked.of(row.values.get("photos", "")).check()
        return super().clean()

    @transaction.atomic
    def save_as(self, team: Team, pk: int | None, typed: Version, **credit: str) -> saving.Saved:
        saved = super().save_as(team, pk, typed, **credit)
        picked = [picking.Picked.of(row.values["photos"]) for row in self.filled_rows()]
        rows = zip(saved.keys, (s.name for s in typed.state.sections), picked, strict=True)
        report, who = Report(pk=saved.pk, team=team), credit["who"]
        self.lost_photos = picking.save_in_sections(report, rows, who, is_new=saved.is_new)
        return saved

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
        """Takes a template's sections and their rules, and keeps what was found and typed.

        A section with findings that the template lacks stays at the end.
        """
        templates = {str(template.pk): template for template in self.team.templates.all()}
        if (template := templates.get(pk)) is None:
            return
        findings = [name for name in self.columns() if name not in GIVEN]
        filled = [row for row in self.rows if row.holds(*findings)]
        by_name: defaultdict[str, deque[Row]] = defaultdict(deque)
        for row in filled:
            with suppress(ValidationError):
                by_name[key_of(screened(row.values["name"]))].append(row)
        self.rows = [Row.showing(section) for section in template.sections.all()]
        for row in self.rows:
            if namesakes := by_name[key_of(row.values["name"])]:
                typed = namesakes.popleft()
                filled.remove(typed)
                row.values |= {name: typed.values[name] for name in findings}
        self.rows += filled
        self._take_pass_mark(template, templates.get(self.initial.get("template", "")))
        self.initial = {**self.initial, "template": pk}

    def _take_pass_mark(self, template: Template, former: Template | None) -> None:
        """One that the person typed stays. One that the former template gave does not."""
        try:
            typed = self.fields["pass_mark"].clean(self.initial.get("pass_mark"))
        except ValidationError:
            return
        if typed in (None, former and former.pass_mark):
            self.initial = {**self.initial, "pass_mark": template.pass_mark}
        elif typed != template.pass_mark:
            self.unused_pass_mark = template.pass_mark

    def is_checklist(self) -> bool:
        rules = ("answers", "critical", "required", "heading", "guidance")
        return any(row.holds(*rules) for row in self.rows)

    def total(self) -> Decimal | None:
        """The sum of the scores that can be read, or None while there are none."""
        scores = []
        for row in self.rows:
            with suppress(ValidationError):
                chosen = [worth for _, worth, is_chosen in row.answers() if is_chosen]
                typed = row.values.get("score")
                scores += chosen or [SectionForm.base_fields["score"].clean(typed)]
        given = [score for score in scores if score is not None]
        return sum(given, Decimal()) if given else None
