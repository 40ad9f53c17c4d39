"""Removes triggers that are no longer wanted.

Dropping a trigger waits even for a table's readers, such as pg_dump. So its function is emptied
first, which takes no lock, and a drop that does not get its turn is left to the next migrate.
"""

import logging
from collections.abc import Callable, Iterable

from flatten.capture import catalog, installed, table_lock, triggers, workspace
from flatten.capture.lock_retry import BRIEFLY, until_locked
from flatten.capture.schema import schema_of
from flatten.models.alerts import Alert
from flatten.models.failures import Failure
from flatten.models.outbox import Outbox
from flatten.models.tables import Table, Tally, Verification
from flatten.plan import naming
from flatten.plan.compiled import Plan
from flatten.sql.blocks import Blocks, execute
from flatten.sql.errors import Postponed
from flatten.sql.transactions import bounded

logger = logging.getLogger(__name__)
SQL = Blocks(__file__)

DROP_SECONDS = 5


def retire(alias: str, signatures: list[str]) -> None:
    for signature in signatures:
        if signature.endswith("()"):
            SQL.run(alias, "retired_function", function=signature)
        else:  # Not a trigger's, so dropping it locks no table.
            SQL.run(alias, "drop_function", function=signature)


def drop(alias: str, statements: Callable[[], list[str]]) -> bool:
    def attempt(number: int) -> None:
        with bounded(alias, **BRIEFLY):
            for statement in statements():
                execute(alias, "remove", statement)

    try:
        until_locked("flatten", attempt, DROP_SECONDS)
    except Postponed:
        logger.warning("Unused triggers stay on a table that is in use, until the next migrate.")
        return False
    return True


def obsolete_functions(plan: Plan, engine: str) -> list[str]:
    wanted = {naming.trigger_function(plan.label, table) for table in triggers.watched(plan)}
    wanted.add(naming.pending_function(plan.label))
    found = catalog.functions_of(plan.alias, engine, plan.label)
    return [signature for name, signature in found.items() if name not in wanted]


def drop_obsolete(plan: Plan, engine: str) -> bool:
    """What an earlier definition used, and the triggers of partitions that have left."""

    def statements() -> list[str]:
        if not installed.hold(plan) or not installed.is_current(plan):
            return []
        schema = schema_of(plan)
        wanted = {(each.table, each.name) for each in triggers.wanted(plan, schema.members)}
        strays = catalog.triggers_of(plan, engine).enabled.keys() - wanted
        unused = set(workspace.tables_of(plan.alias, engine, plan.label)) - workspace.used_by(plan)
        return [
            *(SQL.render("drop_trigger", table=table, trigger=name) for table, name in strays),
            *(SQL.render("drop_function", function=s) for s in obsolete_functions(plan, engine)),
            *(workspace.drop_statement(engine, table) for table in unused),
        ]

    return drop(plan.alias, statements)


def drop_all(alias: str, keep: Iterable[str] = (), only: str | None = None) -> None:
    """What is installed for the flat table labelled `only`, or for all but those in `keep`."""
    if not (engine := catalog.engine_schema(alias)):
        return
    kept = tuple(map(naming.prefix, keep))
    found = catalog.functions_of(alias, engine, only)
    if signatures := [found[name] for name in found if not name.startswith(kept)]:
        with bounded(alias):
            retire(alias, signatures)
        drop(alias, lambda: [SQL.render("drop_function", function=s) for s in signatures])
    # A table that is only uninstalled keeps its receipts, and migrate drops them if it goes.
    tables = [] if only else workspace.tables_of(alias, engine, None)
    if tables := [table for table in tables if not table.startswith(kept)]:
        drop(alias, lambda: [workspace.drop_statement(engine, table) for table in tables])
    views = [] if only else table_lock.all_views(alias, engine)
    if views := [view for view in views if not view.startswith(kept)]:
        drop(alias, lambda: [table_lock.drop_statement(engine, view) for view in views])


def uninstall(alias: str, label: str) -> None:
    """Remove a table's triggers and pending changes. The next migrate installs them again."""
    with bounded(alias, lock_timeout=0):
        installed.exclude_batches(alias, label)
        Table.objects.using(alias).filter(label=label).update(definition="", digest="")
    drop_all(alias, only=label)
    Outbox.objects.using(alias).filter(table=label).delete()


def forget(alias: str, label: str) -> None:
    """For a flat model that is gone. Only the record of people's actions stays."""
    uninstall(alias, label)
    for model in (Failure, Alert, Tally, Verification):
        model._default_manager.using(alias).filter(table=label).delete()
    Table.objects.using(alias).filter(label=label).delete()
