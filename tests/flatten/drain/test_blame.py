"""Whatever goes wrong with one row, the others land. An outage is no row's fault."""

import pytest
from django.contrib.postgres.search import SearchVector, SearchVectorField
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import F, Func, IntegerField, Q
from django.db.models.functions import Cast

from flatten.drain import bulk, entries
from flatten.drain.run import Run
from flatten.models.failures import Failure
from flatten.plan.registry import plans
from flatten.status import table_status
from flatten.testing import assert_no_drift, drain
from tests.flatten.tables import execute, queued
from tests.flatten.threads import worker
from tests.shop.models import Label, Product

committed = pytest.mark.django_db(transaction=True)
KILL = "PERFORM pg_terminate_backend(pg_backend_pid()); PERFORM pg_sleep(5)"


@pytest.fixture(autouse=True)
def quick_retries(settings):
    settings.FLATTEN = {"MAX_ATTEMPTS": 2, "RETRY_DELAY": 0}


@pytest.fixture
def failing(tables):
    """`failing(what)` makes a flat table that runs the PL/pgSQL `what` for a weight of 13."""

    def create(what, condition="$1 = 13"):
        execute(
            "CREATE OR REPLACE FUNCTION odd(int) RETURNS int LANGUAGE plpgsql IMMUTABLE "
            f"AS $$ BEGIN IF {condition} THEN {what}; END IF; RETURN $1; END $$"
        )
        flat = tables.create(Label, weight=(Func("weight", function="odd"), IntegerField()))
        drain()
        return flat

    yield create
    if not connection.in_atomic_block:
        execute("DROP FUNCTION IF EXISTS odd")


def labels(number, weight=1, prefix="good"):
    Label.objects.bulk_create(Label(name=f"{prefix}{n}", weight=weight) for n in range(number))


def work(runs=1):
    return [Run(plans("shop.Flat")).drain() for _ in range(runs)][-1]


def letters():
    assert not Failure.objects.filter(dead_at=None).exists()
    return dict(Failure.objects.values_list("key", "error"))


@pytest.mark.parametrize("code", ["42704", "0A000", "53200", "XX000", "40001", "55P03", "57014"])
@pytest.mark.parametrize("good", [0, 50])
def test_an_error_of_any_code_is_narrowed_down_to_its_row(failing, code, good):
    flat = failing(f"RAISE 'Odd' USING ERRCODE = '{code}'")
    Label.objects.create(name="bad", weight=13)
    labels(good)
    call_command("flatten", "drain")
    assert (flat.objects.count(), letters()) == (good, {"bad": "Odd"})


@pytest.mark.parametrize(
    ("expression", "field", "damage"),
    [
        (SearchVector("sku", config=F("name")), SearchVectorField(), "name = 'japanese'"),
        (Cast("price", IntegerField()), IntegerField(), "price = 'NaN'"),
    ],
)
def test_odd_values_in_real_data_stop_no_table(tables, expression, field, damage):
    flat = tables.create(Product, value=(expression, field))
    bad, *_ = Product.objects.bulk_create(Product(sku=n, name="english") for n in range(51))
    execute(f"UPDATE shop_product SET {damage} WHERE id = {bad.pk}")
    work()
    assert (flat.objects.count(), list(letters())) == (50, [str(bad.pk)])


def test_good_rows_land_behind_whole_batches_of_bad_ones(failing, settings):
    flat = failing("RAISE 'Odd' USING ERRCODE = '42704'")
    labels(120, weight=13, prefix="a")
    labels(101, prefix="z")
    settings.FLATTEN = {"MAX_ATTEMPTS": 1, "BATCH_SIZE": 100}
    work(runs=3)
    assert (flat.objects.count(), len(letters())) == (101, 120)


@committed
def test_a_constraint_that_is_checked_at_commit_is_blamed_on_its_row(tables):
    flat = tables.create(Label, Q(weight=1), weight=("weight", IntegerField()))
    Label.objects.create(name="bad")
    drain()
    execute(
        "CREATE TABLE pin (name text COLLATE any_case REFERENCES shop_flat "
        "DEFERRABLE INITIALLY DEFERRED); INSERT INTO pin VALUES ('bad')"
    )
    try:
        Label.objects.update(weight=2)
        labels(50)
        work()
        assert (flat.objects.count(), list(letters())) == (51, ["bad"])
    finally:
        execute("DROP TABLE pin")


