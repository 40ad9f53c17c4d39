"""Windows run over elements as they do over rows."""

import pytest
from django.db.models import IntegerField, Q, Sum, TextField, Window
from django.db.models.functions import Cast, RowNumber
from django.db.models.lookups import GreaterThan, LessThanOrEqual

from flatten.drain import verify
from flatten.models import Call, Element, Series
from flatten.plan.registry import plan_for
from flatten.testing import assert_no_drift, drain
from tests.flatten.groups.sales import customer
from tests.flatten.tables import execute, values
from tests.shop.models import Customer, Label, Labelling, Product


def test_a_total_and_a_top_two_follow_the_elements(tables):
    ada, bo = customer(data=[5, 0, 1, 5]), customer("Bo", data=[2])
    n = Cast(Element(), IntegerField())
    place = Window(RowNumber(), partition_by="pk", order_by=n.desc())
    flat = tables.create(
        Customer,
        Q(GreaterThan(Element(), 0)) & Q(LessThanOrEqual(place, 2)),
        each="data",
        place=(place, IntegerField()),
        total=(Window(Sum(Element()), partition_by="pk"), IntegerField()),
    )
    others = {(bo.pk, 1): (1, 2)}
    assert values(flat, "place", "total") == {(ada.pk, 1): (1, 11), (ada.pk, 4): (2, 11), **others}
    Customer.objects.filter(pk=ada.pk).update(data=[1, 7])
    assert values(flat, "place", "total") == {(ada.pk, 1): (2, 8), (ada.pk, 2): (1, 8), **others}


def describe(place):
    return f"No. {place}"


@pytest.mark.parametrize("of", [Customer, Labelling])
def test_verify_tells_a_right_python_column_from_a_wrong_one(tables, of):
    customer()
    Labelling.objects.create(product=Product.objects.create(), label=Label.objects.create(name="a"))
    text = Call(describe, Window(RowNumber(), order_by="pk")), TextField()
    drain(flat := tables.create(of, each=Series(1, 2), text=text))
    assert_no_drift(flat)
    execute("UPDATE shop_flat SET text = 'wrong' WHERE position = 2")
    [(_, [key])] = verify.drift(plan_for(flat))
    assert key.endswith(",2}")
