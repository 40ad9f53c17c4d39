from datetime import date

import pytest

from reports.analysis import listing


@pytest.fixture
def three(make_report, other_team):
    make_report("apple", author="Émile", tags=["x"], sections=[("Roof", "-2")])
    make_report(
        "Zebra",
        author="ada",
        tags=["x", "y"],
        published_on=date(2025, 1, 31),
        sections=[("Door", "10.5")],
    )
    make_report("Éclair", author="Zoe", published_on=date(2025, 2, 1), sections=[("Door", None)])
    make_report("Theirs", team=other_team, author="Spy", tags=["z"], sections=[("Vault", "1")])


def test_filters_select_the_teams_matching_reports(three, titles):
    for query, expected in [
        ({}, ["Éclair", "Zebra", "apple"]),
        ({"author": "", "tag": "", "q": " ", "score_min": ""}, ["Éclair", "Zebra", "apple"]),
        ({"author": "ada"}, ["Zebra"]),
        ({"author": ["ada", "Zoe", ""]}, ["Éclair", "Zebra"]),
        ({"author": "Spy"}, []),
        ({"tag": "x"}, ["Zebra", "apple"]),
        ({"tag": ["x", "y"]}, ["Zebra"]),
        ({"section": "Door"}, ["Éclair", "Zebra"]),
        ({"date_from": "2025-02-01"}, ["Éclair"]),
        ({"date_to": "2025-01-31"}, ["Zebra"]),
        ({"score_min": "10.5"}, ["Zebra"]),
        ({"score_max": "0"}, ["apple"]),
        ({"score_min": "10,5", "score_max": "１０．５"}, ["Zebra"]),
        ({"missing": "date"}, ["apple"]),
        ({"missing": "score"}, ["Éclair"]),
        ({"tag": "x", "score_min": "0"}, ["Zebra"]),
    ]:
        assert titles(**query) == expected, query


def test_text_sorts_alphabetically_and_missing_values_come_last(three, titles):
    for sort, expected in [
        ("title", ["apple", "Éclair", "Zebra"]),
        ("-title", ["Zebra", "Éclair", "apple"]),
        ("author", ["Zebra", "apple", "Éclair"]),
        ("date", ["Zebra", "Éclair", "apple"]),
        ("-date", ["Éclair", "Zebra", "apple"]),
        ("total", ["apple", "Zebra", "Éclair"]),
        ("-total", ["Zebra", "apple", "Éclair"]),
    ]:
        assert titles(sort=sort) == expected, sort


@pytest.mark.parametrize("query", [{}, {"tag": "x"}])
def test_pages_hold_each_report_once_in_order(make_report, get, titles, monkeypatch, query):
    for number, score in enumerate(["1", None, "2", "1", None, "1", "3"]):
        make_report(str(number), tags=["x"], sections=[("Roof", score)])
    for _ in range(7 if query else 0):
        make_report("z")  # Sorted by -title, these keep the matches out of a probe's reach.
    monkeypatch.setattr(listing, "PAGE_SIZE", 2)
    for sort, expected in [
        ("", "65 43 21 0"),
        ("total", "03 52 61 4"),
        ("-total", "62 53 04 1"),
        ("title", "01 23 45 6"),
        ("-title", "65 43 21 0"),
    ]:
        pages = [get(sort=sort, page=page, **query).context["listing"] for page in (1, 2, 3, 4)]
        assert " ".join("".join(row.title for row in page.rows) for page in pages) == expected
        assert {page.size for page in pages} == {7}
    assert titles(page=99, **query) == ["0"]


@pytest.mark.parametrize("path", ["", "dashboard/", "subjects/", "export/"])
def test_a_bad_filter_gives_an_error_and_no_results(make_report, get, path):
    make_report()
    for query, message in [
        ({"date_from": "03/04/2025"}, "From: Enter a date as year-month-day"),
        ({"date_from": "2025-02-02", "date_to": "2025-02-01"}, "last date is before the first"),
        ({"score_min": "lots"}, "Total at least: Enter a number"),
        ({"score_min": "NaN"}, "Enter a number"),
        ({"score_max": "0e999999999999"}, "Total at most: Enter a number"),
        ({"score_max": "1,234"}, "no thousands separator"),
        ({"percent_min": "9", "percent_max": "8"}, "highest percentage is below the lowest"),
        ({"percent_min": "%"}, "Percentage at least: Enter a number"),
        ({"score_min": "5%"}, "Total at least: Enter a number"),
        ({"score_min": "-"}, "Total at least: Enter a number"),
        ({"tag": ";"}, "Tag: Enter a name"),
        ({"result": ["failed", "passed"]}, "more than once"),
        ({"result": "maybe"}, "Select a valid choice"),
        ({"tag": "a;" * 101}, "at most 100"),
        ({"score_min": "1", "score_max": "0"}, "highest total is below the lowest"),
        ({"missing": "title"}, "Select a valid choice"),
        ({"q": "a\0"}, "Null characters"),
        ({"tag": "a\0"}, "Null characters"),
        ({"q": "a" * 201}, "at most 200 characters"),
    ]:
        response = get(path, **query)
        assert response.status_code == 400, query
        assert message in response.text
        assert "Boiler room" not in response.text
        assert "Average" not in response.text


