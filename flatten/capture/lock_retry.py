"""Getting locks on busy source tables without holding up their writers."""

import random
import time
from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.db.migrations.operations.base import Operation

from flatten.sql.errors import CANCELLED, CONTENDED, Postponed, sqlstate
from flatten.sql.transactions import bounded

GIVE_UP_AFTER = 120  # Seconds for which migrate keeps trying to get its locks.
# Writers queue behind a lock that we wait for. Giving up well within PostgreSQL's
# deadlock_timeout also means that a writer is never the one to lose a deadlock with us.
BRIEFLY: dict[str, object] = {"lock_timeout": 200, "statement_timeout": 500}


def until_locked(label: str, attempt: Callable[[int], Any], seconds: float | None = None) -> Any:
    """Repeat a brief try for locks, letting the writers through in between."""
    seconds = GIVE_UP_AFTER if seconds is None else seconds
    deadline, number = time.monotonic() + seconds, 0
    while True:
        try:
            return attempt(number)
        except OperationalError as error:
            if sqlstate(error) not in (*CONTENDED, CANCELLED):
                raise
            if time.monotonic() > deadline:
                raise Postponed(
                    f"The triggers of {label} could not be changed: a transaction has held one "
                    f"of its source tables for {GIVE_UP_AFTER} s. End it, and run this again."
                ) from error
        number += 1
        time.sleep(random.uniform(0.1, min(0.2 * number, 1)))


class Briefly(Operation):
    """A migration's operation on a table that writers use. Its migration must not be atomic."""

    def __init__(self, operation: Operation) -> None:
        self.operation = operation

    def describe(self) -> str:
        return self.operation.describe()

    def state_forwards(self, app_label: str, state: Any) -> None:
        self.operation.state_forwards(app_label, state)

    def database_forwards(self, app_label: str, schema_editor: Any, *states: Any) -> None:
        self.run(self.operation.database_forwards, app_label, schema_editor, *states)

    def database_backwards(self, app_label: str, schema_editor: Any, *states: Any) -> None:
        self.run(self.operation.database_backwards, app_label, schema_editor, *states)

    def run(self, step: Callable[..., None], app_label: str, editor: Any, *states: Any) -> None:
        def attempt(number: int) -> None:
            with bounded(editor.connection.alias, lock_timeout=BRIEFLY["lock_timeout"]):
                step(app_label, editor, *states)

        if editor.connection.vendor == "postgresql":
            until_locked(app_label, attempt)
        else:
            step(app_label, editor, *states)
