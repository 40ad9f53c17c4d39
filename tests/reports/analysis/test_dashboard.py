from datetime import date
from decimal import Decimal

import pytest

from reports.analysis.charts import Bar, Chart


def values(chart):
    return {bar.label: (bar.value, bar.count) for bar in chart.bars}


def headlines(board):
    return {tile.name: tile.figure for tile in board.tiles()}


def test_without_maximums_the_figures_are_points_and_say_so(make_report, other_team, get):
    day = date(2025, 1, 5)
    make_report(tags=["x"], published_on=day, sections=[("Roof", "4"), ("Roof", "8")])
    make_report(tags=["x", "y"], published_on=day, sections=[("Roof", "0"), ("Door", None)])
    make_report(tags=["x"], published_on=day, sections=[("Roof", None)])
    make_report(author="Bo", sections=[])
    make_report(team=other_team, tags=["x"], published_on=day, sections=[("Roof", "99")])
    response = get("dashboard/")
    board = response.context["board"]
    assert headlines(board) == {
        "Reports": "4",
        "Average total": "6.00",
        "Lowest": "0.00",
        "Highest": "12.00",
    }
    assert "the figures are points, which may be on different scales" in response.text
    assert values(board.months) == {"January 2025": (3, 3)}
    assert [(point.label, point.value) for point in board.trend.points] == [("January 2025", 6)]
    assert values(board.groups["author"]) == {"Ada": (6, 3), "Bo": (None, 1)}
    assert values(board.groups["tag"]) == {"x": (6, 3), "y": (0, 1)}
    assert values(board.sections["points"]) == {"Roof": (4, 3)}
    assert board.months.more == (("1 report without a date", "/teams/north/?missing=date"),)
    assert board.spread.more == (("2 reports without a score", "/teams/north/?missing=score"),)


def test_percentages_lead_and_points_stay_out_of_them(make_report, get):
    make_report(pass_mark=80, sections=[("Pests", "10", "10"), ("Food", None, "40")])
    make_report(pass_mark=80, author="Bo", sections=[("Pests", "8", "10"), ("Food", "12", "40")])
    make_report(author="Bo", sections=[("Food", "900")])
    response = get("dashboard/")
    board = response.context["board"]
    assert headlines(board) == {
        "Reports": "3",
        "Average percentage": "70%",
        "Pass rate": "50%",
        "Failed": "1",
        "Lowest": "40%",
        "Highest": "100%",
    }
    assert [(b.label, b.text, b.detail, b.failing) for b in board.sections["section"].bars] == [
        ("Food", "30%", "lost points 1 of 1 time", True),
        ("Pests", "90%", "lost points 1 of 2 times", False),
    ]
    assert values(board.sections["points"]) == {"Food": (900, 1)}
    assert [(bar.label, bar.value, bar.detail) for bar in board.groups["author"].bars] == [
        ("Bo", 40, "2 reports, 1 averaged; 0 of 1 passed"),
        ("Ada", 100, "1 of 1 passed"),
    ]
    assert "Percentages leave out 1 report" in response.text
    assert headlines(get(board.points_only().url).context["board"])["Average total"] == "900.00"


def test_averages_are_not_judged_by_a_pass_mark_that_only_some_have(make_report, get):
    for mark in (50, 90):
        make_report(pass_mark=mark, published_on=date(2025, 1, 1), sections=[("Roof", "6", "10")])
    board = get("dashboard/").context["board"]
    assert [text for _, text in board.trend.marks] == ["50%", "90%"]
    assert not board.trend.has_failures
    assert [bar.failed for bar in board.months.bars] == [1]


@pytest.mark.parametrize(
    "totals", [["1000.01", "1000.49"], ["-99.95", "-99.01"], ["0", "0"], ["-0.01", "999999999.99"]]
)
def test_the_spread_holds_totals_of_any_size(make_report, get, totals):
    for total in totals:
        make_report(sections=[("Roof", total)])
    bars = [bar for bar in get("dashboard/").context["board"].spread.bars if bar.count]
    assert sum(bar.count for bar in bars) == 2
    assert [get(bar.url).context["found"] for bar in bars] == [bar.count for bar in bars]


def test_empty_months_show_and_a_long_run_of_them_is_one_gap(make_report, get):
    for day in [date(1, 1, 1), date(2024, 12, 31), date(2025, 2, 1), date(9999, 12, 31)]:
        make_report(published_on=day)
    bars = get("dashboard/").context["board"].months.bars
    assert [bar.tick[0] for bar in bars] == ["Jan", "…", "Dec", "Jan", "Feb", "…", "Dec"]
    assert [bool(bar.url) for bar in bars] == [True, False, True, False, True, False, True]


def test_undated_unscored_reports_get_links_in_place_of_bars(make_report, get):
    make_report(sections=[])
    page = get("dashboard/").text
    assert "1 report without a date" in page
    assert "1 report without a score" in page
    assert "These reports have no tags." in page


@pytest.mark.parametrize("group", ["section", "points", "author", "tag"])
def test_a_shortened_chart_keeps_the_worst_and_links_to_the_rest(make_report, get, group):
    maximum = None if group == "points" else "20"
    for score, name in enumerate("zabcdefghijka"):
        make_report(author=name, tags=[name], sections=[(name, score, maximum)])

    def chart(path):
        board = get(path).context["board"]
        return (board.sections | board.groups)[group]

    short = chart("dashboard/")
    assert "".join(bar.label for bar in short.bars) == "zbcdefaghi"
    assert short.note.endswith("The lowest 10 of 12.")
    assert len(chart(short.more[0].url).bars) == 12


def test_bars_grow_from_zero_in_both_directions():
    chart = Chart("", [Bar("", Decimal(-1)), Bar("", Decimal(3)), Bar("", None)])
    assert chart.zero == "25.00%"
    assert [(bar.start, bar.length) for bar in chart.bars] == [
        ("0.00%", "25.00%"),
        ("25.00%", "75.00%"),
        ("25.00%", "0.00%"),
    ]
