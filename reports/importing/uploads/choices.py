"""The options of `import_reports` as the page's fields, and back."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django import forms

from reports.importing.files.encoding import CODE_PAGES
from reports.importing.options import FIXABLE, JOINABLE, LABELS, OPENING, SECTION_FIELDS, Options
from reports.importing.refusal import MAX_ROWS, FileRefused
from reports.importing.values.column_map import ColumnMap, column_names
from reports.importing.values.dates import ORDERS
from reports.importing.values.grouping import REPEATS
from reports.importing.values.totals import SCORE_PER
from reports.importing.values.words import UNSCORED

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    **{name: f"{script} ({name})" for name, script in CODE_PAGES.items()},
    "mac_roman": "Western European (Mac)",
}
DECISIONS = {"merge": "Merge", "replace": "Replace", "separate": "Keep both"}
# The options that have a field for each key, and how the names of those fields start.
KEYED = {"fixed": "fixed:", "words": "word:", "decisions": "decision:", "habits": "habit:"}
# The fields that the page shows together.
GROUPS = {
    "scoring": ("template", "maximum", "fixed:pass_mark", "empty"),
    "fixed": [f"fixed:{field}" for field in FIXABLE if field != "pass_mark"],
    "opening": ("sheet", "header_row", "encoding"),
    "reading": ("date_order", "decimal", "max_row", "score_per", "repeats", "on_conflict"),
    "ticks": ("round", "no_max_score", "no_notes"),
}

# A column's role is a field, "+" and a field for its second part, or several with spaces between.
UNDECIDED = "?"
ROLES = {
    "": "Left out",
    **{name: LABELS[name] for name in ("score", "subject", "published_on", "author", "title")},
    **LABELS,
    "comment": "Comment on the report",
    "notes": "Notes on a score",
    **{f"+{name}": f"Rest of the {name}" for name in JOINABLE},
}


def _select(label: str, choices: Mapping[str, str], empty: str = "From the file") -> forms.Field:
    return forms.ChoiceField(label=label, required=False, choices={"": empty, **choices})


def _number(label: str, empty: str) -> forms.Field:
    box = forms.TextInput({"placeholder": empty, "inputmode": "decimal"})
    return forms.CharField(label=label, required=False, max_length=20, widget=box)


def opening(data: Mapping[str, Any]) -> dict[str, Any]:
    """The choices that can be made before the header is found."""
    form = ChoicesForm(data, [], [], [])
    form.is_valid()
    return {name: value for name in OPENING if (value := form.cleaned_data.get(name))}


def as_data(header: list[str], options: Options) -> dict[str, Any]:
    """What the page's fields hold when they show these options."""
    data = {name: value for name, value in vars(options).items() if name in ChoicesForm.base_fields}
    for option, start in KEYED.items():
        data |= {start + key: value or UNSCORED for key, value in getattr(options, option).items()}
    for name in ("notes", "max_score"):
        data[f"no_{name}"] = bool(options.sections) and options.columns.get(name) == ""
    return data | {f"role:{place}": role for place, role in _roles(header, options).items()}


def _roles(header: list[str], options: Options) -> dict[int, str]:
    try:
        found = ColumnMap(header, options)
    except FileRefused:  # They were chosen for other columns.
        found = ColumnMap(header, options := Options())
    chosen = options.named
    # One of our headings alone may mean anything: “Section” heads a pupil's class.
    by_row = "section" in found.places and len(found.places.keys() & SECTION_FIELDS) > 1
    by_row = by_row or "section" in options.fixed or options.score_per == "report"
    known = {*chosen, *(field for field in LABELS if by_row or field not in SECTION_FIELDS)}
    places = {field: found.places[field] for field in found.places if field in known}
    places |= found.chosen_beside | {"score": found.sections or places.get("score", [])}
    roles: dict[int, list[str]] = defaultdict(list)
    for field, indexes in places.items():
        for number, place in enumerate(indexes):
            roles[place].append("+" * (number > 0 and field in JOINABLE) + field)
    undecided = {i: UNDECIDED for i, name in enumerate(found.names) if name in options.undecided}
    return undecided | {place: " ".join(own) for place, own in roles.items()}


