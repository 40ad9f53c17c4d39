"""Wakes a worker when a transaction that wrote to a source commits.

It watches the SQL that Django sends, not model signals: those miss bulk writes, and a receiver
of post_delete would turn off fast deletes.
"""

import logging
import re
from collections.abc import Callable
from functools import cache, lru_cache
from types import MethodType
from typing import Any

from celery import current_app
from django.db import Error, connections, reset_queries

from flatten.conf import setting
from flatten.drain.trial import WITNESSES
from flatten.plan.registry import plans
from flatten.plan.targets import Step, Target
from flatten.worker import flags
from flatten.worker.broker import Message, has_broker, publisher
from flatten.worker.flags import CALL_TASK, DRAIN_TASK, SIGNAL_TASK

logger = logging.getLogger(__name__)

WRITE = re.compile(
    r"\s*(?:/\*(?! flatten ).*?\*/\s*)?"
    r"(?:INSERT|UPDATE|DELETE|MERGE|TRUNCATE|COPY|WITH\b.*?\b(?:INSERT|UPDATE|DELETE)\b)",
    re.IGNORECASE | re.DOTALL,
)


def wake(connection: Any = None, task: str = DRAIN_TASK) -> None:
    """Have a worker look at the outbox, unless one is already bound to."""
    if current_app.conf.task_always_eager:
        send(DRAIN_TASK)
    elif has_broker() and (connection or plans()):
        connection = connection or connections[plans()[0].alias]
        try:
            if not in_transaction(connection) and flags.set_flag(connection, task):
                send(task)
        except Error as error:  # The write stands, and the sweep will find it.
            note_failure(connection.alias, type(error).__name__, str(error).partition("\n")[0])


def wake_for(target: Target) -> None:
    wake(connections[target.alias], CALL_TASK if target.step == Step.CALLS else SIGNAL_TASK)


def receive(task: str) -> None:
    """From now on, new work needs a new wake-up."""
    reset_queries()
    for alias in {plan.alias for plan in plans()}:
        for _ in range(2):  # Perhaps only the connection had gone stale.
            try:
                flags.lower(connections[alias], task)
                break
            except Error:
                connections[alias].close()


def in_transaction(connection: Any) -> bool:
    """As in a test's, or after a raw BEGIN. No worker could see the write yet."""
    return bool(connection.connection and connection.connection.info.transaction_status)


@lru_cache(maxsize=8)
def note_failure(*what: str) -> None:
    logger.warning("No wake-up for the database '%s', so the sweep drains: %s: %r", *what)


def send(task: str) -> None:
    """The limit is for a function that does not heed its own, as C code may not.

    Within one task, a list is tried, then some of its rows alone, and then as many witnesses.
    """
    limit = (2 * WITNESSES + 2) * setting("STATEMENT_TIMEOUT") + setting("IDLE_TIMEOUT")
    publisher.send(Message(task, time_limit=None if task == DRAIN_TASK else limit))


def on_commit(connection: Any) -> None:
    callback = MethodType(wake, connection)  # Unlike a partial, it has a name and an equality.
    if setting("WAKE_UPS") and all(each != callback for _, each, _ in connection.run_on_commit):
        connection.on_commit(callback, robust=True)


@cache
def source_names() -> re.Pattern[str]:
    tables = {table.rpartition(".")[2].strip('"') for plan in plans() for table in plan.captures}
    names = "|".join(map(re.escape, tables)) or "(?!)"
    return re.compile(rf"(?<!\w)(?:{names})(?!\w)", re.IGNORECASE)


def after_writes(
    execute: Callable[..., Any], sql: Any, params: Any, many: bool, context: dict[str, Any]
) -> Any:
    result = execute(sql, params, many, context)
    try:
        if isinstance(sql, str) and WRITE.match(sql) and source_names().search(sql):
            on_commit(context["connection"])
    except Exception as error:  # The write stands, and the sweep will find it.
        logger.debug("No wake-up: %r", error)
    return result


def watch(connection: Any, **kwargs: Any) -> None:
    if connection.vendor == "postgresql" and after_writes not in connection.execute_wrappers:
        # First in the list, since a caller's `with execute_wrapper()` pops the last.
        connection.execute_wrappers.insert(0, after_writes)
