"""What the scripts of a long form do, in Chromium."""

from datetime import UTC, datetime

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from reports.entry.saving import state_of
from reports.models import Report, trash
from tests.browser import go_by, scrolls_sideways
from tests.reports.tab import Tab

QUESTION = (
    "Are all the chilled foods kept at or below five degrees, and is that written down daily?"
)


@pytest.fixture
def ada(page, team, make_member, log_in):
    user = make_member(team, "owner", "ada", password="walnut-ladder-9", is_staff=True)
    log_in(user)
    page.on("dialog", lambda dialog: dialog.accept())
    return user


@pytest.fixture
def template(team):
    template = team.templates.create(name="Kitchens", pass_mark=80)
    for position, name in enumerate([QUESTION, "Waste"]):
        template.sections.create(name=name, max_score=10, position=position)
    return template


def start_from_the_template(page, url):
    page.goto(url("report_new"))
    page.get_by_label("Title").fill("Town hall")
    page.get_by_role("button", name="Kitchens").click()
    expect(page.get_by_label("Section name")).to_have_count(2)
    page.get_by_label("Score").first.fill("7")
    page.get_by_label("Notes").last.fill("One\nTwo")


def save(page):
    page.get_by_role("button", name="Save", exact=True).first.click()


def sign_in_again(page):
    page.get_by_role("link", name="Sign in").click()
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Password").fill("walnut-ladder-9")
    page.keyboard.press("Enter")


def test_typing_outlasts_every_way_in_which_a_save_fails(page, ada, template, url):
    page.goto(url("list"))
    start_from_the_template(page, url)
    alert, restored = page.get_by_role("alert"), page.get_by_text("what you typed earlier")

    page.context.set_offline(True)
    save(page)
    expect(alert).to_contain_text("did not answer")
    page.context.set_offline(False)

    page.route("**/new/", lambda route: route.fulfill(status=502), times=1)
    save(page)
    expect(alert).to_contain_text("error 502")

    page.go_back()
    page.get_by_role("link", name="New report").first.click()
    expect(restored).to_be_visible()
    expect(page.get_by_label("Score").first).to_have_value("7")

    page.get_by_label("Subject").fill("Kitchen")
    page.context.clear_cookies()
    save(page)
    sign_in_again(page)
    expect(restored).to_be_visible()

    page.context.clear_cookies(name="csrftoken")  # As stale as after a sign-in in another tab.
    page.get_by_role("button", name="Save", exact=True).dblclick()
    expect(page.locator("#result")).to_have_text("70% ✗ Fail")
    expect(page.get_by_role("status")).to_have_text("Saved.")
    state = state_of(Report.objects.get())
    assert (state.title, state.subject, state.sections[1].notes) == (
        "Town hall",
        "Kitchen",
        "One\nTwo",
    )

    page.get_by_role("link", name="New report").click()
    page.get_by_label("Title").fill("Unwanted")
    page.reload()
    page.get_by_role("link", name="Discard it").click()
    expect(page.get_by_label("Title")).to_have_value("")
    assert page.evaluate("localStorage.length") == 0


def lose_the_next_answer(page):
    def lose(route):
        route.fetch()
        route.abort()

    page.route("**/reports/**", lose, times=1)
    save(page)
    expect(page.get_by_role("alert").first).to_contain_text("may not be saved")


def test_lost_answers_make_one_report_that_holds_what_was_last_typed(page, ada, template, url):
    start_from_the_template(page, url)
    lose_the_next_answer(page)
    page.get_by_label("Score").last.fill("8")
    save(page)
    expect(page.locator("#result")).to_have_text("75% ✗ Fail")

    page.go_back()  # To a blank form, whose Save would not change that report.
    expect(page.get_by_label("Title")).to_have_value("")

    page.goto(url("report_edit", Report.objects.get().pk))
    page.get_by_label("Score").last.fill("10")
    lose_the_next_answer(page)
    page.get_by_label("Score").last.fill("8")
    page.reload()
    expect(page.get_by_text("what you typed earlier")).to_be_visible()
    expect(page.get_by_label("Score").last).to_have_value("8")
    save(page)
    expect(page.locator("#result")).to_have_text("75% ✗ Fail")
    expect(page.get_by_role("status")).to_have_text("Saved.")

    page.set_viewport_size({"width": 360, "height": 400})
    report = Report.objects.get()
    for address in url("report_edit", report.pk), f"/admin/reports/report/{report.pk}/change/":
        page.goto(address)
        trash.delete([report.pk], who="bo", via="form")
        page.get_by_label("Comment").fill(address)
        save(page)
        expect(page.get_by_text("deleted after you opened it")).to_be_in_viewport()
        save(page)
        page.wait_for_url(lambda now, address=address: address not in now)
        assert Report.objects.get().comment == address


