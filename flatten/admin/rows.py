"""Lists of the engine's rows, which live in the same database as the flat table they are about."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.db.models.functions import Now
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.text import capfirst

from flatten.admin.access import ConsoleAdmin
from flatten.capture import catalog
from flatten.plan.compiled import Plan
from flatten.plan.registry import plans


def several_databases() -> bool:
    return len({plan.alias for plan in plans()}) > 1


def chosen_plans(request: HttpRequest) -> list[Plan]:
    """No query spans databases, so a site that has several looks at one table at a time."""
    kept = QueryDict(request.GET.get("_changelist_filters", ""))  # On a row's own page.
    if label := request.GET.get("table") or kept.get("table"):
        return [plan for plan in plans() if plan.label == label]
    return plans()[:1] if several_databases() else plans()


class TableFilter(admin.SimpleListFilter):
    """Only offers the choice: `RowAdmin.get_queryset` applies it."""

    title = "table"
    parameter_name = "table"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(plan.label, plan.label) for plan in plans()]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return queryset

    def choices(self, changelist: Any) -> Iterator[Any]:
        everything, first, *others = super().choices(changelist)
        if several_databases():
            first["selected"] = first["selected"] or not self.value()
        else:
            yield everything
        yield from (first, *others)


class TimeFilter(admin.SimpleListFilter):
    title = "time"
    parameter_name = "past"
    field = "at"
    periods = {"hour": timedelta(hours=1), "day": timedelta(days=1), "week": timedelta(weeks=1)}

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(name, f"Past {name}") for name in self.periods]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        if (name := self.value()) is None:
            return queryset
        if name not in self.periods:
            return queryset.none()
        return queryset.filter(**{f"{self.field}__gte": Now() - self.periods[name]})


class RowAdmin(ConsoleAdmin):
    show_facets = admin.ShowFacets.NEVER

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        # Django would ignore a forbidden action and show the list, as if it had worked.
        if request.method == "POST" and not self.has_operate_permission(request):
            raise PermissionDenied
        title = {"title": capfirst(self.opts.verbose_name_plural)}
        return super().changelist_view(request, title | (extra_context or {}))

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        rows, chosen = super().get_queryset(request), chosen_plans(request)
        if not chosen or not catalog.engine_schema(chosen[0].alias):
            return rows.none()
        return rows.using(chosen[0].alias).filter(table__in=[plan.label for plan in chosen])
