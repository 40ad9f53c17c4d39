"""Reads every table for a monitor or a page, which must answer even when a database does not."""

import logging
from collections.abc import Callable
from enum import StrEnum
from typing import TypeVar

from django.db import Error, InterfaceError, OperationalError

from flatten.capture import catalog
from flatten.plan.compiled import Plan
from flatten.plan.registry import plans
from flatten.sql.errors import BLOCKED, CANCELLED, sqlstate
from flatten.sql.transactions import bounded, milliseconds

logger = logging.getLogger(__name__)

Answer = TypeVar("Answer")


class Unreadable(StrEnum):
    """Fixed words that anyone may see. The error itself goes to the log."""

    NOT_MIGRATED = "database not migrated"
    UNREACHABLE = "database unreachable"
    TIMED_OUT = "database timed out"
    FAILED = "database error"


def read_tables(
    read: Callable[[Plan], Answer], timeout: float = 5
) -> dict[Plan, Answer | Unreadable]:
    """`timeout` is in seconds, for each statement."""
    found: dict[Plan, Answer | Unreadable] = {}
    down = set()  # One connect timeout for each database is enough.
    for plan in plans():
        found[plan] = Unreadable.UNREACHABLE if plan.alias in down else attempt(plan, read, timeout)
        if found[plan] is Unreadable.UNREACHABLE:
            down.add(plan.alias)
    return found


def attempt(plan: Plan, read: Callable[[Plan], Answer], timeout: float) -> Answer | Unreadable:
    try:
        with bounded(plan.alias, statement_timeout=milliseconds(timeout)):
            return read(plan) if catalog.engine_schema(plan.alias) else Unreadable.NOT_MIGRATED
    except Error as error:
        logger.warning("%s: its status could not be read: %r", plan.label, str(error).strip())
        if sqlstate(error) in (BLOCKED, CANCELLED):
            return Unreadable.TIMED_OUT
        lost = isinstance(error, OperationalError | InterfaceError)
        return Unreadable.UNREACHABLE if lost else Unreadable.FAILED
