"""Keys, names, relations and tables of every kind."""

from datetime import UTC, date, datetime

import pytest
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.contrib.postgres.aggregates import ArrayAgg
from django.contrib.postgres.fields import ArrayField
from django.core.management import call_command
from django.db import connection, models
from django.db.models import Count, F, IntegerField, Max, OuterRef, Q, Subquery, Sum, TextField
from django.db.models.functions import TruncDate
from django.utils import timezone

from flatten.drain.run import Run
from flatten.plan.registry import plan_for
from flatten.sql.transactions import digest
from flatten.status import dead_sources, table_status
from flatten.testing import drain
from tests.flatten.batches import list_rebuild
from tests.flatten.tables import execute, queued, values
from tests.shop.models import (
    Company,
    Currency,
    Customer,
    Label,
    Labelling,
    Order,
    Product,
    Profile,
    Region,
    Regular,
    Remark,
    Visit,
)


@pytest.fixture
def ann(db):
    return Customer.objects.create(number=1, name="Ann")


@pytest.mark.parametrize(
    "code", ["", "NULL", 'a"b', "it's", "a,b {c}", "back\\slash", "100%", "東"]
)
def test_any_text_is_a_key(tables, code):
    flat = tables.create(Region, name=("name", TextField()))
    drain()
    Region.objects.create(code=code, name="Here")
    assert flat.objects.fresh().get(pk=code).name == "Here"
    assert values(flat, "name") == {code: "Here"}
    Region.objects.all().delete()
    assert values(flat, "name") == {}


def test_the_admin_finds_a_failing_row_by_a_binary_key(tables, admin_client):
    class Blob(models.Model):
        id = models.BinaryField(primary_key=True)

        class Meta:
            app_label = "shop"

    tables.declared.add("Blob")
    with connection.schema_editor() as editor:
        editor.create_model(Blob)
    Blob.objects.create(id=b"ab")
    flat = tables.create(Blob, text=("id", models.CharField(max_length=1)))
    Run([plan_for(flat)]).drain()
    assert "This blob has no admin page" in admin_client.get("/admin/flatten/failure/").text


def test_a_table_may_have_a_name_that_a_query_could_use(tables):
    flat = tables.create(Customer, meta={"db_table": "gone"}, name=("name", TextField()))
    drain(flat)
    ann = Customer.objects.create(number=1, name="Ann")
    list_rebuild(flat)
    assert list(flat.objects.values_list("pk", "name")) == [(ann.pk, "Ann")]


def test_a_flat_table_and_its_columns_may_need_quoting(tables, ann):
    flat = tables.create(
        Customer,
        meta={"db_table": "Flat Table"},
        order=("name", TextField(db_column="Select Me")),
        key=("number", IntegerField()),
    )
    assert values(flat, "order", "key") == {ann.pk: ("Ann", 1)}


def test_a_legacy_table_with_a_fixed_width_key_and_a_quoted_column(tables):
    execute('CREATE TABLE shop_currency (code char(3) PRIMARY KEY, "Rate" int)')
    flat = tables.create(Currency, rate=("rate", IntegerField()))
    drain()
    Currency.objects.create(code="USD", rate=1)
    assert values(flat, "rate") == {"USD": 1}


def test_a_flat_table_may_be_in_another_schema(tables, ann):
    execute("CREATE SCHEMA reporting")
    flat = tables.create(
        Customer, meta={"db_table": '"reporting"."flat"'}, name=("name", TextField())
    )
    assert flat.objects.filter(name="Ann").fresh().filter(origin__number=1).count() == 1
    assert values(flat, "name") == {ann.pk: "Ann"}


def test_a_tie_between_two_collations_is_followed(tables, ann):
    Label.objects.create(name="ANN")
    weight = Subquery(Label.objects.filter(name=OuterRef("name")).values("weight"))
    flat = tables.create(Customer, weight=(weight, IntegerField()))
    drain()
    Label.objects.update(weight=7)
    assert values(flat, "weight") == {ann.pk: 7}


