"""For your tests. They work inside a test's transaction, and need no broker."""

from django.db.models import Model

from flatten.capture import install, installed, midnight
from flatten.drain import verify
from flatten.drain.outcome import Outcome
from flatten.drain.retry import names_of
from flatten.drain.run import Run
from flatten.leases.run import drain_here
from flatten.models.failures import Failure
from flatten.models.tables import state_of
from flatten.plan.compiled import Plan
from flatten.plan.day import today, today_is
from flatten.plan.registry import plan_for, plans, with_upstream
from flatten.status import pending

__all__ = ["assert_no_drift", "drain", "today_is"]


def chosen(models: tuple[type[Model], ...]) -> list[Plan]:
    return with_upstream(*map(plan_for, models)) or plans()


def drain(*models: type[Model]) -> None:
    """Process everything that is pending for `models`, or for all. A failing row raises."""
    selected, notes = chosen(models), []
    for alias in {plan.alias for plan in selected}:
        # A TransactionTestCase's flush empties the engine's tables.
        notes += install.sync(alias, selected)
    for plan in selected:
        if not installed.is_current(plan):
            raise AssertionError(" ".join([f"{plan.label} is not installed.", *notes]))
        midnight.move(plan, back_too=True)  # A test's clock may go either way.
    failures = []

    def note_failures(outcome: Outcome) -> None:
        for key, failure in outcome.failed.items():
            error = failure.__cause__ or failure
            row = names_of(outcome.target, [key]).get(key) or f"the key {key!r}"
            error.add_note(f"While computing the row of {outcome.target.label} with {row}.")
            failures.append(error)
        if outcome.outage:
            failures.append(outcome.outage.__cause__ or outcome.outage)
            failures[-1].add_note(
                f"While computing {outcome.target.label}, of which no row succeeds."
            )

    run = drain_here(Run(selected, on_outcome=note_failures))
    for error in [*failures, *run.errors.values()]:
        raise error
    for job, reason in run.postponed.items():
        raise AssertionError(f"{job.plan.label} was not drained: {reason}")


def assert_no_drift(*models: type[Model]) -> None:
    """Assert that the flat tables of `models`, or all, match their sources right now."""
    for plan in chosen(models):
        table = state_of(plan).first()
        if table and table.day and table.day != today():
            raise AssertionError(f"{plan.label} is computed for {table.day}. Call drain() first.")
        if count := pending(plan.model):
            raise AssertionError(f"{plan.label} has {count} pending changes. Call drain() first.")
        for failure in Failure.objects.using(plan.alias).filter(table=plan.label):
            raise AssertionError(
                f"{plan.label} fails for key {failure.name or failure.key!r}: {failure.error}"
            )
        for _, keys in verify.drift(plan):
            raise AssertionError(f"{plan.label} differs from its sources for the keys {keys[:20]}.")
