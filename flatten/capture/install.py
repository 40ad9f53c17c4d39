"""Keeps the installed triggers in step with the definitions and with the schema."""

import logging
from contextlib import suppress
from functools import partial

from django.core.exceptions import ImproperlyConfigured
from django.db import ProgrammingError, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.models.functions import Now

from flatten.capture import catalog, dry_run, installed, removal
from flatten.capture.lock_retry import until_locked
from flatten.capture.swap import Overtaken, Swap
from flatten.models.tables import Table
from flatten.plan.compiled import Plan
from flatten.plan.refusals import Untrackable
from flatten.plan.registry import plans
from flatten.sql.errors import Postponed
from flatten.sql.transactions import bounded

logger = logging.getLogger(__name__)


def sync(alias: str) -> list[str]:
    """Install what is new or changed and remove what is gone. Returns what was done."""
    if not (engine := catalog.engine_schema(alias)):
        return []
    done, kept = [], set()
    for plan in (plan for plan in plans() if plan.alias == alias):
        schema = catalog.schema_of(plan)
        if plan.model._meta.db_table not in schema.members:
            continue
        kept.add(plan.label)
        if schema.missing:
            done.append(f"{plan.label} waits for a migration that adds {schema.missing[0]}.")
            continue
        try:
            if install(plan, engine, by_migrate=True):
                done.append(f"Installed the triggers of {plan.label} and queued its rebuild.")
        except Untrackable as refusal:
            if not has_unapplied_migrations(alias):
                raise ImproperlyConfigured(f"{plan.label}: {refusal}") from refusal
            done.append(f"{plan.label} waits for the unapplied migrations: {refusal.message}")
        else:
            removal.drop_obsolete(plan, engine)
    for label in set(Table.objects.using(alias).values_list("label", flat=True)) - kept:
        removal.forget(alias, label)
        done.append(f"Removed the triggers of {label}.")
    removal.drop_all(alias, keep=kept)  # Also those whose record was lost, as in a flush.
    return done


def has_unapplied_migrations(alias: str) -> bool:
    executor = MigrationExecutor(connections[alias])
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def recheck(plan: Plan) -> None:
    """Catch up with DDL that ran outside migrate. Never changes which definition is installed."""
    if not (engine := catalog.engine_schema(plan.alias)):
        return
    try:
        if install(plan, engine, by_migrate=False):
            logger.warning("%s: DDL changed its sources or triggers, so it is rebuilt", plan.label)
            removal.drop_obsolete(plan, engine)
    except Untrackable as refusal:
        logger.warning("%s: not reinstalled: %s", plan.label, refusal)
    except Postponed:
        logger.info("%s: its triggers wait for a moment without writers", plan.label)


def install(plan: Plan, engine: str, *, by_migrate: bool) -> bool:
    """Whether there was anything to do. The sweep tries once; migrate keeps trying."""
    seconds = None if by_migrate else 0
    while swap := needed_swap(plan, engine, by_migrate):
        with suppress(Overtaken):
            for table in plan.captures:
                until_locked(plan.label, partial(swap.source, table), seconds)
            until_locked(plan.label, swap.finish, seconds)
            return True
    return False


def needed_swap(plan: Plan, engine: str, by_migrate: bool) -> Swap | None:
    tables = Table.objects.using(plan.alias).filter(label=plan.label)
    with bounded(plan.alias):
        schema, table = catalog.schema_of(plan), tables.first()
        if schema.missing:
            return None
        if not by_migrate:
            own = table and table.definition == installed.definition(plan)
            if not own or tables.filter(swapping_until__gt=Now()).exists():
                return None
        with suppress(ProgrammingError):  # A value that the driver cannot write; see the dry run.
            state = catalog.trigger_state(plan, engine, schema, table)
            if state == "ok" and table and table.stamps != schema.stamps:
                tables.update(stamps=schema.stamps)
            # Someone disabled triggers on purpose, perhaps for a load that is still running.
            if state == "ok" or (state == "disabled" and not by_migrate):
                return None
        for refusal in [
            *schema.refusals,
            *catalog.function_refusals(plan),
            dry_run.rejection(plan),
        ]:
            if refusal:
                raise refusal
    return Swap(plan, engine, schema, replacing=table.definition if table else "")
