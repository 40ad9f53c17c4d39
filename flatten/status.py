"""How a flat table is doing. These names are public."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import models
from django.db.models.functions import Cast

from flatten.capture import catalog
from flatten.conf import setting
from flatten.models.failures import Failure
from flatten.models.outbox import Lane, Outbox
from flatten.models.queryset import require_postgresql
from flatten.models.tables import Table, Verification
from flatten.plan.registry import plan_for
from flatten.sql.blocks import Blocks

__all__ = ["TableStatus", "dead_sources", "lag_seconds", "pending", "table_status"]

SQL = Blocks(__file__)


@dataclass(frozen=True)
class TableStatus:
    table: str
    pending: int  # Changes, not rows: a row that changed twice counts twice.
    retrying: int
    dead: int
    lag_seconds: float
    paused: bool
    triggers: str  # "ok", "not installed", "outdated", "missing" or "disabled".
    rebuild_progress: float | None  # From 0 to 1, or None when no rebuild is queued.
    worker_seen_at: datetime | None
    verified_at: datetime | None
    drift: int  # What the latest scheduled verify found and repaired.

    @property
    def problems(self) -> list[str]:
        """What makes the health check fail."""
        found = [] if self.triggers == "ok" else [f"triggers {self.triggers}"]
        if self.lag_seconds > setting("LAG_THRESHOLD"):
            found.append(f"lag of {self.lag_seconds:.0f} s")
        return found


def lag_seconds(model: type[models.Model]) -> float:
    """How long the oldest pending change has waited."""
    require_postgresql(model)
    plan = plan_for(model)
    return float(SQL.value(plan.alias, "lag", label=plan.label, last_lane=max(Lane)))


def pending(model: type[models.Model]) -> int:
    require_postgresql(model)
    plan = plan_for(model)
    entries = Outbox.objects.using(plan.alias).filter(table=plan.label)
    return int(entries.aggregate(size=models.Sum("size", default=0))["size"])


def dead_sources(model: type[models.Model]) -> models.QuerySet[Any]:
    """The source rows whose flat row is a dead letter, whether or not it was ever built."""
    require_postgresql(model)
    plan = plan_for(model)
    letters = Failure.objects.filter(table=plan.label, dead_at__isnull=False)
    keys = letters.values_list(Cast("key", plan.model._meta.pk))
    return plan.source._base_manager.using(plan.alias).filter(pk__in=keys)


def table_status(model: type[models.Model]) -> TableStatus:
    require_postgresql(model)
    plan = plan_for(model)
    table = Table.objects.using(plan.alias).filter(label=plan.label).first()
    verified = Verification.objects.using(plan.alias).filter(table=plan.label).first()
    [(changes, to_rebuild, requested, retrying, dead)] = SQL.run(
        plan.alias,
        "backlog",
        label=plan.label,
        rebuild_lane=Lane.REBUILD,
        cursor_lane=Lane.CURSOR,
        request_lane=Lane.REQUEST,
    )
    progress = 0.0 if requested else None
    if to_rebuild and table:
        progress = round(1 - to_rebuild / max(table.rebuild_size, to_rebuild), 3)
    engine = catalog.engine_schema(plan.alias) or ""
    return TableStatus(
        table=plan.label,
        pending=changes,
        retrying=retrying,
        dead=dead,
        lag_seconds=round(lag_seconds(model), 3),
        paused=bool(table and table.paused),
        triggers=catalog.trigger_state(plan, engine, catalog.schema_of(plan), table),
        rebuild_progress=progress,
        worker_seen_at=table.worker_seen_at if table else None,
        verified_at=verified.finished_at if verified else None,
        drift=verified.drift if verified else 0,
    )
