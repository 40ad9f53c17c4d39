"""Taking entries from the outbox. They are gone only if the transaction commits."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from flatten.capture import outbox
from flatten.conf import setting
from flatten.plan.queues import Kind, Queue, State
from flatten.plan.routes import DIRECT
from flatten.plan.targets import Target
from flatten.sql.blocks import Blocks

SQL = Blocks(__file__)

# The claims that this process has lost. A crash of PostgreSQL can erase their trace in the outbox.
lost_here: deque[str] = deque(maxlen=100)


@dataclass
class Entry:
    id: str
    route: str
    keys: list[str]
    after: str | None  # The last flat key that an earlier page of this entry listed.
    size: int
    changes: int  # Its size, if it comes from a trigger.
    created_at: str
    age: float
    strikes: int = 0
    outages: int = 0
    error: str = ""
    was_lost: bool = False  # The last transaction to claim it ended without a commit.


def claim(target: Target, queue: Queue, limit: int = 0, without: Sequence[str] = ()) -> list[Entry]:
    """Entries until they hold `limit` keys, or as many as one batch takes."""
    is_apart = queue.state in (State.SUSPECT, State.RETRYING) or queue.kind in (
        Kind.CURSOR,
        Kind.RANGE,
    )
    # Of what was split, the parts that have not failed come first. One may come back blocked.
    order = "strikes, size DESC, random()" if queue.state == State.SUSPECT else "created_at"
    within = outbox.within(target, queue)
    if without:
        within = SQL.render("without_keys", within=within, keys=without)
    limit = limit or (1 if is_apart else setting("BATCH_SIZE"))
    chosen = SQL.render("next_entries", within=within, order=order, limit=limit)
    claimed = take(target, chosen)
    if queue.kind == Kind.CHANGE and queue.state != State.SUSPECT and (keys := keys_of(claimed)):
        claimed += take(target, SQL.render("covered_entries", within=within, keys=keys))
    return claimed


def take(target: Target, chosen: str) -> list[Entry]:
    """`chosen` is a query for each entry's id, and for whether it was lost."""
    found = SQL.run(target.alias, "claim", chosen=chosen, lost=list(lost_here))
    return [Entry(*row) for row in found]


def keys_of(claimed: list[Entry]) -> list[str]:
    """The table's own keys among them."""
    direct = (entry for entry in claimed if entry.route == DIRECT)
    return list(dict.fromkeys(key for entry in direct for key in entry.keys))


@contextmanager
def remembering_loss() -> Iterator[list[str]]:
    """Around a transaction, which adds the id of an entry from each of its claims."""
    ids: list[str] = []
    try:
        yield ids
    except Exception:
        lost_here.extend(ids)
        raise
