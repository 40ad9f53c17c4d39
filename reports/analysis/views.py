from functools import partial
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.http import urlencode

from reports.analysis import names
from reports.analysis.batches import NotCurrent
from reports.analysis.dashboard import Dashboard
from reports.analysis.download import FORMATS, ExportForm, describe, download, try_later
from reports.analysis.export import LAYOUTS, TooLarge
from reports.analysis.figures import Figures
from reports.analysis.freshness import Freshness
from reports.analysis.groups import Counted, by_dates
from reports.analysis.history import History
from reports.analysis.listing import ListForm, Listing
from reports.analysis.paging import PageForm
from reports.analysis.scope import Scope
from reports.analysis.section import SectionFigures, SectionForm
from reports.analysis.subjects import Subjects, SubjectsForm
from reports.models import Role, SubjectResult, Team
from reports.teams.access import remember_site, team_view


@team_view(Role.VIEWER)
def report_list(request: HttpRequest, team: Team) -> HttpResponse:
    if not team.site_url:  # A command may have made what its members will be mailed about.
        remember_site(request, team)
    scope, paging = Scope(team, request.GET), ListForm(request.GET)
    if errors := errors_in(scope.form, paging):
        return _page(request, "list", scope, errors=errors)
    freshness, sort = Freshness.of(team), paging.cleaned_data["sort"]
    listing = Listing(scope, sort, paging.cleaned_data["page"], behind=freshness.lag > 0)
    found = listing.size or listing.rows
    return _page(
        request, "list", scope, {"sort": sort}, freshness=freshness, listing=listing, found=found
    )


@team_view(Role.VIEWER)
def dashboard(request: HttpRequest, team: Team) -> HttpResponse:
    scope = Scope(team, request.GET)
    if errors := errors_in(scope.form):
        return _page(request, "dashboard", scope, errors=errors)
    freshness = Freshness.of(team)
    if scope.is_by_dates_alone and (of_groups := freshness.of_grouped_tables()):
        freshness, figures = of_groups, Figures(*by_dates(scope))
    else:
        figures = freshness.read(lambda scope: Figures(Counted(scope.rows)), scope)
    board = Dashboard(scope, figures, request.GET.get("all", ""))
    found = figures.all.reports
    return _page(request, "dashboard", scope, freshness=freshness, board=board, found=found)


@team_view(Role.VIEWER)
def subjects(request: HttpRequest, team: Team) -> HttpResponse:
    scope, paging = Scope(team, request.GET), SubjectsForm(request.GET)
    if errors := errors_in(scope.form, paging):
        return _page(request, "subjects", scope, errors=errors)
    freshness, chosen = Freshness.of(team, SubjectResult), paging.cleaned_data
    table = freshness.read(partial(Subjects, **chosen), scope)
    kept = {"sort": chosen["sort"], "change": chosen["change"]}
    found = table.size or scope.rows.exists()
    return _page(request, "subjects", scope, kept, freshness=freshness, subjects=table, found=found)


@team_view(Role.VIEWER)
def subject(request: HttpRequest, team: Team, pk: int) -> HttpResponse:
    row = get_object_or_404(team.subjects, pk=pk)
    query = request.GET.copy()
    query.pop("subject", None)
    scope, paging = Scope(team, query), PageForm(query)
    own: dict[str, Any] = {"subject": row, "narrowed": {"subject": row.name}}
    if errors := errors_in(scope.form, paging):
        return _page(request, "subject", scope, errors=errors, **own)
    freshness, build = Freshness.of(team), partial(History, subject=row, **paging.cleaned_data)
    history = freshness.read(build, scope, team.reports.filter(subject=row))
    return _page(
        request, "subject", scope, freshness=freshness, history=history, found=history.size, **own
    )


@team_view(Role.VIEWER)
def section(request: HttpRequest, team: Team) -> HttpResponse:
    scope, form = Scope(team, request.GET), SectionForm(request.GET)
    errors, chosen = errors_in(scope.form, form), form.cleaned_data
    kept = {name: chosen.get(name, "") for name in ("name", "unit")}
    if errors:
        return _page(request, "section", scope, kept, errors=errors)
    name = kept["name"] = names.meanings(team, "section", [chosen["name"]])[0].spellings[0]
    freshness, build = Freshness.of(team), partial(SectionFigures, name=name, chosen=chosen)
    figures = freshness.read(build, scope, team.reports.filter(sections__name=name))
    return _page(
        request,
        "section",
        scope,
        kept,
        {"section": [*scope.form.cleaned_data["section"], name]},
        freshness=freshness,
        section=figures,
        found=any(figures.times.values()),
    )


@team_view(Role.VIEWER)
def export(request: HttpRequest, team: Team) -> HttpResponse | StreamingHttpResponse:
    scope, options = Scope(team, request.GET), ExportForm(request.GET)
    refuse = partial(_page, request, "list", scope, here=reverse("reports:list", args=[team.slug]))
    if errors := errors_in(scope.form, options):
        return refuse(errors=errors)
    try:
        return download(scope, options.cleaned_data["rows"], options.cleaned_data["format"])
    except TooLarge as error:
        return refuse(errors=[str(error)])
    except NotCurrent as error:
        return try_later(refuse(errors=[f"Nothing was exported. {error}"]))


@team_view(Role.VIEWER)
def choices(request: HttpRequest, team: Team) -> JsonResponse:
    """The names that the filters suggest. Finding them reads every row, so pages ask on demand."""
    return JsonResponse(names.suggestions(team))


def errors_in(*checked: forms.BaseForm) -> list[str]:
    return [
        f"{field.label}: {error}" for form in checked for field in form for error in field.errors
    ]


def _page(
    request: HttpRequest,
    template: str,
    scope: Scope,
    kept: dict[str, str] | None = None,
    narrowed: dict[str, Any] | None = None,
    **context: Any,
) -> HttpResponse:
    """`kept` stays in the address when filters change. `narrowed` is what the page itself adds."""
    kept = {name: value for name, value in (kept or {}).items() if value}
    narrowed, here = narrowed or {}, context.setdefault("here", request.path)
    context |= {
        "team": scope.team,
        "scope": scope,
        "kept": kept,
        "filter_query": scope.query(),
        "chips": list(scope.chips(here, **kept)),
        "hints": list(scope.hints(here, **kept)),
        "unfiltered": f"{here}?{urlencode(kept)}".removesuffix("?"),
        "urls": {
            view: scope.url(view, **narrowed)
            for view in ("list", "dashboard", "subjects", "export_links")
        },
        "exports": [
            (
                describe(rows, extension),
                scope.url("export", **narrowed, format=extension, rows=rows),
            )
            for rows in LAYOUTS
            for extension in FORMATS
        ],
    }
    status = 400 if context.get("errors") else 200
    return render(request, f"reports/analysis/{template}.html", context, status=status)
