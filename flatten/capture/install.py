"""Keeps the installed triggers in step with the definitions and with the schema."""

import logging
from collections import deque
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.core.exceptions import ImproperlyConfigured
from django.db import ProgrammingError, connections
from django.db.models import Q
from django.db.models.functions import Now

from flatten.capture import catalog, dry_run, installed, primary_key, removal
from flatten.capture.lock_retry import until_locked
from flatten.capture.schema import Schema, schema_of
from flatten.capture.swap import Overtaken, Swap
from flatten.models.tables import Table, state_of
from flatten.plan.compiled import Plan
from flatten.plan.refusals import Untrackable
from flatten.plan.registry import plans
from flatten.signals import rows_changed
from flatten.sql.errors import Postponed
from flatten.sql.transactions import bounded

logger = logging.getLogger(__name__)

LONGEST_REPAIR_DELAY = 30
# A host's tests sync before every drain, and mostly find what they have found before.
found_in_order: deque[object] = deque(maxlen=500)


def sync(alias: str, only: Collection[Plan] = ()) -> list[str]:
    """Install what is new or changed and remove what is gone. Returns what was done.

    A table that is refused holds up no other: the error comes last, and names all such tables.
    """
    if not (engine := catalog.engine_schema(alias)):
        return []
    done, refused, kept = [], [], set()
    tables = Table.objects.using(alias).values_list("label", "definition", "shape", "swapped")
    states = {label: repr(rest) for label, *rest in tables}
    for plan in (plan for plan in plans() if plan.alias == alias):
        if only and plan not in only:
            kept.add(plan.label)
            continue
        seen = plan, states.get(plan.label), catalog.catalog_mark(alias, [plan])
        if seen in found_in_order:
            kept.add(plan.label)
            continue
        schema = schema_of(plan)
        if plan.model._meta.db_table not in schema.members:
            continue
        kept.add(plan.label)
        if schema.missing:
            done.append(f"{plan.label} waits for a migration that adds {schema.missing[0]}.")
            continue
        try:
            if changed := install(plan, engine):
                done.append(f"Installed the triggers of {plan.label} and queued its rebuild.")
        except Untrackable as refusal:
            if dry_run.unapplied_migrations(alias):
                done.append(f"{plan.label} waits for the unapplied migrations: {refusal.message}")
            else:
                refused.append(f"{plan.label}: {refusal}")
        else:
            if removal.drop_obsolete(plan, engine) and not changed:
                found_in_order.append(seen)
    for label in states.keys() - kept:
        removal.forget(alias, label)
        done.append(f"Removed the triggers of {label}.")
    removal.drop_all(alias, keep=kept)  # Also those whose record was lost, as in a flush.
    note_receivers(alias)
    if refused:
        raise ImproperlyConfigured("\n".join(refused))
    return done


def note_receivers(alias: str) -> None:
    """So that a worker with older code records the signals too, and leaves them to newer ones."""
    heard = [plan.label for plan in plans() if rows_changed.has_listeners(plan.model)]
    tables = Table.objects.using(alias)
    tables.filter(label__in=heard, signalled=False).update(signalled=True)
    tables.filter(signalled=True).exclude(label__in=heard).update(signalled=False)


def install(plan: Plan, engine: str) -> bool:
    """Whether there was anything to do. It keeps trying for its locks."""
    while True:
        with bounded(plan.alias):
            schema, table = schema_of(plan), state_of(plan).first()
            if schema.missing or trigger_state(plan, engine, schema, table) == "ok":
                return False
        refuse_untrackable(plan, schema)
        with suppress(Overtaken):
            run(Swap(plan, engine, schema, table.definition if table else ""), seconds=None)
            return True


def recheck(plan: Plan, *, at_once: bool = False) -> None:
    """Catch up with DDL that ran outside migrate. Never changes which definition is installed.

    A try pauses writers for a moment, so workers take turns, and wait longer after each.
    """
    if not (engine := catalog.engine_schema(plan.alias)):
        return
    with bounded(plan.alias):
        idle = state_of(plan).exclude(swapping_until__gt=Now())
        if not (table := idle.filter(definition=installed.definition(plan)).first()):
            return
        schema = schema_of(plan)
        # Someone disabled triggers on purpose, perhaps for a load that is still running.
        if schema.missing or trigger_state(plan, engine, schema, table) in ("ok", "disabled"):
            return
        if not (at_once or take_next_repair(plan, table.repairs)):
            return
    try:
        refuse_untrackable(plan, schema)
        run(Swap(plan, engine, schema, table.definition), seconds=0)
        logger.warning("%s: DDL changed its sources or triggers, so it is rebuilt", plan.label)
        removal.drop_obsolete(plan, engine)
    except Untrackable as refusal:
        logger.warning("%s: not reinstalled: %s", plan.label, refusal)
    except (Postponed, Overtaken):
        logger.info("%s: its triggers wait for a moment without writers", plan.label)


def take_next_repair(plan: Plan, repairs: int) -> bool:
    delay = timedelta(seconds=min(2 << min(repairs, 8), LONGEST_REPAIR_DELAY))
    due = state_of(plan).filter(Q(repair_at=None) | Q(repair_at__lte=Now()))
    return bool(due.update(repairs=repairs + 1, repair_at=Now() + delay))


def run(swap: Swap, seconds: float | None) -> None:
    connection = connections[swap.plan.alias]
    if connection.in_atomic_block:  # As in a test. ALTER TABLE refuses while checks are deferred.
        connection.check_constraints()
    until_locked(swap.plan.label, partial(primary_key.mend, swap.plan), seconds)
    for table in swap.plan.captures:
        until_locked(swap.plan.label, partial(swap.source, table), seconds)
    until_locked(swap.plan.label, swap.finish, seconds)


def trigger_state(plan: Plan, engine: str, schema: Schema, table: Table | None) -> str:
    """The catalog's answer. What it shows of DDL that did no harm is noted for next time."""
    found = catalog.triggers_of(plan, engine)
    try:
        state = catalog.trigger_state(plan, schema, found, table)
    except ProgrammingError:  # A value that the driver cannot write; see the dry run.
        return "outdated"
    stamps = schema.stamps | found.stamps
    if table and state == "ok" and table.stamps != stamps:
        state_of(plan).filter(stamps=table.stamps).update(stamps=stamps)
    if table and state == "refused" and table.shape:  # Once that is mended, it needs a rebuild.
        state_of(plan).update(shape="")
    return state


def refuse_untrackable(plan: Plan, schema: Schema) -> None:
    with bounded(plan.alias):
        for refusal in [*schema.refusals, *catalog.function_refusals(plan)]:
            raise refusal
        if rejection := dry_run.rejection(plan):
            raise rejection
