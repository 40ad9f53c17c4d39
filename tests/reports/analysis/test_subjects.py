from datetime import date

import pytest
from django.utils.html import strip_tags

from reports.analysis import history, section, subjects


@pytest.fixture
def visits(make_report):
    """Makes a subject's visits, a month apart but entered out of order."""

    def make(subject, *scores, maximum=10, **fields):
        for month, score in reversed(list(enumerate(scores, 1))):
            day, sections = date(2025, month, 1), [("Roof", score, maximum)]
            make_report(subject=subject, published_on=day, sections=sections, **fields)

    return make


@pytest.fixture
def estate(visits, make_report, other_team):
    visits("Mill", 5, 9, 6, None, pass_mark=70)
    visits("quay", 8, 7, pass_mark=70)
    visits("Étang", 2, 9)
    visits("Barn", 90, 10, maximum=None)
    visits("New", 3)
    visits("Shut", None)
    visits("Mill", 10, 0, team=other_team)
    make_report()


def names(response):
    return " ".join(row.name for row in response.context["subjects"].rows)


def test_subjects_start_with_the_largest_fall(estate, get):
    table = get("subjects/").context["subjects"]
    assert [
        (r.name, r.visits, r.passes, r.shown[:2], r.change, r.latest.passed) for r in table.rows
    ] == [
        ("Mill", 4, 1, ["60%", "90%"], -30, False),
        ("quay", 2, 2, ["70%", "80%"], -10, True),
        ("Barn", 2, 0, ["10.00", "90.00"], -80, None),
        ("Étang", 2, 0, ["90%", "20%"], 70, None),
        ("New", 1, 0, ["30%"], None, None),
        ("Shut", 1, 0, [], None, None),
    ]
    assert (table.size, table.fallen, table.passing, table.failing) == (6, 3, 1, 1)
    assert [point.failing for point in table.rows[0].trend.points] == [True, False, True]


def test_subjects_sort_page_and_follow_the_filters(estate, get, monkeypatch):
    assert names(get("subjects/", sort="name")) == "Barn Étang Mill New quay Shut"
    assert names(get("subjects/", sort="latest")) == "New Mill quay Étang Barn Shut"
    assert names(get("subjects/", sort="-change")) == "Étang quay Mill Barn New Shut"
    assert get("subjects/", sort="name; --").status_code == 400
    [mill] = get("subjects/", subject="Mill", date_to="2025-02-28").context["subjects"].rows
    assert (mill.visits, mill.change) == (2, 40)
    assert get(mill.url).context["history"].size == 2
    monkeypatch.setattr(subjects, "PAGE_SIZE", 4)
    assert names(get("subjects/", page=2)) == "New Shut"


def test_points_are_never_compared_with_a_percentage(make_report, team, get):
    for day, score, maximum in [(None, 1, 10), (1, 4, 5), (2, 70, None), (3, 9, 10), (3, 6, 10)]:
        day = day and date(2025, 1, day)
        make_report(subject="Mill", published_on=day, sections=[("Roof", score, maximum)])
    [mill] = get("subjects/").context["subjects"].rows
    assert mill.shown == ["60%", "90%", "80%", "10%"]
    response = get(mill.url)
    lines = response.context["history"].lines
    assert [[point.value for point in line.trend.points] for line in lines] == [
        [10, 80, 90, 60],
        [70],
    ]


def test_a_result_shows_its_own_date_when_a_later_visit_has_none(make_report, get):
    for month, score in [(2, 9), (10, None)]:
        day = date(2025, month, 5)
        make_report(subject="Mill", published_on=day, pass_mark=80, sections=[("A", score, 10)])
    row = " ".join(strip_tags(get("subjects/").text).split())
    assert "Last visit 5 Oct 2025, unscored" in row
    assert "90% 5 Feb 2025 ✓ Passed" in row


def test_a_filter_on_the_result_applies_to_the_latest(visits, get):
    visits("Fallen", 9, 3, pass_mark=70)
    visits("Risen", 3, 9, pass_mark=70)
    assert names(get("subjects/", result="passed")) == "Risen"
    assert names(get("subjects/", percent_max="50")) == "Fallen"
    assert names(get("subjects/", result="passed", date_to="2025-01-31")) == "Fallen"
    assert "No subjects match" in get("subjects/", result="passed", subject="Fallen").text


