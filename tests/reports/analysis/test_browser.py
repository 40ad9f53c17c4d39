from datetime import date

from playwright.sync_api import expect

from flatten.testing import drain


def test_a_viewer_searches_filters_sorts_drills_down_and_exports(
    page, live_server, viewer, client_for, make_report
):
    for title, author, month, score in [
        ("Café kitchen", "Ada", 1, "8"),
        ("Cafe cellar", "Bo", 1, "4"),
        ("Cafe roof", "Bo", 2, "6"),
        ("Garage", "Bo", 2, "1"),
    ]:
        day = date(2025, month, 9)
        make_report(title, author=author, tags=["food"], published_on=day, sections=[("A", score)])
    drain()
    session = client_for(viewer).cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    titles = page.locator("td.title > a")

    page.goto("/teams/north/")
    page.get_by_role("searchbox").fill("ＣＡＦＥ")
    page.keyboard.press("Enter")
    expect(titles).to_have_count(3)
    page.get_by_role("link", name="Total", exact=True).click()
    expect(titles).to_have_text(["Café kitchen", "Cafe roof", "Cafe cellar"])

    page.get_by_text("Filters", exact=True).click()
    expect(page.locator("#author-choices option")).to_have_count(2)
    page.get_by_label("Author", exact=True).fill("bo")
    page.get_by_role("button", name="Apply filters").click()
    expect(titles).to_have_text(["Cafe roof", "Cafe cellar"])

    page.get_by_role("link", name="Chart these").click()
    expect(page.locator(".figures dd")).to_have_text(["2", "5.00", "4.00", "6.00"])
    page.get_by_role("link", name="February 2025: 1 report").press("Enter")
    expect(titles).to_have_text(["Cafe roof"])

    page.get_by_role("link", name="Remove Search").click()
    expect(titles).to_have_text(["Garage", "Cafe roof"])
    page.get_by_text("Export", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV, one row a report").click()
    assert download.value.path().read_text("utf-8-sig").splitlines()[1:] == [
        "R-3,Cafe roof,Bo,2025-02-09,food,1,6.00",
        "R-4,Garage,Bo,2025-02-09,food,1,1.00",
    ]

    page.set_viewport_size({"width": 360, "height": 700})
    for path in ["/teams/north/", "/teams/north/dashboard/"]:
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
