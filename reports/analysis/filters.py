"""What every page and export of reports accepts in a query string."""

from functools import cached_property
from itertools import chain
from typing import Any

import django_filters
from django import forms
from django.db.models import Q, QuerySet
from django.http import QueryDict

from reports import limits
from reports.analysis import names, search
from reports.models import FlatReport, Team
from reports.models.labels import TAG_SEPARATOR
from reports.text import typed_number

QUERY_LENGTH = 200
MOST_NAMES = limits.MAX_TAGS
MISSING = {
    "subject": "subject_name",
    "author": "author_name",
    "date": "published_on",
    "score": "total_score",
    "percent": "percent",
}
WITHOUT = {
    "subject": "a subject",
    "author": "an author",
    "date": "a date",
    "score": "a score",
    "percent": "a percentage",
}
RANGES = {
    ("date_from", "date_to"): "The last date is before the first.",
    ("percent_min", "percent_max"): "The highest percentage is below the lowest.",
    ("score_min", "score_max"): "The highest total is below the lowest.",
}


class NamesInput(forms.TextInput):
    """An empty box that adds one name to those already chosen, which travel as hidden inputs."""

    template_name = "reports/analysis/names_input.html"

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        return [value for value in data.getlist(name) if value.strip()]

    def format_value(self, value: Any) -> Any:
        return value


class NamesField(forms.Field):
    widget = NamesInput

    def __init__(self, separator: str = "", **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.separator = separator

    def clean(self, value: list[str]) -> list[str]:
        if self.separator:
            value = [part for item in value for part in item.split(self.separator) if part.strip()]
        if len(value) > MOST_NAMES:
            raise forms.ValidationError(f"Choose at most {MOST_NAMES}.")
        # A browser sends each line break as two characters.
        name = forms.CharField(max_length=2 * limits.NAME_LENGTH, strip=False)
        return [name.clean(item) for item in value]


class NamesFilter(django_filters.Filter):
    field_class = NamesField

    def __init__(self, field_name: str, label: str, **kwargs: Any) -> None:
        super().__init__(field_name, label=label, **kwargs)

    def filter(self, rows: QuerySet[FlatReport], typed: list[str]) -> QuerySet[FlatReport]:
        if not typed:
            return rows
        meant = [each.spellings for each in self.parent.meanings[self.label.lower()]]
        if self.field_name.endswith("_name"):
            return rows.filter(**{f"{self.field_name}__in": list(chain(*meant))})
        return rows.filter(*(Q(**{f"{self.field_name}__overlap": each}) for each in meant))


class DayFilter(django_filters.DateFilter):
    def __init__(self, lookup_expr: str, label: str) -> None:
        super().__init__(
            "published_on",
            lookup_expr,
            label=label,
            input_formats=["%Y-%m-%d"],
            error_messages={"invalid": "Enter a date as year-month-day, such as 2025-04-03."},
            widget=forms.DateInput({"type": "date"}),
        )


class NumberField(forms.DecimalField):
    # Not type="number", from which a browser drops a decimal comma.
    widget = forms.TextInput({"inputmode": "decimal"})
    default_error_messages = {
        "invalid": "Enter a number, such as 7 or 7.25.",
        "max_decimal_places": "Use at most %(max)s decimals, and no thousands separator.",
    }

    def to_python(self, value: Any) -> Any:
        if (text := typed_number((value or "").strip().removesuffix("%"))) is None:
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return super().to_python(text)


class NumberFilter(django_filters.Filter):
    field_class = NumberField

    def __init__(self, field_name: str, lookup_expr: str, label: str) -> None:
        super().__init__(
            field_name, lookup_expr, label=label, max_digits=20, decimal_places=limits.SCORE_PLACES
        )


class RangesForm(forms.Form):
    def clean(self) -> None:
        for (start, end), message in RANGES.items():
            low, high = self.cleaned_data.get(start), self.cleaned_data.get(end)
            if low is not None and high is not None and low > high:
                self.add_error(end, message)


class ReportFilter(django_filters.FilterSet):
    """A report needs any one of the subjects and authors, and all of the tags and sections."""

    q = django_filters.CharFilter(
        label="Search",
        method="filter_text",
        max_length=QUERY_LENGTH,
        widget=forms.SearchInput({"placeholder": "Search reports"}),
    )
    subject = NamesFilter("subject_name", "Subject")
    author = NamesFilter("author_name", "Author")
    tag = NamesFilter("tags", "Tag", separator=TAG_SEPARATOR)
    section = NamesFilter("section_names", "Section")
    date_from = DayFilter("gte", "From")
    date_to = DayFilter("lte", "Until")
    result = django_filters.ChoiceFilter(
        label="Result",
        method="filter_result",
        choices=[("passed", "Passed"), ("failed", "Failed")],
        empty_label="Any",
    )
    percent_min = NumberFilter("percent", "gte", "Percentage at least")
    percent_max = NumberFilter("percent", "lte", "Percentage at most")
    score_min = NumberFilter("total_score", "gte", "Total at least")
    score_max = NumberFilter("total_score", "lte", "Total at most")
    missing = django_filters.MultipleChoiceFilter(
        label="Without",
        method="filter_missing",
        choices=[(name, f"Without {WITHOUT[name]}") for name in MISSING],
        widget=forms.CheckboxSelectMultiple,
    )

    class Meta:
        form = RangesForm

    def __init__(self, team: Team, query: QueryDict) -> None:
        super().__init__(query, FlatReport.objects.all())
        self.team = team

    @cached_property
    def meanings(self) -> dict[str, list[names.Meaning]]:
        typed = self.form.cleaned_data
        return {kind: names.meanings(self.team, kind, typed[kind]) for kind in names.KINDS}

    @cached_property
    def _matching(self) -> Q:
        return search.matching(self.form.cleaned_data["q"])

    def filter_text(self, rows: QuerySet[FlatReport], *_: str) -> QuerySet[FlatReport]:
        return rows.filter(self._matching)

    def filter_result(self, rows: QuerySet[FlatReport], _: str, word: str) -> QuerySet[FlatReport]:
        return rows.filter(passed=word == "passed")

    def filter_missing(
        self, rows: QuerySet[FlatReport], _: str, gaps: list[str]
    ) -> QuerySet[FlatReport]:
        return rows.filter(**{f"{MISSING[name]}__isnull": True for name in gaps})
