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
    first = Tab(client, address).sections(("Tiles", "", "7.5"))
    return first, Tab(client_for(owner), address).sections(("Gutters",))


def headings():
    return list(TemplateSection.objects.values_list("name", flat=True))


def test_a_stale_template_form_overwrites_only_when_told_to(two_tabs):
    first, second = two_tabs
    assert [first.press().status_code for _ in range(2)] == [302, 302]
    for _ in range(2):
        second.press()
        assert "changed after you opened it" in second.text
        assert "Tiles" in second.text
        assert headings() == ["Tiles"]
    second.tick("replace").press()
    assert headings() == ["Gutters"]


def test_of_two_saves_of_a_template_at_once_the_second_is_a_conflict(race, two_tabs):
    first, second = two_tabs
    race(first.press, second.press)
    assert headings() == ["Tiles"]
