"""Mends statistics that would turn each look-up of a batch into a scan.

A vacuum during a long load sees none of its rows. Until the next one, the table seems to be all
pages and no rows, and reading through any index seems as cheap as using the right one.
"""

import time

from flatten.capture.triggers import watched
from flatten.plan.compiled import Plan
from flatten.sql.blocks import Blocks
from flatten.sql.quoting import table_name

SQL = Blocks(__file__)

AGAIN_AFTER = 60  # Seconds. A table from which most rows were deleted really is like that.
analysed_at: dict[str, float] = {}


def mend(plan: Plan) -> None:
    tables = map(table_name, watched(plan))
    for (table,) in SQL.run(plan.alias, "seemingly_empty", tables=tables):
        if time.monotonic() > analysed_at.get(table, -AGAIN_AFTER) + AGAIN_AFTER:
            SQL.run(plan.alias, "analyse", table=table)
            analysed_at[table] = time.monotonic()
