"""Links from failures to the admin pages of their source rows."""

from collections.abc import Iterable
from typing import Any

from django.contrib.admin import AdminSite
from django.contrib.admin.utils import quote
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from flatten.models.failures import Failure
from flatten.plan.compiled import Plan
from flatten.plan.registry import plans


def link_sources(site: AdminSite, request: HttpRequest, failures: Iterable[Any]) -> None:
    """Set `source_link` on each failure, with one query for each table."""
    for plan in plans():
        if own := [failure for failure in failures if failure.table == plan.label]:
            links = source_links(site, request, plan, own)
            for failure in own:
                failure.source_link = links.get(failure.key)


def source_links(
    site: AdminSite, request: HttpRequest, plan: Plan, failures: list[Failure]
) -> dict[str, str]:
    """By key, for the rows that exist and that the source's own admin would show this user."""
    if not site.is_registered(plan.source):
        return {}
    source_admin, meta = site.get_model_admin(plan.source), plan.source._meta
    keys = {meta.pk.to_python(failure.key): failure.key for failure in failures}
    page = f"{site.name}:{meta.app_label}_{meta.model_name}_change"
    return {
        keys[row.pk]: format_html(
            '<a href="{}">{} {}</a>', reverse(page, args=[quote(row.pk)]), meta.verbose_name, row.pk
        )
        for row in source_admin.get_queryset(request).filter(pk__in=list(keys))
        if row.pk in keys and source_admin.has_view_or_change_permission(request, row)
    }
