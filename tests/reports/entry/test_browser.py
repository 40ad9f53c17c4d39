import pytest
from playwright.sync_api import expect

from reports.models import FlatReport, Report
from tests.processes import wait_until


@pytest.fixture
def sign_in(page, team, make_member):
    def enter(address):
        make_member(team, "editor", "ada", password="walnut-ladder-9")
        page.goto(address)
        page.get_by_label("Username").fill("ada")
        page.get_by_label("Password").fill("walnut-ladder-9")
        page.keyboard.press("Enter")

    return enter


def test_a_saved_report_shows_its_total_in_the_list(page, sign_in, start_worker, team):
    template = team.templates.create(name="Roofs")
    for name in "Tiles", "Gutters":
        template.sections.create(name=name, max_score=10)
    start_worker(SWEEP_INTERVAL=None)

    sign_in("/")
    page.get_by_role("link", name="New report").first.click()
    page.get_by_label("Title").fill("Town hall")
    page.get_by_role("button", name="Roofs").click()
    expect(page.get_by_label("Section name")).to_have_count(2)
    page.get_by_label("Score").first.click()
    page.keyboard.type("7.25\n9,5\n\n")

    expect(page.get_by_role("heading", name="Town hall")).to_be_visible()
    expect(page.locator("#total")).to_have_text("16.75")
    wait_until(FlatReport.objects.exists)
    page.get_by_role("link", name="Reports", exact=True).click()
    expect(page.get_by_role("row").filter(has_text="Town hall")).to_contain_text("16.75")


def test_sections_are_arranged_in_place_under_a_running_total(page, sign_in, make_report, url):
    make_report(tags=["roof", "rooms"])
    sign_in(url("report_new"))
    page.get_by_label("Title").fill("Town hall")
    page.get_by_label("Tags").fill("roof; ro")
    expect(page.locator("#tags option")).to_have_attribute("value", "roof; rooms")
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    rows, total = page.locator("[data-sections] li"), page.locator(".total")

    page.get_by_label("Section name").fill("Unscored")
    for name, score in ("A", "0.1"), ("B", "0.2"), ("C", "4"):
        page.get_by_role("button", name="Add a section").click()
        for cell in name, score, "5":
            page.keyboard.type(cell)
            page.keyboard.press("Tab")
    expect(total).to_have_text("Total 4.30 of 15.00 · 28.67% · 1 unscored")

    rows.nth(3).get_by_label("Score").fill("6")
    expect(total).to_contain_text("1 to correct")
    rows.nth(3).get_by_label("Remove").click()
    expect(total).to_have_text("Total 0.30 of 10.00 · 3% · 1 unscored")
    rows.nth(1).get_by_label("Remove").click()
    page.get_by_role("button", name="Undo").click()

    rows.nth(2).get_by_label("Move up").click()
    page.keyboard.press("Enter")  # The same button, which has kept the focus.
    rows.nth(1).get_by_label("Move down").click()
    assert not posts

    page.get_by_label("Title").press("Control+Enter")
    expect(page.get_by_role("heading", name="Town hall")).to_be_visible()
    sections = Report.objects.get(title="Town hall").sections.all()
    assert [(s.name, str(s.score)) for s in sections] == [
        ("B", "0.20"),
        ("A", "0.10"),
        ("Unscored", "None"),
    ]
