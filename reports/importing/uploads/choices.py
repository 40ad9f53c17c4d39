"""The options of `import_reports` as a form, with the file's own headings to choose from."""

import hashlib
import re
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
    ON_CONFLICT,
    REPEATS,
    REPORT_FIELDS,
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
# The options that have a field of the same name. The first three decide what the header is.
OPENING = ("sheet", "header_row", "encoding")
PLAIN = (
    *OPENING,
    *("date_order", "decimal", "round", "maximum", "max_row", "template"),
    *("score_per", "repeats", "on_conflict"),
)
WORD = "word:"


def _select(label: str, choices: Mapping[str, str], empty: str = "From the file") -> forms.Field:
    return forms.ChoiceField(label=label, required=False, choices={"": empty, **choices})


def _ticks() -> forms.Field:
    return forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)


def digest(header: list[str]) -> str:
    return hashlib.sha256(repr(header).encode()).hexdigest()[:16]


def opening(data: Mapping[str, Any]) -> Options:
    """The choices that can be made before the header is found."""
    encoding, line = data.get("encoding", ""), str(data.get("header_row") or "")
    return Options(
        encoding=encoding if encoding in ENCODINGS or re.fullmatch(r"cp\d+", encoding) else "",
        sheet=data.get("sheet", ""),
        header_row=int(line) if re.fullmatch(r"[1-9][0-9]{0,6}", line) else None,
    )


def as_data(header: list[str], options: Options) -> dict[str, Any]:
    """What the form holds when it shows these options."""
    column_map = ColumnMap(header, [])
    with suppress(FileRefused):
        column_map = ColumnMap.of(header, options)
    names, columns = column_map.names, column_map.columns
    by_section = "section" in columns or "section" in options.fixed or options.score_per == "report"
    chosen_notes = options.columns.get("notes") or options.more_columns.get("notes")
    return {
        **{name: getattr(options, name) for name in PLAIN},
        "header": digest(header),
        "row": "section" if by_section and not column_map.sections else "report",
        "sections": [names[index] for index in column_map.sections],
        "more_tags": [names[index] for index in column_map.more.get("tags", ())],
        **{f"second_{f}": names[column_map.more[f][0]] for f in JOINABLE if f in column_map.more},
        "notes": [names[index] for index in column_map.notes.values() if chosen_notes],
        "no_notes": bool(options.sections) and options.columns.get("notes") == "",
        "no_maximums": bool(options.sections) and options.columns.get("max_score") == "",
        **{f"column_{field}": names[index] for field, index in columns.items()},
        **{f"fixed_{field}": text for field, text in options.fixed.items()},
        **{WORD + word: worth or UNSCORED for word, worth in options.words.items()},
    }