def test_a_draft_outlives_its_tab_and_is_one_persons(page, ada, editor, log_in, template, url):
    page.goto(url("report_new"))
    page.get_by_label("Title").fill("Town hall")
    tab = page.context.new_page()
    page.close()
    restored = tab.get_by_text("what you typed earlier")

    log_in(editor)
    tab.goto(url("report_new"))
    expect(tab.get_by_label("Title")).to_be_focused()
    assert "Town hall" not in tab.content()
    log_in(ada)

    tab.route("**/new/", lambda r: r.abort() if r.request.method == "POST" else r.continue_())
    tab.goto(url("report_new"))
    expect(tab.get_by_role("alert")).to_contain_text("could not show it")
    tab.unroute("**/new/")
    tab.get_by_label("Title").fill("Library")
    tab.get_by_role("link", name="Go on with it").click()
    expect(restored).to_be_visible()
    expect(tab.get_by_label("Title")).to_have_value("Town hall")

    tab.get_by_role("link", name="Keep it for later").click()
    expect(tab.get_by_role("link", name="Go on with it")).to_have_count(2)
    tab.goto(f"{url('report_new')}?template={template.pk}")
    expect(tab.get_by_label("Section name")).to_have_count(2)
    expect(tab.get_by_role("link", name="Go on with it")).to_have_count(2)

    tab.get_by_label("Title").fill("Museum")
    tab.get_by_text("ada", exact=True).click()
    tab.once("dialog", lambda dialog: dialog.dismiss())
    tab.get_by_role("button", name="Sign out").click()
    assert tab.evaluate("drafts.all().length") == 3
    questions = []
    tab.once("dialog", lambda dialog: (questions.append(dialog.message), dialog.accept()))
    tab.get_by_role("button", name="Sign out").click()
    expect(tab.get_by_label("Password")).to_be_visible()
    assert all(title in questions[0] for title in ("Town hall", "Library", "Museum"))
    assert tab.evaluate("Object.keys(localStorage)") == [f"signed out {ada.pk}"]


def test_the_admin_keeps_typing_and_merges_too(page, ada, make_report, client_for, editor, url):
    report = make_report()
    page.goto(reverse("admin:reports_report_change", args=[report.pk]))
    page.locator("[name=sections-0-score]").fill("1")
    with page.expect_popup() as opened:
        page.locator("#change_id_author").click()
    opened.value.get_by_label("Name").fill("Adele")
    save(opened.value)
    expect(page.locator(".field-author .select2-selection")).to_contain_text("Adele")
    Tab(client_for(editor), url("report_edit", report.pk)).fill(section_score=["2", "9"]).press()

    Session.objects.all().delete()
    save(page)
    sign_in_again(page)
    expect(page.get_by_text("what you typed earlier")).to_be_visible()
    save(page)
    page.get_by_role("group", name="Score of “Pipes”").get_by_label("Yours").check()
    page.get_by_text("Add another Section").click()
    page.locator("[name=sections-2-name]").fill("Taps")
    save(page)

    expect(page.get_by_text("was changed successfully")).to_be_visible()
    state = state_of(report)
    assert state.author == "Adele"
    assert [section[:2] for section in state.sections] == [
        ("Pipes", 1),
        ("Valves", 9),
        ("Taps", None),
    ]


def test_two_people_score_one_report(page, ada, make_report, client_for, editor, url):
    report = make_report(sections=[("Pipes", None), ("Valves", None), ("Taps", None)])
    page.goto(url("report_edit", report.pk))
    theirs = Tab(client_for(editor), url("report_edit", report.pk))
    theirs.fill(section_score=["", "2", "3"]).press()
    page.get_by_label("Score").first.fill("1")
    page.get_by_label("Score").last.fill("4")

    save(page)
    expect(page.locator(".clashes legend")).to_have_text(["Score of “Taps”"])
    page.get_by_label("Saved by editor").check()
    save(page)

    expect(page.get_by_text("Their changes are kept")).to_be_visible()
    assert [section.score for section in state_of(report).sections] == [1, 2, 3]


def test_a_report_from_a_phone_far_from_the_server(page, ada, template, url):
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setTimezoneOverride", {"timezoneId": "America/Los_Angeles"})
    page.set_viewport_size({"width": 360, "height": 700})
    page.clock.set_fixed_time(datetime(2025, 3, 5, 7, 9, tzinfo=UTC))
    start_from_the_template(page, url)
    expect(page.get_by_label("Date")).to_have_value("2025-03-04")
    expect(page.locator(".total")).to_contain_text("70% · ✗ fail")
    name = page.get_by_label("Section name").first
    assert name.evaluate("box => box.scrollHeight <= box.clientHeight && box.clientHeight > 60")

    page.get_by_label("Tags").press("Enter")
    expect(page.get_by_label("Id", exact=True)).to_be_focused()
    assert not Report.objects.exists()

    go_by(page.get_by_role("button", name="Save", exact=True).first)
    assert page.locator(".notes td").bounding_box()["width"] > 300
    assert not scrolls_sideways(page)

    page.emulate_media(media="print")
    expect(page.get_by_text("North", exact=True)).to_be_visible()
    expect(page.get_by_role("heading", name="History")).to_be_hidden()
