"""`each=`: the join that gives a source row a row for each of its elements."""

from dataclasses import dataclass
from typing import Any

from django.db.models import JSONField

from flatten.plan import refusals
from flatten.plan.orm import series
from flatten.plan.orm.element import ElementValue
from flatten.plan.orm.ordering import output_field
from flatten.plan.orm.tracing import Sql
from flatten.sql.blocks import Blocks

SQL = Blocks(__file__)

MOST_ELEMENTS = 100_000


@dataclass
class Elements:
    element: ElementValue
    given: list[Sql]  # The array, or the ends of a series.
    block: str
    holes: dict[str, Any]
    # Whether the source row is selected. One that is not must not fail for what it holds.
    is_selected: Sql = ("true", [])

    @classmethod
    def of_series(cls, ends: list[Any], given: list[Sql], step: Any) -> "Elements":
        field, last, element = series.steps_of(ends[0], ends[1], step)
        return cls(ElementValue(field), given, "each_step", {"last": last, "element": element})

    @classmethod
    def of_array(cls, array: Any, given: list[Sql]) -> "Elements":
        kind = output_field(array)
        if is_array(kind) and not is_array(kind.base_field):
            return cls(ElementValue(kind.base_field, array), given, "each_of_array", {})
        if isinstance(kind, JSONField):
            return cls(ElementValue(JSONField()), given, "each_of_json", {})
        if is_array(kind):  # unnest() would go through all of its dimensions.
            given = [(f"to_jsonb({sql})", params) for sql, params in given]
            return cls(ElementValue(JSONField()), given, "each_of_json", {})
        raise refusals.each(
            "is neither JSON, nor an array, nor a Series()",
            "Name a JSONField, a key within one or an ArrayField, or give it an output_field.",
        )

    def join(self) -> Sql:
        values = ", ".join(f"{sql} AS v{n}" for n, (sql, _) in enumerate(self.given))
        is_selected, last_params = self.is_selected
        elements = SQL.render(self.block, **self.holes, most=MOST_ELEMENTS, is_selected=is_selected)
        params = [param for _, each in self.given for param in each]
        return SQL.render("each", values=values, elements=elements), [*params, *last_params]


def is_array(field: Any) -> bool:
    return field is not None and field.get_internal_type() == "ArrayField"