class ChoicesForm(forms.Form):
    # Names the header that the columns were chosen from. Another sheet or encoding changes it.
    header = forms.CharField(widget=forms.HiddenInput)
    row = forms.ChoiceField(
        choices={"section": "One row a section", "report": "One row a report"},
        widget=forms.RadioSelect,
    )
    sections, more_tags, notes = _ticks(), _ticks(), _ticks()
    no_maximums = forms.BooleanField(
        label="Ignore maximums in headings, and in columns beside the scores", required=False
    )
    no_notes = forms.BooleanField(label="Leave all notes out", required=False)

    header_row = forms.IntegerField(
        label="Line of the headings", required=False, min_value=1, max_value=MAX_ROWS
    )
    date_order = _select("Date order", {k: order.capitalize() for k, order in ORDERS.items()})
    decimal = _select("Decimal mark", {"point": "Point: 1,234.5", "comma": "Comma: 1.234,5"})
    round = forms.BooleanField(label="Round scores to two decimal places", required=False)
    maximum = forms.CharField(label="One maximum for all", required=False, max_length=20)
    max_row = forms.IntegerField(label="Line of the maximums", required=False, min_value=0)
    score_per = _select("A score on each row", SCORE_PER)
    repeats = _select("Rows whose sections repeat", REPEATS)
    on_conflict = _select("On a conflict", ON_CONFLICT, "Hold it back")

    def __init__(
        self, data: Mapping[str, Any], header: list[str], sheets: list[str], templates: list[str]
    ) -> None:
        super().__init__(data)
        columns = {name: name for name in ColumnMap.of(header, Options()).choosable}
        for name in ("sections", "more_tags", "notes"):
            self.fields[name].choices = columns  # type: ignore[attr-defined]
        for field in FIELDS:
            self.fields[f"column_{field}"] = _select(LABELS[field], columns, "Not in the file")
        for field in JOINABLE:
            self.fields[f"second_{field}"] = _select(f"Rest of the {field}", columns, "Nothing")
        for field in FIXABLE:
            label = f"Fixed {LABELS[field].lower()}"
            self.fields[f"fixed_{field}"] = forms.CharField(label=label, required=False)
        if templates or data.get("template"):
            self.fields["template"] = _select("Template", _same(templates), "None")
        if not sheets:
            other = _same({opening(data).encoding} - {"", *ENCODINGS})
            self.fields["encoding"] = _select("Encoding", ENCODINGS | other)
        if len(sheets) > 1:
            self.fields["sheet"] = _select("Sheet", _same(sheets))
        self.ask_for(key.removeprefix(WORD) for key in data if key.startswith(WORD) and data[key])

    def ask_for(self, words: Iterable[str]) -> None:
        for word in words:
            box = forms.TextInput({"id": f"word-{digest([word])}", "list": "worths", "size": 8})
            if "\0" not in word:
                self.fields[WORD + word] = forms.CharField(label=word, required=False, widget=box)

    @property
    def options(self) -> Options:
        chosen = self.cleaned_data
        wide = chosen["row"] == "report"
        fields = REPORT_FIELDS if wide else FIELDS
        columns = {field: chosen[f"column_{field}"] for field in fields}
        fixed = {f: text for f in FIXABLE if f in fields and (text := chosen[f"fixed_{f}"])}
        plain = {name: chosen[name] for name in PLAIN if name in chosen}
        if not wide:
            plain["max_row"] = None
        elif not chosen["sections"]:
            columns |= dict.fromkeys(SECTION_FIELDS, "")
        else:
            unwanted = {"notes": chosen["no_notes"], "max_score": chosen["no_maximums"]}
            columns |= {field: "" for field, ticked in unwanted.items() if ticked}
        return Options(
            columns=columns,
            more_columns={
                **{f: [name] for f in JOINABLE if columns[f] and (name := chosen[f"second_{f}"])},
                "tags": chosen["more_tags"],
                "notes": chosen["notes"] if wide and not chosen["no_notes"] else [],
            },
            sections=chosen["sections"] if wide else [],
            fixed=fixed,
            words={k.removeprefix(WORD): v for k, v in chosen.items() if k.startswith(WORD) and v},
            **plain,
        )

    @property
    def groups(self) -> dict[str, list[forms.BoundField]]:
        """The fields that the page shows together."""
        groups = {
            "report": [f"column_{field}" for field in REPORT_FIELDS],
            "section": [f"column_{field}" for field in SECTION_FIELDS],
            "second": [f"second_{field}" for field in JOINABLE],
            "fixed": [f"fixed_{field}" for field in FIXABLE],
            "opening": OPENING,
            "reading": ("date_order", "decimal", "maximum", "template", "on_conflict"),
            "by_section": ("score_per", "repeats"),
            "words": [name for name in self.fields if name.startswith(WORD)],
        }
        return {
            group: [self[name] for name in names if name in self.fields]
            for group, names in groups.items()
        }

    @property
    def has_second(self) -> bool:
        return any(self.data.get(f"second_{field}") for field in JOINABLE)

    @property
    def has_fixed(self) -> bool:
        return any(self.data.get(f"fixed_{field}") for field in FIXABLE)


def _same(names: Iterable[str]) -> dict[str, str]:
    return {name: name for name in names}
