from datetime import date
from decimal import Decimal

import pytest

from reports.importing.refusal import FileRefused
from tests.reports.importing.samples import HEADER, read


def dates(*cells, **choices):
    rows = "".join(f'{n},T,A,"{cell}",,S,1\n' for n, cell in enumerate(cells))
    reports, faults = read(HEADER + rows, **choices)
    return [report.published_on for report in reports], faults


def numbers(*cells, **choices):
    rows = "".join(f'{n},T,A,,,S,"{cell}"\n' for n, cell in enumerate(cells))
    reports, faults = read(HEADER + rows, **choices)
    return [report.sections[0].score for report in reports], faults


@pytest.mark.parametrize(
    "text",
    [
        *("2015-04-04", "2015/4/4", "20150404", "2015年4月4日", "4.4.2015", "２０１５/４/４"),
        *("April 4th, 2015", "4 Apr 2015", "4-Apr-15", "Saturday, April 4, 2015"),
        *("2015-04-04T23:30:00-08:00", "4/4/2015 1:30 PM"),
    ],
)
def test_a_date_with_one_meaning_is_read(text):
    assert dates(text) == ([date(2015, 4, 4)], {})


@pytest.mark.parametrize(
    "text", ["April 2015", "April 4", "Monday April 2015", "2015", "4/2015", "2015-02-30", "42098"]
)
def test_a_missing_day_or_year_is_never_filled_in(text):
    days, faults = dates(text)
    assert days == []
    assert f"published_on “{text}”" in faults[2]


@pytest.mark.parametrize(("last", "first"), [("30/04/2025", (4, 3)), ("4/30/2025", (3, 4))])
def test_any_date_in_the_column_can_tell_the_order(last, first):
    assert dates("03/04/2025", last) == ([date(2025, *first), date(2025, 4, 30)], {})


@pytest.mark.parametrize("others", [[], ["2025-04-30"], ["30/04/2025", "04/30/2025"]])
def test_a_date_that_nothing_settles_is_asked_about(others):
    with pytest.raises(
        FileRefused, match=r"Line 2: .*“03/04/2025” could be 2025-04-03 or 2025-03-04"
    ) as refusal:
        dates("03/04/2025", *others)
    assert [question.option for question in refusal.value.questions] == ["date_order"]


def test_a_chosen_order_holds_for_the_whole_column():
    days, faults = dates("03/04/25", "2025-04-30", "30/04/2025", date_order="mdy")
    assert days == [date(2025, 3, 4), date(2025, 4, 30)]
    assert "is not written with month, day, year" in faults[4]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *(("4.5", "4.5"), ("4,5", "4.5"), (".5", "0.5"), ("+4", "4"), ("−3", "-3"), ("0", "0")),
        *(("1,234.5", "1234.5"), ("1.234,5", "1234.5"), ("1\xa0234,5", "1234.5")),
        *(("1,234,567", "1234567"), ("4.5E+01", "45"), ("４．５", "4.5"), ("0.500", "0.5")),
    ],
)
def test_a_number_with_one_meaning_is_read(text, value):
    assert numbers(text) == ([Decimal(value)], {})


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        *((text, "not a number") for text in ("5x", "#DIV/0!", "4/5", "4²", "1_0", "1,2,3")),
        *(("0.125", "on request"), ("1e-999", "on request"), ("85%", "percentage")),
        *(("1000000000", "too large"), ("1e999", "too large")),
    ],
)
def test_a_score_is_not_guessed_or_rounded_unasked(text, reason):
    values, faults = numbers(text)
    assert values == []
    assert reason in faults[2]


@pytest.mark.parametrize(("last", "first"), [("950.5", "1230"), ("950,5", "1.23")])
def test_any_number_in_the_column_can_tell_the_decimal_mark(last, first):
    assert numbers("1,230", last) == ([Decimal(first), Decimal("950.5")], {})


def test_a_number_that_nothing_settles_is_asked_about():
    with pytest.raises(FileRefused, match=r"“1,234” could be 1234 or 1\.234") as refusal:
        numbers("1,234", "7")
    assert [question.option for question in refusal.value.questions] == ["decimal"]
    assert numbers("1,234", "7", decimal="point") == ([1234, 7], {})


def test_one_column_does_not_settle_another():
    with pytest.raises(FileRefused, match="Body “1,230” could be"):
        read("title;author;Aroma;Body\nT;A;2,5;1,230\n", sections=["Aroma", "Body"])
