"""Writers, workers and rebuilds, forced into the orders that break simpler designs."""

from contextlib import contextmanager
from datetime import date

import pytest
from django.db import connection, transaction
from django.db.models import CharField, TextField

from flatten import operations
from flatten.capture import install
from flatten.drain import verify
from flatten.drain.run import Run
from flatten.models.failures import Failure
from flatten.plan.queues import BULK, EDITS, RANGES, REQUESTS, Kind, Lane
from flatten.plan.registry import plan_for, plans
from flatten.testing import drain
from reports.models import Author, FlatReport, Report, Section
from reports.models.grouped import MonthlyAuthors, MonthlyResults
from tests.flatten import scored
from tests.flatten.batches import as_bulk, batch, list_rebuild
from tests.flatten.tables import execute, queued, values
from tests.flatten.threads import Elsewhere, never_waiting, uncommitted, worker
from tests.processes import wait_until
from tests.shop.models import Product

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def report(drained):
    made = scored.report("Start")
    drain()
    return made


def retitle(report, title):
    Report.objects.filter(pk=report.pk).update(title=title)


def assert_converges():
    drain()
    assert scored.stored() == scored.expected()
    assert not Failure.objects.exists()


@contextmanager
def gate():
    """A batch that has computed the title 'Slow' stops before it writes, until it is opened."""
    execute(
        """
        CREATE FUNCTION gate() RETURNS trigger LANGUAGE plpgsql SET lock_timeout = 0
        AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(7); RETURN NEW; END';
        CREATE TRIGGER gate BEFORE INSERT ON reports_flatreport
        FOR EACH ROW WHEN (NEW.title = 'Slow') EXECUTE FUNCTION gate();
        SELECT pg_advisory_lock(7)
        """
    )
    try:
        yield lambda: execute("SELECT pg_advisory_unlock(7)")
    finally:
        execute("SELECT pg_advisory_unlock_all(); DROP FUNCTION gate CASCADE")


@pytest.mark.parametrize("fast_queue", [EDITS, BULK], ids=["edit", "bulk"])
@pytest.mark.parametrize("slow_queue", [EDITS, BULK, RANGES], ids=["edit", "bulk", "range"])
@pytest.mark.parametrize("deleting", [False, True], ids=["overwrite", "bring back"])
def test_a_slow_worker_cannot_undo_a_newer_row(
    report, one_by_one, deleting, slow_queue, fast_queue
):
    scored.report()
    drain()
    retitle(report, "Slow")
    if slow_queue == BULK:
        as_bulk(FlatReport)
    elif slow_queue == RANGES:
        queued(FlatReport).delete()
        list_rebuild(FlatReport)
    with gate() as open_gate:
        slow = Elsewhere(lambda: batch(FlatReport, slow_queue))
        wait_until(slow.is_blocked)
        report.delete() if deleting else retitle(report, "Newer")
        if fast_queue == BULK:
            as_bulk(FlatReport)
        fast = Elsewhere(lambda: batch(FlatReport, fast_queue))
        fast.wait_until_blocked_or_done()
        open_gate()
        slow.finish(), fast.finish()
    assert_converges()


def test_a_range_cannot_undo_a_row_that_a_batch_of_keys_took_before_it(report, one_by_one):
    scored.report()
    drain()
    list_rebuild(FlatReport)
    retitle(report, "Slow")
    as_bulk(FlatReport)
    with gate() as open_gate:
        slow = Elsewhere(lambda: batch(FlatReport, BULK))
        wait_until(slow.is_blocked)
        retitle(report, "Newer")
        queued(FlatReport).filter(lane=Lane.EDIT).delete()
        fast = Elsewhere(lambda: batch(FlatReport, RANGES))
        fast.wait_until_blocked_or_done()
        open_gate()
        slow.finish(), fast.finish()
    assert_converges()


