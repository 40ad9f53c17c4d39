"""The filters beside the list of dead letters."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.db.models.functions import Left
from django.http import HttpRequest

from flatten.admin.rows import TimeFilter


class StateFilter(admin.SimpleListFilter):
    title = "state"
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("dead", "Dead letter"), ("retrying", "Retrying")]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        if self.value() is None:
            return queryset
        if self.value() not in dict(self.lookup_choices):
            return queryset.none()
        return queryset.filter(dead_at__isnull=self.value() == "retrying")


class LastAttemptFilter(TimeFilter):
    title = "last attempt"
    field = "failed_at"


class ErrorFilter(admin.SimpleListFilter):
    """Offers the commonest errors, each known by a beginning that is short enough for a URL."""

    title = "error"
    parameter_name = "cause"
    length = 160
    beginning = Left("error", length)
    offered = 10

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        causes = model_admin.get_queryset(request).values_list(self.beginning)
        counted = causes.annotate(rows=Count("pk")).order_by("-rows", self.beginning)
        return [
            (cause, f"{self.label(cause)} ({rows:,})") for cause, rows in counted[: self.offered]
        ]

    def label(self, cause: str) -> str:
        """A beginning that is not the whole error ends between words, and says so."""
        return cause if len(cause) < self.length else f"{cause.rsplit(' ', 1)[0]} …"

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        if (cause := self.value()) is None:
            return queryset
        if "\0" in cause:  # PostgreSQL's text cannot hold it.
            return queryset.none()
        return queryset.alias(cause=self.beginning).filter(cause=cause)
