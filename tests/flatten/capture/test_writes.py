"""However a source is written, the flat table ends equal to an independent computation."""

import io
from decimal import Decimal

import pytest
from django.db import connection, transaction
from django.db.backends.postgresql.psycopg_any import is_psycopg3
from django.db.models import BooleanField, Exists, F, IntegerField
from django.db.models.deletion import Collector

from flatten.capture import triggers
from flatten.drain.run import Run
from flatten.plan.registry import plans
from flatten.status import table_status
from flatten.testing import assert_no_drift, drain
from reports.models import Author, FlatReport, Report, Section, Tag, Team
from tests.flatten import scored
from tests.flatten.scored import assert_right
from tests.flatten.tables import execute, queued, settle_constraints, values
from tests.shop.models import Label, Product


@pytest.fixture
def first(drained):
    made = scored.report("First", scores=[5, 5, 5], tags=["a", "b"])
    scored.report("Second", scores=["0.1", "0.2"], tags=["b"], by=scored.author("Bo"))
    drain()
    return made


@pytest.fixture
def second(first):
    return Report.objects.get(title="Second")


def test_two_relations_do_not_multiply_each_other(first):
    assert scored.stored()[first.pk] == ("First", "Ada", 3, Decimal(15), ["a", "b"])


def test_a_bare_report_has_no_tags_no_sections_and_no_total(drained):
    bare = scored.report("Bare", scores=[])
    drain()
    assert scored.stored() == {bare.pk: ("Bare", "Ada", 0, None, [])}


def save(first, second):
    first.title = "Saved"
    first.save()


def copy(first, second):
    statement = "COPY reports_section (report_id, name, score) FROM STDIN"
    data = f"{first.pk}\tCopied\t7\n{second.pk}\tCopied\t8\n"
    with connection.cursor() as cursor:
        if is_psycopg3:
            with cursor.copy(statement) as stream:
                stream.write(data)
        else:
            cursor.copy_expert(statement, io.StringIO(data))


def upsert(first, second):
    again = scored.unsaved("Upserted")
    again.pk = first.pk
    Report.objects.bulk_create(
        [again, scored.unsaved("New")],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["title"],
    )


def bulk_update(first, second):
    sections = list(Section.objects.all())
    for number, section in enumerate(sections):
        section.score = number
    Section.objects.bulk_update(sections, ["score"])


def change_primary_key(first, second):
    for table, column in [("report", "id"), ("section", "report_id"), ("report_tags", "report_id")]:
        execute(f"UPDATE reports_{table} SET {column} = -{column} WHERE {column} = %s", [first.pk])


def swap_scores(first, second):
    one, other = first.sections.first(), second.sections.first()
    one.score, other.score = other.score, one.score
    Section.objects.bulk_update([one, other], ["score"])


def cascade_in_the_database(first, second):
    settle_constraints()
    execute(
        "ALTER TABLE reports_report_tags "
        "ADD FOREIGN KEY (tag_id) REFERENCES reports_tag ON DELETE CASCADE"
    )
    execute("DELETE FROM reports_tag WHERE name = 'b'")


def truncate(tables):
    def write(first, second):
        settle_constraints()
        execute(f"TRUNCATE {tables} CASCADE")

    return write


WRITES = {
    "save": save,
    "update": lambda *_: Section.objects.update(score=F("score") + 1),
    "bulk create": lambda *_: scored.many(2500),
    "bulk update": bulk_update,
    "raw SQL": lambda *_: execute("UPDATE reports_report SET title = title || '!'"),
    "writing CTE": lambda *_: execute(
        "WITH gone AS (DELETE FROM reports_section RETURNING report_id) "
        "UPDATE reports_report SET title = 'Emptied' WHERE id IN (SELECT report_id FROM gone)"
    ),
    "COPY": copy,
    "ON CONFLICT": upsert,
    "moved section": lambda a, b: a.sections.filter(pk=a.sections.first().pk).update(report=b),
    "swapped scores": swap_scores,
    "score set to null": lambda a, b: a.sections.update(score=None),
    "deleted section": lambda a, b: a.sections.first().delete(),
    "deleted report": lambda a, b: a.delete(),
    "changed primary key": change_primary_key,
    "cascade from the team": lambda *_: Team.objects.all().delete(),
    "cascade in the database": cascade_in_the_database,
    "tag added": lambda a, b: b.tags.add(scored.tag("c")),
    "tag removed": lambda a, b: a.tags.remove(scored.tag("a")),
    "report added to a tag": lambda a, b: scored.tag("a").reports.add(b),
    "tag cleared of reports": lambda *_: scored.tag("b").reports.clear(),
    "renamed tag": lambda *_: Tag.objects.filter(name="b").update(name="0"),
    "deleted tag": lambda *_: scored.tag("b").delete(),
    "renamed author": lambda *_: Author.objects.filter(name="Ada").update(name="Ida"),
    "other author": lambda a, b: Report.objects.update(author=b.author),
    "TRUNCATE of sections": truncate("reports_section"),
    "TRUNCATE of authors": truncate("reports_author"),
}


