from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction

from reports import limits
from reports.entry.forms.fields import LineField, NotesField
from reports.models import Schedule, Subject, Team
from reports.models.flat import alphabetical


class ScheduleForm(forms.Form):
    template: Any = forms.ModelChoiceField(None, empty_label=None)
    days = forms.IntegerField(
        label="Days between visits", min_value=1, max_value=limits.DAYS_BETWEEN_VISITS, initial=30
    )
    subjects: Any = forms.ModelMultipleChoiceField(
        None,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": "A subject has been merged or deleted. Check the ticks."},
    )
    others = NotesField(
        label="Subjects that are not listed",
        help_text="One on each line, such as a site that has no report yet.",
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )

    def __init__(self, data: Any, *, team: Team, schedule: Schedule | None) -> None:
        initial = forms.model_to_dict(schedule) if schedule else None
        super().__init__(data, initial=initial)
        self.team, self.schedule = team, schedule
        fields: Any = self.fields
        fields["template"].queryset = team.templates.all()
        fields["subjects"].queryset = team.subjects.order_by(alphabetical("name"))

    def clean_others(self) -> list[str]:
        name = LineField(required=False, max_length=limits.NAME_LENGTH)
        return list(filter(None, map(name.clean, self.cleaned_data["others"].splitlines())))

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["subjects"] or self.cleaned_data["others"]):
            raise ValidationError("Choose at least one subject.")

    @transaction.atomic
    def save(self) -> Schedule:
        """A new schedule joins any that the template has for so many days, as when sent twice."""
        data = self.cleaned_data
        # Schedules take turns with each other, and with the deletion of their template.
        template = self.team.templates.select_for_update(no_key=True).get(pk=data["template"].pk)
        # By name, which still finds a subject that has just been merged, and holds it.
        names = [*(subject.name for subject in data["subjects"]), *data["others"]]
        subjects = Subject.named(self.team.pk, names).values()
        if schedule := self.schedule:
            schedule.template, schedule.days = template, data["days"]
            schedule.save()
            schedule.subjects.set(subjects)
        else:
            same = template.schedules.filter(days=data["days"]).first()
            schedule = same or template.schedules.create(days=data["days"])
            schedule.subjects.add(*subjects)
        return schedule
