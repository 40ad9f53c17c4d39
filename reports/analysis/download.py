"""An export as a response, for a member or for a link."""

from collections.abc import Iterable
from itertools import chain

from django import forms
from django.http import HttpResponse, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header

from reports.analysis import batches, xlsx
from reports.analysis.export import LAYOUTS, as_csv
from reports.analysis.scope import Scope

FORMATS = {"csv": "CSV", "xlsx": "Excel"}
RETRY_AFTER = 60  # Seconds.


class ExportForm(forms.Form):
    rows = forms.ChoiceField(
        label="Layout",
        required=False,
        choices={name: layout.description.capitalize() for name, layout in LAYOUTS.items()},
    )
    format = forms.ChoiceField(required=False, choices=FORMATS)

    def clean_rows(self) -> str:
        return self.cleaned_data["rows"] or "reports"

    def clean_format(self) -> str:
        return self.cleaned_data["format"] or "csv"


def describe(rows: str, extension: str) -> str:
    return f"{FORMATS[extension]}, {LAYOUTS[rows].description}"


def download(scope: Scope, rows: str, extension: str) -> StreamingHttpResponse:
    """Raises `NotCurrent` or `TooLarge` before anything is sent."""
    source = batches.read(scope, rows, extension, hurried=True)
    content: Iterable[str | bytes]
    if extension == "xlsx":
        content, content_type = xlsx.as_xlsx(source), xlsx.CONTENT_TYPE
    else:
        # Without the byte order mark, Excel reads UTF-8 in the local code page.
        content, content_type = chain(["\ufeff"], as_csv(source)), "text/csv; charset=utf-8"
    response = StreamingHttpResponse(content, content_type=content_type)
    name = f"{scope.team.slug}-{rows}-{timezone.localdate()}.{extension}"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


def try_later(response: HttpResponse) -> HttpResponse:
    response.status_code = 503
    response["Retry-After"] = RETRY_AFTER
    return response
