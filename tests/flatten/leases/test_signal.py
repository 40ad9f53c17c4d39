"""`rows_changed`."""

import threading

import pytest
from django.db import transaction
from django.db.models import Max, TextField, Window
from django.db.models.functions import Upper

from flatten import operations
from flatten.capture import install
from flatten.drain.run import Run
from flatten.drain.trial import SLICE
from flatten.leases import functions
from flatten.leases.run import LeaseRun, drain_here
from flatten.models import Call
from flatten.models.failures import Failure
from flatten.plan.registry import plan_for
from flatten.plan.targets import Step
from flatten.signals import rows_changed
from flatten.status import dead_sources, table_status
from flatten.testing import drain
from tests.flatten.groups.sales import by_status, order, stored
from tests.flatten.leases.by_hand import expire, fulfil, take
from tests.flatten.tables import queued
from tests.shop.models import Label, Labelling, Order, Product


class Listener:
    def __init__(self, model):
        self.heard, self.refused = [], lambda written: False
        rows_changed.connect(self.receive, model)

    def receive(self, sender, written, deleted, **kwargs):
        if self.refused(written):
            raise ConnectionError("The index refuses.")
        self.heard.append((written, deleted))

    def news(self):
        drain()
        heard, self.heard = self.heard, []
        return heard


@pytest.fixture
def flat(tables):
    return tables.create(Order, status=(Upper("status"), TextField()))


def test_it_tells_of_rows_that_changed_and_of_no_other(flat):
    first, second, listener = order("a"), order("b"), Listener(flat)
    assert listener.news() == [([first.pk, second.pk], [])]
    Order.objects.update(status="A")
    assert listener.news() == [([second.pk], [])]
    operations.rebuild(plan_for(flat), "test")
    assert listener.news() == []
    Order.objects.filter(pk=first.pk).delete()
    assert listener.news() == [([], [first.pk])]


def test_nothing_is_recorded_for_a_model_without_a_receiver(flat):
    order(), (listener := Listener(Order))
    Run([plan_for(flat)]).drain()
    assert not queued(flat).exists()
    assert not listener.heard


def test_it_is_recorded_with_its_batch_and_shows_in_the_status(flat):
    order(), (listener := Listener(flat))
    with transaction.atomic():
        Run([plan_for(flat)]).drain()
        status = table_status(flat)
        assert (status.signals, status.pending, listener.heard) == (1, 1, [])
        transaction.set_rollback(True)
    assert table_status(flat).signals == 0


def test_it_outlives_a_deploy(flat, tables):
    made, listener = order("A"), Listener(flat)
    take(flat, Step.SIGNALS)
    changed = tables.declare(Order, status=("status", TextField()))
    listener = Listener(changed)
    assert listener.news() == []
    expire(flat)
    assert listener.news() == [([made.pk], [])]


def test_its_lists_are_bounded(flat, settings):
    settings.FLATTEN = {"BATCH_SIZE": 3}
    made, listener = [order().pk for _ in range(20)], Listener(flat)
    lists = [written for written, _ in listener.news()]
    assert max(map(len, lists)) == 3
    assert sorted(pk for written in lists for pk in written) == made


def test_it_names_groups_composite_keys_and_python_columns(tables):
    made, grouped = order("a"), by_status(tables)
    listener = Listener(grouped)
    assert listener.news() == [([key := grouped.objects.get().pk], [])]
    made.delete()
    assert listener.news() == [([], [key])]
    pair = Labelling.objects.create(
        product=Product.objects.create(), label=Label.objects.create(name="x,")
    )
    listener = Listener(
        tables.create(
            Labelling, model="Pairs", odd=(Call(lambda rank: rank % 2, "rank"), TextField())
        )
    )
    assert listener.news()[-1] == ([pair.pk], [])
    Labelling.objects.update(rank=2)
    assert listener.news() == []
    Labelling.objects.update(rank=3)
    assert listener.news() == [([pair.pk], [])]


def test_a_refused_row_ends_as_a_dead_letter_that_can_be_retried(flat, settings):
    settings.FLATTEN = {"MAX_ATTEMPTS": 2, "RETRY_DELAY": 0}
    first, bad, last = order(), order(), order()
    listener = Listener(flat)
    listener.refused = lambda written: bad.pk in written
    drain_here(Run([plan_for(flat)]))
    assert {pk for written, _ in listener.news() for pk in written} == {first.pk, last.pk}
    letter = Failure.objects.get(dead_at__isnull=False)
    assert (letter.key, letter.attempts) == (str(bad.pk), 2)
    assert "in receive" in letter.traceback
    assert (len(stored(flat)), list(dead_sources(flat))) == (3, [])
    listener.refused = lambda written: False
    operations.retry(plan_for(flat), "test")
    assert listener.news() == [([bad.pk], [])]
    assert not Failure.objects.exists()


def test_a_receiver_that_is_down_is_not_asked_about_every_row(flat):
    asked, listener = [], Listener(flat)
    listener.refused = lambda written: asked.append(written) or True
    for _ in range(100):
        order()
    drain_here(Run([plan_for(flat)]))
    status = table_status(flat)
    assert (status.signals, status.retrying, status.dead) == (100, 0, 0)
    assert "signals backing off" in status.reasons
    assert len(asked) < 30


def test_the_status_names_a_timeout_while_its_row_is_being_looked_for(flat, settings):
    for _ in range(20):
        order()
    listener = Listener(flat)
    listener.refused = lambda written: threading.Event().wait()
    taken = take(flat, Step.SIGNALS)
    settings.FLATTEN = {"STATEMENT_TIMEOUT": 2 * SLICE}
    LeaseRun(Run([plan_for(flat)]), functions.timed).fulfil(taken)
    assert "signals timed out" in table_status(flat).reasons


def test_a_table_sends_one_at_a_time_and_follows_a_late_one_with_the_truth(flat):
    made, listener = order(), Listener(flat)
    key, late = made.pk, take(flat, Step.SIGNALS)

    def overtake(written):
        """While the first signal is on its way."""
        listener.refused = lambda written: False
        made.delete()
        order()
        assert take(flat, Step.SIGNALS) is None
        expire(flat)
        assert key in [pk for _, deleted in listener.news() for pk in deleted]

    listener.refused = overtake
    fulfil(late)
    assert listener.news() == [([key], []), ([], [key])]


def test_waiting_signals_outlast_a_window_that_comes_and_goes(tables, flat):
    for status in (Window(Max(Upper("status"))), Upper("status")):
        made, _ = order(), Listener(flat)
        Run([plan_for(flat)]).drain()
        flat = tables.declare(Order, status=(status, TextField()))
        listener = Listener(flat)
        install.sync("default")
        assert listener.news() == [([made.pk], [])]


def test_waiting_signals_outlast_a_grouped_tables_change_of_source(tables):
    order("a"), Label.objects.create(name="a")
    flat = tables.grouped(Order, name=(Max("status"), TextField()))
    _ = Listener(flat)
    Run([plan_for(flat)]).drain()
    flat = tables.grouped(Label, declare=True, name=(Max("name"), TextField()))
    listener = Listener(flat)
    install.sync("default")
    assert listener.news() == [([flat.objects.get().pk], [])]
