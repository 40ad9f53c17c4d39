"""A form with a list of sections under it.

Every row uses the same input names, so the order on the page is the order that is saved, and
the script only has to move elements. Without the script, the same buttons post an `action`.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any, ClassVar, Self

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from reports.entry.forms.fields import check_section_count, one_line
from reports.models import SectionState


@dataclass
class Row:
    """One section as it was typed."""

    values: dict[str, str] = field(default_factory=dict)
    errors: dict[str, Any] = field(default_factory=dict)
    focused: bool = False

    @classmethod
    def showing(cls, section: Any) -> Self:
        values: dict[str, Any] = {
            name: getattr(section, name, None) for name in SectionState._fields
        }
        values["name"] = one_line(section.name)
        for name in ("score", "max_score"):
            if (number := values[name]) is not None:
                values[name] = f"{number.normalize():f}"
        return cls({name: value for name, value in values.items() if value is not None})

    def holds(self, *names: str) -> bool:
        return any(self.values.get(name, "").strip() for name in names or self.values)


class SectionsForm(forms.Form):
    """After validation, `cleaned_data["sections"]` holds the rows that are not blank."""

    row_form: ClassVar[type[forms.Form]]

    def __init__(self, *args: Any, rows: Iterable[Row] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.rows = list(rows) or [Row()]

    @classmethod
    def posted(cls, data: QueryDict, **kwargs: Any) -> Self:
        """Bound if the person pressed Save. Any other button gets the form back unjudged."""
        names = list(cls.row_form.base_fields)
        columns = [data.getlist(f"section_{name}") for name in names]
        rows = [
            Row(dict(zip(names, row, strict=True))) for row in zip_longest(*columns, fillvalue="")
        ]
        if "action" not in data:
            return cls(data, rows=rows, **kwargs)
        form = cls(initial=data.dict(), rows=rows, **kwargs)
        form.act(str(data["action"]))
        return form

    def act(self, action: str) -> None:
        """Does `add`, or `up:N`, `down:N` or `remove:N` to the row at index N."""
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
        rows = [row for row in self.rows if row.holds()]
        check_section_count(len(rows))
        sections = []
        for row in rows:
            form = self.row_form(row.values)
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
