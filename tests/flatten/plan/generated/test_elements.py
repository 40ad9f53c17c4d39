"""Generated tables with `each` under generated writes: fresh() and the table match an oracle."""

import os
from collections import defaultdict
from random import Random

import pytest
from django.db.models import Count, IntegerField, Q, Sum
from django.db.models.functions import Coalesce
from django.db.models.lookups import GreaterThan

from flatten.models import Element, Series
from flatten.testing import assert_no_drift, drain
from tests.flatten.plan.generated.definitions import STEPS, Generator, snapshot
from tests.flatten.plan.generated.writes import Writer


def elements(generator, source, *, grouped):
    """An `each`, and the function that gives a row's elements."""
    random = generator.random
    if not grouped and random.random() < 0.4:
        return generator.aggregate(source, array=True)
    kinds = [generator.number, generator.largest, *[generator.aggregate] * (not grouped)]
    (stop, last), step = random.choice(kinds)(source), random.randint(1, 2)

    def compute(data, row):
        return [] if last(data, row) is None else range(0, last(data, row) + 1, step)

    return Series(0, stop, step), compute


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "12"))))
def test_a_generated_table_of_elements_matches_its_oracle(tables, settings, seed):
    settings.FLATTEN = {"BATCH_SIZE": 2 if seed % 2 else 1000}  # In ranges and in bulk, or at once.
    random, grouped = Random(seed), seed % 3 == 0
    generator, writer = Generator(random), Writer(random)
    source = random.choice([*STEPS])
    each, elements_of = elements(generator, source, grouped=grouped)
    number, compute = (generator.number if grouped else generator.difference)(source)
    where, selects = generator.where(source)
    where = (where or Q()) & Q(GreaterThan(Element(), 0))
    value = Coalesce(number, 0) + Element()
    writer.fill()
    if grouped:
        columns = {"element": Element(), "n": Count("*"), "total": Sum(value)}
    else:
        columns = {"value": value}
    declared = {name: (each, IntegerField()) for name, each in columns.items()}
    flat = (tables.grouped if grouped else tables.create)(source, where, each=each, **declared)
    names = [*columns] if grouped else ["pk", "value"]

    def expected(data):
        rows, by_element = set(), defaultdict(list)
        for row in (row for row in data[source] if selects(data, row)):
            key = [row[field.attname] for field in source._meta.pk_fields]
            for position, element in enumerate(elements_of(data, row), 1):
                if element > 0:
                    by_element[element].append((compute(data, row) or 0) + element)
                    rows.add(((*key, position), by_element[element][-1]))
        return {(e, len(v), sum(v)) for e, v in by_element.items()} if grouped else rows

    for _ in range(5):
        wanted = expected(snapshot())
        assert set(flat.objects.fresh().values_list(*names)) == wanted
        drain(flat)
        assert set(flat.objects.values_list(*names)) == wanted
        for _ in range(random.randint(2, 6)):
            writer.write()
    drain(flat)
    assert_no_drift(flat)
