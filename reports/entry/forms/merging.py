from typing import Any
from uuid import uuid4

from django import forms
from django.core import signing
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError

from reports.entry.clashes import Clash
from reports.entry.merging import Edit
from reports.entry.receipts import Attempt
from reports.entry.refusals import Conflict, Gone, InTrash, NotSaved, Overtaken
from reports.entry.versions import Opened, Version
from reports.models import Receipt, receipt

CHOICE = "keep-"


class MergingForm(forms.Form):
    """Remembers what it showed at first, and what its Saves have met."""

    stamp = forms.UUIDField(widget=forms.HiddenInput, required=False, initial=uuid4)
    # How often `keep.js` has sent it to be saved.
    sent = forms.IntegerField(
        widget=forms.HiddenInput, required=False, min_value=0, max_value=10**9
    )
    opened = forms.CharField(widget=forms.HiddenInput, required=False)
    clashes = forms.CharField(widget=forms.HiddenInput, required=False)
    # Set once the person has been told that the report is deleted.
    restore = forms.BooleanField(widget=forms.HiddenInput, required=False)

    def open_on(self, saved: Version) -> None:
        self.initial = {**self.initial, "opened": _sealed("opened", Opened.of(saved))}

    def edit(self, typed: Version) -> Edit:
        """If the form has lost what it showed, every difference is a clash."""
        return Edit(typed, Opened(*self._unsealed("opened")), self._clashes(), self._choices())

    def attempt(self) -> Attempt:
        return Attempt(self.cleaned_data["stamp"] or uuid4(), self.cleaned_data["sent"] or 0)

    def refuse(self, refusal: NotSaved) -> None:
        """Shows why, and readies the form for the next Save."""
        if self.is_bound:
            self.add_error(refusal.field, str(refusal))
        else:
            self.errors[NON_FIELD_ERRORS] = self.error_class([str(refusal)])
        if isinstance(refusal, Conflict):
            self._resend(clashes=_sealed("clashes", refusal.clashes))
        elif isinstance(refusal, Overtaken):
            self._resend(sent=str(refusal.number))
        elif isinstance(refusal, InTrash):
            self._resend(restore="True")
        elif isinstance(refusal, Gone):
            self._resend(stamp=str(uuid4()), opened="", clashes="")

    def clash_rows(self) -> list[tuple[Clash, str | None]]:
        """Each clash, with the side that is chosen so far."""
        choices = self._choices()
        return [(c, choices.get(c.name)) for c in self._clashes() if not c.typed_over]

    def has_arrived(self) -> bool:
        """Whether a Save of this form has been stored."""
        try:
            return Receipt.objects.filter(stamp=str(self["stamp"].value())).exists()
        except ValidationError:
            return False

    def damaged(self) -> bool:
        return any(field.errors for field in self.hidden_fields())

    def _resend(self, **values: str) -> None:
        """Changes what hidden fields will send next time."""
        data: Any = self.data
        self.data = data = data.copy()
        for name, value in values.items():
            data[name] = value
        self.initial = {**self.initial, **values}

    def _clashes(self) -> list[Clash]:
        return [Clash.from_json(row) for row in self._unsealed("clashes")]

    def _choices(self) -> dict[str, str]:
        sent = self.data if self.is_bound else self.initial
        return {name.removeprefix(CHOICE): sent[name] for name in sent if name.startswith(CHOICE)}

    def _unsealed(self, name: str) -> Any:
        """Nothing, once the form is so old that the receipt of a Save may have been purged."""
        sealed = self[name].value() or ""
        try:
            return signing.loads(sealed, salt=f"reports.{name}", max_age=receipt.KEPT)
        except signing.BadSignature:
            return []


def _sealed(name: str, value: object) -> str:
    return signing.dumps(value, salt=f"reports.{name}", compress=True)
