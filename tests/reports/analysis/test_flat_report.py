import random
from datetime import date
from decimal import Decimal

import pytest

from flatten.testing import assert_no_drift, drain
from reports import limits
from reports.models import FlatReport, Section


def flat(report):
    drain()
    return FlatReport.objects.get(pk=report.pk)


def test_a_row_holds_the_report_with_its_sections_in_order(make_report, team):
    report = make_report(
        tags=["b", "a"],
        published_on=date(2025, 4, 3),
        sections=[("Roof", "1.1", "5"), ("Door", None, "5"), ("Roof", "1.1", "2")],
    )
    report.sections.filter(name="Door").update(position=9, notes="Locked")
    row = flat(report)
    assert (row.team, row.external_id, row.title) == (team, "R-1", "Boiler room")
    assert (row.author_name, row.published_on, row.tags) == ("Ada", date(2025, 4, 3), ["a", "b"])
    assert (row.section_count, row.scored_count) == (3, 2)
    assert (row.total_score, row.max_total) == (Decimal("2.2"), 7)
    assert row.section_names == ["Roof", "Roof", "Door"]
    assert row.section_scores == [Decimal("1.1"), Decimal("1.1"), None]
    assert row.section_maximums == [5, 2, 5]
    assert row.section_notes == ["", "", "Locked"]
    assert_no_drift(FlatReport)


def test_a_report_has_no_total_until_a_section_is_scored(make_report):
    empty = flat(make_report(sections=[]))
    assert (empty.total_score, empty.section_count, empty.section_names) == (None, 0, [])
    assert flat(make_report(sections=[("Roof", None)])).total_score is None
    assert flat(make_report(sections=[("Roof", "0")])).total_score == 0


@pytest.mark.parametrize(
    ("scores", "pass_mark", "expected"),
    [
        ([("10", "10"), (None, "40")], 80, (10, 100, True)),
        ([("20", "50"), (None, None)], 80, (50, 40, False)),
        ([("2", "3")], Decimal("66.67"), (3, Decimal("66.67"), True)),
        ([("-1", "4")], None, (4, -25, None)),
        ([("1", "5"), ("9", None)], 80, (None, None, None)),
        ([("0", "0")], 0, (0, None, None)),
        ([(None, "5")], 0, (None, None, None)),
    ],
)
def test_the_percentage_is_of_the_scored_sections(make_report, scores, pass_mark, expected):
    row = flat(make_report(sections=[("Roof", *pair) for pair in scores], pass_mark=pass_mark))
    assert (row.max_total, row.percent, row.passed) == expected


def test_the_largest_report_fits_the_table_and_its_indexes(make_report):
    generator = random.Random(0)

    def wide(length):  # Four bytes a character, and too random to compress.
        return "".join(chr(generator.randrange(0x20000, 0x2A000)) for _ in range(length))

    report = make_report(wide(limits.TITLE_LENGTH), author=wide(limits.NAME_LENGTH), sections=[])
    score = Decimal("999999999.99")
    Section.objects.bulk_create(
        Section(report=report, name=wide(limits.NAME_LENGTH), score=score)
        for _ in range(limits.MAX_SECTIONS)
    )
    assert flat(report).total_score == score * limits.MAX_SECTIONS