@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
def test_the_flat_table_follows(write, first, second):
    before = scored.expected()
    write(first, second)
    assert scored.expected() != before
    assert_right()


def test_a_truncated_flat_table_is_refilled(first):
    execute("TRUNCATE reports_flatreport")
    assert_right()


def test_one_save_of_a_report_with_its_sections_and_tags_is_one_change(first):
    scored.report(tags=["a"])
    assert queued(FlatReport).count() == 1


def test_a_write_that_repeats_a_rolled_back_one_is_captured(first):
    with transaction.atomic():
        first.sections.update(score=0)
        transaction.set_rollback(True)
    first.sections.update(score=0)
    assert_right()


def test_a_rollback_leaves_no_trace(first):
    with transaction.atomic():
        first.sections.update(score=0)
        assert queued(FlatReport).exists()
        transaction.set_rollback(True)
    assert not queued(FlatReport).exists()
    assert scored.stored() == scored.expected()


@pytest.mark.parametrize("reports", [0, 200])
def test_an_update_of_nothing_that_is_read_queues_nothing(first, reports):
    scored.many(reports)
    drain()
    Report.objects.update(version=F("version") + 1)
    Report.objects.update(title=F("title"))
    Report.objects.filter(title="No such").update(title="Other")
    assert not queued(FlatReport).exists()


def test_repeated_changes_refresh_a_row_once(first):
    for number in range(20):
        Report.objects.filter(pk=first.pk).update(title=str(number))
    assert Run(plans("reports.FlatReport")).drain().summary == {
        "batches": 1,
        "rows": 1,
        "written": 1,
        "failed": 0,
    }


def test_a_bulk_write_to_several_tables_refreshes_each_row_once(drained):
    reports = scored.many(1500)
    Section.objects.bulk_create(Section(report=report, score=1) for report in reports)
    drain()
    Report.objects.update(title="Changed")
    Section.objects.update(score=2)
    assert Run(plans("reports.FlatReport")).drain().rows == 1500
    assert scored.stored() == scored.expected()


def test_a_change_that_was_undone_writes_nothing(first):
    place = execute("SELECT ctid FROM reports_flatreport ORDER BY 1")
    first.sections.update(score=1)
    first.sections.update(score=5)
    assert Run(plans("reports.FlatReport")).drain().rows == 1
    assert execute("SELECT ctid FROM reports_flatreport ORDER BY 1") == place


def test_a_large_fan_out_goes_in_bounded_batches(first, settings):
    settings.FLATTEN = {"BATCH_SIZE": 3}
    scored.many(131)  # With the first, whole entries: a short one may share the next one's batch.
    drain()
    Author.objects.filter(name="Ada").update(name="Ida")
    sizes = []
    Run(
        plans("reports.FlatReport"),
        on_outcome=lambda batch: sizes.append(len(batch.keys)),
    ).drain()
    assert (sum(sizes), max(sizes)) == (132, 3)
    assert scored.stored() == scored.expected()


def test_sections_are_still_deleted_without_being_fetched(first):
    assert Collector("default").can_fast_delete(Section.objects.all())


def test_a_role_that_may_write_only_the_sources_is_captured(first):
    role = f"writer_{connection.settings_dict['NAME']}"
    execute(f"CREATE ROLE {role}; GRANT SELECT, UPDATE ON reports_report TO {role}")
    execute(f"SET ROLE {role}; SET search_path = pg_temp")
    execute("CREATE TEMP TABLE flatten_outbox (decoy int)")
    execute("UPDATE public.reports_report SET title = 'By another role'")
    execute("DROP TABLE flatten_outbox; RESET ROLE; RESET search_path")
    assert_right()


