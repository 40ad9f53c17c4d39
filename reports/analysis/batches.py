"""Reads an export. It holds all that was saved before it was asked for, or it is refused."""

from collections.abc import Iterator

from django.db import DatabaseError, DataError
from django.db.models import Count

from flatten import status
from reports.analysis import names, xlsx
from reports.analysis.export import LAYOUTS, Layout, Row
from reports.analysis.freshness import NOTICEABLE_LAG, time_limit
from reports.analysis.scope import Scope
from reports.models import FlatReport, Team

BATCH_SIZE = 500
# For each query before the first byte, behind a backlog. A PaaS router waits 30 s for that byte.
CATCHING_UP = "7s"
NAMED_REPORTS = 5


class NotCurrent(Exception):
    """A later try may work. The message is for the person exporting."""


def read(scope: Scope, rows: str, extension: str, *, hurried: bool) -> Iterator[list[Row]]:
    """The header, then the selected reports, oldest first.

    Raises `NotCurrent` or `TooLarge`, now if it can, or else in place of the next batch.
    """
    staleness = status.staleness(FlatReport)
    if staleness.untracked:
        raise NotCurrent(
            "Changes are not being counted just now, so an export could be out of date. "
            "If this lasts, tell whoever runs this site."
        )
    _refuse_failed_rows(scope.team)
    scope = scope.fresh()
    limited = hurried and staleness.lag_seconds >= NOTICEABLE_LAG
    try:
        with time_limit(CATCHING_UP if limited else None):
            if staleness.reasons:  # Meets a row that fails while there is a page to say so on.
                scope.rows.aggregate(Count("total_score"), Count("max_total"), Count("percent"))
            layout = LAYOUTS[rows](scope)
            if extension == "xlsx":
                xlsx.check_fits(scope, layout)
    except DataError as error:
        raise NotCurrent("The figures of a report could not be worked out.") from error
    except DatabaseError as error:
        if not limited:
            raise
        raise NotCurrent("Too many recent changes are still to be counted.") from error
    return _batches(scope, layout, scope.form.labels)


def _batches(
    scope: Scope, layout: Layout, chosen: dict[str, dict[int, str]]
) -> Iterator[list[Row]]:
    """No cursor or transaction stays open between batches, so a slow or vanished client holds
    nothing, and a pooler may hand each query to another connection.

    Keys are taken from the reports themselves, and before the filters apply. So a batch computes
    no pending rows but its own, and no misjudged filter can make it scan the whole table.
    """
    yield [layout.header]
    ahead = keys = scope.team.reports.order_by("pk").values_list("pk", flat=True)
    while span := list(ahead[:BATCH_SIZE]):
        batch = layout.rows(scope.rows.filter(pk__in=span))
        for kind, labels in chosen.items():
            if names.current(scope.team, kind, labels) != labels:
                raise NotCurrent(f"A chosen {kind} was renamed during the export.")
        yield batch
        ahead = keys.filter(pk__gt=span[-1])
    _refuse_failed_rows(scope.team)


def _refuse_failed_rows(team: Team) -> None:
    """Even `fresh()` gives these as they were stored."""
    failed = status.dead_sources(FlatReport, retrying=True).filter(team=team).order_by("pk")
    if ids := list(failed.values_list("external_id", flat=True)[: NAMED_REPORTS + 1]):
        listed = ", ".join(ids[:NAMED_REPORTS]) + " and more" * (len(ids) > NAMED_REPORTS)
        raise NotCurrent(
            f"The figures of {'reports' if ids[1:] else 'report'} {listed} could not be worked "
            "out, so an export would be wrong. If this lasts, tell whoever runs this site."
        )
