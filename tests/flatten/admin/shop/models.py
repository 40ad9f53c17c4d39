from django.db import models
from django.db.models import F

from flatten.models import FlatModel, derived, source


class Order(models.Model):
    items = models.IntegerField()


class FlatOrder(FlatModel):
    order = source(Order)
    share = derived(100 / F("items"), models.IntegerField())


class Parcel(models.Model):
    code = models.TextField(primary_key=True)
    items = models.IntegerField()


class FlatParcel(FlatModel):
    parcel = source(Parcel)
    share = derived(100 / F("items"), models.IntegerField())
