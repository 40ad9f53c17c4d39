from decimal import Decimal
from typing import NamedTuple

from django import forms
from django.core.exceptions import ValidationError

from reports import limits
from reports.entry.forms.fields import LineField, PassMarkField, ScoreField
from reports.entry.forms.sections import SectionsForm
from reports.entry.merging import Version
from reports.models import SectionState, Template


class TemplateState(NamedTuple):
    name: str
    pass_mark: Decimal | None
    sections: tuple[SectionState, ...]


def version_of(template: Template) -> Version:
    rows = list(template.sections.all())
    sections = tuple(SectionState(row.name, max_score=row.max_score) for row in rows)
    state = TemplateState(template.name, template.pass_mark, sections)
    return Version(state, [row.pk for row in rows])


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
