"""Getting locks on busy source tables without holding up their writers."""

import random
import time
from collections.abc import Callable
from typing import Any

from django.db import OperationalError

from flatten.sql.errors import CANCELLED, CONTENDED, Postponed, sqlstate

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
