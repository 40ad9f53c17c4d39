"""A table's last hour, minute by minute."""

from datetime import datetime, timedelta
from typing import NamedTuple

from flatten.models.tables import Tally
from flatten.plan.compiled import Plan
from flatten.sql.blocks import Blocks

SQL = Blocks(__file__)

MINUTES = 60


class Minute(NamedTuple):
    start: datetime
    successes: int
    failures: int
    lag: float


def recent_minutes(plan: Plan, now: datetime, present_lag: float) -> list[Minute]:
    """Oldest first, ending with the minute that `now` is in.

    While no worker runs there are no tallies. But a change that has waited five minutes had
    waited four a minute earlier, so the lag of such a stretch follows from what came after it.
    """
    start = now.replace(second=0, microsecond=0)
    rows = SQL.run(
        plan.alias,
        "recent_minutes",
        label=plan.label,
        start=start.isoformat(),
        earlier=MINUTES - 1,
        minute_span=Tally.Span.MINUTE,
    )
    tallied = {ago: figures for ago, *figures in rows}
    minutes, implied = [], present_lag
    for ago in range(MINUTES):
        successes, failures, lag = tallied.get(ago, (0, 0, 0.0))
        lag = max(lag, implied)
        minutes.append(Minute(start - timedelta(minutes=ago), successes, failures, lag))
        implied = lag - (60 if ago else (now - start).total_seconds())
    return minutes[::-1]
