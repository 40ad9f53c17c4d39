import pickle
import socket

import pytest
from asgiref.sync import async_to_sync
from django.db import DataError, NotSupportedError, connection, connections, transaction
from django.db.models import Count, Exists, F, IntegerField, OuterRef, Sum, Value

from flatten import operations
from flatten.drain.run import Run
from flatten.plan.queues import CURSORS, EDITS, RANGES
from flatten.plan.registry import cached_plan, plan_for, plans
from flatten.testing import drain
from reports.models import FlatReport, Report
from tests.flatten import scored
from tests.flatten.batches import UP_TO_THE_FIRST_PAGE, batch
from tests.flatten.tables import execute, queued, settle_constraints
from tests.shop.models import Label


@pytest.fixture
def fresh(drained):
    """One stored row, one changed, one deleted and one new."""
    scored.report("Stored", scores=[1])
    changed, deleted = scored.report("Changed", scores=[2]), scored.report("Deleted")
    drain()
    changed.sections.update(score=20)
    deleted.delete()
    scored.report("New", scores=[3])
    return FlatReport.objects.fresh()


def titles(rows):
    return [row.title for row in rows]


def test_it_filters_orders_counts_and_aggregates_as_if_drained(fresh):
    assert titles(fresh.order_by("-total_score")) == ["Changed", "New", "Stored"]
    assert titles(fresh.filter(total_score__gt=10)) == ["Changed"]
    assert titles(fresh.filter(title__contains="%")) == []
    assert fresh.filter(total_score=2).count() == 0
    assert fresh.aggregate(total=Sum("total_score")) == {"total": 24}
    assert list(fresh.values_list("author_name").annotate(Count("pk"))) == [("Ada", 3)]


def test_it_keeps_what_came_before_it(fresh):
    assert titles(FlatReport.objects.filter(total_score=20).order_by("pk").fresh()) == ["Changed"]


def test_it_joins_groups_and_nests(fresh):
    rows = fresh.select_related("team").annotate(n=Count("report__sections")).order_by("title")
    assert [(row.team.slug, row.n) for row in rows] == [("engine", 1)] * 3
    high = fresh.filter(total_score=20)
    assert titles(Report.objects.filter(pk__in=high.values("pk"))) == ["Changed"]
    assert titles(Report.objects.filter(Exists(high.filter(pk=OuterRef("pk"))))) == ["Changed"]
    assert titles(fresh.exclude(report__sections__score__lt=5)) == ["Changed"]


def test_rows_chosen_by_key_are_fresh_too(fresh):
    keys = list(Report.objects.values_list("pk", flat=True))
    assert scored.stored(fresh.filter(pk__in=keys)) == scored.expected()
    assert [fresh.get(pk=key).total_score for key in sorted(keys)] == [1, 20, 3]


def test_a_key_out_of_range_finds_nothing(fresh):
    assert not fresh.filter(pk=10**30).exists()


@pytest.mark.parametrize(
    "read",
    [
        lambda fresh: FlatReport.objects.filter(pk=-1) | fresh,
        lambda fresh: FlatReport.objects.all() & fresh,
        lambda fresh: fresh[:5] | fresh.filter(pk=-1),
        lambda fresh: fresh.only("pk"),
        lambda fresh: FlatReport.objects.defer("total_score").fresh(),
    ],
)
def test_it_never_falls_back_to_stored_values(fresh, read):
    assert sorted(row.total_score for row in read(fresh)) == [1, 3, 20]


def test_it_works_async(fresh):
    async def read():
        return await fresh.acount(), [row.title async for row in fresh.filter(total_score=20)]

    assert async_to_sync(read)() == (3, ["Changed"])


def test_it_can_be_cached(fresh):
    assert pickle.loads(pickle.dumps(fresh)).filter(total_score=20).count() == 1


def test_it_writes_nothing(fresh):
    with transaction.atomic():
        execute("SET TRANSACTION READ ONLY")
        assert len(fresh) == 3
        transaction.set_rollback(True)


@pytest.mark.parametrize(
    "write",
    [
        lambda rows: rows.update(title=""),
        lambda rows: rows.filter(title="New").delete(),
        lambda rows: rows.create(),
        lambda rows: rows.select_for_update(),
        lambda rows: async_to_sync(rows.aupdate)(title=""),
    ],
)
def test_it_is_read_only(fresh, write):
    with pytest.raises(NotSupportedError, match="read-only"):
        write(fresh)


