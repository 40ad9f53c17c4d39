"""How many keys a rebuild's next batch takes."""

import pytest

from flatten.drain.rebuild import Pace


def settled(fixed, each, is_busy=False):
    """The seconds that a batch comes to take, if it costs `fixed` and `each` for every key."""
    size, quickest = 1000, fixed + 1000 * each
    for _ in range(30):
        seconds = fixed + size * each
        size = max(Pace(size / seconds, quickest).keys_for(is_busy=is_busy), 1000)
    return seconds


def test_a_batch_grows_until_its_fixed_cost_is_a_small_part_of_it():
    assert settled(0.02, 1e-5) == pytest.approx(0.5, rel=0.05)
    assert settled(0.7, 1e-5) > 3 * 0.7


def test_it_stays_short_for_edits_and_far_below_the_statement_timeout():
    assert settled(0.002, 1e-5, is_busy=True) < 0.04
    assert settled(2, 1e-5) < 3.1
