from django import forms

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
    class Meta:
        model = Invitation
        fields = ("email", "role")
