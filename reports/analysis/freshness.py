"""How far the flat table can be trusted just now, and reading it when it is behind."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime, timedelta
from math import ceil
from typing import NamedTuple, TypeVar

from django.db import DatabaseError, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from flatten import status
from flatten.models import FlatModel
from reports.analysis.scope import Scope
from reports.models import FlatReport, Report, Team, grouped

NAMED_DEAD_LETTERS = 50
# Seconds. A busy site nearly always has a change on its way, which is no news.
NOTICEABLE_LAG = 3
# Up to this many pending changes are worked out for a page, unless that takes too long.
FRESH_CHANGES, FRESH_TIMEOUT = 2_000, "1s"

Page = TypeVar("Page")


class Freshness(NamedTuple):
    table: type[FlatModel]
    # Of the whole table: the outbox does not know whose changes it holds.
    staleness: status.Staleness
    dead: list[Report]
    unnamed_dead: int

    @classmethod
    def of(cls, team: Team, table: type[FlatModel] = FlatReport) -> "Freshness":
        """`table` is `FlatReport`, or one that reads it."""
        letters = status.dead_sources(FlatReport).filter(team=team)
        dead = list(letters.order_by("-pk")[:NAMED_DEAD_LETTERS])
        unnamed = letters.count() - len(dead) if len(dead) == NAMED_DEAD_LETTERS else 0
        return cls(table, status.staleness(table), dead, unnamed)

    def of_grouped_tables(self) -> "Freshness | None":
        """None while they may disagree with the pages that their figures lead to.

        That is when one is being built, failing or not tracked, or the flat table is in trouble.
        """
        if self.dead or self.noticeably_behind:
            return None
        lag = self.staleness.lag_seconds
        for table in status.table_statuses(grouped.TABLES):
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

    def read(
        self, build: Callable[[Scope], Page], scope: Scope, about: QuerySet[Report] | None = None
    ) -> Page:
        """Builds a page from current rows if that is quick, and otherwise from stored ones.

        A page that is `about` few reports is current behind any backlog.
        """
        if self.lag and (fresh := self._quickly_fresh(scope, about)):
            with if_it_can_be_computed():
                return build(fresh)
        return build(scope)

    def _quickly_fresh(self, scope: Scope, about: QuerySet[Report] | None) -> Scope | None:
        if backlog_is_small(self.table):
            return scope.fresh()
        if about is None:
            return None
        keys = list(about.values_list("pk", flat=True)[: FRESH_CHANGES + 1])
        return scope.fresh(keys) if len(keys) <= FRESH_CHANGES else None


def backlog_is_small(table: type[FlatModel] = FlatReport) -> bool:
    return status.pending(table) <= FRESH_CHANGES


@contextmanager
def if_it_can_be_computed() -> Iterator[None]:
    """Neither a row that fails nor a change that touches very many may take a page down."""
    with suppress(DatabaseError), time_limit(FRESH_TIMEOUT):
        yield


@contextmanager
def time_limit(each_query: str | None) -> Iterator[None]:
    """None leaves the database's own limit."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(
            "SELECT set_config('statement_timeout', %s, true), set_config('jit', 'off', true)",
            [each_query],
        )
        yield
        transaction.set_rollback(True)  # Ends the settings, even inside an outer transaction.