def test_ranges_run_side_by_side_but_a_second_rebuild_waits(report, one_by_one):
    scored.report()
    drain()
    list_rebuild(FlatReport)
    operations.rebuild(plan_for(FlatReport), "test")
    as_bulk(FlatReport)
    assert batch(FlatReport, BULK)
    stalled = Elsewhere(lambda: batch(FlatReport, RANGES), after="refresh")
    while batch(FlatReport, RANGES):
        pass
    assert not batch(FlatReport, REQUESTS)
    assert queued(FlatReport).filter(kind=Kind.RANGE).count() == 1
    stalled.finish()
    assert_converges()


def test_no_range_starts_while_an_edit_waits_for_a_slow_one(report, one_by_one, settings):
    scored.report(), scored.report()
    drain()
    list_rebuild(FlatReport)
    slow = Elsewhere(lambda: batch(FlatReport, RANGES), after="refresh")
    retitle(report, "Waiting")
    settings.FLATTEN = settings.FLATTEN | {"STATEMENT_TIMEOUT": 0.6}
    run = Run(plans("reports.FlatReport")).drain()
    assert (run.rows, [job.work for job in run.postponed]) == (0, [EDITS])
    slow.finish()
    assert_converges()


def test_a_change_to_a_row_that_a_worker_has_read_is_neither_lost_nor_held_up(report):
    retitle(report, "One")
    working = worker(after="refresh")
    with never_waiting():
        retitle(report, "Two")
        report.sections.all().delete()
    assert scored.stored()[report.pk][0] == "Start"  # Nor does a reader wait.
    working.finish()
    assert_converges()


def test_two_writers_of_one_reports_sections_do_not_wait_for_each_other(report):
    one, other = report.sections.all()
    with uncommitted(lambda: Section.objects.filter(pk=one.pk).update(score=10)), never_waiting():
        Section.objects.filter(pk=other.pk).update(score=20)
    assert_converges()


def test_an_earlier_entry_that_commits_later_is_not_lost(report):
    other = scored.report()
    drain()
    with uncommitted(lambda: retitle(report, "Queued first")):
        retitle(other, "Committed first")
        working = worker(after="claim")
    working.finish()
    assert_converges()


def test_a_report_that_joins_an_author_during_a_rename_gets_the_new_name(report):
    joined = scored.unsaved("Joined", by=scored.author("Bo"))
    rename = "UPDATE reports_author SET name = 'Renamed' WHERE name = 'Bo'"
    drain()

    # While the name is part of a unique key, the foreign key's check waits for the rename.
    execute("ALTER TABLE reports_author DROP CONSTRAINT reports_author_unique_name")
    try:
        with uncommitted(lambda: execute(rename)):
            joined.save()
            drain()
            assert scored.stored()[joined.pk][1] == "Bo"
    finally:
        with connection.schema_editor() as editor:
            editor.add_constraint(Author, Author._meta.constraints[0])
    assert_converges()


def test_a_report_that_joins_an_author_after_the_rename_was_drained_gets_it_too(report):
    bo = scored.author("Bo")
    with uncommitted(lambda: Report.objects.update(author=bo)):
        Author.objects.filter(pk=bo.pk).update(name="Renamed")
        drain()
    assert_converges()


def test_workers_take_different_parts_of_bulk_work_and_do_not_wait_for_each_other(report):
    other = scored.report()
    drain()
    retitle(report, "Held")
    as_bulk(FlatReport)
    holder = worker(after="refresh")
    retitle(other, "Free")
    as_bulk(FlatReport)
    run = Run(plans("reports.FlatReport")).drain()
    assert (run.rows, run.postponed) == (1, {})
    holder.finish()
    assert_converges()


def test_a_worker_passes_by_a_table_whose_edits_another_is_applying(report):
    retitle(report, "Held")
    holder = worker(after="refresh")
    retitle(report, "Later")
    run = Run(plans()).drain(seconds=30)
    assert (run.rows, run.postponed, run.seen.busy) == (0, {}, {plan_for(FlatReport)})
    holder.finish()
    assert_converges()


