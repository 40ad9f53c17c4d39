"""Any order of writes and batches ends with the right totals, and shows no partial one."""

import os
from collections import defaultdict

from django.db import transaction
from django.db.models import Count, F, IntegerField, Max, Q, Sum, TextField
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from flatten import operations
from flatten.drain import verify
from flatten.drain.run import Run
from flatten.drain.survey import Job
from flatten.plan.queues import Queue
from flatten.plan.registry import plan_for
from tests.flatten.groups.sales import customer, order, stored
from tests.flatten.tables import execute, queued, settle_constraints
from tests.shop.models import Customer, Line, Order

index, small, name = st.integers(0, 50), st.integers(0, 3), st.sampled_from("abc")
FIXED = 3  # So many orders never change, and their group must never show fewer.
QUICK = settings(
    max_examples=int(os.environ.get("SEEDS", "10")),
    stateful_step_count=25,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


def pick(rows, number):
    keys = list(rows.order_by("pk").values_list("pk", flat=True))
    return rows.filter(pk=keys[number % len(keys)]) if keys else rows.none()


def expected():
    groups = defaultdict(list)
    for each in Order.objects.select_related("customer").prefetch_related("lines"):
        groups[each.customer.name].append(each)
    rows = [
        (
            buyer,
            sum(each.status == "fixed" for each in orders),
            max(each.weight for each in orders),
            sum(line.quantity for each in orders for line in each.lines.all()),
            len({each.weight for each in orders}),
        )
        for buyer, orders in groups.items()
    ]
    return sorted(rows, key=repr)


class Sales(RuleBasedStateMachine):
    def __init__(self, flat):
        super().__init__()
        self.flat, self.plan, self.start = flat, plan_for(flat), transaction.savepoint()
        self.orders = Order.objects.exclude(status="fixed")
        self.customers = Customer.objects.exclude(data__has_key="fixed")

    @rule(number=index, weight=small, lines=st.lists(small, max_size=2))
    def create(self, number, weight, lines):
        made = order(weight=weight, by=pick(Customer.objects, number).get())
        Line.objects.bulk_create(Line(order=made, quantity=n) for n in lines)

    @rule(number=index)
    def delete(self, number):
        pick(self.orders, number).delete()

    @rule(number=index, to=name)
    def rename(self, number, to):
        pick(self.customers, number).update(name=to)

    @rule(number=index, other=index, weight=small)
    def move(self, number, other, weight):
        buyer = pick(Customer.objects, other).get()
        pick(self.orders, number).update(customer=buyer, weight=weight)

    @rule()
    def lighten_all(self):
        self.orders.update(weight=F("weight") - 1)

    @rule()
    def truncate(self):
        settle_constraints()
        execute("TRUNCATE shop_line")

    @rule()
    def rebuild(self):
        operations.rebuild(self.plan, "test")

    @rule(choices=st.lists(index, min_size=2, max_size=8))
    def run_batches(self, choices):
        """Any queue that has entries, as a worker's survey may be out of date."""
        for choice in choices:
            if queues := sorted(set(queued(self.flat).values_list("state", "lane", "kind"))):
                assert not self.run(Job(self.plan, Queue(*queues[choice % len(queues)]))).errors

    def run(self, job):
        (run := Run([self.plan])).step(job)
        assert set(self.flat.objects.values_list("fixed", flat=True)) <= {0, FIXED}
        assert not self.flat.objects.filter(buyer="a", fixed=0)
        return run

    @invariant()
    def every_total_is_right_or_pending(self):
        assert stored(self.flat.objects.fresh()) == expected()

    def teardown(self):
        try:
            assert not list(verify.drift(self.plan))
            assert not Run([self.plan]).drain().errors
            assert (stored(self.flat), queued(self.flat).count()) == (expected(), 0)
        finally:
            transaction.savepoint_rollback(self.start)


def test_mixed_sequences_leave_the_totals_right(tables, settings, monkeypatch):
    settings.FLATTEN = {"BATCH_SIZE": 2}
    monkeypatch.setattr("flatten.drain.cursor.PER_PAGE", 1)
    monkeypatch.setattr("flatten.drain.cursor.RANGE_SIZE", 1)
    buyers = customer("a", data={"fixed": True}), customer("b")
    for weight in range(FIXED):
        order("fixed", by=buyers[0]), order(weight=weight, by=buyers[1])
    flat = tables.grouped(
        Order,
        buyer=("customer__name", TextField()),
        fixed=(Count("pk", filter=Q(status="fixed")), IntegerField()),
        heaviest=(Max("weight"), IntegerField()),
        items=(Sum("lines__quantity", default=0), IntegerField()),
        weights=(Count("weight", distinct=True), IntegerField()),
    )
    run_state_machine_as_test(lambda: Sales(flat), settings=QUICK)
