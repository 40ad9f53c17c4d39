"""Chores that keep the engine's own tables small."""

from datetime import timedelta

from django.db import OperationalError
from django.db.models.functions import Now

from flatten.capture import installed
from flatten.models.alerts import Alert
from flatten.models.tables import Tally
from flatten.plan.compiled import Plan
from flatten.sql.blocks import Blocks
from flatten.sql.errors import CONTENDED, sqlstate
from flatten.sql.transactions import bounded, try_lock

SQL = Blocks(__file__)

KEY_LOCK_BYTES = 128 * 1024
SENT_ALERTS_STAY = timedelta(days=30)


def note_worker(*plans: Plan) -> None:
    """Only a worker that can drain the table counts as seen, and one in a while is enough."""
    alias, labels = plans[0].alias, [plan.label for plan in plans]
    with bounded(alias):
        SQL.run(alias, "note_worker", labels=labels, definitions=map(installed.definition, plans))


def tidy(alias: str) -> None:
    with bounded(alias):
        if not try_lock(alias, "tidy"):
            return
        fold_tallies(alias)
        old = Now() - SENT_ALERTS_STAY
        Alert.objects.using(alias).filter(due_at=None, created_at__lt=old).delete()
    trim_key_locks(alias)


def fold_tallies(alias: str) -> None:
    SQL.run(alias, "fold_tallies", span=Tally.Span.MINUTE, unit="minute", age="0")
    SQL.run(alias, "fold_tallies", span=Tally.Span.HOUR, unit="hour", age="1 day")
    SQL.run(alias, "fold_tallies", span=Tally.Span.MONTH, unit="month", age="2 days")


def trim_key_locks(alias: str) -> None:
    try:
        with bounded(alias, lock_timeout=100):  # Batches queue behind it for that long.
            if SQL.value(alias, "key_lock_bytes") > KEY_LOCK_BYTES:
                SQL.run(alias, "trim_key_locks")
    except OperationalError as error:
        if sqlstate(error) not in CONTENDED:
            raise
