"""A bad row is set apart, retried, and ends as a dead letter. Nothing else costs an attempt."""

from datetime import datetime, timedelta

import pytest
from django.db import DataError, connection, transaction
from django.db.models import CheckConstraint, F, Func, IntegerField, Q, SmallIntegerField, Value

from flatten import operations
from flatten.drain.run import Run
from flatten.models.failures import Failure
from flatten.plan.registry import plan_for, plans
from flatten.status import table_status
from flatten.testing import assert_no_drift, drain
from tests.flatten.tables import execute, queued, values
from tests.flatten.threads import worker
from tests.processes import wait_until
from tests.shop.models import Label


def labels(number, weight=1):
    Label.objects.bulk_create(Label(name=f"k{n}", weight=weight) for n in range(number))


def weigh(name, weight):
    Label.objects.filter(name=name).update(weight=weight)


def counts(model):
    status = table_status(model)
    return status.pending, status.retrying, status.dead


def run():
    return Run(plans()).drain()


def retry_now(model):
    operations.retry(plan_for(model), "test")
    return run()


@pytest.fixture
def flat(tables, settings):
    settings.FLATTEN = {"MAX_ATTEMPTS": 3, "RETRY_DELAY": 100}
    flat = tables.create(
        Label,
        meta={"constraints": [CheckConstraint(condition=~Q(weight=13), name="unlucky")]},
        weight=("weight", SmallIntegerField()),
        share=(Value(100) / F("weight"), IntegerField()),
    )
    labels(300)
    drain()
    return flat


@pytest.mark.parametrize(
    ("weight", "error"), [(0, "division by zero"), (99999, "out of range"), (13, "unlucky")]
)
def test_a_bad_row_keeps_its_last_good_values_and_the_others_land(flat, weight, error):
    Label.objects.update(weight=2)
    weigh("k150", weight)
    run()
    assert flat.objects.filter(weight=2).count() == 299
    assert flat.objects.get(pk="k150").weight == 1
    failure = Failure.objects.get()
    assert (failure.table, failure.key, failure.attempts) == ("shop.Flat", "k150", 1)
    assert error in failure.error
    assert counts(flat) == (0, 1, 0)


def test_retries_back_off_and_end_in_a_dead_letter_with_every_attempt(flat):
    weigh("k1", 0)
    run()
    for seconds in (100, 200):
        failure = Failure.objects.get()
        assert 1 <= (failure.due_at - failure.failed_at) / timedelta(seconds=seconds) <= 1.25
        assert run().failed == 0  # It is not due yet.
        assert retry_now(flat).failed == 1
    letter = Failure.objects.get()
    assert (counts(flat), letter.due_at) == ((0, 0, 1), None)
    assert [attempt["error"] for attempt in letter.history] == ["division by zero"] * 3
    times = [datetime.fromisoformat(attempt["at"]) for attempt in letter.history]
    assert times == sorted(set(times))


def test_a_burst_of_changes_does_not_use_up_a_rows_retries(flat):
    for weight in (0, 13, 0, 99999):
        weigh("k1", weight)
        assert run().failed == 1
    failure = Failure.objects.get()
    assert (failure.attempts, failure.error) == (1, "smallint out of range")


def test_rows_that_fail_together_do_not_retry_together(flat):
    Label.objects.filter(name__in=["k1", "k2", "k3"]).update(weight=0)
    run()
    assert len({each.due_at - each.failed_at for each in Failure.objects.all()}) == 3


@pytest.mark.parametrize("fix", [lambda: weigh("k1", 5), Label.objects.filter(name="k1").delete])
def test_a_later_change_tries_a_dead_letter_again_and_success_clears_it(flat, settings, fix):
    settings.FLATTEN = {"MAX_ATTEMPTS": 1}
    weigh("k1", 0)
    run()
    weigh("k1", 13)
    run()
    assert (counts(flat), Failure.objects.get().attempts) == ((0, 0, 1), 2)
    fix()
    run()
    assert_no_drift(flat)


def test_a_truncate_clears_the_dead_letter_of_a_row_that_was_never_built(flat, settings):
    settings.FLATTEN = {"MAX_ATTEMPTS": 1}
    Label.objects.create(name="never", weight=0)
    run()
    execute("TRUNCATE shop_label CASCADE")
    run()
    assert counts(flat) == (0, 0, 0)


