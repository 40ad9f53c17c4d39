"""What a failing group is made of, and its name in words."""

import json
import re
from typing import Any

from flatten.models.failures import Failure
from flatten.plan.compiled import Plan
from flatten.plan.grouped import GroupedPlan
from flatten.plan.targets import Step
from flatten.sql.blocks import Blocks

SQL = Blocks(__file__)

ROWS_LINKED = 3
# A part of a group's name. Texts are matched whole, so that nothing within them is taken for one.
PART = re.compile(r'(?P<column>\w+)=(?P<value>"(?:[^"\\]|\\.)*"|-?\d+(?=, |$))|"(?:[^"\\]|\\.)*"?')


def is_of_group(plan: Plan, failure: Failure) -> bool:
    target = plan.targets.get(Step(failure.step))
    return bool(target and target.is_by_group)


def members(plan: Plan) -> str | None:
    """A query for each failing group's `gid`, and the key `k0` of each of its source rows."""
    if not isinstance(plan, GroupedPlan) or plan.source._meta.is_composite_pk:
        return None
    if not SQL.value(plan.alias, "has_inputs", table=plan.inputs.table):
        return None  # Until migrate has installed this code's definition.
    return SQL.render(
        "rows_of_failing_groups", inputs=plan.inputs.table, label=plan.label, rows=Step.ROWS
    )


def first_members(plan: Plan, keys: list[str]) -> dict[str, tuple[list[str], int]]:
    """For each of these groups, the keys of its first source rows, and how many it has."""
    if not keys or (query := members(plan)) is None:
        return {}
    rows = SQL.run(plan.alias, "first_members", members=query, keys=keys, limit=ROWS_LINKED)
    return {key: (first, count) for key, first, count in rows}


def in_words(plan: Plan, names: list[str]) -> list[str]:
    """The names, with a related row in place of its key and a choice's label for its value."""
    parts = {part.group("column", "value") for name in names for part in PART.finditer(name)}
    words = {}
    for field in plan.fields:
        values = {json.loads(text): text for column, text in parts if column == field.name}
        for value, word in _words(plan, field, list(values)).items():
            if value in values:
                words[f"{field.name}={values[value]}"] = f"{field.name}={word}"
    return [PART.sub(lambda part: words.get(part[0], part[0]), name) for name in names]


def _words(plan: Plan, field: Any, values: list[Any]) -> dict[Any, Any]:
    if not (field.is_relation and values):
        return dict(field.flatchoices)
    target = field.target_field
    rows = field.related_model._base_manager.using(plan.alias)
    found = rows.in_bulk(values, field_name=target.name)
    return {value: found[key] for value in values if (key := target.to_python(value)) in found}
