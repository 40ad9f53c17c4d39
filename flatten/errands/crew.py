"""The child processes of one errand."""

import time
from dataclasses import dataclass, field

from flatten.conf import setting
from flatten.errands.child import Child
from flatten.errands.errand import LEASE_SECONDS, Errand
from flatten.errands.leases import Lease

CHILD_RESTS = 600  # Seconds for which an idle child stays, with any model that it has loaded.


@dataclass
class Crew:
    """Each errand has children of its own, so that a slow one holds up no other."""

    errand: Errand
    most: int
    children: list[Child] = field(default_factory=list)
    size: int = 1
    has_work: bool = False

    @property
    def idle(self) -> int:
        return self.most - sum(bool(child.lease) for child in self.children)

    def hand_out(self, lease: Lease) -> None:
        if not (child := next((each for each in self.children if not each.lease), None)):
            self.children.append(child := Child(self.errand))
        child.start(lease)

    def finished(self) -> list[Lease]:
        found = [lease for child in self.children if child.lease and (lease := child.finished())]
        for child in self.children:
            if (
                child.is_alive
                and not child.lease
                and time.monotonic() > child.used_at + CHILD_RESTS
            ):
                child.end()
        self.children = [child for child in self.children if child.is_alive]
        for lease in found:
            pace = len(lease.results) / (time.monotonic() - lease.outcome.started)
            fitting = min(0.8 * pace * LEASE_SECONDS, setting("BATCH_SIZE"))
            self.size = max(int(fitting), 1)
        return found
