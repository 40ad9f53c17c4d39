from decimal import Decimal

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from reports import limits
from reports.entry.saving import state_of
from reports.models import Report, SectionState
from reports.models.checklist import checked
from reports.models.template import TemplateState
from tests.browser import go_by, scrolls_sideways
from tests.reports.tab import Tab

YES_NO = "Yes=1;No=0;N/A="


@pytest.fixture
def make_checklist(team):
    def make(*sections):
        template = team.templates.model(team=team)
        template.store(TemplateState("Kitchens", 80, tuple(map(checked, sections))), who="")
        return template

    return make


@pytest.fixture
def checklist(make_checklist):
    return make_checklist(
        SectionState("Fire exit clear", answers=YES_NO, critical=True, heading="Safety"),
        SectionState("Signs of pests", answers="Yes=0;No=1;N/A=", required=True, guidance="Look"),
        SectionState("Floors", max_score=Decimal(18)),
    )


@pytest.fixture
def start(client_for, editor, url, checklist):
    address = f"{url('report_new')}?template={checklist.pk}&title=Hall"
    return lambda **answers: Tab(client_for(editor), address).fill(answers)


@pytest.mark.parametrize(
    ("fire", "pests", "floors", "verdict"),
    [
        ("Yes", "No", "18", "✓ Pass"),
        ("Yes", "N/A", "18", "✓ Pass"),
        ("", "No", "18", "✓ Pass"),
        ("No", "No", "18", "Failed: Fire exit clear"),
        ("No", "", "", "Failed: Fire exit clear"),
        ("Yes", "", "18", "Incomplete: Signs of pests not answered"),
        ("", "", "", "Incomplete: Signs of pests not answered"),
        ("Yes", "No", "1", "Failed: below the pass mark of 80%"),
    ],
)
def test_the_page_gives_the_verdict_and_its_reason(start, fire, pests, floors, verdict):
    tab = start(answer_0=fire, answer_1=pests, section_score=["", "", floors])
    page = tab.client.get(tab.press().url).text
    assert verdict in page
    assert ("✓ Pass" in page) == (verdict == "✓ Pass")


def test_a_report_keeps_its_own_copy_through_every_edit(
    start, checklist, edit_tab, client_for, staff
):
    start(answer_0="No", answer_1="N/A").press()
    report, kind = Report.objects.get(), checklist.pk
    checklist.delete()
    edit_tab(report).fill(title="Attic").press()
    admin = Tab(client_for(staff), reverse("admin:reports_report_change", args=[report.pk]))
    assert admin.fill(title="Cellar").press().status_code == 302

    assert state_of(report).template == kind
    assert state_of(report).sections[:2] == (
        SectionState("Fire exit clear", 0, 1, "", "No", YES_NO, True, False, "Safety"),
        SectionState(
            "Signs of pests", None, 1, "", "N/A", "Yes=0;No=1;N/A=", False, True, "", "Look"
        ),
    )
    admin.fill({"sections-0-score": "1"}).press()
    assert "“No” has another worth" in admin.text

    edit_tab(report).fill(answer_0="").press()
    assert report.revisions.first().differences == [
        ["Score of “Fire exit clear”", "0.00", None],
        ["Answer of “Fire exit clear”", "No", None],
    ]


def test_a_score_that_came_without_its_answer_stays(start, edit_tab):
    start().press()
    report = Report.objects.get()
    report.sections.filter(position=0).update(score="0.5")
    edit_tab(report).fill(title="Attic").press()
    assert state_of(report).sections[0].score == 0.5


@pytest.mark.parametrize(("side", "kept"), [("mine", ("N/A", None)), ("theirs", ("No", 0))])
def test_an_answer_and_its_score_clash_as_one(start, edit_tab, side, kept):
    start().press()
    report = Report.objects.get()
    tab = edit_tab(report).fill(answer_0="N/A")
    edit_tab(report).fill(answer_0="No").press()
    tab.press()
    assert tab.text.count("<legend>") == 1
    assert "Saved by editor</small> No" in tab.text
    tab.choose(side).press()
    assert report.sections.values_list("answer", "score").first() == kept


def test_an_answer_that_the_next_template_lacks_is_shown_and_refused(start, team):
    other = team.templates.create(name="Other")
    other.sections.create(name="Fire exit clear", answers="Clear=1;Blocked=0")
    tab = start(answer_0="No")
    tab.press(action=f"template:{other.pk}")
    tab.press()
    assert "“No” is not one of this section's answers" in tab.text


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"section_answers": "Yes;No"}, "Say what “Yes” is worth"),
        ({"section_answers": "Yes=1,No=0"}, "Separate answers with “;”"),
        ({"section_answers": "Yes=1;yes=0"}, "is there twice"),
        ({"section_answers": "Yes=one"}, "not a score"),
        ({"section_answers": "Yes=2", "section_max_score": "1"}, "above the maximum of 1"),
        ({"section_answers": "Yes=1", "section_max_score": "2", "critical_0": "yes"}, "only fail"),
        ({"critical_0": "yes"}, "so give it one"),
    ],
)
def test_a_template_refuses_rules_that_cannot_hold(client_for, owner, url, fields, message):
    tab = Tab(client_for(owner), url("template_new")).fill(fields, name="A", section_name="Exit")
    tab.press()
    assert message in tab.text
    assert all(tab.values[name] == [value] for name, value in fields.items())