def test_an_update_of_many_wide_rows_reads_none_of_their_text(drained):
    reports = scored.many(200)
    execute(
        "INSERT INTO reports_section (report_id, name, notes) SELECT unnest(%s), 'Wide', "
        "(SELECT string_agg(md5(n::text), '') FROM generate_series(1, 150) AS n)",
        [[report.pk for report in reports]],
    )
    drain()
    toast = "SELECT pg_stat_get_xact_blocks_fetched(reltoastrelid) FROM pg_class WHERE relname = %s"
    before = execute(toast, ["reports_section"])
    execute("UPDATE reports_section SET id = id")
    assert execute(toast, ["reports_section"]) == before
    execute("UPDATE reports_section SET notes = reverse(notes)")  # Of the same size as before.
    drain()
    assert_no_drift()


@pytest.fixture
def labels(tables, monkeypatch):
    """A flat table whose sources hold 2,000 rows, of which 300 may be a large share."""
    monkeypatch.setattr(triggers, "SWEEPING_ROWS", 300)
    monkeypatch.setattr(triggers, "SAMPLE", 50)
    Label.objects.bulk_create(Label(name=f"{number:04}") for number in range(2000))
    execute("ALTER TABLE shop_label ADD unread int; ANALYZE shop_label")
    flat = tables.create(Label, weight=("weight", IntegerField()))
    drain()
    return flat


@pytest.mark.parametrize(
    ("statement", "rebuilds", "keys"),
    [
        ("INSERT INTO shop_label SELECT 'new' || n, n FROM generate_series(1, 600) AS n", 1, 0),
        ("UPDATE shop_label SET weight = 2", 1, 0),
        ("DELETE FROM shop_label WHERE name >= '1000'", 1, 0),
        ("DELETE FROM shop_label WHERE name >= '1600'", 0, 400),
        ("UPDATE shop_label SET unread = 1", 0, 0),
        ("UPDATE shop_label SET weight = CASE name WHEN '1999' THEN 2 ELSE weight END", 0, 1),
    ],
)
def test_a_write_that_changes_a_large_share_of_the_sources_queues_a_rebuild(
    labels, statement, rebuilds, keys
):
    execute(f"SET LOCAL jit = on; {statement}")
    entries = queued(labels)
    assert entries.filter(route="*").count() == rebuilds
    assert sum(len(entry.keys) for entry in entries) == keys
    assert table_status(labels).behind == bool(rebuilds or keys)
    assert execute("SHOW jit") == [("on",)]
    assert values(labels, "weight") == dict(Label.objects.values_list("name", "weight"))


def test_a_trigger_uses_no_subtransaction_id(first):
    """Past 64 of them, every snapshot on the server gets slow."""
    writers = "SELECT xmin::text FROM flatten_outbox UNION SELECT xmin::text FROM reports_section"
    first.sections.update(score=9)
    assert len(execute(f"{writers} WHERE report_id = %s", [first.pk])) == 1


@pytest.mark.parametrize("rows", [1, 5, 150])
def test_a_table_that_no_key_ties_queues_one_rebuild_for_a_write_of_any_size(tables, rows):
    heavy = Exists(Label.objects.filter(weight__gt=1))
    execute("ALTER TABLE shop_label ADD unread int")
    flat = tables.create(Product, rebuild_on=[Label], heavy=(heavy, BooleanField()))
    product = Product.objects.create(sku="a", name="A")
    for statement, rebuilds, is_heavy in [
        (f"INSERT INTO shop_label SELECT n, 1 FROM generate_series(1, {rows}) AS n", 1, False),
        ("UPDATE shop_label SET unread = 1", 0, False),
        ("UPDATE shop_label SET weight = 2", 1, True),
        ("DELETE FROM shop_label", 1, False),
        ("DELETE FROM shop_label", 0, False),
    ]:
        drain()
        execute(statement)
        assert queued(flat).count() == rebuilds
        assert values(flat, "heavy") == {product.pk: is_heavy}