def test_a_truncating_writer_never_loses_a_deadlock_to_a_worker(report):
    retitle(report, "Pending")
    with transaction.atomic():
        execute("TRUNCATE reports_section")
        working = worker()
        working.wait_until_blocked_or_done()
        execute("SET LOCAL deadlock_timeout = 1; TRUNCATE reports_report CASCADE")
    assert working.finish().postponed
    assert_converges()


def test_a_worker_does_not_wait_for_ever_on_a_locked_outbox(report, settings):
    settings.FLATTEN = {"STATEMENT_TIMEOUT": 0.2}
    with uncommitted(lambda: execute("LOCK flatten_outbox")):
        assert "timeout" in str(worker().finish().errors["default"])


@pytest.mark.parametrize("in_bulk", [False, True])
def test_waiting_behind_a_stalled_worker_blames_no_row(report, settings, in_bulk):
    settings.FLATTEN = {"STATEMENT_TIMEOUT": 0.6, "MAX_ATTEMPTS": 1}
    retitle(report, "One")
    in_bulk and as_bulk(FlatReport)
    stalled = worker(after="refresh")
    retitle(report, "Two")
    in_bulk and as_bulk(FlatReport)
    for _ in range(5):
        assert not Run(plans("reports.FlatReport")).drain().rows
    assert not Failure.objects.exists()
    stalled.finish()
    assert_converges()


def test_a_retry_that_fails_late_does_not_bring_back_a_mended_failure(tables, settings):
    settings.FLATTEN = {"MAX_ATTEMPTS": 1}
    flat = tables.create(Product, name=("name", CharField(max_length=3)))
    product = Product.objects.create(sku="a", name="Too long")
    Run([plan_for(flat)]).drain()
    operations.retry(plan_for(flat), "test")
    failing = worker("shop.Flat", before="known_failures")
    Product.objects.update(name="Fit")
    assert batch(flat)
    failing.finish()
    assert values(flat, "name") == {product.pk: "Fit"}


def test_a_stale_failure_cannot_follow_a_newer_success(tables, settings):
    settings.FLATTEN = {"MAX_ATTEMPTS": 1}
    flat = tables.create(Product, name=("name", CharField(max_length=3)))
    drain()
    product = Product.objects.create(sku="a", name="Too long")
    failing = worker("shop.Flat", before="clock")
    Product.objects.update(name="Fit")
    succeeding = worker("shop.Flat")
    succeeding.wait_until_blocked_or_done()
    failing.finish(), succeeding.finish()
    assert values(flat, "name") == {product.pk: "Fit"}


def test_a_write_under_the_old_triggers_cannot_slip_past_the_new_definitions_rebuild(tables):
    product = Product.objects.create(sku="old", name="Name")
    tables.create(Product, text=("name", TextField()))
    drain()
    changed = tables.declare(Product, text=("sku", TextField()))
    with uncommitted(lambda: Product.objects.update(sku="new")):
        migrate = Elsewhere(lambda: install.sync("default"))
        migrate.wait_until_blocked_or_done()
        Run(plans()).drain()
    migrate.finish()
    assert values(changed, "text") == {product.pk: "new"}


def test_an_old_worker_in_mid_batch_cannot_overwrite_the_new_definitions_row(tables):
    product = Product.objects.create(sku="sku", name="Name")
    tables.create(Product, text=("name", TextField()))
    drain()
    Product.objects.update(name="Old definition")
    old = worker("shop.Flat", after="share_definition")
    changed = tables.declare(Product, text=("sku", TextField()))
    migrate = Elsewhere(lambda: (install.sync("default"), drain(changed)))
    migrate.wait_until_blocked_or_done()
    with never_waiting():  # Waiting for the batch keeps no writer out.
        Product.objects.update(name="Still the old definition")
    old.finish(), migrate.finish()
    assert values(changed, "text") == {product.pk: "sku"}