def test_the_longest_checklist_is_saved(make_checklist, client_for, editor, url):
    section = SectionState("Exit", answers=YES_NO, critical=True, required=True)
    template = make_checklist(*[section] * limits.MAX_SECTIONS)
    tab = Tab(client_for(editor), f"{url('report_new')}?template={template.pk}&title=Hall")
    tab.fill({f"answer_{n}": "Yes" for n in range(limits.MAX_SECTIONS)}).press()
    assert Report.objects.get().sections.filter(score=1).count() == limits.MAX_SECTIONS


def test_a_checklist_is_written_and_answered_from_the_keyboard(page, log_in, owner, url):
    log_in(owner)
    page.goto(url("template_new"))
    page.get_by_label("Name", exact=True).fill("Kitchens")
    page.get_by_label("Pass mark").fill("50")
    page.get_by_label("Section name").fill("Floors")
    page.get_by_label("Maximum").fill("5")
    for name in "Pests", "Exit":
        page.get_by_role("button", name="Add a section").click()
        page.keyboard.type(name)
        page.get_by_label("Answers").last.fill(YES_NO)
    page.get_by_label("Critical").last.check()
    page.get_by_label("Required").first.check()
    page.get_by_label("Move up").last.click()
    page.get_by_role("button", name="Save").click()

    page.get_by_role("link", name="Use Kitchens").click()
    page.get_by_label("Title").fill("Hall")
    total = page.locator(".total")
    expect(total).to_contain_text("incomplete: 1 required")
    page.get_by_label("Pass mark").press("Enter")
    page.keyboard.type("4\nn")
    expect(total).to_contain_text("66.67% · ✗ fail: Exit")
    page.keyboard.press("Backspace")
    expect(total).to_contain_text("80% · ✓ pass")
    page.keyboard.type("1\nnn\n\n")

    expect(page.locator("#result")).to_have_text("83.33% ✓ Pass")
    rows = Report.objects.get().sections.values_list("name", "answer", "critical", "required")
    assert list(rows) == [
        ("Floors", "", False, True),
        ("Exit", "Yes", True, False),
        ("Pests", "N/A", False, False),
    ]


def test_forty_items_on_a_narrow_phone_take_a_tap_each(page, log_in, editor, make_checklist, url):
    items = [
        SectionState(f"Item {n} is kept clean and in order", answers=YES_NO) for n in range(39)
    ]
    items[7] = items[7]._replace(critical=True, heading="Safety", guidance="Try the door")
    template = make_checklist(
        *items, SectionState("Floors" * 12, max_score=Decimal(5), required=True)
    )
    template.name = "Lebensmittelhygiene_Monatsbegehung_Hauptkueche"
    template.save()
    log_in(editor)
    page.set_viewport_size({"width": 320, "height": 568})
    page.goto(f"{url('report_new')}?template={template.pk}&title=Hall&subject=Mill")
    rows = page.locator("[data-sections] ol > li")
    in_reach = """control => {
        const { x, y, width, height } = control.getBoundingClientRect();
        return height >= 42 && document.elementFromPoint(x + width / 2, y + height / 2) === control;
    }"""

    page.get_by_role("button", name="Next unanswered").click()
    for n in range(39):
        loses = n in (7, 20, 30)
        answer = rows.nth(n).get_by_role("radio", name="No" if loses else "Yes", exact=True)
        assert answer.evaluate(in_reach), n
        answer.check()
        expect(rows.nth(n).get_by_label("Notes")).to_be_visible(visible=loses)
        if loses:
            rows.nth(n).get_by_label("Notes").fill("Blocked")
            page.get_by_role("button", name="Next unanswered").click()
    expect(page.locator("#answered")).to_have_text("39 of 40 answered")
    rows.last.get_by_role("button", name="5", exact=True).click()
    expect(page.locator(".total")).to_contain_text("93.18% · ✗ fail: Item 7")

    assert not scrolls_sideways(page, "html, .table")
    page.get_by_role("button", name="Change the sections").click()
    assert not scrolls_sideways(page, "html, .table")
    go_by(page.get_by_role("button", name="Save", exact=True))
    expect(page.locator("#verdict")).to_have_text(f"Failed: {items[7].name}")
    expect(page.locator("#result")).to_have_text("93.18% ✗ Fail")
    assert not scrolls_sideways(page, "html, .table")
