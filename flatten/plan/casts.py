"""Brings a computed value into its flat column's type, as saving it through Django would."""

import re
from typing import Any

from django.conf import settings
from django.db.models import DateField, DateTimeField, IntegerField, JSONField, TimeField

from flatten.sql.blocks import Blocks
from flatten.sql.quoting import name, unsized

SQL = Blocks(__file__)

JSONB: Any = JSONField()  # As the type of a value that is certain to be jsonb already.


def column(value: str, output: Any, field: Any, connection: Any) -> str:
    """`value`, whose own type is that of the model field `output`, as a value of `field`."""
    value = in_local_time(across_json(value, output, field), output, field)
    parameters = field.db_parameters(connection)
    sized = parameters["type"]
    if length := re.match(r"(?:var)?char(?:acter)?(?: varying)?\((\d+)\)", sized):
        value = SQL.render(
            "sized_cast", value=value, sized=sized, unsized=unsized(sized), length=int(length[1])
        )
    if length or sized.startswith(("varchar", "text")):
        return f"({value})::{sized} COLLATE {name(parameters.get('collation') or 'default')}"
    return f"({value})::{sized}"


def across_json(value: str, output: Any, field: Any) -> str:
    """JSON loses its quotes on the way into another type, and gains them on the way from one."""
    given, wanted = (getattr(each, "base_field", each) for each in (output, field))
    if isinstance(field, JSONField):
        return f"to_jsonb({value})"
    if not isinstance(given, JSONField) or isinstance(wanted, JSONField):
        return value
    if output is not JSONB:  # Django takes any function of JSON to return JSON.
        value = f"to_jsonb({value})"
    value = SQL.render("json_scalar" if wanted is field else "json_elements", value=value)
    if isinstance(wanted, IntegerField):  # JSON may write 2 as 2.0.
        return f"{value}::numeric" if wanted is field else f"{value}::numeric[]"
    return value


def in_local_time(value: str, output: Any, field: Any) -> str:
    """Between moments and dates, go by TIME_ZONE and not by the connection's UTC."""
    from_moment, to_moment = (isinstance(each, DateTimeField) for each in (output, field))
    if from_moment and not to_moment and isinstance(field, DateField | TimeField):
        return SQL.render("wall_clock", value=value, zone=settings.TIME_ZONE)
    if to_moment and not from_moment and isinstance(output, DateField):
        return first_moment(value, settings.TIME_ZONE)
    return value


def first_moment(wall_clock: str, zone: str) -> str:
    """When a day starts in `zone`. It has `wall_clock` twice."""
    return SQL.render("first_moment", value=f"({wall_clock})", zone=zone)
