"""In the admin, a staff member may do what their role allows, whatever permissions they hold."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from reports.models import Role
from reports.teams.access import teams_of


def team_ids(request: HttpRequest, role: str) -> set[int]:
    """Read once a request, since the admin asks again for each row and each link."""
    known: dict[str, set[int]] = vars(request).setdefault("reports_team_ids", {})
    if role not in known:
        known[role] = set(teams_of(request.user, role).values_list("pk", flat=True))
    return known[role]


def may(request: Any, role: str, row: Any = None) -> bool:
    """Whether the user has `role` in the row's team or, without a row, in any team."""
    if request.user.is_superuser:
        return True
    return row.team_id in team_ids(request, role) if row else bool(team_ids(request, role))


class TeamFilter(admin.SimpleListFilter):
    title = "team"
    parameter_name = "team"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(teams_of(request.user).values_list("slug", "name"))

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        if self.value() is None:
            return queryset
        if self.value() not in dict(self.lookup_choices):
            return queryset.none()
        return queryset.filter(team__slug=self.value())


class TeamRowAdmin(admin.ModelAdmin):
    """For a model with a `team`. A row stays in the team that it was made in."""

    list_filter = (TeamFilter,)

    class Media:
        js = ("reports/once.js",)

    def get_queryset(self, request: Any) -> QuerySet:
        rows = super().get_queryset(request)
        if request.user.is_superuser:
            return rows
        return rows.filter(team__in=team_ids(request, Role.VIEWER))

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("team",) if obj else ()

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "team":
            kwargs["queryset"] = teams_of(request.user, Role.EDITOR)
        return super().formfield_for_foreignkey(db_field, request, **kwargs)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        teams = team_ids(request, Role.EDITOR)
        only = {"team": min(teams)} if len(teams) == 1 else {}
        return {**only, **super().get_changeform_initial_data(request)}

    def has_module_permission(self, request: HttpRequest) -> bool:
        return may(request, Role.VIEWER)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return may(request, Role.VIEWER, obj)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return may(request, Role.EDITOR)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return may(request, Role.EDITOR, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return may(request, Role.EDITOR, obj)


class SuperusersOnly(admin.ModelAdmin):
    """For what spans teams, or could raise a role."""

    def has_module_permission(self, request: Any) -> bool:
        return request.user.is_superuser and super().has_module_permission(request)

    def has_view_permission(self, request: Any, obj: Any = None) -> bool:
        return request.user.is_superuser and super().has_view_permission(request, obj)

    def has_add_permission(self, request: Any) -> bool:
        return request.user.is_superuser and super().has_add_permission(request)

    def has_change_permission(self, request: Any, obj: Any = None) -> bool:
        return request.user.is_superuser and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: Any, obj: Any = None) -> bool:
        return request.user.is_superuser and super().has_delete_permission(request, obj)
