"""A running balance and a top three, each on a source of its own."""

from django.db import models
from django.db.models import Q, Sum, Window
from django.db.models.functions import RowNumber
from django.db.models.lookups import LessThanOrEqual

from flatten.models import FlatModel, derived, source

PLACE = Window(RowNumber(), partition_by="forum", order_by="-votes")


class Leg(models.Model):
    account = models.IntegerField()
    moment = models.IntegerField()
    amount = models.IntegerField()


class Post(models.Model):
    forum = models.IntegerField()
    votes = models.IntegerField()


class Statement(FlatModel):
    leg = source(Leg)
    account = derived("account", models.IntegerField())
    balance = derived(
        Window(Sum("amount"), partition_by="account", order_by=("moment", "pk")),
        models.BigIntegerField(),
    )


class TopPost(FlatModel):
    post = source(Post, where=Q(LessThanOrEqual(PLACE, 3)))
    forum = derived("forum", models.IntegerField())
    place = derived(PLACE, models.IntegerField())
