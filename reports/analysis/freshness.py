"""How far the flat table can be trusted just now."""

from dataclasses import replace
from datetime import datetime, timedelta
from math import ceil
from typing import NamedTuple

from django.utils import timezone

from flatten import status
from reports.models import FlatReport, Report, Team, grouped

NAMED_DEAD_LETTERS = 50
# Seconds. A busy site nearly always has a change on its way, which is no news.
NOTICEABLE_LAG = 3


class Freshness(NamedTuple):
    # Of the whole table: the outbox does not know whose changes it holds.
    staleness: status.Staleness
    dead: list[Report]
    unnamed_dead: int

    @classmethod
    def of(cls, team: Team) -> "Freshness":
        staleness = status.staleness(FlatReport)
        letters = status.dead_sources(FlatReport).filter(team=team)
        dead = list(letters.order_by("-pk")[:NAMED_DEAD_LETTERS])
        unnamed = letters.count() - len(dead) if len(dead) == NAMED_DEAD_LETTERS else 0
        return cls(staleness, dead, unnamed)

    def of_grouped_tables(self) -> "Freshness | None":
        """None while one of them may lack a group: it is being built, failing or not tracked."""
        lag = self.staleness.lag_seconds
        for table in map(status.table_status, grouped.TABLES):
            if (
                table.triggers != "ok"
                or table.rebuild_progress is not None
                or table.retrying
                or table.dead
            ):
                return None
            lag = max(lag, table.lag_seconds)
        return self._replace(staleness=replace(self.staleness, lag_seconds=lag))

    @property
    def lag(self) -> int:
        """In whole seconds, rounded up."""
        return ceil(self.staleness.lag_seconds)

    @property
    def noticeably_behind(self) -> bool:
        return self.staleness.retrying or self.staleness.lag_seconds >= NOTICEABLE_LAG

    @property
    def behind_since(self) -> datetime:
        """Rounded up, since the page says "up to"."""
        return timezone.now() - timedelta(minutes=ceil(self.lag / 60))
