"""The queues within the outbox. Each step of each table has its own."""

from enum import IntEnum
from typing import NamedTuple


class Lane(IntEnum):
    """An entry's priority."""

    EDIT = 0  # These land together, and ahead of bulk work.
    BULK = 1  # These land in parts, on all workers.


class Kind(IntEnum):
    """What an entry holds."""

    CHANGE = 0  # Keys, as a trigger records them.
    REQUEST = 1  # A rebuild or a fan-out that has not started. Requests merge while they wait.
    CURSOR = 2  # The rest of one that has.
    LISTED = 3  # Keys that a fan-out's cursor has listed.
    RANGE = 4  # A range of keys that a rebuild's cursor has listed.


class State(IntEnum):
    """What has become of an entry."""

    WAITING = 0
    SUSPECT = 1  # It was part of work that failed or was lost, and is tried on its own.
    RETRYING = 2  # Its keys are known to fail. They keep their last good values meanwhile.
    LEASED = 3  # A worker is running the host's Python for it.
    BACKING_OFF = 4  # That met an outage.


class Queue(NamedTuple):
    state: int = State.WAITING
    lane: int = Lane.EDIT
    kind: int = Kind.CHANGE


EDITS, BULK = Queue(), Queue(lane=Lane.BULK)
RETRIES = Queue(State.RETRYING)
REQUESTS = BULK._replace(kind=Kind.REQUEST)
CURSORS = BULK._replace(kind=Kind.CURSOR)
LISTED = BULK._replace(kind=Kind.LISTED)
RANGES = BULK._replace(kind=Kind.RANGE)


def suspects(lane: int) -> Queue:
    return Queue(State.SUSPECT, lane)
