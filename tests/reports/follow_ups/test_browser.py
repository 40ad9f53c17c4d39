from django.core.management import call_command
from playwright.sync_api import expect

from flatten.testing import drain
from reports.models import Notice, Team
from reports.notices import sending
from tests.browser import go_by, scrolls_sideways
from tests.reports.photos.pictures import picture


def test_an_inspection_on_a_phone_from_the_due_list_to_the_closed_follow_up(
    page, log_in, outsider, make_member, mail_server
):
    inbox = mail_server()
    call_command("load_samples", username="outsider")
    team = Team.objects.get(slug="demo")
    inspector = make_member(team, "editor", "inspector")
    manager = make_member(team, "viewer", "manager", email="manager@example.com")
    photo = {"name": "exit.jpg", "mimeType": "image/jpeg", "buffer": picture()}
    page.set_viewport_size({"width": 320, "height": 640})

    def see(text):
        expect(page.get_by_text(text).first).to_be_visible()
        assert not scrolls_sideways(page)

    def press_offline(name):
        page.context.set_offline(True)
        page.get_by_role("button", name=name).click()
        see("What you typed is still here")
        page.context.set_offline(False)

    log_in(inspector)
    page.goto("/teams/demo/due/")
    see("11 days overdue")
    page.get_by_role("link", name="Start Safety walk at Pier Fish Bar").click()

    see("Boxes stacked against the door.")
    expect(page.locator("#last-visit")).to_contain_text("Move the boxes to the store")
    for item, answer in [
        ("Fire exit clear", "No"),
        ("Extinguishers in date", "Yes"),
        ("Signs of pests", "No"),
        ("Floors dry and clear", "Good"),
    ]:
        page.get_by_role("radiogroup", name=item).get_by_role(
            "radio", name=answer, exact=True
        ).check()
    page.locator("[name=section_notes]").first.fill("A bin in the doorway.")
    page.get_by_label("Add photos").first.set_input_files(photo)
    go_by(page.get_by_role("button", name="Save", exact=True).last)

    see("Failed: Fire exit clear")
    page.get_by_role("link", name="Ask someone to put right Fire exit clear").click()
    see("New follow-up")
    page.get_by_label("What to do").fill("Move the bin")
    page.get_by_label("Who").select_option(label="manager")
    press_offline("Save")
    page.get_by_role("button", name="Save").click()
    see("Gave the follow-up to manager.")
    page.get_by_role("link", name="Due", exact=True).click()
    see("0 overdue")

    sending.send_next()
    assert not Notice.objects.exists()
    [mail] = inbox
    link = next(word for word in mail.get_content().split() if "/follow-ups/" in word)
    log_in(manager)
    page.goto(link)
    see("Found: A bin in the doorway.")
    page.get_by_label("What was done").fill("It is in the yard now.")
    press_offline("Close the follow-up")
    page.get_by_label("Add photos").set_input_files(photo)
    page.get_by_role("button", name="Close the follow-up").click()
    see("Closed by manager")
    for about in "what was found", "what was done":
        expect(page.get_by_alt_text(about)).to_have_js_property("naturalWidth", 300)

    page.get_by_role("link", name="Safety walk, Pier Fish Bar").click()
    see("“Move the bin” closed, with 1 photo: “It is in the yard now.”")
    drain()
    page.get_by_role("link", name="Dashboard").click()
    page.locator("#follow-ups").get_by_role("link", name="3").first.click()
    see("3 closed follow-ups")
