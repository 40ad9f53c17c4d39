"""From failures to their source rows in the admin, and back."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django.contrib.admin import AdminSite
from django.contrib.admin.utils import quote
from django.core.exceptions import ValidationError
from django.db.models import CharField, F, IntegerField, Q, TextField, UUIDField
from django.db.models.functions import Cast
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from flatten.admin import groups
from flatten.admin.visibility import NOTHING, failures_of, page_of, viewable
from flatten.plan.compiled import Plan
from flatten.plan.orm.uncached import with_keys_in
from flatten.plan.registry import plans
from flatten.sql.quoting import array


def link_sources(site: AdminSite, request: HttpRequest, failures: Iterable[Any]) -> None:
    """Set `source_link` on each failure: links, or why there are none. And a group's `title`."""
    for plan in plans():
        own = [failure for failure in failures if failure.table == plan.label]
        of_groups = [failure for failure in own if groups.is_of_group(plan, failure)]
        members: dict[str, tuple[list[str], int]] = {}
        for step, target in plan.targets.items():
            keys = [each.key for each in own if each.step == step and each not in of_groups]
            members |= {key: ([source], 1) for key, source in target.source_keys(keys).items()}
        members |= groups.first_members(plan, [failure.key for failure in of_groups])
        keys = [key for first, _ in members.values() for key in first]
        links = source_links(site, request, plan, keys) if keys else {}
        titles = groups.in_words(plan, [failure.name for failure in own])
        for failure, title in zip(own, titles, strict=True):
            first, count = members.get(failure.key, ([], 0))
            shown = format_html_join(", ", "{}", dict.fromkeys((links[key],) for key in first))
            more = f" and {count - len(first):,} more" if count > len(first) else ""
            nothing = f"A group of {plan.source._meta.verbose_name_plural}"
            failure.source_link, failure.title = format_html("{}{}", shown or nothing, more), title


def source_links(
    site: AdminSite, request: HttpRequest, plan: Plan, texts: list[str]
) -> dict[str, str]:
    """By key. Only rows that the admin would show this user are linked."""
    meta, links = plan.source._meta, dict.fromkeys(texts, "Deleted")
    if meta.is_composite_pk:
        return dict.fromkeys(links, f"This {meta.verbose_name} has no admin page")
    stored = with_keys_in(
        plan.source._base_manager.using(plan.alias), plan.key.listed(array(texts))
    )
    keys = dict(stored.values_list("pk", Cast("pk", TextField())))
    admin, path = page_of(site, plan.source) or (None, "")
    why = "The admin does not show this {}" if admin else "This {} has no admin page"
    links |= dict.fromkeys(keys.values(), why.format(meta.verbose_name))
    if admin:
        page = f"{site.name}:{admin.opts.app_label}_{admin.opts.model_name}_change"
        shown = viewable(site, request, plan).filter(pk__in=list(keys))
        for pk, page_key in shown.values_list("pk", F(path)):
            if pk in keys:
                url, name = reverse(page, args=[quote(page_key)]), admin.opts.verbose_name
                links[keys[pk]] = format_html('<a href="{}">{} {}</a>', url, name, page_key)
    return links


def identified(plan: Plan, words: list[str]) -> Q:
    """Failures whose source row has one of `words` as an id: in a column that is part of a unique
    constraint.
    """
    meta, match = plan.source._meta, NOTHING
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
    return NOTHING
