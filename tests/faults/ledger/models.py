import os

from django.db import models
from django.db.models import Count, F, Max, OuterRef, Subquery, Sum, Window
from django.db.models.functions import Lag, Rank
from django.db.models.lookups import LessThanOrEqual

from flatten.models import Element, FlatModel, Series, derived, groups, source


class Branch(models.Model):
    name = models.TextField()


class Account(models.Model):
    branch = models.ForeignKey(Branch, models.CASCADE)


class Leg(models.Model):
    transfer = models.BigIntegerField(db_index=True)
    account = models.ForeignKey(Account, models.CASCADE, related_name="legs")
    amount = models.IntegerField()
    day = models.IntegerField()
    divisor = models.IntegerField(db_default=1)  # With 0, some tables cannot compute the row.


def number(expression):
    return derived(expression, models.BigIntegerField())


class FlatLeg(FlatModel):
    leg = source(Leg)
    branch = derived("account__branch__name", models.TextField())
    amount = number(F("amount") / F("divisor"))


class Balance(FlatModel):
    account = source(Account)
    amount = number(Sum("legs__amount"))


class ByAccount(FlatModel):
    id = groups(Leg)
    account = number("account")
    amount = number(Sum(F("amount") / F("divisor")))
    largest = number(Max("amount"))


class ByBranch(FlatModel):
    id = groups(Leg)
    branch = derived("account__branch__name", models.TextField())
    amount = number(Sum("amount"))
    days = number(Count("day", distinct=True))


class Regrouped(FlatModel):
    id = groups(Leg)
    key = number(os.environ.get("GROUP_BY", "day"))
    amount = number(Sum("amount"))


class Rollup(FlatModel):
    id = groups(FlatLeg)
    branch = derived("branch", models.TextField())
    amount = number(Sum("amount"))


class Sides(FlatModel):
    id = groups(ByAccount)
    in_credit = derived(models.Q(amount__gt=0), models.BooleanField())
    amount = number(Sum("amount"))


class Statement(FlatModel):
    leg = source(Leg)
    balance = number(Window(Sum("amount"), partition_by="account__branch", order_by=("day", "pk")))
    previous = number(Window(Lag("amount"), partition_by="account__branch", order_by="day"))


class Richest(FlatModel):
    total = source(
        ByAccount, where=models.Q(LessThanOrEqual(Window(Rank(), order_by="-amount"), 9))
    )
    account = number("account")
    behind = number(Window(Max("amount")) - F("amount"))


class Multiple(FlatModel):
    account = source(Account, each=Series(1, "branch_id"))
    amount = number(Sum("legs__amount") * Element())


def of_branch(table):
    return number(lambda: Subquery(table.objects.filter(branch=OuterRef("name")).values("amount")))


class Diamond(FlatModel):
    branch = source(Branch)
    direct = of_branch(ByBranch)
    rolled_up = of_branch(Rollup)
