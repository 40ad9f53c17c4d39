import faulthandler
import getpass
import json
import os
import signal
from dataclasses import asdict
from typing import Any

from django.core.checks import Tags
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.serializers.json import DjangoJSONEncoder
from django.db import Error

from flatten import operations
from flatten.capture import catalog, install, pending, triggers, workspace
from flatten.capture.schema import schema_of
from flatten.conf import setting
from flatten.drain import verify
from flatten.drain.retry import names_of
from flatten.drain.rows import afterwards, refresh_statement
from flatten.monitoring import alerts
from flatten.monitoring.wording import counted
from flatten.plan.compiled import Plan
from flatten.plan.registry import plans, with_upstream
from flatten.sql import threads
from flatten.sql.errors import Postponed
from flatten.sql.stopping import stopping
from flatten.status import TableStatus, table_status, table_statuses
from flatten.worker.standalone import StandaloneSweep, drained

ACTIONS = {
    "drain": "Process all that is due, here and with no broker. Exits with 1 if it could not.",
    "work": "Keep draining until SIGTERM, for sites with no Celery.",
    "status": "Show each table's backlog, lag and triggers.",
    "verify": "Compare stored rows with their sources. Exits with 1 on drift left unrepaired.",
    "rebuild": "Queue a full rebuild.",
    "retry": "Make retrying rows and dead letters due now.",
    "pause": "Hold a table's processing. Its changes keep being captured.",
    "resume": "Let a paused table's processing go on.",
    "sql": "Print the generated SQL.",
    "uninstall": "Remove the triggers, until the next migrate.",
}
NOT_COUNTED = ("replica", " in ", "day", "timed out")  # The reasons that the figures do not show.
STOP_SECONDS = 4  # The strictest platform kills a process 5 s after its signal.


