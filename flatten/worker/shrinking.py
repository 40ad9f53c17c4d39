"""Returns the space that a backlog left in the engine's tables. PostgreSQL only reuses an index's.

Each statement stands alone and sets nothing, so it works through a pooler. None locks writers out.
"""

import logging
import math
import threading
import time
from functools import partial
from typing import NamedTuple

from django.db import Error

from flatten.sql import threads
from flatten.sql.blocks import Blocks, execute
from flatten.sql.transactions import bounded

logger = logging.getLogger(__name__)
SQL = Blocks(__file__)

WIDEST_COLUMNS = {"flatten_outbox": "keys", "flatten_failure": "history", "flatten_tally": "at"}
SLACK = 1024 * 1024  # Bytes that are not worth the trouble.
MOST_ROWS = 20_000
FIRST_WAIT, LONGEST_WAIT = 15, 600  # Seconds, before a remedy that did not help is tried again.


class Remedy(NamedTuple):
    block: str
    statement: str


def remedy_for(alias: str, table: str) -> Remedy | None:
    if not (found := SQL.run(alias, "table_sizes", table=table)):
        return None
    [(heap, leftovers, largest_index, index_bytes)] = found
    if leftovers:
        return remedy("drop_leftover", index=leftovers[0])
    # Only once the heap has shrunk, which shows that no long transaction is in the way.
    if index_bytes > SLACK / 2 + 4 * heap:
        return remedy("reindex", index=largest_index)
    if heap > SLACK:
        needed = SQL.value(
            alias, "room_needed", table=table, widest=WIDEST_COLUMNS[table], limit=MOST_ROWS
        )
        if needed is not None and heap > SLACK + needed:
            return remedy("vacuum", table=table)
    return None


def remedy(block: str, **names: str) -> Remedy:
    return Remedy(block, SQL.render(block, **names))


class Shrinker:
    def __init__(self, alias: str) -> None:
        self.alias = alias
        self.thread: threading.Thread | None = None
        self.tried: dict[Remedy, tuple[float, float]] = {}  # When, and how long to wait after it.

    def look(self) -> None:
        """Start one remedy. In a thread, since it may wait for as long as any transaction runs."""
        if self.thread and self.thread.is_alive():
            return
        with bounded(self.alias):
            wanted = [each for t in WIDEST_COLUMNS if (each := remedy_for(self.alias, t))]
        now = time.monotonic()
        self.tried = {
            each: (at, wait)
            for each, (at, wait) in self.tried.items()
            if each in wanted or now < at + 2 * wait
        }
        for each in wanted:
            at, wait = self.tried.get(each, (-math.inf, FIRST_WAIT / 2))
            if now >= at + wait:
                self.tried[each] = now, min(2 * wait, LONGEST_WAIT)
                self.thread = threads.start("shrink", partial(self.apply, each))
                return

    def apply(self, remedy: Remedy) -> None:
        try:
            execute(self.alias, *remedy)
        except Error as error:
            logger.warning("%s will be tried again: %r", remedy.statement, str(error).strip())
