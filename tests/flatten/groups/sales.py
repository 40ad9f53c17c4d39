"""Orders to group, and a way to read a grouped table."""

from itertools import count

from django.db.models import BigIntegerField, Sum, TextField

from flatten.testing import assert_no_drift, drain
from tests.shop.models import Customer, Order

numbers = count(1)


def customer(name="Ada", **fields):
    return Customer.objects.create(number=next(numbers), name=name, **fields)


def order(status="new", weight=0, by=None, **fields):
    return Order.objects.create(customer=by or customer(), status=status, weight=weight, **fields)


def by_status(tables, total=None, field=None, **options):
    status, total = ("status", TextField()), (total or Sum("weight"), field or BigIntegerField())
    return tables.grouped(Order, status=status, total=total, **options)


def stored(rows):
    """Every row without its key, in a fixed order."""
    rows = getattr(rows, "objects", rows)
    names = [field.attname for field in rows.model._meta.concrete_fields if not field.primary_key]
    return sorted(rows.values_list(*sorted(names, key=lambda name: name != "status")), key=repr)


def totals(model):
    """Drain, and return the rows after seeing that fresh() had foretold them, keys and all."""
    foretold, keys = stored(model.objects.fresh()), {row.pk for row in model.objects.fresh()}
    drain(model)
    assert_no_drift(model)
    assert repr(stored(model)) == repr(foretold)
    assert {row.pk for row in model.objects.all()} == keys
    return foretold
