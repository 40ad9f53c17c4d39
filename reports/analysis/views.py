from collections.abc import Iterable
from itertools import chain
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header

from reports.analysis import figures, xlsx
from reports.analysis.dashboard import Dashboard
from reports.analysis.export import ROW_FORMATS, as_csv, batches
from reports.analysis.freshness import Freshness
from reports.analysis.listing import Listing, PageForm
from reports.analysis.scope import Scope
from reports.models import FlatReport, Role, Team
from reports.teams.access import team_view

FORMATS = {"csv": "CSV", "xlsx": "Excel"}
SUGGESTIONS = 2_000


class ExportForm(forms.Form):
    format = forms.ChoiceField(required=False, choices=FORMATS)
    rows = forms.ChoiceField(required=False, choices={name: name for name in ROW_FORMATS})


@team_view(Role.VIEWER)
def report_list(request: HttpRequest, team: Team) -> HttpResponse:
    scope, paging = Scope(team, request.GET), PageForm(request.GET)
    if errors := _errors(scope.form, paging):
        return _page(request, "list", scope, errors=errors)
    freshness = Freshness.of(team)
    sort, number = paging.cleaned_data["sort"], paging.cleaned_data["page"] or 1
    listing = Listing(scope, sort, number, behind=freshness.lag > 0)
    return _page(request, "list", scope, sort=sort, freshness=freshness, listing=listing)


@team_view(Role.VIEWER)
def dashboard(request: HttpRequest, team: Team) -> HttpResponse:
    scope = Scope(team, request.GET)
    if errors := _errors(scope.form):
        return _page(request, "dashboard", scope, errors=errors)
    freshness = Freshness.of(team)
    board = Dashboard(scope, request.GET.get("all", ""))
    return _page(request, "dashboard", scope, freshness=freshness, board=board)


@team_view(Role.VIEWER)
def export(request: HttpRequest, team: Team) -> HttpResponse | StreamingHttpResponse:
    scope, options = Scope(team, request.GET), ExportForm(request.GET)
    if errors := _errors(scope.form, options):
        return _page(request, "list", scope, errors=errors)
    rows = options.cleaned_data["rows"] or "reports"
    extension = options.cleaned_data["format"] or "csv"
    source = batches(scope, ROW_FORMATS[rows])
    content: Iterable[str | bytes]
    if extension == "xlsx":
        try:
            xlsx.check_fits(scope, ROW_FORMATS[rows])
        except xlsx.TooLarge as error:
            return _page(request, "list", scope, errors=[str(error)])
        content, content_type = xlsx.as_xlsx(source), xlsx.CONTENT_TYPE
    else:
        # Without the byte order mark, Excel reads UTF-8 in the local code page.
        content, content_type = chain(["\ufeff"], as_csv(source)), "text/csv; charset=utf-8"
    response = StreamingHttpResponse(content, content_type=content_type)
    name = f"{team.slug}-{rows}-{timezone.localdate()}.{extension}"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


@team_view(Role.VIEWER)
def choices(request: HttpRequest, team: Team) -> JsonResponse:
    """The names that the filters suggest. Finding them reads every row, so pages ask on demand."""
    used = figures.Totals(FlatReport.objects.filter(team=team)).named
    return JsonResponse(
        {
            name: sorted(figures.most_used(subtotals, SUGGESTIONS), key=str.casefold)
            for name, subtotals in used.items()
        }
    )


def _errors(*checked: forms.BaseForm) -> list[str]:
    return [
        f"{field.label}: {error}" for form in checked for field in form for error in field.errors
    ]


def _page(
    request: HttpRequest, view: str, scope: Scope, sort: str = "", **context: Any
) -> HttpResponse:
    context |= {
        "team": scope.team,
        "scope": scope,
        "sort": sort,
        "chips": list(scope.chips(view, sort=sort or None)),
        "here": reverse(f"reports:{view}", args=[scope.team.slug]),
        "list_url": scope.url("list"),
        "dashboard_url": scope.url("dashboard"),
        "exports": [
            (
                f"{label}, one row a {rows.removesuffix('s')}",
                scope.url("export", format=extension, rows=rows),
            )
            for rows in ROW_FORMATS
            for extension, label in FORMATS.items()
        ],
    }
    status = 400 if context.get("errors") else 200
    return render(request, f"reports/analysis/{view}.html", context, status=status)
