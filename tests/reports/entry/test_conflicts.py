"""Double submits and stale tabs, in the form and in the admin."""

import re
from copy import deepcopy
from datetime import timedelta
from functools import partial

import pytest
from django.core.management import call_command
from django.urls import reverse

from reports.mending import renaming
from reports.models import Author, Receipt, Report, Revision, Section, receipt, trash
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


def test_a_blank_form_whose_answer_was_lost_goes_on_with_its_report(blank):
    tab = blank().fill(external_id="first")
    tab.press(action="restore")
    assert "It is not saved yet" in tab.text
    tab.press()
    tab.press(action="restore")
    assert "A Save of it did arrive" in tab.text

    assert tab.fill(title="Attic", external_id="second").press().status_code == 302

    assert Report.objects.values_list("title", "external_id").get() == ("Attic", "second")


def test_a_score_put_back_after_a_lost_answer_is_put_back(opened, make_report):
    report = make_report()
    tab = opened(report)
    for value in "10", "4.5":
        response = score(tab, 0, value).press()
    assert scores(report)[0] == ("Pipes", 4.5)
    assert "Others changed" not in tab.client.get(response.url).text


def test_a_save_that_was_held_up_does_not_undo_a_later_one(opened, make_report):
    report = make_report()
    tab = opened(report)
    tab.fill(sent="2").press()

    score(tab, 0, "10").fill(sent="1").press()

    assert "has since been saved" in tab.text
    assert scores(report)[0] == ("Pipes", 4.5)
    tab.press()
    assert scores(report)[0] == ("Pipes", 10)


def test_a_new_report_deleted_after_a_lost_answer_is_not_made_again(blank):
    tab = blank()
    tab.press()
    trash.delete([Report.objects.get().pk], who="bo", via="form")
    tab.press()
    assert "deleted after you opened it" in tab.text
    tab.press()
    assert Report.objects.count() == Report.with_deleted.count() == 1


def test_a_form_older_than_its_receipt_asks_before_it_overwrites(
    edit_tab, make_report, monkeypatch
):
    report = make_report()
    tab = score(edit_tab(report), 0, "10")
    tab.press()
    Receipt.purge()
    assert Receipt.objects.exists()
    monkeypatch.setattr(receipt, "KEPT", timedelta(0))
    Receipt.purge()

    assert score(tab, 0, "4.5").press().status_code == 409


@pytest.mark.parametrize(("side", "typed"), [("theirs", "3"), ("mine", "4.5"), (None, "4.5")])
def test_on_the_clash_page_what_is_typed_wins(opened, edit_tab, make_report, side, typed):
    report = make_report()
    tab = score(opened(report), 0, "2")
    score(edit_tab(report), 0, "1").press()
    tab.press()

    assert score(tab.choose(side) if side else tab, 0, typed).press().status_code == 302

    assert scores(report)[0] == ("Pipes", float(typed))


@pytest.mark.parametrize("merge_first", [True, False])
@pytest.mark.parametrize("author", ["Ada", "Bo"])
def test_saving_while_the_author_is_merged(edit_tab, make_report, race, merge_first, author):
    ada, _, cy = (make_report(author=name) for name in ("Ada", "Bo", "Cy"))
    tab = edit_tab(ada).fill(title="Mine", author=author)
    label = Author.objects.get(name=author)
    steps = [partial(renaming.merge, label, cy.author, who="owner", via="mending"), tab.press]

    race(*(steps if merge_first else reversed(steps)))

    assert Report.objects.get(title="Mine").author == cy.author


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


def score(tab, index, value):
    if "section_score" in tab.values:
        tab.values["section_score"][index] = value
        return tab
    return tab.fill({f"sections-{index}-score": value})


def scores(report):
    return list(report.sections.values_list("name", "score"))


def test_a_stale_tab_keeps_what_was_saved_meanwhile(opened, make_report, drop_valves):
    report = make_report()
    tab = opened(report).fill(title="Mine")
    drop_valves(report)

    assert tab.press().status_code == 302

    assert (Report.objects.get().title, scores(report)) == ("Mine", [("Pipes", 4.5)])


@pytest.mark.parametrize(("side", "kept"), [("mine", [("Valves", 9)]), ("theirs", [])])
def test_scoring_a_section_that_was_removed_asks_what_should_stay(
    opened, make_report, drop_valves, side, kept
):
    report = make_report()
    tab = score(opened(report).fill(title="Mine"), 1, "9")
    drop_valves(report)

    for _ in range(2):
        tab.press()
        assert "changed after you opened it" in tab.text
        assert tab.values["title"] == ["Mine"]
        assert (Report.objects.get().title, Section.objects.count()) == ("Boiler room", 1)

    assert tab.choose(side).press().status_code == 302
    assert (Report.objects.get().title, scores(report)) == ("Mine", [("Pipes", 4.5), *kept])


