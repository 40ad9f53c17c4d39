"""The options of `import_reports` as the page's fields, and back."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from django import forms

from reports.importing.files.encoding import CODE_PAGES
from reports.importing.options import (
    FIELDS,
    FIXABLE,
    JOINABLE,
    LABELS,
    OPENING,
    REPEATS,
    SCORE_PER,
    SECTION_FIELDS,
    Options,
)
from reports.importing.refusal import MAX_ROWS, FileRefused
from reports.importing.values.column_map import ColumnMap
from reports.importing.values.dates import ORDERS
from reports.importing.values.words import UNSCORED

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    **{name: f"{script} ({name})" for name, script in CODE_PAGES.items()},
    "mac_roman": "Western European (Mac)",
}
DECISIONS = {"merge": "Merge", "replace": "Replace", "separate": "Keep both"}
# The options that have a field of the same name.
PLAIN = (
    *OPENING,
    *("date_order", "decimal", "round", "maximum", "max_row", "template", "empty"),
    *("score_per", "repeats", "on_conflict"),
)
# The options that have a field for each key, and how the names of those fields start.
KEYED = {"fixed": "fixed:", "words": "word:", "decisions": "decision:", "habits": "habit:"}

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


def opening(data: Mapping[str, Any]) -> Options:
    """The choices that can be made before the header is found."""
    encoding, line = data.get("encoding", ""), str(data.get("header_row") or "")
    return Options(
        encoding=encoding if re.fullmatch(r"[\w-]{1,30}", encoding) else "",
        sheet=data.get("sheet", ""),
        header_row=int(line) if re.fullmatch(r"[1-9][0-9]{0,6}", line) else None,
        transpose=bool(data.get("transpose")),
    )


def as_data(header: list[str], options: Options) -> dict[str, Any]:
    """What the page's fields hold when they show these options."""
    data = {name: getattr(options, name) for name in PLAIN}
    for option, start in KEYED.items():
        data |= {start + key: value or UNSCORED for key, value in getattr(options, option).items()}
    for name in ("notes", "max_score"):
        data[f"no_{name}"] = bool(options.sections) and options.columns.get(name) == ""
    return data | {f"role:{place}": role for place, role in _roles(header, options).items()}


def _roles(header: list[str], options: Options) -> dict[int, str]:
    column_map = ColumnMap.of(header, Options())
    named = {field: [name] for field, name in options.columns.items() if name}
    for field, names in (*options.more_columns.items(), ("score", options.sections)):
        named[field] = named.get(field, []) + names
    places: dict[str, list[int]] = defaultdict(list)
    for field, names in named.items():
        with suppress(FileRefused):
            places[field] = list(map(column_map.position, names))
    with suppress(FileRefused):  # And those that our own headings give.
        column_map = ColumnMap.of(header, options)
        places["score"] = places["score"] or column_map.sections
        # One of them alone may mean anything: “Section” heads a pupil's class.
        by_row = (
            "section" in column_map.columns and len(column_map.columns.keys() & SECTION_FIELDS) > 1
        )
        by_row = by_row or "section" in options.fixed or options.score_per == "report"
        for field, place in column_map.columns.items():
            if field in FIELDS and (by_row or field not in SECTION_FIELDS):
                places[field] = places[field] or [place, *column_map.more.get(field, ())]
    roles: dict[int, list[str]] = defaultdict(list)
    for field, found in places.items():
        for number, place in enumerate(found):
            roles[place].append("+" * (number > 0 and field in JOINABLE) + field)
    undecided = {
        i: UNDECIDED for i, name in enumerate(column_map.names) if name in options.undecided
    }
    return undecided | {place: " ".join(own) for place, own in roles.items()}


class ChoicesForm(forms.Form):
    """Roles, words and decisions are read straight from the data, as there may be thousands."""

    template = _select("Template", {}, "None")
    maximum = _number("Maximum of each score", "None")
    empty = _number("An empty score is worth", "Unscored")
    sheet = _select("Sheet", {})
    encoding = _select("Encoding", {})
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
        self.names = ColumnMap.of(header, Options()).names
        for field in FIXABLE:
            self.fields[f"fixed:{field}"] = forms.CharField(label=LABELS[field], required=False)
        self.fields["fixed:pass_mark"] = _number("Pass mark, in %", "None")
        offered = {
            "template": _same(templates or filter(None, [data.get("template")])),
            "sheet": _same(sheets if len(sheets) > 1 else ()),
            "encoding": {} if sheets else _same({opening(data).encoding} - {""}) | ENCODINGS,
        }
        for name, choices in offered.items():
            select: Any = self.fields[name]
            select.choices = [*select.choices, *choices.items()]
            if not choices:
                del self.fields[name]

    def role(self, place: int) -> str:
        return self.data.get(f"role:{place}", "")

    @property
    def options(self) -> Options:
        keyed: dict[str, Any] = {option: self._keyed(start) for option, start in KEYED.items()}
        keyed["fixed"] = {name: text for name, text in keyed["fixed"].items() if name in FIXABLE}
        chosen: dict[str, list[str]] = defaultdict(list)
        for place, name in enumerate(self.names):
            for role in self.role(place).split() if name else ():
                chosen[role].append(name)
        plain = {name: self.cleaned_data[name] for name in PLAIN if name in self.cleaned_data}
        by_row = (
            chosen["section"] or "section" in keyed["fixed"] or plain.get("score_per") == "report"
        )
        sections = [] if by_row else chosen.pop("score", [])
        columns, more = {}, {}
        for field in FIELDS:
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
        """The fields that the page shows together."""
        groups = {
            "scoring": ("template", "maximum", "fixed:pass_mark", "empty"),
            "fixed": [f"fixed:{field}" for field in FIXABLE if field != "pass_mark"],
            "opening": ("sheet", "header_row", "encoding"),
            "reading": ("date_order", "decimal", "max_row", "score_per", "repeats", "on_conflict"),
            "ticks": ("round", "no_max_score", "no_notes"),
        }
        return {
            group: [self[name] for name in names if name in self.fields]
            for group, names in groups.items()
        }

    @property
    def filled(self) -> dict[str, bool]:
        return {group: any(f.value() for f in fields) for group, fields in self.groups.items()}

    def _keyed(self, start: str) -> dict[str, str]:
        pairs = ((key, self.data[key].strip()) for key in self.data if key.startswith(start))
        return {key.removeprefix(start): v for key, v in pairs if v and "\0" not in key + v}


def _same(names: Iterable[Any]) -> dict[str, str]:
    return {name: name for name in names}
