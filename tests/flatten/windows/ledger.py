"""Orders as a ledger: the status is the account, the note the day, and the weight the amount."""

from django.db.models import BigIntegerField, Q, Sum, Window
from django.db.models.functions import RowNumber
from django.db.models.lookups import LessThanOrEqual

from tests.flatten.groups.sales import customer
from tests.shop.models import Customer, Order


def post(account, *amounts, day="m"):
    by = Customer.objects.first() or customer()
    made = (Order(customer=by, status=account, note=day, weight=each) for each in amounts)
    return Order.objects.bulk_create(made)


def by_day(function, **options):
    return Window(function, partition_by="status", order_by=("note", "pk"), **options)


def statement(tables, field=None, make="create", **columns):
    balance = (by_day(Sum("weight")), field or BigIntegerField())
    return getattr(tables, make)(Order, balance=balance, **columns)


def top(tables, most=3, rank=RowNumber):
    place = Window(rank(), partition_by="status", order_by="-weight")
    return tables.create(Order, Q(LessThanOrEqual(place, most)), place=(place, BigIntegerField()))


def column(rows, name="balance"):
    """In the order of the keys."""
    return list(getattr(rows, "objects", rows).order_by("pk").values_list(name, flat=True))
