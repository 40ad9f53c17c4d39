"""`flatten_status`, the status for people who read with SQL.

It is only ever replaced in place, so their rights on it and their own views over it stay.
"""

from django.conf import settings
from django.db import connections

from flatten import replica
from flatten.capture import outbox
from flatten.capture.lock_retry import BRIEFLY, until_locked
from flatten.conf import setting
from flatten.sql.blocks import Blocks
from flatten.sql.errors import Postponed
from flatten.sql.transactions import bounded, digest

SQL = Blocks(__file__)


def install(alias: str) -> None:
    query = SQL.render(
        "status_view",
        heads=outbox.heads("t.label"),
        replay_lag=replica.REPLAY_LAG,
        zone=settings.TIME_ZONE,
        clock_error=setting("LAG_THRESHOLD"),
    )
    replace(alias, query)


def detach(alias: str) -> None:
    """Lets a migration retype or drop a column that the view reads, which PostgreSQL would not.

    Until `install`, the view says that every table is behind.
    """
    replace(alias, SQL.render("detached_status_view"))


def replace(alias: str, query: str) -> None:
    """That waits for the view's readers, so it is done only if the query differs."""

    def attempt(number: int) -> None:
        with bounded(alias, lock_timeout=BRIEFLY["lock_timeout"]):
            SQL.run(alias, "replace_status_view", query=query, comment=comment)

    comment = f"How fresh each flat table is. Version {digest(query)}."
    if connections[alias].vendor == "postgresql" and SQL.run(alias, "other_view", comment=comment):
        try:
            until_locked("flatten_status", attempt)
        except Postponed as reason:
            raise Postponed(
                "The view flatten_status could not be replaced, as an open transaction has read "
                "it. End that transaction, and run this again."
            ) from reason
