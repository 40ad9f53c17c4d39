"""Generated grouped tables under generated writes: fresh() and the table match an oracle."""

import os
from random import Random

import pytest

from flatten.drain.run import Run
from flatten.plan.registry import plan_for
from flatten.testing import assert_no_drift
from tests.flatten.plan.generated.definitions import STEPS, snapshot
from tests.flatten.plan.generated.groupings import Grouping
from tests.flatten.plan.generated.writes import Writer


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "18"))))
def test_a_generated_grouped_table_matches_its_oracle(tables, seed):
    random = Random(seed)
    grouping, writer = Grouping(random, [*STEPS][seed % len(STEPS)]), Writer(random)
    writer.fill()
    flat = tables.grouped(grouping.source, grouping.condition_on_rows, **grouping.columns)

    def read(rows):
        return sorted(rows.values_list(*grouping.columns), key=repr)

    for _ in range(5):
        expected = sorted(grouping.rows(snapshot()), key=repr)
        assert read(flat.objects.fresh()) == expected
        assert not Run([plan_for(flat)]).drain().errors
        assert read(flat.objects) == expected
        for _ in range(random.randint(2, 8)):
            writer.write()
    assert not Run([plan_for(flat)]).drain().errors
    assert_no_drift(flat)
