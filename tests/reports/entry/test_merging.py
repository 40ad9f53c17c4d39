from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reports.entry.merging import Edit, Merge
from reports.entry.versions import Opened, Version
from reports.models import ReportState, SectionState


def version(*rows, tags=""):
    """Each row is `(key, name, score, maximum, notes)`, or a beginning of that."""
    sections = tuple(SectionState(*row[1:]) for row in rows)
    state = ReportState("1", "Roof", "Ada", None, frozenset(tags), sections)
    return Version(state, [row[0] for row in rows])


def merge(base, mine, theirs):
    return Merge(Edit(mine, Opened.of(base)), theirs)


def named(letters):
    """Capitals are stored sections, and small letters are new to the form."""
    return version(*[(ord(c) if c.isupper() else None, c.upper()) for c in letters])


@pytest.mark.parametrize(
    ("mine", "theirs", "expected"),
    [
        ("AxBC", "ABYC", "AXBYC"),
        ("CAB", "ABYC", "CABY"),
        ("ABxC", "CBA", "CBXA"),
        ("AC", "AB", "A"),
        ("ABCx", "ABCX", "ABCX"),
        ("AbC", "ABC", "ABC"),
    ],
)
def test_additions_removals_and_moves_of_both_sides_are_kept(mine, theirs, expected):
    merged = merge(named("ABC"), named(mine), named(theirs))
    assert "".join(section.name for section in merged.state.sections) == expected
    assert merged.settled


def test_a_score_follows_its_section_through_the_others_rename():
    merged = merge(version((1, "A")), version((1, "A", 4)), version((1, "B", None, None, "Wet")))
    assert merged.state.sections == (SectionState("B", 4, None, "Wet"),)


def test_a_section_that_they_removed_and_added_again_is_the_same_one():
    merged = merge(version((1, "A")), version((1, "A", 4)), version((2, "A", None, None, "Wet")))
    assert (merged.state.sections, merged.origins) == ((SectionState("A", 4, None, "Wet"),), [0])


def test_tags_never_clash():
    merged = merge(version(tags="abc"), version(tags="bcx"), version(tags="aby"))
    assert merged.state.tags == set("bxy")


def test_a_score_above_the_others_new_maximum_is_a_clash():
    merged = merge(*(version((1, "A", *map(Decimal, pair))) for pair in [(1, 10), (9, 10), (1, 5)]))
    assert [clash[1:4] for clash, _ in merged.sides] == [
        ("Section “A”", "1.00 of 5.00", "9.00 of 10.00")
    ]
    assert not merged.settled


@st.composite
def versions(draw, new_keys):
    keys = draw(st.lists(st.sampled_from([1, 2, 3, 4, *new_keys]), unique=True))
    scores = st.sampled_from([None, Decimal(1), Decimal(2)])
    return version(*[(key, f"Part {key}", draw(scores)) for key in keys], tags=draw(st.text("abc")))


BASE = version(*[(key, f"Part {key}", Decimal(1)) for key in (1, 2, 3, 4)], tags="ab")


@settings(derandomize=True, deadline=None)
@given(versions([5, 6]), versions([6, 7]))
def test_no_change_of_either_side_is_lost_without_a_clash(mine, theirs):
    assert merge(BASE, mine, BASE).state == mine.state
    assert merge(BASE, BASE, theirs).state == theirs.state

    merged = merge(BASE, mine, theirs)
    base, result = ({s.name: s for s in v.state.sections} for v in (BASE, merged))
    for side in mine, theirs:
        sections = {section.name: section for section in side.state.sections}
        for name in base.keys() | sections.keys():
            section = sections.get(name)
            blank = name not in base and section.score is None
            asked = any(name in clash.what for clash, _ in merged.sides)
            if section != base.get(name) and not asked:
                assert name in result if blank else result.get(name) == section