class Command(BaseCommand):
    help = "Operate the flat tables."
    requires_system_checks = [Tags.models]  # Not those of the database, which status reports.

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        for name, description in ACTIONS.items():
            action = actions.add_parser(name, help=description, description=description)
            action.add_argument("labels", nargs="*", metavar="app.Model", help="default: all")
            if name == "status":
                action.add_argument("--json", action="store_true", help="print JSON")
            if name == "verify":
                action.add_argument("--repair", action="store_true", help="rewrite wrong rows")

    def handle(self, *args: Any, action: str, labels: list[str], **options: Any) -> None:
        try:
            self.plans = plans(*labels)
        except LookupError as error:
            raise CommandError(error) from error
        for plan in self.plans:
            if not catalog.engine_schema(plan.alias):
                raise CommandError(f"The database '{plan.alias}' is not set up. Run migrate.")
        self.options = options
        self.who = f"{account()} (command)"
        try:
            getattr(self, action)()
        except (Postponed, Error) as reason:
            raise CommandError(str(reason).strip()) from reason

    def drain(self) -> None:
        for plan in self.plans:
            install.recheck(plan, at_once=True)
        run = drained(with_upstream(*self.plans))
        self.stdout.write(
            f"Refreshed {rows(run.rows)}: {run.written} written, {run.failed} failed."
        )
        left = [f"{job.plan.label} still has work, as {why}" for job, why in run.postponed.items()]
        left += [
            f"{what} still has work: {str(error).strip()}" for what, error in run.errors.items()
        ]
        for plan in () if run.errors else self.plans:
            status = table_status(plan.model)
            if status.paused:
                self.stderr.write(f"{plan.label} is paused.")
            if status.backing_off:
                left.append(f"{plan.label} backs off, as no row succeeds: {status.backing_off}")
            if status.triggers != "ok":
                advice = status.refusal or "Run migrate."
                left.append(f"{plan.label}: triggers {status.triggers}. {advice}")
        if left:
            raise CommandError("\n".join(dict.fromkeys(left)))

    def work(self) -> None:
        def stop(*_: object) -> None:
            # Cancelling a statement on a frozen server blocks every Python thread, for good.
            faulthandler.dump_traceback_later(STOP_SECONDS, exit=True, file=2)
            stopping.set()

        # Python runs signal handlers in the main thread, so that one must not be in a statement.
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, stop)
        interval = setting("SWEEP_INTERVAL") or 1
        thread = threads.start("sweep", lambda: StandaloneSweep(self.plans).loop(interval))
        self.stdout.write(f"Working on {', '.join(plan.label for plan in self.plans)}.")
        self.stdout.flush()
        while thread.is_alive():
            thread.join(0.1)
        faulthandler.cancel_dump_traceback_later()

    def status(self) -> None:
        statuses = table_statuses(plan.model for plan in self.plans)
        if self.options["json"]:
            tables = [asdict(status) for status in statuses]
            self.stdout.write(json.dumps({"tables": tables}, cls=DjangoJSONEncoder))
        else:
            for status in statuses:
                self.stdout.write(describe(status))

    def verify(self) -> None:
        unrepaired = 0
        for plan in self.plans:
            install.recheck(plan, at_once=True)
            try:
                unrepaired += self.verify_table(plan)
            except (Postponed, Error) as reason:
                cause = str(reason).strip().partition("\n")[0]
                raise CommandError(f"{plan.label} cannot be verified: {cause}.") from reason
        if unrepaired:
            hint = "" if self.options["repair"] else " Run this again with --repair."
            raise CommandError(f"Drift is left in {rows(unrepaired)}.{hint}")

    def verify_table(self, plan: Plan) -> int:
        found, left, examples, names = 0, 0, list[str](), dict[str, str]()
        for target, keys in verify.drift(plan):
            found += len(keys)
            examples += (shown := keys[: verify.EXAMPLES - len(examples)])
            names |= names_of(target, shown)
            left += verify.repair(target, keys) if self.options["repair"] else len(keys)
        if not found:
            self.stdout.write(f"{plan.label}: no drift.")
            return 0
        self.stdout.write(
            f"{plan.label}: drift in {rows(found)}, {found - left} repaired. "
            f"Keys include {alerts.examples(examples, names)}."
        )
        if self.options["repair"]:
            if plan.calls:
                drained([plan])
            operations.record(plan, f"repair {found - left:,} of {found:,} drifted rows", self.who)
        return left

    def rebuild(self) -> None:
        for plan in self.plans:
            operations.rebuild(plan, self.who)
            self.stdout.write(f"{plan.label}: a rebuild is queued.")

    def retry(self) -> None:
        for plan in self.plans:
            self.stdout.write(f"{plan.label}: {rows(operations.retry(plan, self.who))} due now.")

    def pause(self) -> None:
        for plan in self.plans:
            operations.pause(plan, self.who)
            self.stdout.write(f"{plan.label}: paused.")

    def resume(self) -> None:
        for plan in self.plans:
            operations.resume(plan, self.who)
            self.stdout.write(f"{plan.label}: resumed.")

    def uninstall(self) -> None:
        for plan in self.plans:
            operations.uninstall(plan, self.who)
            self.stdout.write(f"{plan.label}: triggers removed. The next migrate installs them.")

    def sql(self) -> None:
        for plan in self.plans:
            engine = catalog.engine_schema(plan.alias) or ""
            schema = schema_of(plan)
            scripts = [triggers.script(plan, engine, table, schema) for table in schema.members]
            script = ";\n\n".join([*scripts, pending.function(plan, engine, schema.partitioned)])
            self.stdout.write(f"-- {plan.label}: its rows\n{plan.rows};\n")
            if tables := workspace.script(plan, engine):
                self.stdout.write(f"\n-- {plan.label}: the engine's own tables\n{tables};\n")
            for target in plan.sql_steps:
                title = f"a batch of step {target.step:d}, with its keys in '{{}}'"
                batch = ";\n".join([refresh_statement(target, []), *afterwards(target)])
                self.stdout.write(f"\n-- {plan.label}: {title}\n{batch};\n")
            self.stdout.write(f"\n-- {plan.label}: capture\n{script};\n\n")


def account() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        return f"user {os.getuid()}"


def rows(count: int) -> str:
    return counted(count, "row")


def describe(status: TableStatus) -> str:
    facts = [
        f"{status.pending} pending",
        f"{status.retrying} retrying",
        f"{status.dead} dead",
        f"lag {status.lag_seconds:.1f} s",
        f"triggers {status.triggers}"
        + " (run migrate)" * (status.triggers not in ("ok", "refused")),
        *(each for each in status.reasons if any(word in each for word in NOT_COUNTED)),
    ]
    if status.rebuild_progress is not None:
        facts.append(f"rebuild at {status.rebuild_progress:.0%}")
    if status.signals:
        facts.append(f"{status.signals} to signal")
    if status.backing_off:
        facts.append(f"backing off, as every row fails with {json.dumps(status.backing_off)}")
    if status.paused:
        facts.append("paused")
    seen = status.worker_seen_at
    facts.append(f"worker last seen {seen:%Y-%m-%d %H:%M:%S %Z}" if seen else "no worker seen")
    verdict = "behind" if status.behind else "up to date"
    return f"{status.table}: {verdict}, {', '.join(facts)}\n{status.refusal}".strip()