def test_two_people_scoring_different_sections_at_once_both_keep_their_work(
    opened, make_report, race
):
    report = make_report()
    responses = race(score(opened(report), 0, "1").press, score(opened(report), 1, "2").press)
    assert [response.status_code for response in responses] == [302, 302]
    assert scores(report) == [("Pipes", 1), ("Valves", 2)]
    assert report.revisions.first().differences == [["Score of “Valves”", "3.00", "2.00"]]


def test_a_clash_names_only_what_both_changed_and_outlasts_an_error(opened, edit_tab, make_report):
    report = make_report()
    tab = score(opened(report), 0, "2")
    score(score(edit_tab(report), 0, "1"), 1, "7").press()
    tab.press()

    tab.choose("mine").fill(title="").press()

    assert "This field is required" in tab.text
    assert re.findall("<legend>(.*?)</legend>", tab.text) == ["Score of “Pipes”"]
    assert "Saved by editor</small> 1.00" in tab.text
    assert "Yours</small> 2.00" in tab.text
    tab.fill(title="Boiler room").press()
    assert scores(report) == [("Pipes", 2), ("Valves", 7)]


def test_a_choice_covers_only_the_value_that_was_shown(opened, edit_tab, make_report):
    report = make_report()
    tab = opened(report).fill(title="Mine")
    edit_tab(report).fill(title="Second").press()
    tab.press()
    edit_tab(report).fill(title="Third").press()

    tab.choose("mine").press()

    assert "changed after you opened it" in tab.text
    assert Report.objects.get().title == "Third"


def test_a_form_that_lost_what_it_showed_overwrites_nothing(opened, make_report):
    tab = opened(make_report()).fill(title="Mine", opened="damaged")
    tab.press()
    assert Report.objects.get().title == "Boiler room"
    assert tab.choose("mine").press().status_code == 302
    assert (Report.objects.get().title, Section.objects.count()) == ("Mine", 2)


def test_renaming_the_author_under_an_open_form_is_no_conflict(
    opened, make_report, client_for, superuser
):
    report = make_report()
    tab = score(opened(report), 0, "1")
    address = reverse("admin:reports_author_change", args=[report.author_id])
    Tab(client_for(superuser), address).fill(name="Adele").press()

    assert tab.press().status_code == 302
    assert (Author.objects.get().name, scores(report)[0]) == ("Adele", ("Pipes", 1))


def test_a_merged_edit_sent_twice_is_saved_once(edit_tab, make_report):
    make_report(author="Bo")
    report = make_report()
    tab = edit_tab(report).fill(author="bo").sections(("Pipes", "4.5"), ("Valves", "3"), ("New",))
    edit_tab(report).fill(title="Theirs").press()

    assert "Their changes are kept" in tab.client.get(tab.press().url).text
    assert tab.press().status_code == 302

    assert (report.sections.count(), report.revisions.count()) == (3, 2)


def test_of_two_concurrent_edits_the_later_one_conflicts(opened, make_report, race):
    report = make_report()
    first, second = opened(report).fill(title="First"), opened(report).fill(title="Second")
    race(first.press, second.press)
    assert "changed after you opened it" in second.text
    assert Report.objects.get().title == "First"


def test_deleting_during_a_save_keeps_the_new_sections_too(edit_tab, make_report, race, url):
    report = make_report()
    saving = edit_tab(report).sections(("A",), ("B",), ("C",))
    deleting = Tab(edit_tab(report).client, url("report_delete", report.pk))
    race(saving.press, deleting.press)
    assert (Report.objects.count(), Section.objects.count()) == (0, 3)


def test_saving_a_deleted_report_says_so_and_then_restores_it(opened, make_report):
    report = make_report()
    tab = opened(report).fill(title="Mine")
    trash.delete([report.pk], who="bo", via="form")

    tab.press()
    assert "deleted after you opened it" in tab.text
    assert not Report.objects.exists()

    assert tab.press().status_code == 302
    assert Report.objects.get(pk=report.pk).title == "Mine"


def test_a_deleted_reports_form_still_opens_for_its_draft(edit_tab, make_report):
    report = make_report()
    trash.delete([report.pk], who="bo", via="form")
    assert "This report is deleted" in edit_tab(report).text


def test_saving_a_report_that_is_gone_for_good_hands_back_what_was_typed(opened, make_report, team):
    report = make_report()
    tab = opened(report).fill(title="Mine")
    report.delete()

    tab.press()
    assert "no longer exists" in tab.text
    assert not Report.objects.exists()

    tab.url = re.search(r'action="([^"]+/(new|add)/)"', tab.text)[1]
    tab.fill(team=team.pk).press()
    assert scores(Report.objects.get(title="Mine")) == [("Pipes", 4.5), ("Valves", 3)]
