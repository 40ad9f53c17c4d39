"""Which definition of a flat table is installed, and the lock that keeps it so."""

from functools import cache
from typing import NamedTuple

from flatten.capture import pending, triggers
from flatten.capture.schema import Schema
from flatten.plan import naming
from flatten.plan.compiled import Plan
from flatten.sql.blocks import Blocks
from flatten.sql.transactions import digest, lock_id

SQL = Blocks(__file__)


class Installed(NamedTuple):
    definition: str = ""
    paused: bool = False
    signalled: bool = False


@cache
def definition(plan: Plan) -> str:
    """A hash of all the SQL that installs this plan, less the names of schemas and partitions."""
    schema = Schema(members={table: [table] for table in triggers.watched(plan)})
    scripts = [triggers.script(plan, "", table, schema) for table in schema.members]
    calls = [plan.calls.stale("")] if plan.calls else []
    return digest(scripts, pending.function(plan, "", {"": []}), *plan.workspace.values(), *calls)


def read(plan: Plan) -> Installed:
    return Installed(*next(iter(SQL.run(plan.alias, "installed", label=plan.label)), ()))


def is_current(plan: Plan) -> bool:
    return read(plan).definition == definition(plan)


def hold(plan: Plan) -> Installed | None:
    """Keep the installed definition until this transaction ends. None if it is being replaced."""
    where = {"lock": lock_id(plan.label), "last_entry": naming.last_entry(plan.label)}
    [(is_held, *state)] = SQL.run(plan.alias, "share_definition", label=plan.label, **where)
    return Installed(*state) if is_held else None


def exclude_batches(alias: str, label: str) -> None:
    SQL.run(alias, "exclude_batches", lock=lock_id(label))
