"""Double submits and stale tabs, in the form and in the admin."""

from copy import deepcopy

import pytest
from django.core.management import call_command
from django.urls import reverse

from reports.models import Author, Report, Revision, Section
from tests.reports.tab import Tab


@pytest.fixture(params=["form", "admin"])
def surface(request):
    return request.param


@pytest.fixture
def blank(surface, new_tab, client_for, staff, team):
    def open_tab():
        if surface == "form":
            return new_tab()
        author = Author.named(team.pk, ["Ada"])["Ada"]
        tab = Tab(client_for(staff), reverse("admin:reports_report_add"))
        return tab.fill(title="Roof", author=author.pk)

    return open_tab


@pytest.fixture
def admin_tab(client_for, staff):
    return lambda report: Tab(
        client_for(staff), reverse("admin:reports_report_change", args=[report.pk])
    )


@pytest.fixture
def opened(surface, edit_tab, admin_tab):
    return edit_tab if surface == "form" else admin_tab


@pytest.fixture(params=["form", "admin", "import", "sql"])
def drop_valves(request, edit_tab, admin_tab, tmp_path):
    """Someone else removes the report's second section."""

    def change(report):
        if request.param == "form":
            edit_tab(report).sections(("Pipes", "4.5")).press()
        elif request.param == "admin":
            admin_tab(report).tick("sections-1-DELETE").press()
        elif request.param == "import":
            path = tmp_path / "reports.csv"
            path.write_text("id,title,author,section,score\nR-1,Boiler room,Ada,Pipes,4.5\n")
            call_command("import_reports", path, team="north", on_conflict="replace")
        else:
            Section.objects.filter(name="Valves").delete()

    return change


@pytest.mark.parametrize("external_id", ["", "typed"])
def test_a_concurrent_double_submit_makes_one_report(blank, race, external_id):
    first, second = blank().fill(external_id=external_id), blank()
    second.values = deepcopy(first.values)

    responses = race(first.press, second.press)

    assert [response.status_code for response in responses] == [302, 302]
    assert Report.objects.count() == Revision.objects.count() == 1


def test_a_saved_form_sent_again_with_other_content_asks_before_adding(blank):
    tab = blank().fill(external_id="first")
    tab.press()

    tab.fill(title="Attic", external_id="second").press()
    assert "already saved, as “Roof”" in tab.text
    assert Report.objects.count() == 1

    tab.press()
    assert sorted(Report.objects.values_list("title", flat=True)) == ["Attic", "Roof"]


def test_two_people_taking_one_id_at_once_get_one_report_and_one_error(blank, race):
    first, second = (blank().fill(external_id="same") for _ in range(2))
    race(first.press, second.press)
    assert "already has this id" in second.text
    assert Report.objects.count() == 1


def test_two_people_bringing_one_new_author_at_once_share_it(new_tab, race):
    race(new_tab().press, new_tab().press)
    assert Author.objects.get().reports.count() == 2


def test_a_repeated_edit_is_no_conflict(opened, make_report):
    tab = opened(make_report()).fill(title="Attic")
    assert [tab.press().status_code for _ in range(2)] == [302, 302]
    assert (Report.objects.get().version, Revision.objects.count()) == (2, 1)


def test_a_stale_tab_overwrites_nothing_until_asked_to(opened, make_report, drop_valves):
    report = make_report()
    tab = opened(report).fill(title="Mine")
    drop_valves(report)

    for _ in range(2):
        tab.press()
        assert "changed after you opened it" in tab.text
        assert tab.values["title"] == ["Mine"]
        assert (Report.objects.get().title, Section.objects.count()) == ("Boiler room", 1)

    assert tab.tick("replace").press().status_code == 302
    assert Report.objects.get().title == "Mine"
    assert [section.name for section in report.sections.all()] == ["Pipes", "Valves"]


def test_replacing_covers_only_the_version_that_was_shown(opened, edit_tab, make_report):
    report = make_report()
    tab = opened(report).fill(title="Mine")
    edit_tab(report).fill(title="Second").press()
    tab.press()
    edit_tab(report).fill(title="Third").press()

    tab.tick("replace").press()

    assert "changed after you opened it" in tab.text
    assert Report.objects.get().title == "Third"


def test_of_two_concurrent_edits_the_later_one_conflicts(opened, make_report, race):
    report = make_report()
    first, second = opened(report).fill(title="First"), opened(report).fill(title="Second")
    race(first.press, second.press)
    assert "changed after you opened it" in second.text
    assert Report.objects.get().title == "First"


def test_deleting_during_a_save_takes_the_new_sections_too(edit_tab, make_report, race, url):
    report = make_report()
    saving = edit_tab(report).sections(("A",), ("B",), ("C",))
    deleting = Tab(edit_tab(report).client, url("report_delete", report.pk))
    race(saving.press, deleting.press)
    assert not Section.objects.exists()


def test_saving_a_deleted_report_hands_back_what_was_typed(edit_tab, make_report, url):
    report = make_report()
    tab = edit_tab(report).fill(title="Mine")
    report.delete()

    assert tab.press().status_code == 404

    assert "no longer exists" in tab.text
    assert f'action="{url("report_new")}"' in tab.text
    assert tab.values["title"] == ["Mine"]
    assert tab.values["section_name"] == ["Pipes", "Valves"]
