"""Dead letters and retrying rows."""

import re
from datetime import datetime
from functools import partial
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.text import Truncator

from flatten.admin import buttons
from flatten.admin.failure_filters import ErrorFilter, LastAttemptFilter, StateFilter
from flatten.admin.rows import RowAdmin, TableFilter, chosen_plans
from flatten.admin.sources import link_sources
from flatten.admin.times import moment
from flatten.models.failures import Failure


class FailureList(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        link_sources(self.model_admin.admin_site, request, self.result_list)


@admin.register(Failure)
class FailureAdmin(RowAdmin):
    list_display = ("key", "source_row", "state", "attempts", "last_attempt", "last_error")
    list_filter = (TableFilter, StateFilter, LastAttemptFilter, ErrorFilter)
    search_fields = ("key",)
    search_help_text = "One or more keys, or a part of the error."
    ordering = ("-failed_at",)
    actions = ("retry",)
    fields = ("table", "key", "source_row", "state", "next_attempt", "attempts")
    change_form_template = "flatten/failure.html"

    def get_list_display(self, request: HttpRequest) -> tuple[Any, ...]:
        return (*self.list_display, *["table"] * (len(chosen_plans(request)) > 1))

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return FailureList

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet, search_term: str
    ) -> tuple[QuerySet, bool]:
        """Keys can be pasted as alerts and logs give them: in quotes, with commas between."""
        if not (term := search_term.strip()):
            return queryset, False
        named = queryset.filter(key__in=[term, *re.findall(r'[^\s,"\[\]]+', term)])
        return named if named.exists() else queryset.filter(error__icontains=term), False

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        if failure := super().get_object(request, object_id, from_field):
            link_sources(self.admin_site, request, [failure])
        return failure

    def render_change_form(self, request: Any, context: Any, *args: Any, **kwargs: Any) -> Any:
        failure = context["original"]
        context |= {
            "title": "Dead letter" if failure.dead_at else "Retrying row",
            "may_operate": self.has_operate_permission(request),
            "history": [
                (moment(datetime.fromisoformat(attempt["at"])), attempt["error"])
                for attempt in failure.history
            ],
        }
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.action(description="Retry selected rows now", permissions=["operate"])
    def retry(self, request: HttpRequest, queryset: QuerySet) -> None:
        for plan in chosen_plans(request):
            if queryset.filter(table=plan.label).exists():
                self.operate(request, plan, partial(buttons.retry, failures=queryset))

    @admin.display(ordering="dead_at")
    def state(self, failure: Failure) -> str:
        if not failure.dead_at:
            return "Retrying"
        return "Dead letter, retry due" if failure.due_at else "Dead letter"

    @admin.display(ordering="failed_at")
    def last_attempt(self, failure: Failure) -> str:
        return moment(failure.failed_at)

    def next_attempt(self, failure: Failure) -> str:
        if failure.due_at and failure.due_at > timezone.now():
            return moment(failure.due_at)
        if failure.dead_at and not failure.due_at:
            return "When its source changes, or someone retries it"
        return "Due now"

    @admin.display(ordering="error")
    def last_error(self, failure: Failure) -> str:
        return Truncator(failure.error).chars(160)

    def source_row(self, failure: Any) -> str:
        return failure.source_link or self.get_empty_value_display()
