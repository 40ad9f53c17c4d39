from playwright.sync_api import expect

from reports.models import Report


def test_a_report_is_deleted_and_restored_and_its_author_merged(page, log_in, owner, make_report):
    report, _ = make_report(author="Adda"), make_report(author="Ada")
    log_in(owner)
    page.goto(report.get_absolute_url())

    page.get_by_role("link", name="Delete", exact=True).click()
    page.get_by_role("button", name="Delete").dblclick()
    page.get_by_role("link", name="restore deleted reports").click()
    page.get_by_role("button", name="Tick all").click()
    page.get_by_role("button", name="Restore").click()
    expect(page.locator(".history")).to_contain_text("Restored by owner")

    page.goto(f"/teams/{report.team.slug}/names/")
    page.get_by_role("link", name="Authors").click()
    page.get_by_label("New name of Adda").fill("Ada")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Merge").click()
    expect(page.locator(".rows li")).to_contain_text(["2 reports"])
    assert Report.objects.filter(author__name="Ada").count() == 2
