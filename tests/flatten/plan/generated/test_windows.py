"""Generated windows and `each` under generated writes: the table matches PostgreSQL's answer."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count
from random import Random

import pytest
from django.db import IntegrityError, OperationalError, connections, transaction

from flatten.drain.run import Run
from flatten.plan.registry import plan_for, with_upstream
from flatten.testing import assert_no_drift, drain
from tests.flatten.plan.generated.windows import Definition, OrderWriter
from tests.flatten.tables import execute

SEEDS = int(os.environ.get("SEEDS", "32"))
KINDS = [*["windows"] * 3, "windows totals", "windows each", "windows", "each", "each grouped"]


def generated(tables, seed):
    random = Random(seed)
    writer = OrderWriter(random)
    writer.fill()
    return Definition(random, KINDS[seed % len(KINDS)], tables), writer


def read(definition, rows):
    return sorted(rows.values_list(*definition.names), key=by_value)


def by_value(row):
    return [(value is None, value) for value in row]


def assert_right(definition):
    foretold = read(definition, definition.model.objects.fresh())
    drain(definition.model)
    expected = sorted(execute(definition.query), key=by_value)
    assert read(definition, definition.model.objects) == expected, definition.query
    assert foretold == expected, definition.query


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_generated_table_matches_its_query(tables, seed):
    definition, writer = generated(tables, seed)
    for _ in range(8):
        assert_right(definition)
        for _ in range(writer.random.choice([1, 1, 2, 5])):
            writer.write()
    assert_right(definition)
    assert_no_drift(definition.model)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("seed", range(SEEDS, SEEDS + SEEDS // 4))
def test_it_does_after_writers_and_workers_have_raced(tables, seed, settings):
    settings.FLATTEN = {"BATCH_SIZE": 8}  # So that some transactions are bulk work.
    definition, _ = generated(tables, seed)
    plans = with_upstream(plan_for(definition.model))

    def write(number):
        writer = OrderWriter(Random(f"{seed} {number}"))
        writer.serial = count(1000 * number)
        with closing(connections["default"]):
            for _ in range(20):
                # They may deadlock, or refer to what the other has just deleted.
                with suppress(IntegrityError, OperationalError), transaction.atomic():
                    writer.write(), writer.write()

    def work():
        with closing(connections["default"]):
            while not all(each.done() for each in writers):
                assert not Run(plans).drain().errors

    with ThreadPoolExecutor(4) as pool:
        writers = [pool.submit(write, number) for number in (1, 2)]
        for each in [*writers, pool.submit(work), pool.submit(work)]:
            each.result()
    assert_right(definition)
    assert_no_drift(definition.model)
