from datetime import date

import pytest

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
    assert [(r.name, r.visits, r.passes, r.shown[:2], r.change, r.passed) for r in table.rows] == [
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
    assert [point.value for point in response.context["history"].trend.points] == [10, 80, 90, 60]
    assert "leaves out 1 visit without a percentage" in response.text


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
        ("Loose", 0),
    ]
    assert [bar.count for bar in figures.spread.bars] == [0, 1, 1, 0, 0, 0, 0, 0, 0, 1]
    assert figures.sums == get("dashboard/").context["board"].figures.sections["Roof"]
    assert "&lt;b&gt;Leaks" in response.text
    assert "leave out 1 score without a maximum" in response.text

    monkeypatch.setattr(section, "PAGE_SIZE", 1)
    [second] = get("dashboard/section/", name="roof", tag="x", page=2).context["section"].lowest
    assert second.section.score == 5
    assert "No report has a score" in get("dashboard/section/", name="Vault").text
    assert get("dashboard/section/", name="\0").status_code == 400
