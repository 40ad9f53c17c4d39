"""The reports that a person has ticked in a list."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.template.defaultfilters import pluralize

from reports import limits


class KeysField(forms.Field):
    widget = forms.MultipleHiddenInput
    default_error_messages = {"required": "Tick at least one report first."}

    def to_python(self, value: Any) -> list[int]:
        if len(value or ()) > limits.REPORTS_AT_ONCE:
            raise ValidationError(f"Choose at most {limits.REPORTS_AT_ONCE:,} reports at a time.")
        return [forms.IntegerField().clean(key) for key in value or ()]


class SelectionForm(forms.Form):
    report = KeysField()

    def accepted(self, request: HttpRequest) -> bool:
        """The list has no place for a form's errors, so they become messages."""
        for errors in self.errors.values():
            messages.error(request, str(errors[0]))
        return self.is_valid()


def counted(number: int) -> str:
    return f"{number:,} report{pluralize(number)}"