def test_a_self_reference_is_followed_both_ways(tables):
    flat = tables.create(
        Region,
        top=("parent__parent__name", TextField()),
        below=(Count("children__children"), IntegerField()),
    )
    for code, parent in [("a", None), ("b", "a"), ("c", "b")]:
        Region.objects.create(code=code, name=code, parent_id=parent)
    assert values(flat, "top", "below") == {"a": (None, 1), "b": (None, 0), "c": ("a", 0)}
    Region.objects.filter(code="a").update(name="Renamed")
    assert values(flat, "top")["c"] == "Renamed"
    Region.objects.filter(code="b").update(parent=None)
    assert values(flat, "top", "below") == dict.fromkeys("abc", (None, 0))


def test_two_paths_to_one_table_are_tracked_apart(tables, ann):
    flat = tables.create(
        Order, buyer=("customer__name", TextField()), payer=("payer__name", TextField())
    )
    bo = Customer.objects.create(number=2, name="Bo")
    order = Order.objects.create(customer=ann, payer=bo)
    drain()
    Customer.objects.filter(number=2).update(name="Bob")
    assert values(flat, "buyer", "payer") == {order.pk: ("Ann", "Bob")}
    Customer.objects.filter(number=1).update(number=3)
    Customer.objects.filter(number=2).update(number=1)  # The to_field now leads to Bob.
    assert values(flat, "buyer") == {order.pk: "Bob"}


def test_a_reverse_one_to_one_comes_and_goes(tables, ann):
    flat = tables.create(Customer, motto=("profile__motto", TextField()))
    assert values(flat, "motto") == {ann.pk: None}
    Profile.objects.create(customer=ann, motto="Onward")
    assert values(flat, "motto") == {ann.pk: "Onward"}
    Profile.objects.all().delete()
    assert values(flat, "motto") == {ann.pk: None}


def test_a_through_model_with_a_composite_key_orders_an_array(tables):
    labels = ArrayAgg("labellings__label__name", order_by="labellings__rank", default=[])
    flat = tables.create(
        Product, labels=(labels, ArrayField(TextField())), n=(Count("labellings"), IntegerField())
    )
    product = Product.objects.create(sku="p")
    for rank, name in enumerate("ab"):
        Labelling.objects.create(product=product, label=Label.objects.create(name=name), rank=rank)
    assert values(flat, "labels", "n") == {product.pk: (["a", "b"], 2)}
    Labelling.objects.update(rank=-F("rank"))
    assert values(flat, "labels") == {product.pk: ["b", "a"]}


def test_a_child_model_follows_its_parents_table_and_the_reverse(tables):
    child = tables.create(Company, name=("name", TextField()), n=(Count("orders"), IntegerField()))
    parent = tables.create(Customer, model="Parent", staff=("company__staff", IntegerField()))
    company = Company.objects.create(number=1, name="Co")
    drain()
    Customer.objects.update(name="Corp")
    Company.objects.update(staff=9)
    Order.objects.create(customer=company)
    assert values(child, "name", "n") == {company.pk: ("Corp", 1)}
    assert values(parent, "staff") == {company.pk: 9}


def test_the_definition_decides_the_rows_and_not_a_proxys_manager(tables, ann):
    flat = tables.create(Regular, name=("name", TextField()))
    drain()
    Customer.objects.update(hidden=True, name="Hidden")
    assert values(flat, "name") == {ann.pk: "Hidden"}


def test_another_apps_table_is_a_source(tables, ann):
    flat = tables.create(Customer, email=("user__email", TextField()))
    Customer.objects.update(user=User.objects.create(username="ann"))
    drain()
    User.objects.update(last_login=timezone.now())
    assert not queued(flat).exists()
    User.objects.update(email="ann@example.com")
    assert values(flat, "email") == {ann.pk: "ann@example.com"}


