"""Wakes a worker when a transaction that wrote to a source commits.

It watches the SQL that Django sends, not model signals: those miss bulk writes, and a receiver
of post_delete would turn off fast deletes.
"""

import logging
import re
from collections.abc import Callable
from functools import cache
from typing import Any

from flatten.conf import setting
from flatten.plan.registry import plans
from flatten.worker.broker import Message, publisher

logger = logging.getLogger(__name__)

DRAIN_TASK = "flatten.tasks.drain"
WRITE = re.compile(
    r"\s*(?:/\*(?! flatten ).*?\*/\s*)?"
    r"(?:INSERT|UPDATE|DELETE|MERGE|TRUNCATE|COPY|WITH\b.*?\b(?:INSERT|UPDATE|DELETE)\b)",
    re.IGNORECASE | re.DOTALL,
)


def wake() -> None:
    publisher.send(Message(DRAIN_TASK))


def on_commit(connection: Any) -> None:
    asked = any(callback is wake for _, callback, _ in connection.run_on_commit)
    if setting("WAKE_UPS") and not asked:
        connection.on_commit(wake, robust=True)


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