def test_an_incomplete_visit_is_marked_and_is_no_result(visits, make_report, get):
    visits("Mill", 3, pass_mark=70)
    visits("Quay", 9, pass_mark=70)
    sections = [("Roof", 10, 10), ("Door", None, 10)]
    begun = make_report(subject="Mill", published_on=date(2025, 6, 1), sections=sections)
    begun.sections.update(required=True)
    response = get("subjects/")
    assert [row.shown for row in response.context["subjects"].rows] == [["30%"], ["90%"]]
    assert "Last visit 1 Jun 2025, incomplete" in response.text
    response = get("subjects/", result="incomplete")
    assert names(response) == "Mill"
    assert "Incomplete: Door not answered" in response.text


def test_a_fall_across_the_start_of_the_range_shows(make_report, get):
    for day, score in [(date(2025, 3, 31), 100), (date(2025, 5, 2), 55), (date(2025, 7, 1), 99)]:
        make_report(subject="Mill", published_on=day, sections=[("Roof", score, 100)])
    table = get("subjects/", date_from="2025-04-01", date_to="2025-06-30").context["subjects"]
    assert [(row.change, row.visits) for row in table.rows] == [(-45, 1)]
    assert table.fallen == 1


def test_a_result_is_compared_with_its_own_kind(make_report, team, get):
    audit, drill = (team.templates.create(name=name) for name in ("Audit", "Fire drill"))
    for month, (template, score) in enumerate([(drill, 50), (audit, 97), (drill, 60)], 1):
        day, sections = date(2025, month, 1), [("Roof", score, 100)]
        make_report(subject="Mill", template=template, published_on=day, sections=sections)
    [mill] = get("subjects/").context["subjects"].rows
    assert (mill.kind, mill.change) == ("Fire drill", 10)
    assert [line.kind for line in get(mill.url).context["history"].lines] == ["Fire drill", "Audit"]
    drill.delete()
    assert get("subjects/").context["subjects"].rows[0].change == 10


def test_a_subjects_page_lines_its_visits_up_by_section(make_report, team, get, monkeypatch):
    monkeypatch.setattr(history, "VISITS_TO_A_PAGE", 2)
    for sections in (
        [("Old", 1)],
        [("Door", 1, 5), ("Roof", 2, 5), ("Roof", 3, 5)],
        [("Roof", 4, 5), ("Wall", None)],
    ):
        make_report(subject="Mill", pass_mark=60, sections=sections)
    make_report(subject="Quay")
    path = f"subjects/{team.subjects.get(name='Mill').pk}/"
    response = get(path)
    assert [
        (name, [cell and (cell.score, cell.failing) for cell in cells])
        for name, cells in response.context["history"].sections()
    ] == [
        ("Roof", [(4, False), (2, True)]),
        ("Wall", [(None, False), None]),
        ("Door", [None, (1, True)]),
        ("Roof", [None, (3, False)]),
    ]
    assert "subject=Mill" in response.context["exports"][0][1]
    assert [name for name, _ in get(path, page=2).context["history"].sections()] == ["Old"]


def test_a_team_without_subjects_is_told_what_they_are(make_report, get):
    make_report()
    assert "Your reports name no subjects" in get("subjects/").text


def test_a_section_shows_its_spread_and_its_lowest_scores(
    make_report, other_team, get, monkeypatch
):
    make_report("Twice", tags=["x"], sections=[("Roof", 5, 5), ("Door", 0, 5), ("Roof", 1, 5)])
    low = make_report("Large", sections=[("Roof", 10, 100)])
    low.sections.update(notes="<b>Leaks</b>")
    make_report("Loose", sections=[("Roof", 0), ("Roof", None, 5)])
    make_report(team=other_team, sections=[("Roof", 0, 5)])
    response = get("dashboard/section/", name="Roof")
    figures = response.context["section"]
    assert [(low.report.title, low.section.score) for low in figures.lowest] == [
        ("Large", 10),
        ("Twice", 1),
        ("Twice", 5),
    ]
    assert [bar.count for bar in figures.spread.bars] == [0, 1, 1, 0, 0, 0, 0, 0, 0, 1]
    assert figures.sums == get("dashboard/").context["board"].figures.sections["Roof"]
    assert "&lt;b&gt;Leaks" in response.text
    assert figures.left_out().text == "1 score"
    [loose] = get(figures.left_out().url).context["section"].lowest
    assert loose.report.title == "Loose"

    monkeypatch.setattr(section, "PAGE_SIZE", 1)
    [second] = get("dashboard/section/", name="roof", tag="x", page=2).context["section"].lowest
    assert second.section.score == 5
    assert "No report has a score" in get("dashboard/section/", name="Vault").text
    assert get("dashboard/section/", name="\0").status_code == 400