class ChoicesForm(forms.Form):
    """Roles, words and decisions are read straight from the data, as there may be thousands."""

    template = forms.CharField(required=False, strip=False, widget=forms.Select)
    maximum = _number("Maximum of each score", "None")
    empty = _number("An empty score is worth", "Unscored")
    sheet = forms.CharField(required=False, strip=False, widget=forms.Select)
    encoding = forms.RegexField(r"^[\w-]{1,30}$", required=False, widget=forms.Select)
    header_row = forms.IntegerField(
        label="Line of the headings", required=False, min_value=1, max_value=MAX_ROWS
    )
    transpose = forms.BooleanField(label="The sheet has a column for each report", required=False)
    date_order = _select("Date order", {k: order.capitalize() for k, order in ORDERS.items()})
    decimal = _select("Decimal mark", {"point": "Point: 1,234.5", "comma": "Comma: 1.234,5"})
    max_row = forms.IntegerField(label="Line of the maximums", required=False, min_value=0)
    score_per = _select("A score on each row", SCORE_PER)
    repeats = _select("Rows whose sections repeat", REPEATS)
    on_conflict = _select("On a conflict", DECISIONS, "Hold it back")
    round = forms.BooleanField(label="Round scores to two decimal places", required=False)
    no_max_score = forms.BooleanField(label="Take no maximums from headings", required=False)
    no_notes = forms.BooleanField(label="Take no notes by their headings", required=False)

    def __init__(
        self, data: Mapping[str, Any], header: list[str], sheets: list[str], templates: list[str]
    ) -> None:
        super().__init__(data)
        self.names = column_names(header)
        for field in FIXABLE:
            self.fields[f"fixed:{field}"] = forms.CharField(label=LABELS[field], required=False)
        self.fields["fixed:pass_mark"] = _number("Pass mark, in %", "None")
        self.offered = {
            "template": {name: name for name in templates},
            "sheet": {name: name for name in sheets if len(sheets) > 1},
            "encoding": {} if sheets else dict(ENCODINGS),
        }
        for name, choices in self.offered.items():
            if chosen := data.get(name):
                choices.setdefault(chosen, chosen)
            empty = "None" if name == "template" else "From the file"
            self.fields[name].widget.choices = {"": empty, **choices}

    def role(self, place: int) -> str:
        return self.data.get(f"role:{place}", "")

    @property
    def options(self) -> Options:
        """Without what is in a field that has an error."""
        self.is_valid()
        keyed: dict[str, Any] = {option: self._keyed(start) for option, start in KEYED.items()}
        keyed["fixed"] = {name: text for name, text in keyed["fixed"].items() if name in FIXABLE}
        chosen: dict[str, list[str]] = defaultdict(list)
        for place, name in enumerate(self.names):
            for role in self.role(place).split() if name else ():
                chosen[role].append(name)
        plain = {name: v for name, v in self.cleaned_data.items() if name in vars(Options())}
        is_total = plain.get("score_per") == "report"
        by_row = chosen["section"] or "section" in keyed["fixed"] or is_total
        sections = [] if by_row else chosen.pop("score", [])
        columns, more = {}, {}
        for field in LABELS:
            names = chosen[field] + chosen[f"+{field}"]
            if not (sections and field in SECTION_FIELDS):
                columns[field] = names.pop(0) if names else ""
            elif self.cleaned_data.get(f"no_{field}"):
                columns[field] = ""
            if names:
                more[field] = names
        return Options(columns, more, sections, undecided=chosen[UNDECIDED], **keyed, **plain)

    @property
    def groups(self) -> dict[str, list[forms.BoundField]]:
        shown = {name for name in self.fields if self.offered.get(name, True)}
        return {group: [self[n] for n in names if n in shown] for group, names in GROUPS.items()}

    @property
    def filled(self) -> dict[str, bool]:
        return {group: any(f.value() for f in fields) for group, fields in self.groups.items()}

    def _keyed(self, start: str) -> dict[str, str]:
        pairs = ((key, self.data[key].strip()) for key in self.data if key.startswith(start))
        return {key.removeprefix(start): v for key, v in pairs if v and "\0" not in key + v}
