"""What the list, the dashboard and the export accept in a query string."""

from decimal import Decimal
from typing import Any

import django_filters
from django import forms
from django.db.models import QuerySet

from reports import limits
from reports.analysis import search
from reports.models import FlatReport

QUERY_LENGTH = 200
MISSING = {"author": "author_name", "date": "published_on", "score": "total_score"}
WITHOUT = {"author": "an author", "date": "a date", "score": "a score"}
RANGES = {
    ("date_from", "date_to"): "The last date is before the first.",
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

    def clean(self, value: list[str]) -> list[str]:
        name = forms.CharField(max_length=limits.NAME_LENGTH)
        return [name.clean(item) for item in value]


class NamesFilter(django_filters.Filter):
    field_class = NamesField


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


class TotalField(forms.DecimalField):
    def clean(self, value: Any) -> Decimal | None:
        # Even a zero can carry an exponent that is too large for PostgreSQL.
        total = super().clean(value)
        return None if total is None else round(total, limits.SCORE_PLACES)


class TotalFilter(django_filters.Filter):
    field_class = TotalField

    def __init__(self, lookup_expr: str, label: str) -> None:
        super().__init__(
            "total_score",
            lookup_expr,
            label=label,
            max_digits=20,
            decimal_places=limits.SCORE_PLACES,
        )


class RangesForm(forms.Form):
    def clean(self) -> None:
        for (start, end), message in RANGES.items():
            low, high = self.cleaned_data.get(start), self.cleaned_data.get(end)
            if low is not None and high is not None and low > high:
                self.add_error(end, message)


class ReportFilter(django_filters.FilterSet):
    """A report may have any of the authors, and must have all of the tags and sections."""

    q = django_filters.CharFilter(
        label="Search",
        method="filter_text",
        max_length=QUERY_LENGTH,
        widget=forms.SearchInput({"placeholder": "Search reports"}),
    )
    author = NamesFilter("author_name", "in", label="Author")
    tag = NamesFilter("tags", "contains", label="Tag")
    section = NamesFilter("section_names", "contains", label="Section")
    date_from = DayFilter("gte", "From")
    date_to = DayFilter("lte", "Until")
    score_min = TotalFilter("gte", "Total at least")
    score_max = TotalFilter("lte", "Total at most")
    missing = django_filters.MultipleChoiceFilter(
        label="Without",
        method="filter_missing",
        choices=[(name, f"Without {WITHOUT[name]}") for name in MISSING],
        widget=forms.CheckboxSelectMultiple,
    )

    class Meta:
        form = RangesForm

    def filter_text(self, rows: QuerySet[FlatReport], _: str, query: str) -> QuerySet[FlatReport]:
        return rows.filter(search.matching(query))

    def filter_missing(
        self, rows: QuerySet[FlatReport], _: str, names: list[str]
    ) -> QuerySet[FlatReport]:
        return rows.filter(**{f"{MISSING[name]}__isnull": True for name in names})
