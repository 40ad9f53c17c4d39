"""What the overview shows of one flat table."""

from datetime import datetime

from flatten.admin import charts, holdups
from flatten.admin.times import duration
from flatten.conf import setting
from flatten.models.alerts import Alert
from flatten.models.tables import Action, Verification
from flatten.monitoring.throughput import recent_minutes
from flatten.monitoring.wording import counted
from flatten.plan.compiled import Plan
from flatten.sql.transactions import clock
from flatten.status import table_status

RECENT_ACTIONS = 10
TRIGGER_ADVICE = {
    "not installed": "The triggers are not installed, so no change is captured. Run migrate.",
    "missing": "Some triggers are missing, so changes go unseen. Run migrate.",
    "disabled": "Some triggers are disabled, so changes go unseen. Run migrate.",
    "outdated": "The triggers are for another definition or schema than this code's. Run migrate.",
}


class Panel:
    """Reads all that it needs at once, inside the caller's timeouts."""

    def __init__(self, plan: Plan, sees_errors: bool) -> None:
        self.sees_errors = sees_errors  # An error may quote any row.
        self.status = table_status(plan.model)
        self.now = clock(plan.alias)
        minutes = recent_minutes(plan, self.now, self.status.lag_seconds)
        self.charts = [charts.throughput(minutes), charts.lag(minutes)]
        verification = Verification.objects.using(plan.alias).filter(table=plan.label)
        self.verifying = verification.filter(running=True).exists()
        actions = Action.objects.using(plan.alias).filter(table=plan.label)
        unsent = Alert.objects.using(plan.alias).filter(table=plan.label).exclude(error="")
        self.unsent, self.last_unsent = unsent.count(), unsent.order_by("pk").last()
        self.actions = list(actions.order_by("-pk")[:RECENT_ACTIONS])

    @property
    def lag(self) -> str:
        return duration(self.status.lag_seconds)

    @property
    def late(self) -> bool:
        return bool(self.status.lag_seconds > setting("LAG_THRESHOLD"))

    @property
    def unattended(self) -> bool:
        return holdups.unattended(self.status.worker_seen_at, self.now)

    @property
    def worker(self) -> str:
        seen = self.status.worker_seen_at
        return self.ago(seen) if seen else "never"

    @property
    def rebuild_percent(self) -> int | None:
        progress = self.status.rebuild_progress
        return None if progress is None else min(round(progress * 100), 99)

    @property
    def verify(self) -> str:
        drift = self.status.drift
        found = f"drift in {counted(drift, 'row')}" if drift else "no drift"
        if self.verifying:
            return f"running, {found} so far"
        if self.status.verified_at:
            return f"{self.ago(self.status.verified_at)}, {found}"
        return "switched off" if setting("VERIFY_INTERVAL") is None else "not yet"

    @property
    def notices(self) -> list[tuple[str, str]]:
        """Each with the level that the admin's messages have, the worst first."""
        status = self.status
        cause = f": {status.backing_off}" if self.sees_errors else "."
        notices = [
            (status.triggers != "ok", "error", TRIGGER_ADVICE.get(status.triggers, status.refusal)),
            (self.late, "error", "The lag is past the threshold, so the health check fails."),
            (
                bool(status.backing_off),
                "error",
                f"Every call fails, so the table backs off until one works{cause}",
            ),
            (status.paused, "warning", "Paused. Changes are captured, and wait in the outbox."),
            (self.unattended, "warning", "No worker has been seen in the last minute."),
        ]
        if alert := self.last_unsent:
            unsent = f"{counted(self.unsent, 'alert')} reached nobody, as {alert.error}."
            notices.append((True, "warning", f"{unsent} The latest: {alert.subject}."))
        return [(level, text) for applies, level, text in notices if applies]

    def ago(self, at: datetime) -> str:
        return f"{duration(round((self.now - at).total_seconds()))} ago"
