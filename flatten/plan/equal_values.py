"""Values that are equal but print differently, as 0.0 and -0.0 do, must make one group."""

from typing import Any

from flatten.sql.blocks import Blocks

SQL = Blocks(__file__)

NORMAL = {
    "real": "{0} + '0'",
    "double precision": "{0} + 0",
    "jsonb": SQL.render("trimmed_json", value="{0}"),
}
CANONICAL = {
    "timestamp with time zone": "{0} AT TIME ZONE 'UTC'",
    "numeric": "trim_scale({0})",
    "interval": "extract(epoch FROM justify_interval({0}))",
    "bytea": "encode({0}, 'hex')",
    "jsonb": "{0} IS NULL, {0}",
}


def normal(value: str, field: Any, connection: Any) -> str:
    """The form to store, or a group would show whichever came first."""
    kind, value = type_of(field, connection), f"({value})"
    if kind in ("real[]", "double precision[]"):
        return SQL.render("without_negative_zeros", value=value, type=kind)
    return NORMAL.get(kind, "{0}").format(value)


def canonical(value: str, field: Any, connection: Any) -> str:
    """Values whose JSON tells a normal value from all others, whatever the session's settings."""
    kind, value, part = type_of(field, connection), f"({value})", innermost(field)
    if kind.endswith("range") and part is not field:
        bounds = (canonical(f"{end}{value}", part, connection) for end in ("lower", "upper"))
        return SQL.render("range_parts", value=value, bounds=", ".join(bounds))
    if kind.endswith("[]") and kind.removesuffix("[]").endswith((*CANONICAL, "range")):
        element = canonical(normal("element", part, connection), part, connection)
        return SQL.render("array_parts", value=value, element=element)
    return CANONICAL.get(kind, "{0}").format(value)


def by_collation(value: str, field: Any, connection: Any) -> str:
    """For text that may be spelt otherwise: the collation's own hashes."""
    parts = [f"hash_array_extended(ARRAY[{value}], {seed})" for seed in (1, 2)]
    is_array = type_of(field, connection).endswith("[]")  # Their hashes take NULL for empty.
    return ", ".join([*parts, *[f"{value} IS NULL", f"array_dims({value})"] * is_array])


def innermost(field: Any) -> Any:
    """What a range or an array, of however many dimensions, is made of."""
    part = getattr(field, "base_field", field)
    is_nested = part is not field and part.get_internal_type() == "ArrayField"
    return innermost(part) if is_nested else part


def type_of(field: Any, connection: Any) -> str:
    """Without sizes, and with one `[]` for any array."""
    kind = field.db_type(connection) or ""
    return kind.partition("[")[0].partition("(")[0] + "[]" * kind.endswith("]")