@committed
@pytest.mark.parametrize("memory", [True, False], ids=["same worker", "new worker each time"])
def test_a_row_that_ends_its_connection_is_found(failing, monkeypatch, memory):
    flat = failing(KILL)
    if not memory:
        monkeypatch.setattr(entries, "lost_here", entries.deque(maxlen=0))
    Label.objects.create(name="bad", weight=13)
    labels(50)
    call_command("flatten", "drain")
    assert (flat.objects.count(), letters()) == (50, {"bad": bulk.FATAL})
    Label.objects.update(weight=2)
    drain()
    assert_no_drift()


@committed
def test_a_worker_remembers_a_loss_whose_trace_a_crash_erased(failing):
    flat = failing(KILL)
    labels(5)
    Label.objects.create(name="bad", weight=13)
    for _ in range(8):
        work()
        queued(flat).update(size=F("size"))  # A new version of the row, with no xmax.
    assert (flat.objects.count(), letters()) == (5, {"bad": bulk.FATAL})


@committed
def test_a_slow_row_under_a_transaction_timeout_is_found(failing):
    if connection.pg_version < 170000:
        what = "PERFORM pg_sleep(0.3); " + KILL  # What that setting does, where it exists.
    else:
        what = "PERFORM pg_sleep(5)"
        execute(f"ALTER DATABASE {connection.settings_dict['NAME']} SET transaction_timeout = 900")
    try:
        flat = failing(what)
        Label.objects.create(name="bad", weight=13)
        labels(50)
        connection.close()
        call_command("flatten", "drain")
    finally:
        execute(f"ALTER DATABASE {connection.settings_dict['NAME']} RESET ALL")
        connection.close()
    assert (flat.objects.count(), list(letters())) == (50, ["bad"])


@committed
@pytest.mark.parametrize("what", ["RAISE disk_full", KILL], ids=["error", "lost connection"])
@pytest.mark.parametrize("changed", [1, 20])
def test_an_outage_that_every_row_meets_blames_none(failing, what, changed):
    execute("CREATE TABLE outage ()")
    try:
        flat = failing(what, condition="EXISTS (SELECT FROM outage)")
        labels(30)
        drain()
        execute("INSERT INTO outage DEFAULT VALUES")
        Label.objects.filter(name__in=[f"good{n}" for n in range(changed)]).update(weight=2)
        run = work(runs=12)
        assert run.errors or run.postponed
        assert table_status(flat).pending == changed
        execute("DELETE FROM outage")
        assert (work().failed, Failure.objects.count()) == (0, 0)
        assert_no_drift(flat)
    finally:
        execute("DROP TABLE outage")


def test_an_outage_during_the_first_build_blames_no_row(failing, settings):
    failing("RAISE disk_full", condition="true")
    for number in range(3):
        Label.objects.create(name=f"good{number}")
    settings.FLATTEN = settings.FLATTEN | {"BATCH_SIZE": 1}
    assert work(runs=3).errors
    assert not Failure.objects.exists()


@committed
def test_two_chance_kills_of_one_row_cost_no_attempt(tables):
    flat = tables.create(Label, weight=("weight", IntegerField()))
    drain()
    labels(1)
    for _ in range(3):  # The first is not held against the key, as it had the batch of all edits.
        batch = worker("shop.Flat", before="refresh")
        execute("SELECT pg_terminate_backend(%s, 10000)", [batch.pid.result()])
        batch.finish()
    assert (work().failed, flat.objects.count()) == (0, 1)


def test_drain_fails_when_it_cannot_drain(tables):
    tables.create(Label, weight=("weight", IntegerField()))
    labels(1)
    execute("ALTER TABLE shop_flat RENAME weight TO away")
    with pytest.raises(CommandError, match=r"shop\.Flat still has work: column .*weight"):
        call_command("flatten", "drain")


@committed
def test_a_known_killer_takes_no_later_batch_down_with_it(failing):
    flat = failing(KILL)
    Label.objects.create(name="bad", weight=13)
    labels(50)
    call_command("flatten", "drain")
    execute("DELETE FROM shop_flat")
    call_command("flatten", "rebuild", "shop.Flat")
    assert work().rows == flat.objects.count() == 50
