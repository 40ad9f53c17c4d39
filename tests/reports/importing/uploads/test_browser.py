"""The import pages in a browser whose requests wait until the test lets them through."""

from pathlib import Path

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser import first_held
from tests.processes import wait_until
from tests.reports.importing.samples import scores, stored, totals, xlsx

CUPPINGS = """Spring cuppings (made-up)

Farm;Owner;Graded;Aroma;Body
Hill;José;03/04/2025;7,5;high
Vale;Müller;05/04/2025;5x;6,25
"""
QUESTIONS = [f"Question {n} about the premises" for n in range(1, 41)]
ANSWERS = [[f"S{n}", f"{n}@example.com", *[word] * 40] for n, word in enumerate(["Yes", "No"])]
FORTY = xlsx([["Site", "Email", *QUESTIONS], *ANSWERS])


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

    def choose(self, **roles):
        for heading, role in roles.items():
            self.field(f"Role of {heading}").select_option(label=role)

    def press(self, name):
        self.page.get_by_role("button", name=name).click()

    def answer_one(self):
        """Lets the oldest refresh reach the page."""
        refresh = first_held(self.page, self.held)
        with self.page.expect_response(self.page.url) as response:
            refresh.continue_()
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
def importing(page, log_in, editor, team):
    log_in(editor)
    return ImportPage(page, reverse("reports:import", args=[team.slug]))


def test_a_file_is_asked_about_imported_corrected_and_undone(importing, page, team, start_worker):
    start_worker()
    importing.upload(CUPPINGS)
    expect(importing.start).to_be_disabled()
    importing.choose(Farm="Title", Owner="Author", Graded="Date", Aroma="Score", Body="Score")
    importing.settle()
    expect(page.get_by_role("alert")).to_contain_text(["could be 2025-04-03 or", "“high”"])
    importing.press("2025-04-03, with day, month, year")
    importing.field("high").press_sequentially("9")
    importing.answer_one()  # which may know of neither answer
    importing.field("high").press_sequentially(",5")
    importing.settle()
    expect(importing.field("high")).to_be_focused()
    page.reload()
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


def test_forty_scores_take_a_few_clicks_and_none_is_lost_to_a_refresh(
    importing, page, uploader, team
):
    importing.upload(FORTY)
    total = page.locator("#plan").get_by_role("row", name="S0").locator(".number")
    importing.choose(Site="Subject", Email="Score")
    importing.settle()
    expect(importing.field("0@example.com")).to_be_visible()
    importing.choose(Email="Left out")
    page.get_by_role("button", name="Take as scores").hover()
    page.mouse.down()
    importing.answer_one()  # in the middle of a click
    page.mouse.up()
    importing.settle()
    expect(importing.field("0@example.com")).to_have_count(0)
    importing.field("Yes").fill("1")
    importing.field("No").fill("0")
    expect(importing.start).to_be_disabled()
    importing.settle()
    expect(total).to_have_text("40.00")

    importing.field("First of the columns").select_option(label=QUESTIONS[30])
    importing.press("Leave these out")
    importing.settle()
    page.get_by_text("Another worth in a single column").click()
    importing.field(f"Yes in {QUESTIONS[0]}").fill("0")
    importing.field("Maximum of each score").fill("1")
    importing.field("Pass mark, in %").fill("90")
    importing.settle()
    expect(total).to_have_text("29.00 96.67% Passed")
    importing.start.click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    uploader.finish(team.uploads.get())
    assert totals(team) == [("S0", 29), ("S1", 0)]


def test_a_conflict_is_settled_as_the_screen_shows_whatever_interrupts(
    importing, page, run_import, uploader, team
):
    run_import("id,title,A,B\n1,Ann,8,\n2,Bo,5,\n", "--sections", "A,B")
    importing.upload("id,title,A,B\n1,Ann,,7\n2,Bo,,1\n")
    ann, bo = (page.locator("#plan").get_by_role("row", name=name) for name in ("Ann", "Bo"))
    expect(ann).to_contain_text("Held back")
    importing.press("Replace")
    first_held(page, importing.held).abort()
    expect(page.locator("#summary")).to_contain_text("could not be updated")
    importing.press("Update the plan")
    importing.settle()
    bo.get_by_role("combobox").select_option(label="Merge")
    importing.settle()
    page.goto(importing.address)
    page.go_back()
    importing.settle()
    expect(ann).to_contain_text("8.00 → 7.00")
    expect(bo).to_contain_text("5.00 → 6.00")
    importing.start.click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    uploader.finish(team.uploads.latest("pk"))
    assert totals(team) == [("Ann", 7), ("Bo", 6)]
    # The page reloads itself when the import is done, which would cut across going elsewhere.
    expect(page.get_by_role("link", name="Undo this import")).to_be_visible()

    importing.upload("id,title,A,B\n3,Cy,1,1\n")
    uploader.cancel(team.uploads.latest("pk"))
    importing.choose(A="Left out")
    importing.settle()
    expect(page.locator("#summary")).to_contain_text("has been discarded")
    page.context.clear_cookies(name="sessionid")
    page.unroute("**/import/*/")
    importing.choose(A="Score")
    expect(page.locator("#summary")).to_contain_text("You are signed out")
