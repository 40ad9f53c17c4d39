"""Order lines, grouped in three ways."""

from django.db import models
from django.db.models import Avg, Count, F, Max, Min, Q, Sum
from django.db.models.functions import TruncMonth

from flatten.models import FlatModel, derived, groups

AMOUNT, VALID = F("quantity") * F("product__price"), Q(order__void=False)


class Region(models.Model):
    name = models.TextField()


class Customer(models.Model):
    region = models.ForeignKey(Region, models.CASCADE)


class Product(models.Model):
    price = models.IntegerField()


class Order(models.Model):
    customer = models.ForeignKey(Customer, models.CASCADE)
    placed_on = models.DateField()
    void = models.BooleanField()


class Line(models.Model):
    order = models.ForeignKey(Order, models.CASCADE)
    product = models.ForeignKey(Product, models.CASCADE)
    quantity = models.IntegerField()


class MonthlySales(FlatModel):
    """Two groups, whose aggregates can all be added to and subtracted from."""

    id = groups(Line, where=VALID)
    region = derived("order__customer__region__name", models.TextField())
    month = derived(TruncMonth("order__placed_on"), models.DateField())
    lines = derived(Count("*"), models.IntegerField())
    revenue = derived(Sum(AMOUNT), models.BigIntegerField())
    average = derived(Avg(AMOUNT), models.DecimalField(max_digits=12, decimal_places=4))
    smallest = derived(Min(AMOUNT), models.IntegerField())
    largest = derived(Max(AMOUNT), models.IntegerField())


class MonthlyOrders(FlatModel):
    """The same groups, with an aggregate that cannot."""

    id = groups(Line, where=VALID)
    region = derived("order__customer__region__name", models.TextField())
    month = derived(TruncMonth("order__placed_on"), models.DateField())
    orders = derived(Count("order", distinct=True), models.IntegerField())


class ProductSales(FlatModel):
    """A thousand groups, whose rows are spread over all keys."""

    id = groups(Line, where=VALID)
    product_id = derived("product_id", models.BigIntegerField())
    lines = derived(Count("*"), models.IntegerField())
    revenue = derived(Sum(AMOUNT), models.BigIntegerField())
