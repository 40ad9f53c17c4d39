"""A form with a list of sections under it.

Every row uses the same input names, so the order on the page is the order that is saved, and
the script only has to move elements. Without the script, the same buttons post an `action`.
Tick boxes and radio buttons send nothing when they are off, so their names end in the row's number.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import zip_longest
from typing import Any, ClassVar, Self

from django import forms
from django.core.exceptions import TooManyFieldsSent, ValidationError
from django.http import QueryDict

from reports import limits
from reports.entry.forms.fields import check_section_count, one_line, plain_number
from reports.entry.forms.merging import MergingForm
from reports.entry.versions import Version
from reports.models import SectionState
from reports.models.checklist import read_answers
from reports.models.labels import key_of

TICKED = ("answer", "critical", "required")


@dataclass
class Row:
    """One section as it was typed."""

    values: dict[str, str] = field(default_factory=dict)
    errors: dict[str, Any] = field(default_factory=dict)
    focused: bool = False
    # Of the stored section that the row showed at first, whatever has been typed over it.
    key: int | None = None

    @classmethod
    def showing(cls, section: Any, key: int | None = None) -> Self:
        values: dict[str, Any] = {
            name: getattr(section, name, None) for name in SectionState._fields
        }
        values["name"] = one_line(section.name)
        for name in ("critical", "required"):
            values[name] = "yes" if values[name] else ""
        if values["answer"]:
            values["score"] = None  # The answer gives it.
        for name in ("score", "max_score"):
            if (number := values[name]) is not None:
                values[name] = plain_number(number)
        return cls({name: value for name, value in values.items() if value is not None}, key=key)

    def holds(self, *names: str) -> bool:
        return any(self.values.get(name, "").strip() for name in names or self.values)

    def answers(self) -> list[tuple[str, Decimal | None, bool]]:
        """Each answer, its worth, and whether it is chosen. A chosen one is never left out."""
        try:
            answers = list(read_answers(self.values.get("answers", "")[: limits.ANSWERS_LENGTH]))
        except ValidationError:
            answers = []
        chosen = self.values.get("answer", "")[: limits.ANSWERS_LENGTH]
        if chosen and key_of(chosen) not in (key_of(label) for label, _ in answers):
            answers.append((chosen, None))
        return [(label, worth, key_of(label) == key_of(chosen)) for label, worth in answers]


class SectionsForm(MergingForm):
    """After validation, `cleaned_data["sections"]` holds the rows that are not blank."""

    row_form: ClassVar[type[forms.Form]]
    state_class: ClassVar[Any]
    # Further columns, which are no part of a section and only travel with its row.
    carried: ClassVar[tuple[str, ...]] = ()

    def __init__(self, *args: Any, rows: Iterable[Row] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.rows = list(rows) or [Row()]

    @classmethod
    def columns(cls) -> list[str]:
        return [*cls.row_form.base_fields, *cls.carried]

    @classmethod
    def posted(cls, data: QueryDict, **kwargs: Any) -> Self:
        """Bound if the person pressed Save. Any other button gets the form back unjudged."""
        names = cls.columns()
        columns = [data.getlist(f"section_{name}") for name in names]
        rows = [
            Row(dict(zip(names, row, strict=True))) for row in zip_longest(*columns, fillvalue="")
        ]
        if len(rows) > 2 * limits.MAX_SECTIONS:
            raise TooManyFieldsSent("The form has far too many sections to be shown again.")
        for row, key in zip(rows, data.getlist("section_key"), strict=False):
            row.key = int(key) if re.fullmatch("[0-9]{1,18}", key) else None
        for row, number in zip(rows, data.getlist("section_number"), strict=False):
            row.values |= {n: str(data.get(f"{n}_{number}", "")) for n in TICKED if n in names}
        if "action" not in data:
            return cls(data, rows=rows, **kwargs)
        form = cls(initial=data.dict(), rows=rows, **kwargs)
        form.act(str(data["action"]))
        return form

    @classmethod
    def showing(cls, saved: Version, **kwargs: Any) -> Self:
        rows = [Row.showing(section, key) for key, section in saved.rows()]
        form = cls(initial=saved.state._asdict(), rows=rows, **kwargs)
        form.open_on(saved)
        return form

    def typed(self) -> Version:
        values = {name: self.cleaned_data[name] for name in self.state_class._fields}
        return Version(self.state_class(**values), [row.key for row in self.filled_rows()])

    def blank_row(self) -> Row:
        return Row()

    def filled_rows(self) -> list[Row]:
        return [row for row in self.rows if row.holds()]

    def act(self, action: str) -> None:
        """Does `add`, or `up:N`, `down:N` or `remove:N` to the row at index N.

        Any other action only shows the form again.
        """
        verb, _, target = action.partition(":")
        index = next((i for i in range(len(self.rows)) if str(i) == target), None)
        if verb == "add":
            self.rows.append(Row(focused=True))
        elif index is not None:
            row = self.rows.pop(index)
            if verb != "remove":
                index = max(0, index + {"up": -1, "down": 1}.get(verb, 0))
                self.rows.insert(index, row)
            if self.rows:
                self.rows[min(index, len(self.rows) - 1)].focused = True

    def clean(self) -> dict[str, Any]:
        rows = self.filled_rows()
        check_section_count(len(rows))
        sections = []
        form = self.row_form({})  # One for all rows: making a form costs more than checking it.
        for row in rows:
            form.data = row.values
            form.full_clean()
            if form.is_valid():
                sections.append(SectionState(**form.cleaned_data))
            row.errors = form.errors
        if wrong := len(rows) - len(sections):
            raise ValidationError(
                "One section needs correcting."
                if wrong == 1
                else f"{wrong} sections need correcting."
            )
        return {**self.cleaned_data, "sections": tuple(sections)}
