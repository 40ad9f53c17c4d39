from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.core.exceptions import ValidationError

from reports.models import Invitation, Membership, Team


class TeamForm(forms.ModelForm):
    class Meta:
        model = Team
        fields = ("name", "slug")


class RoleForm(forms.ModelForm):
    class Meta:
        model = Membership
        fields = ("role",)


class InvitationForm(forms.ModelForm):
    stamp = forms.UUIDField(widget=forms.HiddenInput, required=False, initial=uuid4)

    class Meta:
        model = Invitation
        fields = ("email", "role")

    def __init__(self, *args: Any, team: Team, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.team = team

    def clean_email(self) -> str:
        email = self.cleaned_data["email"]
        if member := self.team.memberships.filter(user__email__iexact=email).first():
            raise ValidationError(
                f"{member.user.get_username()} has this address, and is already in the team. "
                "You can change their role above."
            )
        return email

    def clean_stamp(self) -> UUID:
        return self.cleaned_data["stamp"] or uuid4()