def test_retry_clears_a_dead_letter_whose_cause_is_gone(flat, settings):
    settings.FLATTEN = {"MAX_ATTEMPTS": 1}
    weigh("k1", 13)
    run()
    execute("ALTER TABLE shop_flat DROP CONSTRAINT unlucky")
    assert run().rows == 0
    assert retry_now(flat).rows == 1
    assert values(flat, "weight")["k1"] == 13


def test_when_every_row_of_bulk_work_fails_each_costs_one_attempt_and_other_tables_move(
    flat, tables, settings, monkeypatch
):
    other = tables.create(Label, model="Other", weight=("weight", IntegerField()))
    drain()
    settings.FLATTEN = settings.FLATTEN | {"BATCH_SIZE": 50}
    monkeypatch.setattr("flatten.drain.bulk.SLICE", 0)
    Label.objects.filter(name__in=[f"k{n}" for n in range(100)]).update(weight=0)
    order = []
    Run(plans(), on_outcome=lambda batch: order.append(batch.target.plan.model)).drain()
    assert other in order[:3]
    assert len(order) < 2 * 100
    assert list(Failure.objects.values_list("attempts", flat=True)) == [1] * 100


def test_a_row_that_times_out_alone_ends_as_a_dead_letter(tables, settings):
    execute(
        "CREATE FUNCTION slow(int) RETURNS int LANGUAGE plpgsql IMMUTABLE "
        "AS 'BEGIN IF $1 > 1 THEN PERFORM pg_sleep(60); END IF; RETURN $1; END'"
    )
    flat = tables.create(Label, weight=(Func("weight", function="slow"), IntegerField()))
    drain()
    settings.FLATTEN = {"STATEMENT_TIMEOUT": 0.5, "MAX_ATTEMPTS": 2, "RETRY_DELAY": 0}
    labels(8)
    weigh("k3", 2)
    run()
    assert (flat.objects.count(), counts(flat)) == (7, (0, 0, 1))
    assert "timeout" in Failure.objects.get(key="k3").error


def test_a_missing_column_costs_no_attempt(flat):
    weigh("k1", 2)
    execute("ALTER TABLE shop_flat RENAME share TO away")
    assert "share" in str(run().errors["shop.Flat"])
    assert counts(flat) == (1, 0, 0)


def test_rows_hidden_by_a_policy_are_not_taken_for_deleted(flat):
    role = f"limited_{connection.settings_dict['NAME']}"
    weigh("k1", 2)
    execute(f"CREATE ROLE {role}; GRANT ALL ON ALL TABLES IN SCHEMA public TO {role}")
    execute(f"ALTER TABLE shop_label ENABLE ROW LEVEL SECURITY; SET LOCAL ROLE {role}")
    assert "row-level security" in str(run().errors["shop.Flat"])
    assert flat.objects.count() == 300


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("interruption", ["pg_cancel_backend", "pg_terminate_backend"])
def test_an_interrupted_statement_costs_no_attempt(tables, interruption):
    flat = tables.create(Label, weight=("weight", IntegerField()))
    labels(1)
    drain()
    weigh("k0", 2)
    with transaction.atomic():
        flat.objects.select_for_update().get()
        batch = worker("shop.Flat")
        wait_until(batch.is_blocked)
        execute(f"SELECT {interruption}(%s)", [batch.pid.result()])
        batch.finish()
    assert counts(flat) == (1, 0, 0)
    assert values(flat, "weight") == {"k0": 2}


@pytest.mark.django_db(transaction=True)
def test_a_failed_rollback_does_not_hide_the_first_error(tables):
    flat = tables.create(Label, share=(Value(1) / F("weight"), IntegerField()))
    drain()
    labels(1, weight=0)

    def lose_the_connection_after_an_error(execute, *args):
        try:
            return execute(*args)
        except DataError:
            connection.connection.close()
            raise

    with connection.execute_wrapper(lose_the_connection_after_an_error):
        outcome = run()
    assert "division by zero" in str(outcome.postponed)
    assert queued(flat).exists()
    Label.objects.all().delete()


def test_the_test_helper_raises_for_a_failing_row(flat):
    weigh("k1", 0)
    with pytest.raises(AssertionError, match="1 pending"):
        assert_no_drift()
    with pytest.raises(DataError, match="division by zero") as raised:
        drain()
    assert "'k1'" in raised.value.__notes__[0]
    with pytest.raises(AssertionError, match="fails for key 'k1'"):
        assert_no_drift()


def test_the_test_helper_leaves_the_tests_own_settings_as_they_were(flat):
    query = "SELECT name, setting FROM pg_settings"
    before = execute(query)
    weigh("k1", 2)
    drain()
    assert execute(query) == before
