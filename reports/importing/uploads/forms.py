import hashlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from reports.importing.options import FIELDS, REPORT_FIELDS, SECTION_FIELDS, Options
from reports.importing.refusal import MAX_BYTES, FileRefused, check_size
from reports.importing.values.column_map import REJECT_HEADINGS, ColumnMap
from reports.importing.values.dates import ORDERS

DETECT = ("", "From the file")
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western European (cp1252)",
    "mac_roman": "Western European (Mac)",
    "cp1250": "Central European (cp1250)",
    "cp1257": "Baltic (cp1257)",
    "cp1251": "Cyrillic (cp1251)",
    "cp1253": "Greek (cp1253)",
    "cp1254": "Turkish (cp1254)",
    "cp1255": "Hebrew (cp1255)",
    "cp1256": "Arabic (cp1256)",
    "cp874": "Thai (cp874)",
    "cp932": "Japanese, Shift JIS (cp932)",
    "cp949": "Korean (cp949)",
    "gb18030": "Simplified Chinese (gb18030)",
    "cp950": "Traditional Chinese (cp950)",
}
LABELS = {"published_on": "Date", "section": "Section name", "max_score": "Maximum score"}


class UploadForm(forms.Form):
    file = forms.FileField(
        max_length=255,
        help_text=f"CSV, TSV or xlsx, up to {MAX_BYTES // 1024**2} MB and a million rows.",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx", "data-limit": MAX_BYTES}),
    )

    def clean_file(self) -> UploadedFile:
        file = self.cleaned_data["file"]
        try:
            check_size(file.size)
        except FileRefused as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return file


def file_options(data: Mapping[str, Any]) -> Options:
    """The choices that do not depend on the header, and so can be made before it is found."""
    encoding = data.get("encoding", "")
    return Options(
        date_order=data.get("date_order", ""),
        decimal=data.get("decimal", ""),
        encoding=encoding if encoding in ENCODINGS else "",
        sheet=data.get("sheet", ""),
    )


class ChoicesForm(forms.Form):
    """The options of `import_reports`, with the file's own headings to choose from."""

    # Names the header that the columns were chosen from. Another sheet or encoding changes it.
    header = forms.CharField(widget=forms.HiddenInput)
    row = forms.ChoiceField(
        choices={"section": "One row a section", "report": "One row a report"},
        widget=forms.RadioSelect,
    )
    sections = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    date_order = forms.ChoiceField(
        required=False, choices=[DETECT, *((k, v.capitalize()) for k, v in ORDERS.items())]
    )
    decimal = forms.ChoiceField(
        label="Decimal mark",
        required=False,
        choices=[DETECT, ("point", "Point: 1,234.5"), ("comma", "Comma: 1.234,5")],
    )
    encoding = forms.ChoiceField(required=False, choices=[DETECT, *ENCODINGS.items()])

    def __init__(self, data: Mapping[str, Any], header: list[str], sheets: list[str]) -> None:
        super().__init__(data)
        columns = [(h, h) for h in dict.fromkeys(header) if h and h not in REJECT_HEADINGS]
        self.fields["sections"].choices = columns  # type: ignore[attr-defined]
        for field in FIELDS:
            self.fields[f"column_{field}"] = forms.ChoiceField(
                label=LABELS.get(field, field.capitalize()),
                required=False,
                choices=[("", "Not in the file"), *columns],
            )
        if sheets:
            del self.fields["encoding"]
        if len(sheets) > 1:
            self.fields["sheet"] = forms.ChoiceField(
                required=False, choices=[DETECT, *((sheet, sheet) for sheet in sheets)]
            )

    @classmethod
    def offering(
        cls,
        header: list[str],
        sheets: list[str],
        options: Options,
        posted: Mapping[str, Any] | None,
        earlier: Mapping[str, Any] | None = None,
    ) -> "ChoicesForm":
        """Bound to what was posted for this header, or else to the columns that it suggests."""
        digest = hashlib.sha256(repr(header).encode()).hexdigest()[:16]
        if posted and posted.get("header") == digest:
            return cls(posted, header, sheets)
        column_map = ColumnMap(header, {}, [])
        with suppress(FileRefused):
            column_map = ColumnMap.of(
                header, Options(**earlier) if earlier and not posted else options
            )
        data = {
            **vars(options),
            "header": digest,
            "row": "section" if "section" in column_map.columns else "report",
            "sections": [header[index] for index in column_map.sections],
            **{f"column_{field}": header[index] for field, index in column_map.columns.items()},
        }
        return cls(data, header, sheets)

    @property
    def options(self) -> Options:
        chosen = self.cleaned_data
        wide = chosen["row"] == "report"
        columns = {field: chosen[f"column_{field}"] for field in FIELDS}
        return replace(
            file_options(chosen),
            columns=columns | dict.fromkeys(SECTION_FIELDS if wide else (), ""),
            sections=chosen["sections"] if wide else [],
        )

    @property
    def report_columns(self) -> list[forms.BoundField]:
        return [self[f"column_{field}"] for field in REPORT_FIELDS]

    @property
    def section_columns(self) -> list[forms.BoundField]:
        return [self[f"column_{field}"] for field in SECTION_FIELDS]

    @property
    def notation(self) -> list[forms.BoundField]:
        names = ("sheet", "date_order", "decimal", "encoding")
        return [self[name] for name in names if name in self.fields]
