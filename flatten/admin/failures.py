"""Dead letters and retrying rows."""

import re
from datetime import datetime
from functools import partial
from typing import Any

from django.contrib import admin
from django.contrib.admin.templatetags.admin_urls import add_preserved_filters
from django.contrib.admin.utils import unquote
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from flatten.admin import buttons
from flatten.admin.failure_filters import ErrorFilter, LastAttemptFilter, StateFilter
from flatten.admin.holdups import holdup
from flatten.admin.rows import RowAdmin, TableFilter, chosen_plans
from flatten.admin.sources import identified, link_sources, searched
from flatten.admin.times import moment
from flatten.admin.visibility import NOTHING, visible
from flatten.models.failures import Failure
from flatten.plan.registry import plans
from flatten.plan.targets import Step


class FailureList(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        link_sources(self.model_admin.admin_site, request, self.result_list)


@admin.register(Failure)
class FailureAdmin(RowAdmin):
    list_display = ("row", "source_row", "state", "attempts", "last_attempt", "last_error")
    list_filter = (TableFilter, StateFilter, LastAttemptFilter, ErrorFilter)
    search_fields = ("key",)
    search_help_text = "Keys or ids of source rows, a group's values, or a part of the error."
    ordering = ("-failed_at",)
    actions = ("retry",)
    fields = ("table", "row", "source_row", "state", "next_attempt", "attempts")
    change_list_template = "flatten/failures.html"
    change_form_template = "flatten/failure.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        failures, shown = super().get_queryset(request), NOTHING
        failing = set(failures.order_by().values_list("table", flat=True).distinct())
        for plan in chosen_plans(request):
            if plan.label in failing:
                shown |= visible(self.admin_site, request, plan)
        return failures.filter(shown)

    def changelist_view(self, request: Any, extra_context: Any = None) -> HttpResponse:
        """Says why the list is shorter than the overview's counts."""
        context = dict(extra_context or {})
        if self.has_view_permission(request) and not request.user.is_superuser:
            everyones = super().get_queryset(request)
            context["withheld"] = everyones.count() - self.get_queryset(request).count()
        return super().changelist_view(request, context)

    def get_list_display(self, request: HttpRequest) -> tuple[Any, ...]:
        return (*self.list_display, *["table"] * (len(chosen_plans(request)) > 1))

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return FailureList

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet, search_term: str
    ) -> tuple[QuerySet, bool]:
        """Keys and ids can be pasted from alerts and pages: in quotes, with commas between."""
        if not (term := search_term.strip()):
            return queryset, False
        words = [term, *re.findall(r'[^\s,"\[\]()]+', term)]
        named, described = Q(key__in=words), Q(error__icontains=term) | Q(name__icontains=term)
        for plan in chosen_plans(request):
            named |= identified(plan, words)
            described |= searched(self.admin_site, request, plan, term)
        return queryset.filter(named if queryset.filter(named).exists() else described), False

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        """A failure goes when its row succeeds, often while its page is open."""
        if not self.has_view_permission(request) or super().get_object(request, unquote(object_id)):
            return super().change_view(request, object_id, *args, **kwargs)
        if object_id.isdecimal() and super().get_queryset(request).filter(pk=object_id).exists():
            raise PermissionDenied
        self.message_user(request, "That row has cleared: it is no longer failing.")
        kept: Any = {"opts": self.opts, "preserved_filters": self.get_preserved_filters(request)}
        failures = reverse(f"{self.admin_site.name}:flatten_failure_changelist")
        return redirect(add_preserved_filters(kept, failures))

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
        if not queryset.exists():
            self.message_user(request, "The selected rows have cleared, so none needs a retry.")
        for plan in chosen_plans(request):
            if queryset.filter(table=plan.label).exists():
                self.operate(request, plan, partial(buttons.retry, failures=queryset))

    @admin.display(ordering="key", description="key")
    def row(self, failure: Any) -> str:
        if failure.name:
            return format_html('<span class="flatten-group">{}</span>', failure.title)
        return failure.key

    @admin.display(ordering="dead_at")
    def state(self, failure: Failure) -> str:
        state = (
            "Dead letter" + ", retry due" * bool(failure.due_at) if failure.dead_at else "Retrying"
        )
        return state + " (its signal)" * (failure.step == Step.SIGNALS)

    @admin.display(ordering="failed_at")
    def last_attempt(self, failure: Failure) -> str:
        return moment(failure.failed_at)

    def next_attempt(self, failure: Failure) -> str:
        reason = holdup(*plans(failure.table))
        if failure.due_at and failure.due_at > timezone.now():
            when = moment(failure.due_at)
        elif failure.dead_at and not failure.due_at:
            when = "When its source changes, or someone retries it"
        else:
            when = "Queued" if reason else "Due now"
        return f"{when}. Attempts wait because {reason}." if reason else when

    @admin.display(ordering="error")
    def last_error(self, failure: Failure) -> str:
        return failure.error

    def source_row(self, failure: Any) -> Any:
        return failure.source_link
