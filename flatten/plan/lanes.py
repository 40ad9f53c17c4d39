"""The queues within the outbox. Edits go first in every round, and the other lanes take turns."""

from enum import IntEnum


class Lane(IntEnum):
    EDIT = 0
    BULK = 1
    SPLIT = 2  # Retries, and parts of a batch that failed or was lost. Each is tried on its own.
    REBUILD = 3  # The ranges of keys that a running rebuild has listed.
    CURSOR = 4  # The rest of a running rebuild.
    REQUEST = 5  # A rebuild that has not started.
    HOLD = 6  # The same, for groups whose totals are half built. No group is written meanwhile.
    FAN_OUT = 7  # The keys that have been listed for a change that reaches very many rows.
    FAN_CURSOR = 8  # The rest of those.
    FAN_REQUEST = 9  # Such changes that have not started. They merge while they wait.
    LEASED = 10  # An errand that a worker is running.
    WAITING = 11  # Keys that came again while they were leased.


REBUILD_LANES = (Lane.REBUILD, Lane.CURSOR, Lane.REQUEST, Lane.HOLD)
FAN_LANES = (Lane.FAN_OUT, Lane.FAN_CURSOR, Lane.FAN_REQUEST)
