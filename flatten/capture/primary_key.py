"""Django's migrations make a composite primary key only with its table, and never change it."""

from flatten.capture.lock_retry import BRIEFLY
from flatten.plan.compiled import Plan
from flatten.sql.blocks import Blocks
from flatten.sql.quoting import name
from flatten.sql.transactions import bounded

SQL = Blocks(__file__)


def mend(plan: Plan, attempt: int) -> None:
    """Give the flat table the key of its model, as after `each=` was added or removed."""
    table, columns = plan.flat.table, plan.flat.key_columns
    if len(columns) == 1 or not plan.model._meta.managed:
        return
    with bounded(plan.alias, lock_timeout=BRIEFLY["lock_timeout"], statement_timeout=0):
        found = SQL.run(plan.alias, "primary_key", table=table)
        if {column for _, column in found} != set(columns):
            dropped = f"DROP CONSTRAINT {name(found[0][0])}, " if found else ""
            key = ", ".join(map(name, columns))
            SQL.run(plan.alias, "add_primary_key", table=table, dropped=dropped, key=key)
