from django.db import models
from django.db.models import Count, Func, Max, Sum

from flatten.models import FlatModel, derived, groups, source


class Shop(models.Model):
    name = models.TextField()


class Sale(models.Model):
    shop = models.ForeignKey(Shop, models.CASCADE)
    flaw = models.TextField(db_default="")
    weight = models.IntegerField(db_default=1)


class Item(models.Model):
    sale = models.ForeignKey(Sale, models.CASCADE, related_name="items")
    amount = models.IntegerField()


class FlatSale(FlatModel):
    sale = source(Sale)
    shop = derived("shop__name", models.TextField())
    flaw = derived(Func("flaw", function="act_out"), models.TextField())
    total = derived(Sum("items__amount"), models.BigIntegerField())


class ShopTotals(FlatModel):
    id = groups(Sale)
    shop = derived("shop__name", models.TextField())
    sales = derived(Count(Func("flaw", function="act_out")), models.IntegerField())
    weight = derived(Sum("weight"), models.SmallIntegerField())
    total = derived(Sum("items__amount"), models.BigIntegerField())
    dearest = derived(Max("items__amount"), models.IntegerField())
    prices = derived(Count("items__amount", distinct=True), models.IntegerField())
