"""A row for each line in an invoice's JSON."""

from django.db import models

from flatten.models import Element, FlatModel, derived, source


class Customer(models.Model):
    name = models.TextField()


class Invoice(models.Model):
    customer = models.ForeignKey(Customer, models.CASCADE)
    data = models.JSONField()


class Line(FlatModel):
    invoice = source(Invoice, each="data__lines")
    customer = derived("customer__name", models.TextField())
    product = derived(Element("product"), models.TextField())
    amount = derived(Element("price__amount"), models.IntegerField())
