"""The transaction that a batch, or a chunk of a verify, runs in."""

from collections.abc import Iterator
from contextlib import contextmanager

from flatten.capture import installed, table_lock
from flatten.capture.installed import Installed
from flatten.capture.table_lock import Mode
from flatten.capture.triggers import LANE_SETTING
from flatten.plan.compiled import Plan
from flatten.plan.keys import text_settings
from flatten.plan.queues import Lane
from flatten.sql.blocks import Blocks
from flatten.sql.errors import Postponed
from flatten.sql.quoting import table_name
from flatten.sql.transactions import bounded, configure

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
    # A batch lost in a crash is lost whole, with its entries still in the outbox.
    "synchronous_commit": "off",
}


@contextmanager
def guarded(
    *plans: Plan, lock: Mode | None = None, even_paused: bool = False, **overrides: object
) -> Iterator[Installed]:
    """A transaction during which the installed definitions are this process's own, and stay so.

    One that has the tables alone reads all in one snapshot. In any other, each statement sees all
    that was committed before it, whatever the host's default is.
    """
    alias, is_alone = plans[0].alias, lock == Mode.ALONE
    sources = ", ".join(table_name(table) for plan in plans for table in plan.captures)
    flats = ", ".join(plan.flat.table for plan in plans)
    locks = [table_lock.statement(list(plans), lock)] if lock else []
    locks.append(SQL.render("lock_tables", sources=sources, flats=flats))
    isolation = "REPEATABLE READ" if is_alone else "READ COMMITTED"
    lane = {LANE_SETTING: int(Lane.EDIT if is_alone else Lane.BULK)}
    settings = BATCH_SETTINGS | text_settings(alias) | lane | overrides
    with bounded(alias, ";\n".join(locks), isolation, **settings):
        states = [held(plan, even_paused) for plan in plans]
        yield states[-1]


def held(plan: Plan, even_paused: bool) -> Installed:
    if not (state := installed.hold(plan)):
        raise Postponed("its triggers are being installed")
    if state.definition != installed.definition(plan):
        raise Postponed("the installed definition is not this code's; run migrate")
    if state.paused and not even_paused:
        raise Postponed("it is paused")
    return state


def commit_durably(alias: str) -> None:
    configure(alias, {"synchronous_commit": "local"})
