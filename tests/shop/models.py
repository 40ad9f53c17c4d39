from uuid import uuid4

from django.db import models
from django.db.models import CASCADE, DO_NOTHING, SET_NULL, F


class Region(models.Model):
    code = models.CharField(primary_key=True, max_length=20, db_column="Region Code")
    name = models.TextField(db_collation="any_case")
    parent = models.ForeignKey("self", SET_NULL, null=True, related_name="children")

    class Meta:
        db_table = "Shop's Regions"


class Visible(models.Manager):
    def get_queryset(self):
        return super().get_queryset().filter(hidden=False)


class Customer(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    number = models.IntegerField(unique=True)
    name = models.TextField()
    region = models.ForeignKey(Region, SET_NULL, null=True, related_name="customers")
    user = models.ForeignKey(
        "auth.User", DO_NOTHING, null=True, db_constraint=False, related_name="+"
    )
    data = models.JSONField(default=dict)
    hidden = models.BooleanField(default=False)

    objects = Visible()
    everyone = models.Manager()


class Regular(Customer):
    class Meta:
        proxy = True


class Company(Customer):
    staff = models.IntegerField(default=1)


class Profile(models.Model):
    customer = models.OneToOneField(Customer, CASCADE, related_name="profile")
    motto = models.TextField()


class Label(models.Model):
    name = models.TextField(primary_key=True, db_collation="any_case")
    weight = models.IntegerField(default=1)


class Product(models.Model):
    sku = models.CharField(max_length=20, unique=True)
    name = models.TextField()
    price = models.DecimalField(max_digits=8, decimal_places=2, null=True)
    labels = models.ManyToManyField(Label, through="Labelling", related_name="products")

    class Meta:
        ordering = ["name"]


class Labelling(models.Model):
    pk = models.CompositePrimaryKey("product", "label")
    product = models.ForeignKey(Product, CASCADE, related_name="labellings")
    label = models.ForeignKey(Label, CASCADE, related_name="labellings")
    rank = models.IntegerField(default=0)


class Order(models.Model):
    customer = models.ForeignKey(Customer, CASCADE, to_field="number", related_name="orders")
    payer = models.ForeignKey(Customer, SET_NULL, null=True, related_name="paid_orders")
    status = models.TextField(default="new")
    placed_at = models.DateTimeField(null=True)
    note = models.TextField(default="")
    weight = models.IntegerField(default=0)
    packed_weight = models.GeneratedField(
        expression=F("weight") + 2, output_field=models.IntegerField(), db_persist=True
    )


class Line(models.Model):
    order = models.ForeignKey(Order, CASCADE, db_column="order", related_name="lines")
    product = models.ForeignKey(Product, SET_NULL, null=True, to_field="sku", related_name="lines")
    quantity = models.IntegerField(default=1)


class Unmanaged(models.Model):
    """Tests that need these tables create them, inside their own transaction."""

    class Meta:
        abstract = True
        managed = False


class Visit(Unmanaged):
    customer = models.ForeignKey(Customer, DO_NOTHING, related_name="visits")
    year = models.IntegerField()
    spent = models.IntegerField()


class Remark(Unmanaged):
    content_type = models.ForeignKey("contenttypes.ContentType", DO_NOTHING, related_name="+")
    object_id = models.IntegerField()


class Code(models.Field):
    def db_type(self, connection):
        return "char(3)"


class Currency(Unmanaged):
    code = Code(primary_key=True)
    rate = models.IntegerField(db_column='"Rate"')


class Moment(Unmanaged):
    at = models.DateTimeField(primary_key=True)
    rate = models.IntegerField()


class Span(Unmanaged):
    at = models.DurationField(primary_key=True)
    rate = models.IntegerField()


class Day(Unmanaged):
    at = models.DateField(primary_key=True)
    rate = models.IntegerField()
