from datetime import date

import pytest
from playwright.sync_api import expect

from flatten.testing import drain
from reports.analysis import listing
from reports.models import trash
from tests.browser import go_by, scrolls_sideways


@pytest.fixture
def visit(page, log_in, owner):
    """`visit("dashboard/")` drains, and opens a page of the team as its owner."""
    log_in(owner)

    def go(path="", *, drained=True):
        if drained:
            drain()
        page.goto(f"/teams/north/{path}")

    return go


def test_a_member_searches_filters_sorts_drills_down_and_exports(page, visit, make_report):
    for title, author, month, score in [
        ("Café kitchen", "Ada", 1, "8"),
        ("Cafe cellar", "Bo", 1, "4"),
        ("Cafe roof", "Bo", 2, "6"),
        ("Garage", "Bo", 2, "1"),
    ]:
        day = date(2025, month, 9)
        make_report(title, author=author, tags=["food"], published_on=day, sections=[("A", score)])
    titles = page.locator("td.title > a")

    visit()
    page.get_by_role("searchbox").fill("ＣＡＦＥ")
    page.keyboard.press("Enter")
    expect(titles).to_have_count(3)
    page.get_by_role("link", name="Result", exact=True).click()
    expect(titles).to_have_text(["Café kitchen", "Cafe roof", "Cafe cellar"])

    page.get_by_text("Filters", exact=True).click()
    expect(page.locator("#author-choices option")).to_have_count(2)
    page.get_by_label("Author", exact=True).fill("bo")
    page.get_by_role("button", name="Apply filters").click()
    expect(titles).to_have_text(["Cafe roof", "Cafe cellar"])

    page.get_by_role("link", name="Chart these").click()
    expect(page.locator(".figures dd a")).to_have_text(["2", "5.00", "4.00", "6.00"])
    page.get_by_role("link", name="February 2025: 1 report", exact=True).press("Enter")
    expect(titles).to_have_text(["Cafe roof"])

    page.get_by_role("link", name="Remove Search").click()
    expect(titles).to_have_text(["Garage", "Cafe roof"])
    page.get_by_text("Export", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV, one row a report").click()
    assert download.value.path().read_text("utf-8-sig").splitlines()[1:] == [
        "R-3,Cafe roof,Bo,2025-02-09,food,1,6.00,,,,,,,,,",
        "R-4,Garage,Bo,2025-02-09,food,1,1.00,,,,,,,,,",
    ]


def test_a_manager_finds_who_is_falling_and_what_fails_on_a_phone(page, visit, make_report):
    for subject, month, score in [("Mill", 1, 9), ("Mill", 2, 0), ("Quay", 1, 8), ("Quay", 2, 9)]:
        sections = [*((f"Part {n}", 8, 10) for n in range(10)), ("Waste\nbins", score, 10)]
        day = date(2025, month, 9)
        report = make_report(
            subject, subject=subject, published_on=day, pass_mark=80, sections=sections
        )
        report.sections.filter(score=0).update(notes="Overflowing")
    page.set_viewport_size({"width": 320, "height": 700})

    visit()
    assert not scrolls_sideways(page)
    page.get_by_role("link", name="Subjects").click()
    expect(page.locator("td.name > a")).to_have_text(["Mill", "Quay"])
    expect(page.locator("td.latest")).to_have_text(
        ["72.73% 9 Feb 2025 ✕ Failed: below the pass mark of 80%", "80.91% 9 Feb 2025 ✓ Passed"]
    )
    expect(page.locator(".table")).to_have_count(1)
    assert not scrolls_sideways(page, "html, .table")
    # A name has the row's whole width, so that its words need not break.
    assert page.locator("td.name").first.bounding_box()["width"] > 250
    page.locator(".tiles div", has_text="Failing").get_by_role("link").click()
    expect(page.locator("td.name > a")).to_have_text(["Mill"])
    page.get_by_role("link", name="Reports", exact=True).click()
    expect(page.locator("td.title > a")).to_have_text(["Mill"])
    visit("subjects/")
    page.get_by_role("link", name="Mill").click()
    expect(page.get_by_role("row", name="Waste")).to_contain_text("0 / 10, below the pass mark")
    assert not scrolls_sideways(page)

    page.get_by_role("link", name="Dashboard").click()
    worst = page.locator("#by-section li").first
    expect(worst).to_contain_text("lost points 4 of 4 times")
    assert not scrolls_sideways(page)
    worst.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Waste bins")
    # The line break in its name survives the forms on both pages.
    go_by(page.get_by_role("button", name="Search"))
    expect(page.locator(".lows li").first).to_contain_text("Overflowing")
    assert not scrolls_sideways(page)
    page.get_by_role("link", name="List these").click()
    go_by(page.get_by_role("button", name="Search"))
    expect(page.locator("td.title")).to_have_count(4)


def test_a_trend_shows_exact_values_on_hover_and_focus(page, visit, make_report):
    for month, score in enumerate(["0.86", "0.94", "0.04"], 1):
        make_report(published_on=date(2025, month, 1), sections=[("Roof", score)])
    visit("dashboard/")
    points, shown = page.locator(".trend a"), page.locator(".trend .value:visible tspan")
    expect(shown).to_have_text(["0.04"])
    points.nth(1).focus()
    expect(shown).to_have_text(["0.94"])
    points.nth(0).locator("rect").hover()
    expect(shown).to_have_text(["0.86"])


def test_the_filters_do_what_they_show(page, visit, make_report):
    make_report("North wing", author="José Núñez", tags=["a", "b"], sections=[("Roof", "8")])
    make_report("Wing north", tags=["a"], sections=[("Roof", "7")])
    titles, panel = page.locator("td.title > a"), page.get_by_text("Filters", exact=True)

    for label, typed in [("Tag", "a; b"), ("Author", "Jose Nunez"), ("Total at least", "7,5")]:
        visit()
        panel.click()
        page.get_by_label(label, exact=True).press_sequentially(typed)
        page.keyboard.press("Enter")
        expect(titles).to_have_text(["North wing"])

    page.go_back()
    expect(titles).to_have_count(2)
    page.get_by_role("searchbox").fill('"wing north')
    page.keyboard.press("Enter")
    expect(titles).to_have_text(["Wing north"])

    visit("?author=Josy+Nunez")
    page.get_by_role("link", name="José Núñez").click()
    expect(titles).to_have_text(["North wing"])

    panel.click()
    page.get_by_label("From").press_sequentially("03")
    panel.click()
    page.get_by_role("button", name="Search").click()
    expect(page.get_by_label("From")).to_be_focused()


def test_the_list_has_one_count_while_workers_are_stopped(page, visit, make_report, monkeypatch):
    monkeypatch.setattr(listing, "PAGE_SIZE", 2)
    stored = [make_report().pk for _ in range(5)]
    drain()
    trash.delete(stored[:2], who="", via="form")
    make_report()
    visit(drained=False)
    expect(page.locator(".found")).to_have_text("4 reports, the last added first")
    for link in ("Page 2", "Date"):
        go_by(page.get_by_role("link", name=link))
        expect(page.locator(".found")).to_contain_text("4 reports")


def test_chosen_reports_are_tagged_and_deleted_from_the_list(page, visit, make_report, team):
    for title in ("Roof", "Door", "Wall"):
        make_report(title, tags=["x"])
    visit("?sort=title")
    expect(page.get_by_role("button", name="Delete")).to_be_hidden()
    page.get_by_label("Choose all on this page").check()
    page.get_by_label("Choose Wall").uncheck()
    expect(page.locator("#bulk output")).to_have_text("2 chosen")
    page.get_by_placeholder("Tags").fill("urgent")
    page.keyboard.press("Enter")
    expect(page.locator("td.title:has-text('urgent') > a")).to_have_text(["Door", "Roof"])

    page.get_by_label("Choose Door").check()
    page.get_by_role("button", name="Delete").click()
    expect(page.locator("td.title > a")).to_have_text(["Roof", "Wall"])
    assert trash.restorable(team.pk).get().title == "Door"


def test_an_owner_makes_a_link_that_works_until_it_is_revoked(page, browser, visit, make_report):
    make_report("Wanted", tags=["x"])
    make_report("Other")
    visit("?tag=x")
    page.get_by_text("Export", exact=True).click()
    page.get_by_role("link", name="Links for Excel").click()
    page.get_by_label("Name").fill("Board pack")
    page.get_by_role("button", name="Make the link").click()
    address = page.get_by_label("Copy the link now").input_value()
    stranger = browser.new_context().request
    assert [row.split(",")[1] for row in stranger.get(address).text().splitlines()[1:]] == [
        "Wanted"
    ]

    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Revoke Board pack").click()
    expect(page.get_by_role("status")).to_contain_text("no longer works")
    assert stranger.get(address).status == 404
