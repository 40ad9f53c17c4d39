from typing import Any

from django import forms

from reports import limits
from reports.entry.forms.fields import LineField, PassMarkField, ScoreField
from reports.entry.forms.sections import SectionsForm
from reports.models import SectionState
from reports.models.checklist import checked
from reports.models.template import TemplateState


class TemplateSectionForm(forms.Form):
    name = LineField(
        max_length=limits.NAME_LENGTH, error_messages={"required": "Give this section a name."}
    )
    max_score = ScoreField(
        required=False,
        min_value=0,
        max_digits=limits.SCORE_DIGITS,
        decimal_places=limits.SCORE_PLACES,
    )
    answers = LineField(required=False, max_length=limits.ANSWERS_LENGTH)
    critical = forms.BooleanField(required=False)
    required = forms.BooleanField(required=False)
    heading = LineField(required=False, max_length=limits.NAME_LENGTH)
    guidance = LineField(required=False, max_length=limits.GUIDANCE_LENGTH)

    def clean(self) -> dict[str, Any] | None:
        return None if self.errors else checked(SectionState(**self.cleaned_data))._asdict()


class TemplateForm(SectionsForm):
    row_form = TemplateSectionForm
    state_class = TemplateState

    name = LineField(max_length=limits.NAME_LENGTH)
    pass_mark = PassMarkField()

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        # A section whose answers have no worth is never scored, so it needs no maximum.
        unbounded = (s.max_score is None and not s.answers for s in data["sections"])
        if data.get("pass_mark") is not None and any(unbounded):
            message = "A pass mark is a percentage, so give every section a maximum."
            self.add_error("pass_mark", message)
        return data
