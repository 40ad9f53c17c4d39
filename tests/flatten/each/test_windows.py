"""Windows run over elements as they do over rows."""

from django.db.models import IntegerField, Q, Sum, Window
from django.db.models.functions import Cast, RowNumber
from django.db.models.lookups import GreaterThan, LessThanOrEqual

from flatten.models import Element
from tests.flatten.groups.sales import customer
from tests.flatten.tables import values
from tests.shop.models import Customer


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
