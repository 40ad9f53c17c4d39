"""Whose failures a person may see. A key, a group's name and an error all quote the sources.

So a failure is shown to whoever the admin would show its source rows to, and to superusers.
"""

from collections.abc import Iterator
from typing import Any

from django.contrib.admin import AdminSite
from django.db.models import BooleanField, Case, F, Func, Q, QuerySet, Subquery, TextField, When
from django.db.models.functions import Cast
from django.db.models.lookups import In

from flatten.admin import groups
from flatten.plan.compiled import Plan
from flatten.plan.grouped import GroupedPlan
from flatten.plan.orm.uncached import with_keys_in
from flatten.plan.registry import is_flat, plan_for
from flatten.plan.targets import Step

NOTHING = Q(pk__in=[])


def page_of(site: AdminSite, model: Any) -> tuple[Any, str] | None:
    """The admin whose pages show a row of `model`, and the path from the row to that page's key.

    A flat row stands for its source row, and a row that is edited inline for its parent.
    """
    if model._meta.is_composite_pk:  # The admin has no pages for such a model.
        return None
    if site.is_registered(model):
        return site.get_model_admin(model), "pk"
    if is_flat(model):
        plan = plan_for(model)
        found = None if isinstance(plan, GroupedPlan) else page_of(site, plan.source)
        return found if found and found[1] == "pk" else None
    return next(_parents(site, model), None)


def _parents(site: AdminSite, model: Any) -> Iterator[tuple[Any, str]]:
    for field in model._meta.concrete_fields:
        if field.is_relation and site.is_registered(field.related_model):
            parent = site.get_model_admin(field.related_model)
            for inline in parent.inlines:
                if inline.model is model and getattr(inline, "fk_name", "") in (None, field.name):
                    yield parent, f"{field.name}__pk"


def viewable(site: AdminSite, request: Any, plan: Plan) -> QuerySet[Any]:
    """The plan's source rows that the admin shows this user."""
    rows = plan.source._base_manager.using(plan.alias)
    admin, path = page_of(site, plan.source) or (None, "")
    if admin is None or not admin.has_view_or_change_permission(request):
        return rows.none()
    if admin.model is not plan.source and not is_flat(plan.source):
        inlines = admin.get_inline_instances(request)  # Those that this user may see.
        if plan.source not in (inline.model for inline in inlines):
            return rows.none()
    return rows.filter(**{f"{path}__in": admin.get_queryset(request).values("pk")})


def visible(site: AdminSite, request: Any, plan: Plan) -> Q:
    if request.user.is_superuser:
        return Q(table=plan.label)
    sources = viewable(site, request, plan)
    return failures_of(plan, sources) | failed_groups_of(plan, sources)


def failures_of(plan: Plan, sources: QuerySet[Any]) -> Q:
    """Starts from the failures, as they are few and `sources` may have no index."""
    if plan.source._meta.is_composite_pk:
        return NOTHING
    steps = [step for step, target in plan.targets.items() if not target.is_by_group]
    keys = " UNION ".join(f"SELECT k0 FROM {plan.targets[s].failed.table} AS failed" for s in steps)
    failing = with_keys_in(sources.using(plan.alias), keys).values_list(Cast("pk", TextField()))
    key: Any = F("key")
    if plan.has_position:  # The later steps have the source's key and a position.
        first = Func(key, template="(%(expressions)s::text[])[1]", output_field=TextField())
        key = Case(When(table=plan.label, step__gt=Step.ROWS, then=first), default=key)
    return Q(In(key, failing.query), table=plan.label, step__in=steps)


def failed_groups_of(plan: Plan, sources: QuerySet[Any]) -> Q:
    """The groups that are made of `sources` alone, since a total tells of each of its rows."""
    members = groups.members(plan)
    if members is None:
        return NOTHING
    among = Subquery(with_keys_in(sources, f"SELECT k0 FROM ({members}) AS members").values("pk"))
    template = groups.SQL.render("groups_made_of", members=members).replace("%", "%%%%")
    whole = Func(among, template=template.replace("flatten_sources", "%(expressions)s"))
    among_them = Func(F("key"), whole, arg_joiner=" IN ", function="", output_field=BooleanField())
    return Q(among_them, ~Q(step=Step.ROWS), table=plan.label)
