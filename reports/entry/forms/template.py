from dataclasses import dataclass
from hashlib import sha256
from typing import Self

from django import forms

from reports import limits
from reports.entry.forms.fields import LineField, ScoreField
from reports.entry.forms.sections import SectionsForm
from reports.models import SectionState, Template
from reports.models.history import Difference, section_differences


@dataclass
class TemplateState:
    name: str
    sections: tuple[SectionState, ...]

    @classmethod
    def of(cls, template: Template) -> Self:
        rows = template.sections.all() if template.pk else ()
        return cls(template.name, tuple(SectionState(s.name, max_score=s.max_score) for s in rows))

    @property
    def stamp(self) -> str:
        return sha256(repr(self).encode()).hexdigest()

    def differences(self, after: Self) -> list[Difference]:
        renamed = [("Name", self.name, after.name)] if self.name != after.name else []
        return [*renamed, *section_differences(self.sections, after.sections)]


@dataclass
class Conflict:
    differences: list[Difference]
    stamp: str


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

    name = LineField(max_length=limits.NAME_LENGTH)
    # The stamp of the version that the form was opened on, and of one that it may replace.
    stamp = forms.CharField(widget=forms.HiddenInput, required=False)
    replace = forms.CharField(required=False)

    conflict: Conflict | None = None

    def may_overwrite(self, saved: TemplateState) -> bool:
        """If not, the form shows the conflict. The second half of a double click is none."""
        data = self.cleaned_data
        typed = TemplateState(data["name"], data["sections"])
        if saved == typed or saved.stamp in (data["stamp"], data["replace"]):
            return True
        self.conflict = Conflict(saved.differences(typed), saved.stamp)
        self.add_error(
            None, "This template changed after you opened it, so your version is not saved."
        )
        return False
