"""Keeps a grouped table's totals in step with the inputs that a batch writes.

Batches that run side by side cannot see each other's inputs. So the first statement only adds up,
which locks the groups. A second one looks in the inputs' indexes, and sees all that the groups'
earlier holders wrote, and nothing of the later ones'.
"""

from flatten.plan.grouped import GroupedPlan
from flatten.plan.indexed import Distinct, Inputs
from flatten.plan.partials import TOTALS
from flatten.sql.blocks import Blocks

SQL = Blocks(__file__)


def adding_up(plan: GroupedPlan, inputs_written: str, *, every_group: bool) -> str:
    merged = plan.sql.merged(TOTALS, "excluded")
    return SQL.render(
        "add_to_totals",
        inputs_written=inputs_written,
        totals=plan.totals.table,
        changes=plan.sql.changes("SELECT * FROM flatten_signed"),
        merged=", ".join(f"{column} = {value}" for column, value in merged.items()),
        every_group=str(every_group),
        noted=" AND ".join(noting(plan, sign) for sign in signs(plan)) or "true",
    )


def signs(plan: GroupedPlan) -> dict[int, str]:
    """The rows that the second statement needs, and the setting in which they reach it."""
    found = {-1: "flatten.gone"} if plan.sql.indexed else {}
    if any(isinstance(each, Distinct) for each in plan.sql.indexed):
        found[1] = "flatten.come"
    return found


def noting(plan: GroupedPlan, sign: int) -> str:
    needed = {"gid", *(each.input for each in plan.sql.indexed)}
    names = (*plan.inputs.key_columns, *plan.inputs.value_columns)
    row = ", ".join(name if name in needed else "NULL::int" for name in names)
    return SQL.render("note_inputs", setting=signs(plan)[sign], row=row, sign=sign)


def revising(plan: GroupedPlan) -> str:
    sql, inputs = plan.sql, Inputs(plan.inputs.table, is_written=True)
    revised = sql.revised({each.column: each.value for each in sql.indexed}, None, inputs)
    noted = (
        SQL.render("noted_inputs", sign=sign, setting=setting, inputs=inputs.table)
        for sign, setting in signs(plan).items()
    )
    return SQL.render(
        "revise_totals",
        signed=" UNION ALL ".join(noted),
        totals=plan.totals.table,
        revised=",\n".join(f"{column} = {value}" for column, value in revised.items()),
        moved=sql.moved(inputs),
        is_in_doubt=" OR ".join(each.is_in_doubt(each.value) for each in sql.indexed),
    )
