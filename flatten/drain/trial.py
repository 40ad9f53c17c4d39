"""How any work is tried, be it SQL, a call or a signal, and who is to blame if it fails.

Keys that fail together are split, until each bad one is alone. An error about data is that row's
own. Any other is its own only if another row, a *witness*, succeeds after it. If none does, it is
an outage, which costs no row an attempt.
"""

import logging
import math
import random
import time
from collections import deque
from collections.abc import Iterator
from itertools import islice

from flatten.capture import outbox
from flatten.drain import retry
from flatten.drain.guard import commit_durably
from flatten.drain.outcome import Outcome
from flatten.drain.retry import STRIKES, Failed
from flatten.plan.keys import Keyed
from flatten.plan.queues import Queue, State, suspects
from flatten.plan.targets import Target
from flatten.sql.blocks import Blocks
from flatten.sql.stopping import stopping

logger = logging.getLogger(__name__)
SQL = Blocks(__file__)

SLICE = 0.5  # Seconds that a worker stays with one thing, before it gives other work a turn.
PIECES = 10  # Finding one bad key in a thousand takes three rounds, so three timeouts at worst.
WITNESSES = 3  # Bad rows often lie side by side, but seldom at so many random places.
CANDIDATES = 10_000  # The rows of a table among which a witness is drawn.

last_success: dict[Target, str] = {}


def split(keys: list[str]) -> list[list[str]]:
    return in_pieces(keys, math.ceil(len(keys) / PIECES))


def in_pieces(keys: list[str], size: int) -> list[list[str]]:
    return [keys[start : start + size] for start in range(0, len(keys), size or 1)]


class Trial:
    def __init__(self, target: Target, pieces: list[list[str]]) -> None:
        self.target = target
        self.left = deque(piece for piece in pieces if piece)
        self.succeeded: list[str] = []
        self.failed: dict[str, Failed] = {}
        self.doubted: dict[str, Failed] = {}  # They failed alone, and wait for a witness.
        self.outage: Failed | None = None
        self.follows_outage = False  # The last trial met one, and nothing has succeeded since.
        self.has_split = False
        self.timeout = ""  # That of keys which were split because of it.

    def attempt(self, keys: list[str]) -> bool:
        """Do the work, or raise `Failed`. False if there was none, which proves nothing."""
        raise NotImplementedError

    def rehearse(self, keys: list[str]) -> bool:
        """The same for a witness: even if it needs no work, and keeping nothing."""
        raise NotImplementedError

    def run(self, seconds: float = math.inf) -> None:
        deadline = time.monotonic() + seconds
        try:
            while self.left and not self.outage:
                self.try_next()
                if self.doubted and (len(self.doubted) == WITNESSES or not self.left):
                    self.judge()
                if stopping.is_set() or (time.monotonic() > deadline and not self.doubted):
                    break
        finally:
            self.left.extend([key] for key in self.doubted)

    def try_next(self) -> None:
        keys = self.left[0]
        if self.doubted:  # A waiting key is the cheapest witness.
            keys = random.choice(self.left)
        tried = [random.choice(keys)] if self.doubted else keys
        parts = [[key for key in keys if key != tried[0]]] if len(tried) < len(keys) else []
        try:
            if self.attempt(tried):
                last_success[self.target] = tried[-1]
                self.blame_doubted()
            self.succeeded += tried
        except Failed as error:
            if len(tried) == 1:
                (self.failed if error.is_own else self.doubted)[tried[0]] = error
            else:
                parts, self.has_split = split(tried), True
                if error.is_disruptive:
                    logger.warning(
                        "%s: splitting %d rows: %r", self.target.label, len(tried), error
                    )
                    self.timeout = str(error)
        self.left.remove(keys)
        self.left.extendleft(reversed(parts))

    def judge(self) -> None:
        """A table's only row has no witness, and is blamed."""
        failures = len(self.doubted)
        for keys in self.witnesses():
            try:
                if self.rehearse(keys):
                    last_success[self.target] = keys[0]
                    return self.blame_doubted()
            except Failed:
                failures += 1
        if failures == 1:
            return self.blame_doubted()
        self.outage = next(iter(self.doubted.values()))
        return None

    def witnesses(self) -> Iterator[list[str]]:
        others = other_keys(self.target, [*self.doubted, *self.failed])
        return ([key] for key in islice(others, WITNESSES))

    def blame_doubted(self) -> None:
        if self.follows_outage:  # That may have ended between their failure and this success.
            self.left.extend([key] for key in self.doubted)
        else:
            self.failed |= self.doubted
        self.doubted, self.follows_outage = {}, False


def other_keys(target: Target, tried: list[str]) -> Iterator[str]:
    """Keys that are not known to fail, starting with those that are likeliest to succeed."""
    if target in last_success and last_success[target] not in tried:
        tried = [*tried, last_success[target]]
        yield tried[-1]
    for keyed in (target.stored, target.origin):
        for key in drawn_from(target, keyed, tried):
            tried = [*tried, key]
            yield key
    yield from drawn(target, SQL.render("some_queued", label=target.label, step=target.step), tried)


def drawn_from(target: Target, table: Keyed, tried: list[str]) -> list[str]:
    page = target.key.page([table], "NULL", str(CANDIDATES))
    return drawn(target, f"SELECT {target.key.text('page')} FROM ({page}) AS page", tried)


def drawn(target: Target, candidates: str, tried: list[str]) -> list[str]:
    where = {"label": target.label, "step": target.step, "tried": tried}
    return [key for (key,) in SQL.run(target.alias, "witness", candidates=candidates, **where)]


def after_loss(outcome: Outcome, queue: Queue, keys: list[str], strikes: int, cause: str) -> None:
    """Work was lost with its connection or its worker, which may be the doing of one of its keys.

    `strikes` says how often in a row that has happened to a lone key.
    """
    target = outcome.target
    commit_durably(target.alias)  # The next try may crash PostgreSQL.
    if strikes >= STRIKES:
        outcome.failed[keys[0]] = Failed(cause, is_disruptive=True)
        outcome.dead += retry.record(target, {keys[0]: outcome.failed[keys[0]]})
    else:
        put_back(outcome, queue, split(keys), strikes=strikes)


def put_back(
    outcome: Outcome, queue: Queue, pieces: list[list[str]], *, strikes: int = 0, error: str = ""
) -> None:
    """For each piece to be tried on its own."""
    apart = queue if queue.state == State.RETRYING else suspects(queue.lane)
    for piece in pieces:
        outbox.enqueue(outcome.target, apart, piece, outcome.since, strikes=strikes, error=error)
