"""Narrow rows and no foreign key checks, so that nothing hides the cost of the triggers."""

import os

from django.db import models
from django.db.models import F, Sum

from flatten.models import FlatModel, derived, source


class Order(models.Model):
    status = models.TextField(db_default="new")

    def __str__(self) -> str:
        return self.status


class Line(models.Model):
    order = models.ForeignKey(Order, models.DO_NOTHING, related_name="lines", db_constraint=False)
    quantity = models.IntegerField()
    price = models.IntegerField()
    unread = models.IntegerField(db_default=0)

    def __str__(self) -> str:
        return f"{self.quantity} at {self.price}"


for number in range(int(os.environ.get("READERS", 0))):
    total = Sum(F("lines__quantity") * F("lines__price")) + number
    columns = {
        "order": source(Order),
        "status": derived("status", models.TextField()),
        "total": derived(total, models.BigIntegerField()),
    }
    type(f"Flat{number}", (FlatModel,), {"__module__": __name__, **columns})
