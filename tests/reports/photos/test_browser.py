from playwright.sync_api import expect

from reports.models import Report
from tests.browser import first_held, scrolls_sideways
from tests.reports.photos.pictures import picture


def chosen(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def test_a_failed_upload_is_tried_again_and_the_photo_reaches_the_site(
    page, browser, log_in, editor, team, url
):
    template = team.templates.create(name="Walk", pass_mark=80)
    for position, name in enumerate(["Fire exit clear", "Floor dry"]):
        template.sections.create(name=name, position=position, answers="Yes=1;No=0", max_score=1)
    log_in(editor)
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto(f"{url('report_new')}?template={template.pk}&title=Monday")
    row = page.locator("li.section-row").first
    files = row.get_by_label("Add photos")
    expect(row.get_by_text("Add photos")).to_be_hidden()
    row.get_by_role("radio", name="No", exact=True).check()
    row.get_by_label("Notes").fill("Boxes")
    expect(row.get_by_text("Add photos")).to_be_visible()

    page.route("**/photos/", lambda route: route.abort())
    files.set_input_files(chosen("exit.heic", picture("HEIF")))
    expect(row).to_contain_text("“exit.heic” was not added. The site did not answer.")
    page.once("dialog", lambda question: question.dismiss())
    page.get_by_role("button", name="Save", exact=True).click()
    page.unroute("**/photos/")
    row.get_by_role("button", name="Try again").click()
    files.set_input_files([chosen("list.pdf", b"%PDF"), chosen("wrong.png", picture("PNG"))])
    expect(row).to_contain_text("“list.pdf” was not added. It is not a JPEG")
    expect(row.locator("img")).to_have_count(2)
    assert not scrolls_sideways(page)
    row.get_by_role("button", name="Remove the photo").last.click()
    assert not Report.objects.exists()

    page.once("dialog", lambda question: question.accept())
    page.reload()
    expect(row.get_by_label("Notes")).to_have_value("Boxes")
    expect(row.locator("img")).to_have_count(1)

    # Save waits for a photo that is on its way.
    held = []
    page.route("**/photos/", lambda route: held.append(route))
    files.set_input_files(chosen("more.jpg", picture()))
    upload = first_held(page, held)
    page.get_by_role("button", name="Save", exact=True).click()
    upload.continue_()
    expect(page.get_by_alt_text("of Fire exit clear")).to_have_count(2)

    page.get_by_role("link", name="Share", exact=True).click()
    page.get_by_label("Who is it for?").fill("The site")
    page.get_by_role("button", name="Make a link").click()
    stranger = browser.new_page()
    stranger.goto(page.locator("#address").inner_text())
    stranger.emulate_media(media="print")
    expect(stranger.get_by_text("Boxes")).to_be_visible()
    assert stranger.evaluate("[...document.images].map((image) => image.naturalWidth)") == [300] * 2
    stranger.close()
