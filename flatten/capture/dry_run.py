"""Asks PostgreSQL whether it accepts a definition, before its triggers are installed.

A system check cannot: it runs before migrate has added the columns and functions in question.
"""

from typing import Any

from django.db import DataError, NotSupportedError, ProgrammingError
from django.db.models import Q

from flatten.plan import refusals
from flatten.plan.compiled import Plan
from flatten.sql.blocks import execute
from flatten.sql.transactions import savepoint


def rejection(plan: Plan) -> refusals.Untrackable | None:
    if not complaint(plan, plan.columns, plan.where):
        return None
    parts = {f"Column '{field.name}'": (plan.with_needed(field), Q()) for field in plan.columns}
    parts["where="] = (plan.columns, plan.where)
    for name, (fields, where) in parts.items():
        if error := complaint(plan, fields, where):
            found = refusals.rejected(error)
            found.column = name
            return found
    return None


def complaint(plan: Plan, fields: list[Any], where: Any) -> str | None:
    try:
        with savepoint(plan.alias):
            rows = plan.rows_of(plan.select(fields, where), [f for f in fields if f in plan.fields])
            execute(plan.alias, "dry_run", f"EXPLAIN {rows}")
    except (ProgrammingError, DataError, NotSupportedError) as error:
        return str(error).splitlines()[0]
    return None
