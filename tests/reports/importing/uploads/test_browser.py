"""The import pages in a browser whose requests wait until the test lets them through."""

from pathlib import Path

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.processes import wait_until
from tests.reports.importing.samples import scores, stored, totals, xlsx

CUPPINGS = """Spring cuppings (made-up)

Farm;Owner;Graded;Aroma;Body
Hill;José;03/04/2025;7,5;high
Vale;Müller;05/04/2025;5x;6,25
"""
QUESTIONS = [f"Question {n} about the premises" for n in range(1, 41)]
FORTY = xlsx([["Site", "Inspector", *QUESTIONS], *([f"S{n}", "Ada", *[n] * 40] for n in (1, 2, 3))])


class ImportPage:
    """Holds each refresh of the preview back, as a slow network does."""

    def __init__(self, page, address):
        self.page, self.address, self.held = page, address, []
        self.start = page.get_by_role("button", name="Import", exact=True)
        page.route("**/import/*/", self._hold)

    def _hold(self, route):
        if route.request.method == "POST" and route.request.resource_type == "fetch":
            self.held.append(route)
        else:
            route.continue_()

    def upload(self, content):
        self.page.goto(self.address)
        content = content.encode() if isinstance(content, str) else content
        self.page.get_by_label("File", exact=True).set_input_files(
            {"name": "reports.csv", "mimeType": "text/csv", "buffer": content}
        )
        self.page.get_by_role("button", name="Upload and preview").click()
        self.page.wait_for_url("**/import/*/")

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def press(self, name):
        self.page.get_by_role("button", name=name).click()

    def answer_one(self):
        """Lets the oldest refresh reach the page."""
        wait_until(lambda: self.page.evaluate("0") or self.held)
        with self.page.expect_response(self.page.url) as response:
            self.held.pop(0).continue_()
        response.value.body()

    def settle(self):
        def idle():
            if self.held:
                self.answer_one()
            return not self.page.locator("#choices[aria-busy]").count()

        wait_until(idle)

    def finish(self, text):
        self.start.click()
        expect(self.page.get_by_role("status")).to_contain_text(text, timeout=30_000)


@pytest.fixture
def importing(page, live_server, uploader, team):
    session = uploader.client.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    return ImportPage(page, reverse("reports:import", args=[team.slug]))


def test_a_file_is_asked_about_imported_corrected_and_undone(importing, page, team, start_worker):
    start_worker()
    importing.upload(CUPPINGS)
    expect(importing.field("Title")).to_have_value("Farm")
    expect(page.get_by_role("alert")).to_contain_text(["could be 2025-04-03 or", "“high”"])
    expect(importing.start).to_be_disabled()
    importing.field("Author").select_option("Owner")
    importing.press("2025-04-03, with day, month, year")
    importing.field("high").press_sequentially("9")
    importing.answer_one()  # which knows of neither answer
    importing.field("high").press_sequentially(",5")
    importing.field("high").press("Enter")
    importing.settle()
    expect(page.get_by_role("row", name="Hill José · 3 Apr 2025")).to_contain_text("17.00")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert not team.reports.exists()

    importing.finish("The file held 2 reports")
    expect(page.get_by_role("listitem")).to_contain_text("Line 5 Aroma “5x” is not a number")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the rejected rows").click()
    importing.upload(Path(download.value.path()).read_bytes().replace(b'"5x"', b"5"))
    importing.finish("The file held 1 report")
    assert {(s.author, str(s.published_on)): scores(s) for s in stored(team).values()} == {
        ("José", "2025-04-03"): [("Aroma", 7.5), ("Body", 9.5)],
        ("Müller", "2025-04-05"): [("Aroma", 5), ("Body", 6.25)],
    }

    page.get_by_role("link", name="Undo this import").click()
    importing.press("Undo the import")
    expect(page.get_by_role("status")).to_contain_text("Undone Reports: 1 removed", timeout=30_000)
    assert totals(team) == [("Hill", 17)]


def test_no_tick_is_lost_to_a_refresh(importing, page, uploader, team):
    importing.upload(FORTY)
    ticked = page.locator("[name=sections]:checked")
    expect(ticked).to_have_count(40)
    importing.press("Clear")
    for number, question in enumerate(QUESTIONS):
        box = importing.field(question)
        if number % 8:
            box.click()
            continue
        box.hover()  # the refresh arrives in the middle of a click
        page.mouse.down()
        importing.answer_one()
        page.mouse.up()
    importing.start.click()  # before the last refresh is back
    expect(page.get_by_role("progressbar")).to_be_visible()
    uploader.finish(team.uploads.get())
    assert totals(team) == [("S1", 40), ("S2", 80), ("S3", 120)]


def test_all_columns_or_a_range_are_ticked_at_once(importing, page):
    importing.upload(FORTY)
    total = page.locator("#plan").get_by_role("row", name="S2 Ada").locator(".number")
    importing.press("Clear")
    importing.field(QUESTIONS[2]).click()
    importing.field(QUESTIONS[11]).click(modifiers=["Shift"])
    importing.settle()
    expect(total).to_have_text("20.00")
    importing.field(QUESTIONS[21]).click()
    importing.press("Tick from first ticked to last")
    importing.settle()
    expect(total).to_have_text("40.00")
    importing.press("Tick all")
    importing.settle()
    expect(total).to_have_text("80.00")


def test_a_conflict_is_settled_on_the_page_even_if_a_refresh_fails(importing, page, run_import):
    run_import("id,title,A,B\n1,Pupil,8,\n", "--sections", "A,B")
    importing.upload("id,A,B\n1,,7\n")
    importing.field("A").check()
    wait_until(lambda: page.evaluate("0") or importing.held)
    importing.held.pop().abort()
    expect(page.locator("#summary")).to_contain_text("Your choices are kept")
    importing.press("Update the preview")
    importing.settle()
    expect(page.get_by_role("row", name="Pupil")).to_contain_text("Held back")
    importing.press("Merge")
    importing.settle()
    expect(page.get_by_role("row", name="Pupil")).to_contain_text("8.00 → 15.00")