def test_results_filter_and_sort_by_percentage_and_then_by_points(make_report, titles):
    make_report("perfect", subject="Mill", pass_mark=80, sections=[("A", 10, 10), ("B", None, 40)])
    make_report("poor", subject="Quay", pass_mark=80, sections=[("A", 20, 50)])
    make_report("unjudged", sections=[("A", "3.02", 4)])
    make_report("points", sections=[("A", 500)])
    for query, expected in [
        ({}, "perfect unjudged poor points"),
        ({"result": "passed"}, "perfect"),
        ({"result": "failed"}, "poor"),
        ({"percent_min": "75,5 %"}, "perfect unjudged"),
        ({"percent_max": "40"}, "poor"),
        ({"missing": "percent"}, "points"),
        ({"missing": "subject"}, "unjudged points"),
        ({"subject": ["mill", "Quay"]}, "perfect poor"),
        ({"q": "quay"}, "poor"),
    ]:
        assert titles(sort="-result", **query) == expected.split(), query


def test_a_name_is_found_however_it_is_typed(make_report, titles, team):
    make_report("One", author="José Núñez", tags=["a", "B"], sections=[("Hot\nfood", 1)])
    make_report("Two", author="Jose Nunes", tags=["a"], sections=[("Cold food", 1), ("ガス", 1)])
    renamed = team.authors.get(name="Jose Nunes")
    renamed.name = "Pepe"
    renamed.save()
    for query, expected in [
        ({"author": "Jose Nunez"}, ["One"]),
        ({"author": "Jose Nunes"}, ["Two"]),
        ({"tag": "a; b"}, ["One"]),
        ({"section": "hot food"}, ["One"]),
        ({"section": "Hot\r\nfood"}, ["One"]),
        ({"section": "coldfood"}, ["Two"]),
        ({"section": "カス"}, []),
    ]:
        assert titles(**query) == expected, query


def test_an_unknown_name_gets_a_hint_from_the_teams_own_names(three, get):
    [hint] = get(author="Emil", tag="x").context["hints"]
    assert hint == ("author", "Emil", [("Émile", "/teams/north/?author=%C3%89mile&tag=x")])
    assert get(section="Vaul").context["hints"] == [("section", "Vaul", [])]


def test_search_looks_in_a_reports_comment(make_report, titles):
    make_report("Noted", comment="The café was shut.")
    make_report("Plain")
    assert titles(q='"cafe was"') == ["Noted"]


def test_a_bad_sort_or_page_gives_an_error(get):
    assert "Sort: Select a valid choice" in get(sort="search_text").text
    assert "Page: Enter a whole number" in get(page="last").text


def test_links_keep_the_filters_and_the_sort(three, get):
    context = get(tag=["x", "y"], sort="-result").context
    assert context["listing"].headings()["result"].url == "/teams/north/?tag=x&tag=y&sort=result"
    assert context["chips"][0].url == "/teams/north/?tag=y&sort=-result"
    assert context["exports"][0][1] == "/teams/north/export/?tag=x&tag=y&format=csv&rows=reports"


@pytest.mark.parametrize("path", ["", "dashboard/", "subjects/", "dashboard/section/"])
def test_the_navigation_keeps_the_filters(three, get, path):
    navigation = get(path, tag="x", name="Door").text.partition("<nav")[2].partition("</nav")[0]
    for page in ("", "dashboard/", "subjects/"):
        assert f'href="/teams/north/{page}?tag=x"' in navigation


def test_filters_suggest_only_the_teams_names(three, get):
    choices = get("choices/").json()
    assert set(choices.pop("author")) == {"ada", "Émile", "Zoe"}
    assert choices == {"subject": [], "tag": ["x", "y"], "section": ["Door", "Roof"]}


@pytest.mark.parametrize("path", ["", "dashboard/"])
def test_names_stay_text(make_report, get, path):
    markup = '"><i>'
    make_report(markup, author=markup, tags=[markup], sections=[(markup, "1")])
    page = get(path, tag=markup, q="<i>").text
    assert "&quot;&gt;&lt;i&gt;</span>" in page
    assert "<i>" not in page


@pytest.mark.parametrize("path", ["", "dashboard/"])
def test_an_empty_team_differs_from_an_empty_scope(get, path):
    assert "No reports yet" in get(path).text
    assert "No reports match" in get(path, q="roof").text
