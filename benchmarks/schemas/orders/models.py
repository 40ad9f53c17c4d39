"""A lean schema: so little is computed that the engine's own cost has nowhere to hide."""

from django.contrib.postgres.aggregates import ArrayAgg
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import F, Sum

from flatten.models import FlatModel, derived, source


class Customer(models.Model):
    name = models.TextField()


class Product(models.Model):
    price = models.IntegerField()


class Label(models.Model):
    name = models.TextField()


class Order(models.Model):
    customer = models.ForeignKey(Customer, models.CASCADE)
    number = models.IntegerField()
    labels = models.ManyToManyField(Label)


class Line(models.Model):
    order = models.ForeignKey(Order, models.CASCADE, related_name="lines")
    product = models.ForeignKey(Product, models.CASCADE)
    quantity = models.IntegerField()


class FlatOrder(FlatModel):
    order = source(Order)
    number = derived("number", models.IntegerField())
    customer_name = derived("customer__name", models.TextField())
    total = derived(
        Sum(F("lines__quantity") * F("lines__product__price")), models.BigIntegerField()
    )
    labels = derived(
        ArrayAgg("labels__name", order_by="labels__name"), ArrayField(models.TextField())
    )
