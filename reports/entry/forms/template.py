from decimal import Decimal

from django import forms
from django.core.exceptions import ValidationError

from reports import limits
from reports.entry.forms.fields import LineField, PassMarkField, ScoreField
from reports.entry.forms.sections import SectionsForm
from reports.entry.merging import Version
from reports.models import Template
from reports.models.template import TemplateState


def version_of(template: Template) -> Version:
    return Version(*template.load_with_keys())


class HeadingForm(forms.Form):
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


class TemplateForm(SectionsForm):
    row_form = HeadingForm
    state_class = TemplateState

    name = LineField(max_length=limits.NAME_LENGTH)
    pass_mark = PassMarkField()

    def clean_pass_mark(self) -> Decimal | None:
        mark = self.cleaned_data["pass_mark"]
        if mark is not None and any(
            row.holds() and not row.holds("max_score") for row in self.rows
        ):
            raise ValidationError("A pass mark is a percentage, so give every section a maximum.")
        return mark
