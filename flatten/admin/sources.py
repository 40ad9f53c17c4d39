"""From failures to their source rows in the admin, and back."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django.contrib.admin import AdminSite
from django.contrib.admin.utils import quote
from django.core.exceptions import ValidationError
from django.db.models import CharField, F, IntegerField, Q, QuerySet, TextField, UUIDField
from django.db.models.functions import Cast
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from flatten.models.failures import Failure
from flatten.plan.compiled import Plan
from flatten.plan.grouped import GroupedPlan
from flatten.plan.orm.uncached import with_keys_in
from flatten.plan.registry import plans
from flatten.plan.targets import Step


def link_sources(site: AdminSite, request: HttpRequest, failures: Iterable[Any]) -> None:
    """Set `source_link` on each failure: a link, or why there is none."""
    for plan in plans():
        if own := [failure for failure in failures if failure.table == plan.label]:
            links = source_links(site, request, plan, [f for f in own if not is_of_group(f)])
            group = f"A group of {plan.source._meta.verbose_name_plural}"
            for failure in own:
                failure.source_link = group if is_of_group(failure) else links[failure.key]


def is_of_group(failure: Failure) -> bool:
    return failure.step != Step.ROWS and isinstance(plans(failure.table)[0], GroupedPlan)


def source_links(
    site: AdminSite, request: HttpRequest, plan: Plan, failures: list[Failure]
) -> dict[str, str]:
    """By key. Only rows that the source's own admin would show this user are linked."""
    meta, links = plan.source._meta, {failure.key: "Deleted" for failure in failures}
    if meta.is_composite_pk:  # The admin has no pages for such a model.
        return dict.fromkeys(links, f"This {meta.verbose_name} has no admin page")
    keys = {meta.pk.to_python(key): key for key in links}
    stored = plan.source._base_manager.using(plan.alias).filter(pk__in=list(keys))
    registered = site.is_registered(plan.source)
    why = "You may not view this {}" if registered else "This {} has no admin page"
    for pk in keys.keys() & stored.values_list("pk", flat=True):
        links[keys[pk]] = why.format(meta.verbose_name)
    if registered:
        source_admin = site.get_model_admin(plan.source)
        page = f"{site.name}:{meta.app_label}_{meta.model_name}_change"
        for row in source_admin.get_queryset(request).filter(pk__in=list(keys)):
            if row.pk in keys and source_admin.has_view_or_change_permission(request, row):
                url = reverse(page, args=[quote(row.pk)])
                link = format_html('<a href="{}">{} {}</a>', url, meta.verbose_name, row.pk)
                links[keys[row.pk]] = link
    return links


def identified(plan: Plan, words: list[str]) -> Q:
    """Failures whose source row has one of `words` as an id: in a column that is part of a unique
    constraint. Only a whole id matches, so a search shows nothing of a row that the user lacked.
    """
    meta, match = plan.source._meta, Q(pk__in=[])
    together = [*meta.unique_together, *(getattr(each, "fields", ()) for each in meta.constraints)]
    parts = [part for each in meta.constraints for part in getattr(each, "expressions", ())]
    together.append([getattr(part, "name", "") for part in parts if isinstance(part, F)])
    for field in meta.concrete_fields:
        unique = field.unique or any(field.name in names for names in together)
        if unique and isinstance(field, CharField | TextField | IntegerField | UUIDField):
            for word in words:
                with suppress(ValidationError):
                    match |= Q(**{field.name: field.to_python(word)})
    return failures_of(plan, plan.source._base_manager.filter(match))


def searched(site: AdminSite, request: HttpRequest, plan: Plan, term: str) -> Q:
    """Failures whose source row this user would find by searching the source's own admin."""
    if site.is_registered(plan.source):
        source_admin = site.get_model_admin(plan.source)
        searchable = source_admin.get_search_fields(request)
        if searchable and source_admin.has_view_or_change_permission(request):
            rows = source_admin.get_queryset(request)
            return failures_of(plan, source_admin.get_search_results(request, rows, term)[0])
    return Q(pk__in=[])


def failures_of(plan: Plan, sources: QuerySet[Any]) -> Q:
    """Starts from the failures, as they are few and the search may have no index."""
    if plan.source._meta.is_composite_pk:
        return Q(pk__in=[])
    keys = f"SELECT * FROM {plan.targets[Step.ROWS].failed.table} AS failed"
    failing = with_keys_in(sources.using(plan.alias), keys)
    return Q(table=plan.label, key__in=failing.values_list(Cast("pk", TextField())))
