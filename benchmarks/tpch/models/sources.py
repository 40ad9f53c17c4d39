"""TPC-H's eight tables. The fields are in the order of the generated files' columns."""

from typing import Any

from django.db import models
from django.db.models import CASCADE, DateField, ForeignKey, IntegerField, TextField


def decimal(places: int = 2) -> Any:
    return models.DecimalField(max_digits=13 + places, decimal_places=places)


class Region(models.Model):
    id = IntegerField(primary_key=True)
    name = TextField()
    comment = TextField()


class Nation(models.Model):
    id = IntegerField(primary_key=True)
    name = TextField()
    region = ForeignKey(Region, CASCADE)
    comment = TextField()


class Supplier(models.Model):
    id = IntegerField(primary_key=True)
    name = TextField()
    address = TextField()
    nation = ForeignKey(Nation, CASCADE)
    phone = TextField()
    balance = decimal()
    comment = TextField()


class Customer(models.Model):
    id = IntegerField(primary_key=True)
    name = TextField()
    address = TextField()
    nation = ForeignKey(Nation, CASCADE)
    phone = TextField()
    balance = decimal()
    segment = TextField()
    comment = TextField()


class Part(models.Model):
    id = IntegerField(primary_key=True)
    name = TextField()
    maker = TextField()
    brand = TextField()
    type = TextField()
    size = IntegerField()
    container = TextField()
    retail_price = decimal()
    comment = TextField()


class PartSupp(models.Model):
    pk = models.CompositePrimaryKey("part", "supplier")
    part = ForeignKey(Part, CASCADE, db_index=False)
    supplier = ForeignKey(Supplier, CASCADE)
    available = IntegerField()
    cost = decimal()
    comment = TextField()


class Order(models.Model):
    id = IntegerField(primary_key=True)
    customer = ForeignKey(Customer, CASCADE, related_name="orders")
    status = TextField()
    total_price = decimal()
    placed_on = DateField()
    priority = TextField()
    clerk = TextField()
    ship_priority = IntegerField()
    comment = TextField()


class LineItem(models.Model):
    pk = models.CompositePrimaryKey("order", "number")
    order = ForeignKey(Order, CASCADE, related_name="lines", db_index=False)
    part = ForeignKey(Part, CASCADE)
    supplier = ForeignKey(Supplier, CASCADE)
    number = IntegerField()
    quantity = decimal()
    price = decimal()
    discount = decimal()
    tax = decimal()
    return_flag = TextField()
    status = TextField()
    shipped_on = DateField()
    due_on = DateField()
    received_on = DateField()
    instructions = TextField()
    mode = TextField()
    comment = TextField()
