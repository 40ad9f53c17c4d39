"""A report's sections in the admin. `saving` writes them, so the inline only collects them."""

import re
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db import models
from django.http import HttpRequest, QueryDict

from reports import limits
from reports.admin.confinement import may
from reports.entry.forms.fields import LineField, NotesField, ScoreField, check_section_count
from reports.models import Role, Section, SectionState
from reports.models.checklist import checked

FIELDS = (*SectionState._fields, "position", "key")
GROWING = {"rows": 1, "style": "field-sizing: content; width: 14rem"}


class SectionAdminForm(forms.ModelForm):
    position = forms.IntegerField(required=False, min_value=0, max_value=9999)
    key = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["key"] = self.instance.pk
        if self.instance.pk is None:
            self.initial.pop("position", None)

    def clean(self) -> dict[str, Any] | None:
        if self.errors:
            return None
        typed = SectionState(*(self.cleaned_data[name] for name in SectionState._fields))
        section = checked(typed)
        if typed.score not in (None, section.score):
            message = f"“{section.answer}” has another worth. Empty the score or the answer."
            raise ValidationError({"score": message})
        return self.cleaned_data | section._asdict()

    def _post_clean(self) -> None:
        """`clean` has made the model's checks, and no instance is saved."""


class SectionFormSet(forms.BaseInlineFormSet):
    def __init__(self, data: Any = None, **kwargs: Any) -> None:
        if data is not None:
            data = _as_new_rows(data, kwargs["prefix"])
            kwargs["queryset"] = Section.objects.none()
        super().__init__(data, **kwargs)

    def clean(self) -> None:
        check_section_count(sum(form.has_changed() for form in self.forms))

    def typed(self) -> tuple[tuple[SectionState, ...], list[int | None]]:
        """The sections and their keys, in order of position. Rows without one go last."""
        rows = [form.cleaned_data for form in self.forms if form.has_changed()]
        rows.sort(key=lambda row: (row["position"] is None, row["position"] or 0))
        states = (SectionState(*(row[name] for name in SectionState._fields)) for row in rows)
        return tuple(states), [row["key"] for row in rows]


def _as_new_rows(data: QueryDict, prefix: str) -> QueryDict:
    """The posted rows that are not marked for deletion, as rows that are new to Django.

    Django would drop from the page each row that someone else has deleted meanwhile, and with it
    what was typed there.
    """
    rows = QueryDict(mutable=True)
    if f"{prefix}-TOTAL_FORMS" not in data:
        return rows  # The formset reports the missing count. It must not pass for "no sections".
    count = 0
    names = (re.fullmatch(rf"{prefix}-([0-9]{{1,6}})-\w+", key) for key in data)
    for index in sorted({int(name[1]) for name in names if name}):
        if not data.get(f"{prefix}-{index}-DELETE"):
            for name in FIELDS:
                rows[f"{prefix}-{count}-{name}"] = str(data.get(f"{prefix}-{index}-{name}", ""))
            count += 1
    rows[f"{prefix}-TOTAL_FORMS"] = str(count)
    rows[f"{prefix}-INITIAL_FORMS"] = "0"
    return rows


class SectionInline(admin.TabularInline):
    model = Section
    form = SectionAdminForm
    formset = SectionFormSet
    fields = FIELDS
    max_num = limits.MAX_SECTIONS
    formfield_overrides = {
        models.CharField: {"form_class": LineField, "widget": forms.Textarea(GROWING)},
        models.DecimalField: {"form_class": ScoreField},
        models.TextField: {
            "form_class": NotesField,
            "widget": forms.Textarea(GROWING),
        },
    }

    def get_extra(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> int:
        return 0 if obj else 3

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return may(request, Role.VIEWER, obj)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return may(request, Role.EDITOR, obj)

    has_add_permission = has_delete_permission = has_change_permission
