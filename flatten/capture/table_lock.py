"""The lock under which batches write one flat table. Writers and readers never meet it.

It is on an empty view, since LOCK is the only way to wait for a lock before a transaction takes its
snapshot. A lock on the flat table itself would be in autovacuum's way.
"""

from enum import Enum

from flatten.plan import naming
from flatten.plan.compiled import Plan
from flatten.sql.blocks import Blocks

SQL = Blocks(__file__)


class Mode(Enum):
    ALONE = "EXCLUSIVE"
    WITH_KEYS = "ROW EXCLUSIVE"  # Shared by the batches of keys, which also lock each key.
    WITH_RANGES = "SHARE"  # Shared by a rebuild's ranges, which never overlap.


def statement(plans: list[Plan], mode: Mode) -> str:
    views = ", ".join(naming.lock_view(plan.label) for plan in plans)
    return SQL.render("lock_views", views=views, mode=mode.value)


def exists(plan: Plan, engine: str) -> bool:
    return naming.lock_view(plan.label) in all_views(plan.alias, engine)


def install(plan: Plan, engine: str) -> None:
    """It stays locked, so that no batch takes its snapshot before this transaction has ended."""
    if not exists(plan, engine):
        SQL.run(plan.alias, "create_view", schema=engine, view=naming.lock_view(plan.label))
    SQL.run(plan.alias, "lock_views", views=naming.lock_view(plan.label), mode=Mode.ALONE.value)


def all_views(alias: str, engine: str) -> list[str]:
    found = SQL.run(alias, "lock_view_names", schema=engine, pattern=f"^{naming.ANY_PREFIX}lock$")
    return [name for (name,) in found]


def drop_statement(engine: str, view: str) -> str:
    return SQL.render("drop_view", schema=engine, view=view)
