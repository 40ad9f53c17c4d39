"""The overview, and the buttons on it."""

from functools import partial
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils import timezone

from flatten.admin.access import ConsoleAdmin
from flatten.admin.buttons import BUTTONS, latest_rebuild, rebuild
from flatten.admin.panel import RECENT_ACTIONS, Panel
from flatten.models.tables import Table
from flatten.monitoring import mail
from flatten.monitoring.probes import Unreadable, attempt, read_tables
from flatten.plan.registry import plans


@admin.register(Table)
class TableAdmin(ConsoleAdmin):
    """Lists the flat models in the code, since one that is not installed has no `Table` row."""

    def get_urls(self) -> list[URLPattern]:
        staff_only = self.admin_site.admin_view
        return [
            path("", staff_only(self.changelist_view), name="flatten_table_changelist"),
            path("<label>/<button>/", staff_only(self.button_view), name="flatten_table_button"),
        ]

    def changelist_view(self, request: Any, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        found = read_tables(partial(Panel, sees_errors=request.user.is_superuser))
        panels = {plan: read for plan, read in found.items() if not isinstance(read, Unreadable)}
        actions = [action for panel in panels.values() for action in panel.actions]
        context = {
            "title": "Flat tables",
            "tables": [(plan, panels.get(plan), read) for plan, read in found.items()],
            "actions": sorted(actions, key=lambda action: action.at, reverse=True)[:RECENT_ACTIONS],
            "may_operate": self.has_operate_permission(request),
            "mail_obstacle": mail.obstacle(),
            "now": timezone.now(),
        }
        return self.page(request, "flatten/overview.html", context | (extra_context or {}))

    def button_view(self, request: HttpRequest, label: str, button: str) -> HttpResponse:
        if not self.has_operate_permission(request):
            raise PermissionDenied
        try:
            [plan], operation = plans(label), BUTTONS[button]
        except LookupError as error:
            raise Http404(error) from error
        if request.method == "POST":
            if button == "rebuild":
                operation = partial(rebuild, seen=request.POST.get("seen"))
            self.operate(request, plan, operation)
            return redirect(f"{self.admin_site.name}:flatten_table_changelist")
        if button == "rebuild":
            seen = attempt(plan, latest_rebuild, timeout=5)
            context = {"title": f"Rebuild {plan.label}?"}
            if not isinstance(seen, Unreadable):
                context["seen"] = str(seen)
            return self.page(request, "flatten/rebuild.html", context)
        return HttpResponseNotAllowed(["POST"])

    def page(self, request: Any, template: str, context: dict[str, Any]) -> HttpResponse:
        request.current_app = self.admin_site.name
        common = self.admin_site.each_context(request) | {"opts": self.opts, "media": self.media}
        return TemplateResponse(request, template, common | context)
