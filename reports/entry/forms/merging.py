from typing import Any

from django import forms
from django.core import signing

from reports.entry.merging import Clash, Edit, Opened, Version

CHOICE = "keep-"


class MergingForm(forms.Form):
    """Remembers what it showed at first, and the clashes that its last save met."""

    opened = forms.CharField(widget=forms.HiddenInput, required=False)
    clashes = forms.CharField(widget=forms.HiddenInput, required=False)

    def open_on(self, saved: Version) -> None:
        self.initial = {**self.initial, "opened": signing.dumps(Opened.of(saved), salt="opened")}

    def edit(self, typed: Version) -> Edit:
        """If the form has lost what it showed, every difference is a clash."""
        return Edit(typed, Opened(*self._unsealed("opened")), self._choices())

    def show_clashes(self, clashes: list[Clash]) -> None:
        self.resend(clashes=signing.dumps(clashes, salt="clashes", compress=True))

    def clash_rows(self) -> list[tuple[Clash, str | None]]:
        """Each clash, with the side that is chosen so far."""
        choices = self._choices()
        return [(Clash(*row), choices.get(row[0])) for row in self._unsealed("clashes")]

    def resend(self, **values: str) -> None:
        """Changes what hidden fields will send next time."""
        data: Any = self.data
        self.data = data = data.copy()
        for name, value in values.items():
            data[name] = value

    def _choices(self) -> dict[str, str]:
        sent = self.data if self.is_bound else self.initial
        return {name.removeprefix(CHOICE): sent[name] for name in sent if name.startswith(CHOICE)}

    def _unsealed(self, name: str) -> Any:
        try:
            return signing.loads(self[name].value() or "", salt=name)
        except signing.BadSignature:
            return []