def test_it_is_right_at_each_step_of_a_rebuild(fresh, one_by_one, monkeypatch):
    monkeypatch.setattr("flatten.drain.cursor.PER_PAGE", 2)
    queued(FlatReport).delete()
    plan = plan_for(FlatReport)
    operations.rebuild(plan, "test")
    for queue in (*UP_TO_THE_FIRST_PAGE, RANGES, RANGES, CURSORS, RANGES):
        assert batch(FlatReport, queue) or queue == EDITS  # That only finds it too large.
        assert scored.stored(fresh) == scored.expected()
        assert fresh.get(pk=Report.objects.get(title="New").pk).total_score == 3


def test_a_pending_row_that_fails_raises_and_a_retrying_one_is_served_stored(tables):
    flat = tables.create(Label, share=(Value(10) / F("weight"), IntegerField()))
    Label.objects.bulk_create([Label(name="bad"), Label(name="good")])
    drain()
    Label.objects.filter(name="bad").update(weight=0)
    with pytest.raises(DataError), transaction.atomic():
        list(flat.objects.fresh())
    assert flat.objects.fresh().get(pk="good").share == 10
    Run(plans()).drain()
    operations.retry(plan_for(flat), "test")
    assert flat.objects.fresh().get(pk="bad").share == 10


def test_code_with_another_definition_gets_its_own_values(tables):
    old = tables.create(Label, value=("weight", IntegerField()))
    Label.objects.create(name="a")
    tables.declare(Label, value=(F("weight") + 1, IntegerField()))
    drain()
    assert (old.objects.get().value, old.objects.fresh().get().value) == (2, 1)


@pytest.mark.parametrize("order", ["weight", "-weight", "pk"])
def test_a_sorted_page_uses_the_same_index_as_a_plain_read(tables, order):
    flat = tables.create(Label, weight=("weight", IntegerField(db_index=True)))
    Label.objects.bulk_create(Label(name=str(number), weight=number) for number in range(5000))
    drain()
    execute("ANALYZE shop_flat")
    plain, fresh = (
        rows.order_by(order)[:20].explain() for rows in (flat.objects, flat.objects.fresh())
    )
    scan = plain.splitlines()[1].split("->")[1].split("(cost")[0].strip()
    assert scan.startswith("Index Scan")
    assert scan in fresh
    assert "Merge Append" in fresh


@pytest.mark.parametrize("table", ["reports_section", "reports_flatreport"])
def test_a_reader_under_row_level_security_is_refused(fresh, table):
    role = f"reader_{connection.settings_dict['NAME']}"
    execute(f"CREATE ROLE {role}; GRANT SELECT ON ALL TABLES IN SCHEMA public TO {role}")
    settle_constraints()
    execute(f"ALTER TABLE {table} ENABLE ROW LEVEL SECURITY; SET LOCAL ROLE {role}")
    with pytest.raises(NotSupportedError, match=f'row-level security of "{table}"'):
        list(fresh)


@pytest.mark.django_db(transaction=True)
def test_a_serializable_transaction_that_may_write_is_refused(fresh):
    with transaction.atomic():
        execute("SET TRANSACTION ISOLATION LEVEL SERIALIZABLE, READ ONLY")
        assert fresh.count() == 3
    with transaction.atomic():
        execute("SET TRANSACTION ISOLATION LEVEL SERIALIZABLE")
        with pytest.raises(NotSupportedError, match="SERIALIZABLE"):
            fresh.count()


@pytest.mark.django_db(transaction=True)
def test_a_replica_serves_it_to_a_new_process_while_the_primary_is_down(fresh):
    primary = connections["default"]
    cached_plan.cache_clear()
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        down = primary.settings_dict | {"HOST": "127.0.0.1", "PORT": held.getsockname()[1]}
        replica = connections["replica"] = type(primary)(primary.settings_dict, "replica")
        connections["default"] = type(primary)(down)
        try:
            rows = FlatReport.objects.using("replica").fresh()
            assert sorted(row.total_score for row in rows) == [1, 3, 20]
        finally:
            connections["default"] = primary
            replica.close()
            del connections["replica"]


def test_a_few_keys_are_right_in_a_long_queue_and_a_failing_one_is_served_stored(tables):
    flat = tables.create(Label, share=(Value(10) / F("weight"), IntegerField()))
    Label.objects.bulk_create(Label(name=name) for name in ("changed", "same", "failing", "gone"))
    Run([plan_for(flat)]).drain()
    Label.objects.filter(name="failing").update(weight=0)
    Run([plan_for(flat)]).drain()
    Label.objects.bulk_create(Label(name=str(number), weight=5) for number in range(200))
    Label.objects.filter(name="changed").update(weight=2)
    Label.objects.filter(name="gone").delete()
    rows = flat.objects.fresh().values_list("pk", "share")
    wanted = {"changed": 5, "same": 10, "7": 2}
    assert dict(rows.filter(pk__in=[*wanted, "gone"])) == wanted
    assert rows.get(pk="failing") == ("failing", 10)
