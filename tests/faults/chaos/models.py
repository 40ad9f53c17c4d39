import os
from pathlib import Path

from django.db import models
from django.db.models import Count, Func, Max, Sum
from django.dispatch import receiver

from flatten.models import Call, FlatModel, derived, groups, source
from flatten.signals import rows_changed


class Shop(models.Model):
    name = models.TextField()


class Sale(models.Model):
    shop = models.ForeignKey(Shop, models.CASCADE)
    flaw = models.TextField(db_default="")
    quirk = models.TextField(db_default="")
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


def label(shop, total, quirk):
    if quirk == "raises":
        raise ValueError(quirk)
    if quirk == "ends its process":
        os._exit(1)
    return f"{shop}: {total}"


class SaleLabel(FlatModel):
    sale = source(Sale, where=models.Q(shop__lt=5))  # So that rows come and go.
    text = derived(Call(label, "shop__name", Sum("items__amount"), "quirk"), models.TextField())


@receiver(rows_changed, sender=SaleLabel)
def keep_copy(written, deleted, **kwargs):
    """One file for each row, as an index outside the database."""
    copy = Path(os.environ["FOLDER"], "copy")
    for key, text in SaleLabel.objects.filter(pk__in=written).values_list("pk", "text"):
        (copy / str(key)).write_text(str(text))
    for key in deleted:
        (copy / str(key)).unlink(missing_ok=True)