def test_an_old_worker_that_saw_work_before_the_deploy_leaves_it_alone(tables):
    product = Product.objects.create(sku="sku", name="Name")
    tables.create(Product, text=("name", TextField()))
    drain()
    Product.objects.update(name="Old definition")
    old = worker("shop.Flat", after="survey")
    changed = tables.declare(Product, text=("sku", TextField()))
    drain(changed)
    Product.objects.update(sku="newer")
    assert old.finish().rows == 0
    assert values(changed, "text") == {product.pk: "newer"}


def test_batches_see_the_latest_commit_though_the_default_is_repeatable_read(report):
    def drain_in_repeatable_read():
        execute("SET default_transaction_isolation = 'repeatable read'")
        Run(plans()).drain()

    retitle(report, "One")
    as_bulk(FlatReport)
    late = Elsewhere(drain_in_repeatable_read, after="claim")
    report.delete()
    as_bulk(FlatReport)
    assert batch(FlatReport, BULK)
    late.finish()
    assert not scored.stored()
    assert not queued(FlatReport).exists()


def test_verify_finds_no_drift_in_a_row_that_a_batch_is_writing(report):
    retitle(report, "In flight")
    working = worker(after="refresh")
    assert not list(verify.drift(plan_for(FlatReport)))
    working.finish()


def test_fresh_is_right_while_a_stalled_worker_holds_the_row(report):
    retitle(report, "In flight")
    working = worker(after="refresh")
    with never_waiting():
        assert FlatReport.objects.fresh().get().title == "In flight"
    working.finish()


def test_an_edit_goes_ahead_of_a_bulk_write_and_a_rebuild(report):
    scored.many(3000)
    operations.rebuild(plan_for(FlatReport), "test")
    retitle(report, "Edited")
    batches = []
    Run(plans(), on_outcome=lambda batch: batches.append(batch.keys)).drain()
    assert batches[0] == [str(report.pk)]


def test_a_steady_stream_of_edits_does_not_starve_a_rebuild(report, one_by_one):
    execute("DELETE FROM reports_flatreport")
    other = scored.report()
    operations.rebuild(plan_for(FlatReport), "test")
    titles = iter(range(20))

    def edit(batch):
        if report.pk not in scored.stored():
            retitle(other, str(next(titles)))

    Run(plans("reports.FlatReport"), on_outcome=edit).drain()
    drain()
    assert scored.stored() == scored.expected()


def test_a_drain_ends_though_edits_keep_coming_and_takes_them_down_the_whole_chain(report):
    days = iter(range(1, 30))

    def edit(outcome):
        if not outcome or outcome.target.plan.model is not FlatReport:
            Report.objects.update(published_on=date(2000 + next(days), 1, 1))

    edit(None)
    Run(plans(), on_outcome=edit).drain()
    assert queued(FlatReport).exists()
    assert MonthlyAuthors.objects.get().month == date(2001, 1, 1)


def test_an_edit_waits_for_one_batch_of_the_tables_that_read_its_own(report):
    days, tables = iter(range(1, 30)), []

    def edit(outcome):
        if outcome and outcome.target.is_flat:
            tables.append(outcome.target.plan.model)
        if not outcome or outcome.target.plan.model is MonthlyAuthors:
            Report.objects.update(published_on=date(2000 + next(days), 1, 1))

    edit(None)
    Run(plans(), on_outcome=edit).drain()
    assert tables[:4] == [FlatReport, MonthlyAuthors, FlatReport, MonthlyResults]


def test_the_table_stays_whole_through_a_rebuild(report, settings):
    settings.FLATTEN = {"BATCH_SIZE": 2}
    scored.many(9)
    drain()
    operations.rebuild(plan_for(FlatReport), "test")
    rebuild = worker(after="refresh")
    with never_waiting():
        assert scored.stored() == scored.expected()
    assert rebuild.finish().rows == 10
