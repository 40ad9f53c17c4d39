"""The transaction that a batch, or a chunk of a verify, runs in."""

from collections.abc import Iterator
from contextlib import contextmanager

from flatten.capture import installed
from flatten.plan.compiled import Plan
from flatten.plan.keys import text_settings
from flatten.signals import rows_changed
from flatten.sql.blocks import Blocks
from flatten.sql.errors import Postponed
from flatten.sql.quoting import table_name
from flatten.sql.transactions import bounded

SQL = Blocks(__file__)

BATCH_SETTINGS = {
    # Batches look rows up by key. Queues swing between empty and huge faster than statistics do.
    "enable_seqscan": "off",
    "enable_bitmapscan": "off",
    "enable_mergejoin": "off",
    "enable_hashagg": "off",
    "max_parallel_workers_per_gather": 0,
    "jit": "off",
    # Rows that a policy hides would be taken for deleted. This makes that an error.
    "row_security": "off",
}


@contextmanager
def guarded(plan: Plan, *, even_paused: bool = False, durable: bool = False) -> Iterator[None]:
    """A transaction during which the installed definition is this process's own, and stays so."""
    # A batch lost in a crash is lost whole, with its entries still in the outbox. Only the search
    # for a row that causes crashes must not lose its progress.
    # Nor may a receiver copy a row that a crash then takes back.
    commit = "local" if durable or rows_changed.has_listeners(plan.model) else "off"
    settings = BATCH_SETTINGS | text_settings(plan.alias)
    with bounded(plan.alias, synchronous_commit=commit, **settings):
        if not installed.hold(plan):
            raise Postponed("its triggers are being installed")
        state = installed.read(plan)
        if state.definition != installed.definition(plan):
            raise Postponed("the installed definition is not this code's; run migrate")
        if state.paused and not even_paused:
            raise Postponed("it is paused")
        sources = ", ".join(map(table_name, plan.captures))
        SQL.run(plan.alias, "lock_tables", sources=sources, flat=plan.flat.table)
        yield
