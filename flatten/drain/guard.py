"""The transaction that a batch, or a chunk of a verify, runs in."""

from collections.abc import Iterator
from contextlib import contextmanager

from flatten.capture import installed
from flatten.plan.compiled import Plan
from flatten.sql.blocks import Blocks
from flatten.sql.errors import Postponed
from flatten.sql.quoting import table_name
from flatten.sql.transactions import bounded

SQL = Blocks(__file__)

BATCH_SETTINGS = {
    # A batch lost in a crash is lost whole, with its entries still in the outbox.
    "synchronous_commit": "off",
    # Batches look rows up by key. Queues swing between empty and huge faster than statistics do.
    "enable_seqscan": "off",
    "enable_bitmapscan": "off",
    "enable_mergejoin": "off",
    "max_parallel_workers_per_gather": 0,
    "jit": "off",
    "extra_float_digits": 1,
    # Rows that a policy hides would be taken for deleted. This makes that an error.
    "row_security": "off",
}


@contextmanager
def guarded(plan: Plan, *, even_paused: bool = False) -> Iterator[None]:
    """A transaction during which the installed definition is this process's own, and stays so."""
    with bounded(plan.alias, **BATCH_SETTINGS):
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