def test_a_generated_column_follows_the_columns_behind_it(tables, ann):
    flat = tables.create(Order, packed=("packed_weight", IntegerField()))
    order = Order.objects.create(customer=ann)
    drain()
    Order.objects.update(weight=5)
    assert values(flat, "packed") == {order.pk: 7}


def test_a_change_of_case_is_a_change_whatever_the_collation(tables):
    flat = tables.create(Region, name=("name", TextField(db_collation="any_case")))
    Region.objects.create(code="a", name="alice")
    drain()
    Region.objects.update(name="Alice")
    assert values(flat, "name") == {"a": "Alice"}
    assert flat.objects.fresh().filter(name="ALICE").exists()


def test_a_key_that_changes_only_its_case_keeps_one_row(tables):
    flat = tables.create(Label, weight=("weight", IntegerField()))
    Label.objects.create(name="red")
    drain()
    Label.objects.update(name="Red")
    assert values(flat, "weight") == {"Red": 1}


def test_a_json_column_without_equality_is_compared(tables, ann):
    execute("SET CONSTRAINTS ALL IMMEDIATE; ALTER TABLE shop_customer ALTER data TYPE json")
    flat = tables.create(Customer, size=("data__size", IntegerField()))
    drain()
    execute("""UPDATE shop_customer SET data = '{"size": 3}'""")
    assert values(flat, "size") == {ann.pk: 3}


def test_a_derived_foreign_key_neither_constrains_nor_cascades(tables, ann):
    region = Region.objects.create(code="r")
    Customer.objects.update(region=region)
    flat = tables.create(Customer, region=("region", models.ForeignKey(Region, models.PROTECT)))
    drain()
    assert flat.objects.select_related("region").get().region == region
    region.delete()
    execute("SET CONSTRAINTS ALL IMMEDIATE")
    assert flat.objects.get().region_id == "r"
    assert values(flat, "region") == {ann.pk: None}


def test_a_requests_time_zone_never_reaches_a_stored_value(tables, ann):
    order = Order.objects.create(customer=ann, placed_at=datetime(2020, 1, 1, 23, tzinfo=UTC))
    with timezone.override("Asia/Tokyo"):
        flat = tables.create(Order, day=(TruncDate("placed_at"), models.DateField()))
        assert values(flat, "day") == {order.pk: date(2020, 1, 1)}


def test_one_flat_table_is_the_source_of_another(tables, ann):
    lower = tables.create(Order, name=("customer__name", TextField()))
    upper = tables.create(lower, Q(name="Bo"), model="Upper", name=("name", TextField()))
    order = Order.objects.create(customer=ann)
    drain()
    assert not upper.objects.exists()
    Customer.objects.update(name="Bo")
    drain(upper)
    assert list(upper.objects.values_list("pk", "name")) == [(order.pk, "Bo")]


def test_dead_letters_lead_back_to_sources_with_uuid_keys(tables, ann, settings):
    settings.FLATTEN = {"MAX_ATTEMPTS": 1}
    flat = tables.create(Customer, name=("name", models.CharField(max_length=2)))
    call_command("flatten", "drain")
    assert list(dead_sources(flat)) == [ann]


