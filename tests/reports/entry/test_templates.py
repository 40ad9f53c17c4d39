import pytest

from reports.models import TemplateSection
from tests.reports.tab import Tab


def test_an_owner_makes_changes_and_deletes_a_template(client_for, owner, team, url):
    client = client_for(owner)
    Tab(client, url("template_new")).fill(name="Roofs").sections(("A", "", "10"), ("B",)).press()
    template = team.templates.get()

    tab = Tab(client, url("template_edit", template.pk))
    tab.press(action="up:1")
    tab.press()
    assert list(template.sections.values_list("name", "max_score")) == [("B", None), ("A", 10)]
    assert "Roofs" in client.get(url("templates")).text

    namesake = Tab(client, url("template_new")).fill(name="Roofs")
    namesake.press()
    assert "already has this name" in namesake.text

    Tab(client, url("template_delete", template.pk)).press()
    assert not team.templates.exists()


@pytest.fixture
def two_tabs(client_for, owner, team, url):
    client = client_for(owner)
    Tab(client, url("template_new")).fill(name="Roofs").sections(("A", "", "10")).press()
    address = url("template_edit", team.templates.get().pk)
    first = Tab(client, address).fill(section_name="Tiles", section_max_score="7.5")
    return first, Tab(client_for(owner), address).fill(section_name="Gutters")


def headings():
    return list(TemplateSection.objects.values_list("name", flat=True))


def test_a_stale_template_form_overwrites_only_when_told_to(two_tabs):
    first, second = two_tabs
    assert [first.press().status_code for _ in range(2)] == [302, 302]
    for _ in range(2):
        second.press()
        assert "changed after you opened it" in second.text
        assert "Saved by owner</small> Tiles" in second.text
        assert headings() == ["Tiles"]
    second.choose("mine").press()
    assert list(TemplateSection.objects.values_list("name", "max_score")) == [("Gutters", 7.5)]


def test_of_two_saves_of_a_template_at_once_the_second_is_a_conflict(race, two_tabs):
    first, second = two_tabs
    race(first.press, second.press)
    assert headings() == ["Tiles"]


def test_a_new_template_saved_twice_at_once_is_saved_once(race, client_for, owner, team, url):
    first, second = (
        Tab(client_for(owner), url("template_new")).fill(name="Roofs").sections(("A", "", "5"))
        for _ in range(2)
    )
    second.fill(stamp=first.values["stamp"])
    assert [response.status_code for response in race(first.press, second.press)] == [302, 302]
    assert headings() == ["A"]


@pytest.mark.parametrize("button", [{}, {"action": "up:0"}])
def test_a_template_deleted_meanwhile_comes_back_as_a_new_one(two_tabs, team, url, button):
    first, second = two_tabs
    deletion = url("template_delete", team.templates.get().pk)
    assert [first.client.post(deletion).url for _ in range(2)] == [url("templates")] * 2

    second.press(**button)

    assert "deleted after you opened it" in second.text
    assert f'action="{url("template_new")}"' in second.text
    assert second.values["section_name"] == ["Gutters"]
    second.url = url("template_new")
    second.press()
    assert headings() == ["Gutters"]


def test_a_report_copies_its_templates_pass_mark(client_for, owner, team, url):
    tab = Tab(client_for(owner), url("template_new")).fill(name="Roofs", pass_mark="72,5 %")
    tab.sections(("A", "", "10"), ("B",)).press()
    assert "give every section a maximum" in tab.text
    tab.sections(("A", "", "10")).press()

    address = f"{url('report_new')}?template={team.templates.get().pk}"
    Tab(tab.client, address).fill(title="Hall").press()
    team.templates.update(pass_mark=90)

    assert team.reports.get().pass_mark == 72.5
