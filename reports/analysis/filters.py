"""What every page and export of reports accepts in a query string."""

from functools import cached_property
from itertools import chain
from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict

from reports import limits
from reports.analysis import names, search
from reports.models import Team
from reports.models.labels import KINDS, TAG_SEPARATOR
from reports.text import typed_number

QUERY_LENGTH = 200
MOST_NAMES = limits.MAX_TAGS
# What a report may be without, and how that shows.
MISSING = {
    "subject": ("a subject", Q(subject_name=None)),
    "author": ("an author", Q(author_name=None)),
    "date": ("a date", Q(published_on=None)),
    "score": ("a score", Q(total_score=None)),
    "percent": ("a percentage", Q(percent=None)),
    "maximum": ("a maximum", Q(percent=None, total_score__isnull=False)),
}
WITHOUT = {name: text for name, (text, _) in MISSING.items()}
MISSING_FROM_RESULTS = {"score", "percent", "maximum"}
RESULTS = {
    "passed": ("Passed", Q(passed=True)),
    "failed": ("Failed", Q(passed=False)),
    "judged": ("Passed or failed", Q(passed__isnull=False)),
    "incomplete": ("Incomplete", Q(incomplete=True)),
}
BOUNDS = {
    "date_from": "published_on__gte",
    "date_to": "published_on__lte",
    "percent_min": "percent__gte",
    "percent_max": "percent__lte",
    "score_min": "total_score__gte",
    "score_max": "total_score__lte",
}
RANGES = {
    ("date_from", "date_to"): "The last date is before the first.",
    ("percent_min", "percent_max"): "The highest percentage is below the lowest.",
    ("score_min", "score_max"): "The highest total is below the lowest.",
}
ALL_NEEDED = ("tag", "section")
ON_THE_RESULT = ("result", "percent_min", "percent_max", "score_min", "score_max")


class NamesInput(forms.TextInput):
    """An empty box that adds one name to those already chosen, which travel as hidden inputs."""

    template_name = "reports/analysis/names_input.html"

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        return data.getlist(name)

    def format_value(self, value: Any) -> Any:
        return value


class NamesField(forms.Field):
    widget = NamesInput
    default_error_messages = {"invalid": "Enter a name."}

    def __init__(self, label: str, separator: str = "") -> None:
        super().__init__(label=label, required=False)
        self.separator = separator

    def clean(self, value: list[str]) -> list[str]:
        if self.separator:
            value = [part for item in value for part in item.split(self.separator) if part.strip()]
        if len(value) > MOST_NAMES:
            raise forms.ValidationError(f"Choose at most {MOST_NAMES}.")
        # A browser sends each line break as two characters.
        name = forms.CharField(max_length=2 * limits.NAME_LENGTH, strip=False)
        return [name.clean(item) for item in value]


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"})
    default_error_messages = {"invalid": "Enter a date as year-month-day, such as 2025-04-03."}

    def __init__(self, label: str) -> None:
        super().__init__(label=label, required=False, input_formats=["%Y-%m-%d"])


class NumberField(forms.DecimalField):
    # Not type="number", from which a browser drops a decimal comma.
    widget = forms.TextInput({"inputmode": "decimal"})
    default_error_messages = {
        "invalid": "Enter a number, such as 7 or 7.25.",
        "max_decimal_places": "Use at most %(max)s decimals, and no thousands separator.",
    }

    def __init__(self, label: str, unit: str = "") -> None:
        places = limits.SCORE_PLACES
        super().__init__(label=label, required=False, max_digits=20, decimal_places=places)
        self.unit = unit

    def to_python(self, value: Any) -> Any:
        if (text := typed_number((value or "").strip().removesuffix(self.unit))) is None:
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return super().to_python(text)


class QueryForm(forms.Form):
    """Reads a query string. Whatever it gives for a field is either applied or refused."""

    def __init__(self, query: QueryDict) -> None:
        given = QueryDict(mutable=True)
        for name in self.base_fields:
            if values := [value for value in query.getlist(name) if value.strip()]:
                given.setlist(name, values)
        super().__init__(given)
        self.given = dict(given.lists())

    def clean(self) -> None:
        for name, value in list(self.cleaned_data.items()):
            if name in self.given and value in (None, "", []):
                self.add_error(name, self.fields[name].error_messages["invalid"])
            elif len(set(self.given.get(name, ()))) > 1 and not isinstance(value, list):
                self.add_error(name, "The address gives this more than once. Keep one.")


class FilterForm(QueryForm):
    """A report needs any one of the subjects and authors, and all of the tags and sections."""

    q = forms.CharField(
        label="Search",
        required=False,
        max_length=QUERY_LENGTH,
        widget=forms.SearchInput({"placeholder": "Search reports"}),
    )
    subject = NamesField("Subject")
    author = NamesField("Author")
    tag = NamesField("Tag", TAG_SEPARATOR)
    section = NamesField("Section")
    date_from = DayField("From")
    date_to = DayField("Until")
    result = forms.ChoiceField(
        label="Result",
        required=False,
        choices={"": "Any", **{name: text for name, (text, _) in RESULTS.items()}},
    )
    percent_min = NumberField("Percentage at least", "%")
    percent_max = NumberField("Percentage at most", "%")
    score_min = NumberField("Total at least")
    score_max = NumberField("Total at most")
    missing = forms.MultipleChoiceField(
        label="Without",
        required=False,
        choices={name: f"Without {text}" for name, text in WITHOUT.items()},
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, team: Team, query: QueryDict) -> None:
        super().__init__(query)
        self.team = team

    def clean(self) -> None:
        super().clean()
        for (start, end), message in RANGES.items():
            low, high = self.cleaned_data.get(start), self.cleaned_data.get(end)
            if low is not None and high is not None and low > high:
                self.add_error(end, message)

    @cached_property
    def meanings(self) -> dict[str, list[names.Meaning]]:
        return {kind: names.meanings(self.team, kind, self.cleaned_data[kind]) for kind in KINDS}

    @property
    def labels(self) -> dict[str, dict[int, str]]:
        """For each kind of name that is filtered by, the names that are meant, by their keys."""
        return {
            kind: {key: name for each in meant for key, name in each.names.items()}
            for kind, meant in self.meanings.items()
            if meant
        }

    @cached_property
    def conditions(self) -> list[tuple[str, Q]]:
        """What a valid form asks of a flat row. Each filter on the result is called "result"."""
        chosen = self.cleaned_data
        found = [
            (name, Q((BOUNDS[name], chosen[name]))) for name in BOUNDS if chosen[name] is not None
        ]
        if chosen["result"]:
            found.append(("result", RESULTS[chosen["result"]][1]))
        for gap in chosen["missing"]:
            found.append(("result" if gap in MISSING_FROM_RESULTS else "missing", MISSING[gap][1]))
        for kind, column in names.COLUMNS.items():
            meant = [each.spellings for each in self.meanings[kind]]
            if kind in ALL_NEEDED:
                found += [(kind, Q((f"{column}__overlap", each))) for each in meant]
            elif meant:
                found.append((kind, Q((f"{column}__in", list(chain(*meant))))))
        if chosen["q"]:
            found.append(("q", search.matching(chosen["q"])))
        return [("result" if name in ON_THE_RESULT else name, each) for name, each in found]