class TestPartitions:
    @pytest.fixture
    def flat(self, tables, ann):
        execute(
            """
            CREATE TABLE shop_visit (id serial, customer_id uuid, year int, spent int)
            PARTITION BY LIST (year);
            CREATE TABLE visit_1 PARTITION OF shop_visit FOR VALUES IN (1);
            CREATE TABLE visit_2 PARTITION OF shop_visit FOR VALUES IN (2)
            """
        )
        flat = tables.create(
            Customer,
            spent=(Sum("visits__spent"), IntegerField()),
            year=(Max("visits__year"), IntegerField()),
        )
        Visit.objects.create(customer=ann, year=1, spent=10)
        drain()
        return flat

    @pytest.mark.parametrize(
        ("write", "row"),
        [
            ("UPDATE visit_1 SET spent = 11", (11, 1)),
            ("UPDATE shop_visit SET year = 2", (10, 2)),
            ("INSERT INTO visit_2 SELECT id, customer_id, 2, 5 FROM visit_1", (15, 2)),
            ("DELETE FROM visit_1", (None, None)),
            ("TRUNCATE visit_1", (None, None)),
        ],
    )
    def test_a_write_to_any_member_is_captured(self, flat, ann, write, row):
        execute(write)
        assert values(flat, "spent", "year") == {ann.pk: row}

    @pytest.mark.parametrize(
        ("change", "spent"),
        [
            ("DROP TABLE visit_1", None),
            ("ALTER TABLE shop_visit DETACH PARTITION visit_1", None),
            (
                "CREATE TABLE visit_3 AS SELECT id, customer_id, 3 AS year, spent FROM visit_1;"
                "ALTER TABLE visit_3 ALTER id SET NOT NULL;"
                "ALTER TABLE shop_visit ATTACH PARTITION visit_3 FOR VALUES IN (3)",
                20,
            ),
            (
                "CREATE TABLE visit_3 PARTITION OF shop_visit FOR VALUES IN (3);"
                "INSERT INTO visit_3 SELECT id, customer_id, 3, 1 FROM visit_1",
                11,
            ),
        ],
        ids=["drop", "detach", "attach", "create"],
    )
    def test_a_changed_set_of_partitions_is_noticed_without_migrate(self, flat, change, spent):
        execute(change)
        assert table_status(flat).triggers == "outdated"
        assert flat.objects.fresh().get().spent == spent
        call_command("flatten", "drain")
        assert table_status(flat).triggers == "ok"
        assert flat.objects.get().spent == spent


def test_a_function_may_return_a_fields_name(tables, ann):
    flat = tables.create(Customer, name=(lambda: "name", TextField()))
    assert values(flat, "name") == {ann.pk: "Ann"}


def test_a_filtered_relation_inside_a_subquery_is_followed(tables, ann):
    heavy = models.FilteredRelation("orders", condition=Q(orders__weight__gt=5))
    own = Customer.everyone.filter(pk=OuterRef("pk")).annotate(heavy=heavy)
    flat = tables.create(Customer, note=(Subquery(own.values("heavy__note")[:1]), TextField()))
    Order.objects.create(customer=ann, note="Careful")
    assert values(flat, "note") == {ann.pk: None}
    Order.objects.update(weight=6)
    assert values(flat, "note") == {ann.pk: "Careful"}


def test_a_generic_relation_written_as_a_subquery_keeps_models_apart(tables, ann):
    execute("CREATE TABLE shop_remark (id serial, content_type_id int, object_id int)")
    own = Remark.objects.filter(
        object_id=OuterRef("number"), content_type__app_label="shop", content_type__model="customer"
    )
    flat = tables.create(Customer, remarked=(models.Exists(own), models.BooleanField()))
    for model, remarked in [(User, False), (Customer, True)]:
        kind = ContentType.objects.get_for_model(model)
        Remark.objects.create(content_type=kind, object_id=ann.number)
        assert values(flat, "remarked") == {ann.pk: remarked}


def test_a_definition_is_the_same_on_every_supported_django(tables):
    """This runs on both, and another hash would mean a rebuild after upgrading Django."""
    orders = Order.objects.filter(customer=OuterRef("number"), lines__product__name__contains="x")
    flat = tables.declare(
        Customer,
        ~Q(paid_orders__weight=3),
        buys=(models.Exists(orders), models.BooleanField()),
        above=("region__parent__name", TextField()),
        notes=(ArrayAgg("orders__note", filter=Q(orders__weight=1)), ArrayField(TextField())),
    )
    assert digest(plan_for(flat).rows) == "5446ee108a49706e"
