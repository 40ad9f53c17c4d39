"""Breaks ties, or a value would follow the rows' place on disk and change without a write."""

from typing import Any

from django.core.exceptions import FieldError
from django.db.models import Avg, FloatField, Func, StdDev, Sum, Variance, aggregates
from django.db.models.expressions import OrderByList

from flatten.plan.orm.generic import generic_of

AggregateOrder = getattr(aggregates, "AggregateOrderBy", OrderByList)  # Django 6 has its own.


def output_field(expression: Any) -> Any:
    try:
        return expression.output_field
    except FieldError:  # Mixed types, which PostgreSQL settles.
        return None


def is_collection(aggregate: Any) -> bool:
    """Whether it gathers values in an order, as array, string and JSON aggregates do."""
    return bool(getattr(aggregate, "allow_order_by", hasattr(aggregate, "order_by")))


def joined_model(join: Any) -> Any:
    return join.join_fields[0][1].model if generic_of(join) else join.join_field.related_model


def primary_keys(query: Any, aliases: list[str]) -> list[Any]:
    keys = []
    for alias in aliases:
        join = query.alias_map[alias]
        model = joined_model(join) if join.parent_alias else query.model
        keys += [key.get_col(alias) for key in model._meta.pk_fields]
    return keys


def ordered_aggregate(node: Any, keys: list[Any]) -> Any:
    """`keys` tell apart the rows that it aggregates."""
    if node.distinct or not keys:  # PostgreSQL sorts the values to find the distinct ones.
        return node
    node = node.copy()
    if is_collection(node):
        given = node.order_by.get_source_expressions() if node.order_by else []
        node.order_by = AggregateOrder(*given, *(key for key in keys if key not in given))
    elif isinstance(node, Sum | Avg | StdDev | Variance):
        [value] = node.source_expressions
        if isinstance(output_field(value), FloatField):  # Another order rounds otherwise.
            order = OrderByList(*keys)
            both = Func(value, order, template="%(expressions)s", arg_joiner=" ")
            both.output_field = FloatField()
            node.source_expressions = [both]
    return node


def order_subquery(query: Any, may_aggregate: bool) -> None:
    order = query.order_by or query.distinct_fields
    if not order and query.default_ordering and not query.group_by:
        order = query.get_meta().ordering
    if may_aggregate or query.group_by or (query.distinct and not query.distinct_fields):
        # Its rows have no key, but two that select the same are as good as each other.
        query.order_by = (*order, *query.select, *query.annotation_select)
        return
    last = order[-1] if order else ""
    descending = last.startswith("-") if isinstance(last, str) else getattr(last, "descending", 0)
    query.order_by = (*order, "-pk" if descending else "pk")
