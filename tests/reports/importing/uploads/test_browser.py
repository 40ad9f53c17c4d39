from pathlib import Path

from django.urls import reverse
from playwright.sync_api import expect

from tests.reports.importing.samples import scores, stored

CUPPINGS = """Spring cuppings (made-up)

Farm;Owner;Graded;Aroma;Body
Hill;José;03/04/2025;7,5;8
Vale;Müller;05/04/2025;high;6,25
""".encode("cp1252")


def choose_file(page, content):
    page.get_by_label("File", exact=True).set_input_files(
        {"name": "cuppings.csv", "mimeType": "text/csv", "buffer": content}
    )
    page.get_by_role("button", name="Upload and preview").click()


def change(page, action, *values):
    """Changes a choice, and waits for the preview that follows."""
    with page.expect_response(page.url):
        action(*values)
    expect(page.locator("#choices[aria-busy]")).to_have_count(0)


def map_columns(page):
    for field, heading in {"Title": "Farm", "Author": "Owner", "Date": "Graded"}.items():
        change(page, page.get_by_label(field, exact=True).select_option, heading)
    for heading in ("Aroma", "Body"):
        change(page, page.get_by_label(heading, exact=True).check)


def test_a_file_is_mapped_previewed_imported_and_its_rejects_fixed(
    page, live_server, uploader, team, start_worker
):
    session = uploader.client.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page.goto(reverse("reports:import", args=[team.slug]))
    start = page.get_by_role("button", name="Import", exact=True)

    choose_file(page, CUPPINGS)
    expect(page.get_by_role("cell", name="José")).to_be_visible()
    map_columns(page)
    expect(page.get_by_role("alert")).to_contain_text("could be 2025-04-03 or 2025-03-04")
    expect(start).to_be_disabled()
    change(page, page.get_by_label("Date order").select_option, "dmy")
    expect(page.get_by_role("cell", name="3 Apr 2025")).to_be_visible()
    assert not team.reports.exists()

    start.click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    start_worker()
    expect(page.get_by_role("status")).to_contain_text("The file held 2 reports")
    expect(page.get_by_role("listitem")).to_contain_text("Line 5 Aroma “high” is not a number")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the rejected rows").click()
    fixed = Path(download.value.path()).read_bytes().replace(b'"high"', b"9")

    page.get_by_role("link", name="Import another file").click()
    choose_file(page, fixed)
    map_columns(page)
    change(page, page.get_by_label("Date order").select_option, "dmy")
    start.click()
    expect(page.get_by_role("status")).to_contain_text("The file held 1 report")
    assert {state.author: scores(state) for state in stored(team).values()} == {
        "José": [("Aroma", 7.5), ("Body", 8)],
        "Müller": [("Aroma", 9), ("Body", 6.25)],
    }
