from typing import Any

from django import forms
from django.db.models import QuerySet

from reports import limits
from reports.entry.forms.fields import DayField, NotesField
from reports.follow_ups.changes import Terms
from reports.models import FollowUp, Membership, Report, Team
from reports.models.follow_up import OPEN, OVERDUE
from reports.photos.picking import Picked

SHOWN = {"open": OPEN, "overdue": OVERDUE, "closed": ~OPEN}


def _notes(label: str) -> NotesField:
    widget = forms.Textarea({"rows": 3})
    return NotesField(label=label, max_length=limits.NOTES_LENGTH, widget=widget)


class MemberField(forms.ModelChoiceField):
    default_error_messages = {"invalid_choice": "That person has left the team."}

    def label_from_instance(self, obj: Membership) -> str:
        return obj.name


class TermsForm(forms.Form):
    task = _notes("What to do")
    assignee = MemberField(None, label="Who", empty_label="Choose a member")
    due_on = DayField(
        label="By when",
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )

    def __init__(self, *args: Any, report: Report, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.report = report
        active = report.team.memberships.filter(user__is_active=True).select_related("user")
        assignee: Any = self.fields["assignee"]
        assignee.queryset = active.order_by("user__username")

    def terms(self) -> Terms:
        return Terms(*(self.cleaned_data[name] for name in Terms._fields))


class NewForm(TermsForm):
    field_order = ("section",)
    section: Any = forms.ModelChoiceField(
        None,
        required=False,
        empty_label="The report as a whole",
        error_messages={"invalid_choice": "That section has been removed from the report."},
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        section: Any = self.fields["section"]
        section.queryset = self.report.sections.all()


class ChangeForm(TermsForm):
    seen = NotesField(widget=forms.HiddenInput)


class ClosingForm(forms.Form):
    note = _notes("What was done")
    photos = forms.CharField(required=False)

    def clean_photos(self) -> Picked:
        (picked := Picked.of(self.cleaned_data["photos"])).check()
        return picked


class ListForm(forms.Form):
    show = forms.ChoiceField(choices=[(name, name) for name in SHOWN], required=False)
    who = forms.ChoiceField(required=False)
    subject: Any = forms.ModelChoiceField(None, required=False)

    def __init__(self, data: Any, *, team: Team, user: Any) -> None:
        super().__init__(data)
        self.team, self.user = team, user
        self.names = {"me": "you", "nobody": "nobody"}
        self.names |= {str(each.pk): each.name for each in team.memberships.select_related("user")}
        fields: Any = self.fields
        fields["who"].choices = list(self.names.items())
        fields["subject"].queryset = team.subjects.all()

    def clean_show(self) -> str:
        return self.cleaned_data["show"] or "open"

    def follow_ups(self) -> QuerySet[FollowUp]:
        show, who, subject = (self.cleaned_data[name] for name in ("show", "who", "subject"))
        rows = FollowUp.objects.live().listed().filter(SHOWN[show], team=self.team)
        if who == "me":
            rows = rows.filter(assignee__user=self.user)
        elif who:
            rows = rows.filter(assignee=None if who == "nobody" else who)
        return rows.filter(report__subject=subject) if subject else rows
