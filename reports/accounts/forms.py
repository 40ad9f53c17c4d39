from typing import Any

from django import forms
from django.contrib.auth import get_user_model
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm

from reports.accounts.addresses import KeepsAddressesApart

EMAIL_LENGTH = 254


class SignUpForm(KeepsAddressesApart, UserCreationForm):
    class Meta(UserCreationForm.Meta):
        model = get_user_model()


class SignInForm(AuthenticationForm):
    """Takes an email address in place of the username, if exactly one account has it."""

    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": (
            "No account has this name and password. Capitals matter in both. "
            "If several accounts share your email address, type your username."
        ),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = forms.CharField(
            label="Username or email address",
            max_length=EMAIL_LENGTH,
            widget=self.fields["username"].widget,
        )

    def clean_username(self) -> str:
        typed = get_user_model().normalize_username(self.cleaned_data["username"])
        users = get_user_model().objects.filter(is_active=True)
        if "@" not in typed or users.filter(username=typed).exists():
            return typed
        holders = users.filter(email__iexact=typed)[:2]
        return holders[0].get_username() if len(holders) == 1 else typed
