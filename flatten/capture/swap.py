"""Puts a plan's triggers in place, one source table at a time.

Locking all sources at once would never succeed while writers take them in different orders.
Each table's lock waits out the transactions that ran its old trigger, so none of those can commit
after the rebuild, which the last step queues, has passed.
"""

from datetime import timedelta
from typing import Any

from django.db.models.functions import Now

from flatten.capture import (
    catalog,
    installed,
    midnight,
    outbox,
    pending,
    removal,
    table_lock,
    triggers,
    workspace,
)
from flatten.capture.lock_retry import BRIEFLY
from flatten.capture.schema import Schema
from flatten.models.failures import Failure
from flatten.models.outbox import Outbox
from flatten.models.tables import Table, Verification
from flatten.plan.compiled import Plan
from flatten.plan.keys import GROUP_KEY, text_settings
from flatten.plan.queues import Lane
from flatten.plan.registry import upstream_of
from flatten.plan.routes import DIRECT
from flatten.plan.targets import Step
from flatten.sql.blocks import Blocks, execute
from flatten.sql.transactions import bounded, configure

SQL = Blocks(__file__)

LEASE = timedelta(seconds=10)  # After this, sweeps take a half-done swap for abandoned.
OUTLASTING_VACUUM: dict[str, object] = {"lock_timeout": 3000}


class Overtaken(Exception):
    """Another process has installed another definition meanwhile."""


def flat_key_in(key_type: str) -> str:
    """The name of a flat table's own key, from the `key_type` that its plan had."""
    key, _, kind = key_type.partition(" in ")
    return GROUP_KEY.name if kind == "groups" else key


class Swap:
    def __init__(self, plan: Plan, engine: str, schema: Schema, replacing: str) -> None:
        self.plan, self.engine, self.schema = plan, engine, schema
        self.replacing = replacing
        self.definition = installed.definition(plan)

    def source(self, table: str, attempt: int) -> None:
        plan, members = self.plan, ", ".join(self.schema.members[table])
        with bounded(plan.alias):
            state = self.locked_state()
            if attempt >= 3:
                configure(plan.alias, OUTLASTING_VACUUM)
                SQL.run(plan.alias, "exclude_vacuum", tables=members)
            configure(plan.alias, BRIEFLY)
            SQL.run(plan.alias, "exclude_writers", tables=members)
            configure(plan.alias, {"statement_timeout": 30_000})
            self.create_triggers(table)
            state.swapped[table] = self.definition
            state.swapping_until = Now() + LEASE
            state.save(update_fields=["swapped", "swapping_until"])

    def finish(self, attempt: int) -> None:
        """Writers are not held up here, only the table's own batches."""
        plan = self.plan
        with bounded(plan.alias, lock_timeout=0 if attempt else 1000):
            installed.exclude_batches(plan.alias, plan.label)
            configure(plan.alias, OUTLASTING_VACUUM)
            table_lock.install(plan, self.engine)
            state = self.locked_state()
            if any(state.swapped.get(table) != self.definition for table in plan.captures):
                raise Overtaken
            self.create_triggers(plan.model._meta.db_table)
            function = pending.function(plan, self.engine, self.schema.partitioned)
            execute(plan.alias, "install", function)
            removal.retire(plan.alias, removal.obsolete_functions(plan, self.engine))
            self.queue_rebuild(state)
            configure(plan.alias, {"lock_timeout": BRIEFLY["lock_timeout"]})  # fresh() reads it.
            workspace.renew(plan, self.engine)
            same = state.definition == self.definition
            state.day = midnight.first_day(plan, state.day if same else None)
            state.definition, state.digest = self.definition, plan.digest
            state.key_type = plan.key_type
            state.upstream = [each.label for each in upstream_of(plan)]
            found = catalog.triggers_of(plan, self.engine)
            state.shape, state.stamps = self.schema.shape, self.schema.stamps | found.stamps
            state.repairs, state.repair_at = 0, None
            state.swapped, state.swapping_until = {}, None
            state.save()

    def locked_state(self) -> Any:
        tables = Table.objects.using(self.plan.alias).select_for_update()
        state, _ = tables.get_or_create(label=self.plan.label)
        if state.definition != self.replacing:
            raise Overtaken
        return state

    def create_triggers(self, table: str) -> None:
        script = triggers.script(self.plan, self.engine, table, self.schema)
        execute(self.plan.alias, "install", script)

    def queue_rebuild(self, state: Table) -> None:
        plan = self.plan
        entries = Outbox.objects.using(plan.alias).filter(table=plan.label)
        # Keys of another type name no row any more, and the totals start afresh.
        steps = plan.targets.keys() - {Step.TOTALS} if state.key_type == plan.key_type else set()
        if flat_key_in(state.key_type) == plan.flat_key.name:  # No rebuild would send them again.
            steps.add(Step.SIGNALS)
        for model in (Outbox, Failure, Verification):
            own = model._default_manager.using(plan.alias).filter(table=plan.label)
            own.exclude(step__in=steps).delete()
        # Edits stay, so that they land whole. The rebuild covers the rest.
        entries.filter(step__lt=Step.CALLS).exclude(step=Step.ROWS, lane=Lane.EDIT).delete()
        # Format 2 kept leases and retries in further lanes.
        entries.filter(lane__gt=Lane.BULK).update(lane=Lane.BULK, route=DIRECT, leased_until=None)
        if not plan.key.is_plain:
            self.respell_keys()
        outbox.request_rebuild(plan)
        Verification.objects.using(plan.alias).get_or_create(table=plan.label)

    def respell_keys(self) -> None:
        """Recorded keys take the text form of the new triggers, which depends on the time zone."""
        plan = self.plan
        configure(plan.alias, text_settings(plan.alias))
        parsed = plan.key.from_text()
        SQL.run(
            plan.alias, "respell_keys", label=plan.label, parsed=parsed, text=plan.key.text("k")
        )
