"""The project's flat models, and the one plan of each."""

from functools import cache
from typing import Any

from django.apps import apps
from django.db import models

from flatten.plan.call import call_of
from flatten.plan.compiled import Plan
from flatten.plan.grouped import GroupedPlan
from flatten.plan.origin import origin_of
from flatten.plan.orm.windows import has_window
from flatten.plan.windowed import WindowedPlan


@cache
def cached_plan(model: Any) -> Plan:
    origin = origin_of(model)
    if not origin or origin.grouped:
        return (GroupedPlan if origin else Plan)(model)
    expressions = [origin.where]
    for field in model._meta.concrete_fields:
        call = call_of(field)
        expressions += call.inputs if call else [getattr(field, "flatten_expression", None)]
    return (WindowedPlan if any(map(has_window, expressions)) else Plan)(model)


def plan_for(model: Any) -> Plan:
    return cached_plan(model._meta.concrete_model)


def is_flat(model: Any) -> bool:
    return origin_of(model) is not None


def flat_models() -> list[type[models.Model]]:
    return [model for model in apps.get_models() if is_flat(model) and not model._meta.proxy]


def plans(*labels: str) -> list[Plan]:
    """The plans of the flat models that `labels` name, or of all."""
    known = {model._meta.label_lower: model for model in flat_models()}
    for label in labels:
        if label.lower() not in known:
            choices = ", ".join(model._meta.label for model in known.values()) or "none"
            raise LookupError(f"'{label}' is not a flat model. The flat models are: {choices}.")
    return [plan_for(known[label]) for label in dict.fromkeys(map(str.lower, labels or known))]


@cache
def flat_sources(plan: Plan) -> list[type[models.Model]]:
    """The flat models that a plan reads."""
    return [model for model in flat_models() if model._meta.db_table in plan.captures]


def with_upstream(*chosen: Plan) -> list[Plan]:
    """These plans and those of the flat tables that they read, without which none is right."""
    found = list(chosen)
    for plan in found:
        found += [source for source in map(plan_for, flat_sources(plan)) if source not in found]
    return found


@cache
def upstream_of(plan: Plan) -> list[Plan]:
    return in_order(with_upstream(plan)[1:])


def in_order(chosen: list[Plan]) -> list[Plan]:
    """Each after those that it reads, and in the same order in every process."""
    return sorted(chosen, key=lambda plan: (len(upstream_of(plan)), plan.label))


def readers_of(plan: Plan) -> list[Plan]:
    return [each for each in plans() if plan.model in flat_sources(each)]
