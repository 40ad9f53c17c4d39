"""Generated definitions under generated writes: fresh() and the drained table match an oracle."""

import os
from operator import itemgetter
from random import Random

import pytest

from flatten.drain.run import Run
from flatten.plan.registry import plan_for
from flatten.testing import assert_no_drift
from tests.flatten.plan.generated.definitions import STEPS, Generator, snapshot
from tests.flatten.plan.generated.writes import Writer


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "24"))))
def test_a_generated_table_matches_its_oracle(tables, seed):
    random = Random(seed)
    generator, writer = Generator(random), Writer(random)
    source = [*STEPS][seed % len(STEPS)]
    columns = {f"column{number}": generator.column(source) for number in range(3)}
    where, selects = generator.where(source)
    writer.fill()
    flat = tables.create(source, where, **{name: made for name, (made, _) in columns.items()})
    key = itemgetter(*(field.attname for field in source._meta.pk_fields))

    def read(rows):
        return {pk: rest for pk, *rest in rows.values_list("pk", *columns)}

    for _ in range(8):
        data = snapshot()
        expected = {
            key(row): [compute(data, row) for _, compute in columns.values()]
            for row in data[source]
            if selects(data, row)
        }
        assert read(flat.objects.fresh()) == expected
        assert not Run([plan_for(flat)]).drain().errors
        assert read(flat.objects) == expected
        assert_no_drift(flat)
        for _ in range(random.randint(1, 5)):
            writer.write()
