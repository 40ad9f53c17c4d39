"""How a flat table is doing. Every page, probe and command takes its answer from here."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, NamedTuple

from django.db import models, router

from flatten import replica
from flatten.capture import catalog, installed, midnight, outbox
from flatten.capture.schema import schema_of
from flatten.conf import setting
from flatten.models.tables import Table, Verification, state_of
from flatten.plan import day
from flatten.plan.compiled import Plan
from flatten.plan.grouped import GroupedPlan
from flatten.plan.orm.uncached import with_keys_in
from flatten.plan.queues import Kind, State
from flatten.plan.registry import plan_for, with_upstream
from flatten.plan.targets import Step
from flatten.plan.windowed import WindowedPlan
from flatten.sql.blocks import Blocks

__all__ = [
    "Staleness",
    "TableStatus",
    "dead_sources",
    "lag_seconds",
    "pending",
    "staleness",
    "table_status",
    "table_statuses",
]

SQL = Blocks(__file__)


@dataclass(frozen=True)
class Staleness:
    """Whether a table may be behind, on its own account or that of a flat table that it reads."""

    reasons: list[str]  # Empty exactly when every row is known to be right.
    lag_seconds: float
    queue_seconds: float  # The part of the lag that more workers would cure.
    retrying: bool
    untracked: list[str]  # The reasons for which changes may go unseen, so that lag says nothing.

    @property
    def problems(self) -> list[str]:
        """What makes the health check fail."""
        late = self.lag_seconds > setting("LAG_THRESHOLD")
        return [*self.untracked, *[f"lag of {self.lag_seconds:.0f} s"] * late]


@dataclass(frozen=True)
class TableStatus:
    table: str
    behind: bool
    reasons: list[str]
    problems: list[str]
    pending: int  # Changes, not rows: a row that changed twice counts twice.
    retrying: int
    dead: int
    lag_seconds: float
    signals: int  # Of the pending changes, those that only wait for `rows_changed` to be sent.
    backing_off: str  # The error with which all its calls, or all its signals, fail.
    paused: bool
    triggers: str  # "ok", "not installed", "outdated", "missing", "disabled" or "refused".
    refusal: str  # Why they are refused, and the fix.
    rebuild_progress: float | None  # From 0 to 1, or None when no rebuild is queued.
    worker_seen_at: datetime | None
    verified_at: datetime | None
    drift: int  # What the latest scheduled verify found and repaired.


class Waits(NamedTuple):
    label: str
    pending: float | None
    retrying: float | None
    overdue: float | None
    dead: bool
    day: date | None  # The one that it is computed for, if it uses Today().
    replay: float | None  # Of the database itself, if that is a standby which is behind.

    @property
    def new_day(self) -> float | None:
        """How long ago its day ended, if no worker has moved it on."""
        return midnight.seconds_overdue(self.day) if self.day and self.day < day.today() else None

    @property
    def is_ahead(self) -> bool:
        """By more than clocks may differ. Only a person moves a table back."""
        return bool(self.day and -day.seconds_since_start(self.day) > setting("LAG_THRESHOLD"))

    @property
    def lag(self) -> float:
        waited = self.pending, self.retrying, self.overdue, self.new_day, self.replay
        return max(0.0, *(seconds or 0.0 for seconds in waited))


class Capturing(NamedTuple):
    table: Table | None
    triggers: str
    refusal: str


class Copy(NamedTuple):
    alias: str
    lag: float | None = None
    is_unknown: bool = False


def lag_seconds(model: type[models.Model]) -> float:
    """How long the oldest change that is pending or retrying has waited, here or upstream."""
    plan = plan_for(model)
    return max(copied(plan).lag or 0.0, *(each.lag for each in waits(plan)))


def pending(model: type[models.Model]) -> int:
    return int(backlog(plan_for(model))[0])


def dead_sources(model: type[models.Model], *, retrying: bool = False) -> models.QuerySet[Any]:
    """The source rows whose flat row or group is a dead letter, even if it was never built.

    With `retrying`, also those that have failed and will be tried again.
    """
    plan = plan_for(model)
    steps = [step for step in plan.targets if step != Step.SIGNALS]
    shared = [step for step in steps if plan.targets[step].is_by_group]
    failed = {"label": plan.label, "failed": "true" if retrying else "dead_at IS NOT NULL"}
    keys = " UNION ALL ".join(
        SQL.render("dead_keys", key=plan.targets[step].source_key_from_text, step=step, **failed)
        for step in steps
        if step not in shared
    )
    if isinstance(plan, GroupedPlan | WindowedPlan) and installed.is_current(plan):
        names, inputs = ", ".join(plan.key.names), plan.inputs.table
        keys = SQL.render(
            "in_dead_groups", keys=keys, key=names, inputs=inputs, steps=map(str, shared), **failed
        )
    return with_keys_in(plan.source._base_manager.using(plan.alias), keys)


def staleness(model: type[models.Model], using: str | None = None) -> Staleness:
    """For the database `using`, or else the one that the routers read this model from."""
    plan = plan_for(model)
    return judged(plan, capturing_of(plan), using)


def table_status(model: type[models.Model]) -> TableStatus:
    return table_statuses([model])[0]


def table_statuses(flat_models: Iterable[type[models.Model]]) -> list[TableStatus]:
    """Looks only once at the triggers of a table that several of them read."""
    plans = list(map(plan_for, flat_models))
    known = capturing_of(*plans) if plans else {}
    return [described(plan, known) for plan in plans]


def described(plan: Plan, known: dict[str, Capturing]) -> TableStatus:
    table, triggers, refusal = known[plan.label]
    stale = judged(plan, known)
    verified = Verification.objects.using(plan.alias).filter(table=plan.label).first()
    held = outbox.holdups(plan.alias, [plan.label])
    changes, to_rebuild, progress, retrying, dead, signals = backlog(plan)
    if to_rebuild and table:
        progress = round(1 - to_rebuild / max(table.rebuild_size, to_rebuild), 3)
    return TableStatus(
        table=plan.label,
        behind=bool(stale.reasons),
        reasons=stale.reasons,
        problems=stale.problems,
        pending=changes,
        retrying=retrying,
        dead=dead,
        lag_seconds=round(stale.lag_seconds, 3),
        signals=signals,
        backing_off=next((each.error for each in held if each.is_outage), ""),
        paused=bool(table and table.paused),
        triggers=triggers,
        refusal=refusal,
        rebuild_progress=progress,
        worker_seen_at=table.worker_seen_at if table else None,
        verified_at=verified.finished_at if verified else None,
        drift=verified.drift if verified else 0,
    )


def judged(plan: Plan, known: dict[str, Capturing], using: str | None = None) -> Staleness:
    def place(label: str) -> str:
        return "" if label == plan.label else f" in {label}"

    states = {each.label: known[each.label] for each in with_upstream(plan)}
    untracked = [
        f"triggers {state.triggers}{place(label)}"
        for label, state in states.items()
        if state.triggers != "ok"
    ]
    found = waits(plan)
    untracked += [f"computed for a later day{place(each.label)}" for each in found if each.is_ahead]
    queued = [
        reason + place(each.label)
        for each in found
        for reason, applies in [
            ("new day pending", each.new_day is not None),
            ("changes pending", each.pending is not None),
            ("rows retrying", each.retrying is not None),
            ("dead letters", each.dead),
        ]
        if applies
    ]
    queued += [
        each.reason + place(each.label)
        for each in (outbox.holdups(plan.alias, list(states)) if queued else ())
    ]
    # Asked last: what has left the outbox by now has been counted as written.
    copy = copied(plan, using)
    untracked += [f"replica {copy.alias} cannot be asked"] * copy.is_unknown
    if copy.lag is not None or found[0].replay is not None:
        queued.append(f"replica {copy.alias} behind")
    return Staleness(
        reasons=untracked + queued,
        lag_seconds=max(copy.lag or 0.0, *(each.lag for each in found)),
        queue_seconds=max(max(each.pending or 0, each.new_day or 0, 0.0) for each in found),
        retrying=any(each.retrying is not None for each in found),
        untracked=untracked,
    )


def copied(plan: Plan, using: str | None = None) -> Copy:
    alias = using or router.db_for_read(plan.model)
    try:
        return Copy(alias, replica.lag(plan, alias))
    except replica.Unknown:
        return Copy(alias, is_unknown=True)


def capturing_of(plan: Plan, *others: Plan) -> dict[str, Capturing]:
    return {each.label: capturing(each) for each in with_upstream(plan, *others)}


def capturing(plan: Plan) -> Capturing:
    table = state_of(plan).first()
    schema = schema_of(plan)
    found = catalog.triggers_of(plan, catalog.engine_schema(plan.alias) or "")
    state = catalog.trigger_state(plan, schema, found, table)
    return Capturing(table, state, " ".join(map(str, schema.refusals)))


def waits(plan: Plan, *others: Plan) -> list[Waits]:
    labels = [each.label for each in with_upstream(plan, *others)]
    parts = {"heads": outbox.heads("label"), "replay_lag": replica.REPLAY_LAG}
    return [Waits(*row) for row in SQL.run(plan.alias, "waits", labels=labels, **parts)]


def backlog(plan: Plan) -> Any:
    return SQL.run(
        plan.alias,
        "backlog",
        label=plan.label,
        labels=[each.label for each in with_upstream(plan)],
        today=day.today(),
        running=map(str, (Kind.CURSOR, Kind.RANGE)),
        retrying=State.RETRYING,
    )[0]
