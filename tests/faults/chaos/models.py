from django.db import models
from django.db.models import Func, Sum

from flatten.models import FlatModel, derived, source


class Shop(models.Model):
    name = models.TextField()


class Sale(models.Model):
    shop = models.ForeignKey(Shop, models.CASCADE)
    flaw = models.TextField(db_default="")


class Item(models.Model):
    sale = models.ForeignKey(Sale, models.CASCADE, related_name="items")
    amount = models.IntegerField()


class FlatSale(FlatModel):
    sale = source(Sale)
    shop = derived("shop__name", models.TextField())
    flaw = derived(Func("flaw", function="act_out"), models.TextField())
    total = derived(Sum("items__amount"), models.BigIntegerField())
