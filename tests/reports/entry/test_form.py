import logging
from datetime import date
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from flatten.testing import drain
from reports import limits
from reports.entry.saving import state_of
from reports.models import Author, FlatReport, Report, ReportState, SectionState
from reports.models.labels import SectionName
from tests.reports.tab import Tab


@pytest.fixture
def template(team):
    template = team.templates.create(name="Roofs")
    for position, name in enumerate(["Tiles", "Gutters"]):
        template.sections.create(name=name, max_score=10 + position, position=position)
    return template


def writes(queries):
    statements = (query["sql"].lstrip() for query in queries)
    return [sql for sql in statements if sql.startswith(("INSERT", "UPDATE", "DELETE"))]


def test_a_report_is_saved_as_typed(new_tab):
    tab = new_tab().fill(external_id="007", published_on="2025-03-04", tags=" b, c; a;;a ")
    tab.sections(("Tiles", "7.25", "10", "One\r\nTwo"), ("",), ("Tiles", "0"), ("Gutters",))

    response = tab.press()

    report = Report.objects.get()
    assert response.url == report.get_absolute_url()
    sections = (
        SectionState("Tiles", Decimal("7.25"), Decimal(10), "One\nTwo"),
        SectionState("Tiles", Decimal(0)),
        SectionState("Gutters", None),
    )
    assert state_of(report) == ReportState(
        "007", "Roof", "Ada", date(2025, 3, 4), frozenset({"a", "b, c"}), sections
    )


def test_an_empty_id_is_generated_once_and_then_kept(new_tab, edit_tab):
    new_tab().press()
    new_tab().press()
    first, second = Report.objects.order_by("pk")
    assert "" != first.external_id != second.external_id

    edit_tab(first).fill(external_id="", title="Attic").press()

    assert Report.objects.get(title="Attic").external_id == first.external_id


def test_an_id_is_unique_within_its_team_only(new_tab, edit_tab, make_report, other_team):
    make_report(external_id="theirs", team=other_team)
    make_report(external_id="ours")
    for tab in new_tab(), edit_tab(make_report()):
        tab.fill(external_id="ours").press()
        assert "already has this id" in tab.text

    assert new_tab().fill(external_id="theirs").press().status_code == 302


@pytest.mark.parametrize(
    ("typed", "stored"), [("4,5", "4.5"), ("４．２５", "4.25"), ("−1", "-1"), (" .5 ", "0.5")]
)
def test_a_score_is_read_as_people_type_it(new_tab, typed, stored):
    new_tab().sections(("Tiles", typed)).press()
    assert Report.objects.get().sections.get().score == Decimal(stored)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (("Tiles", "10.01", "10"), "10.01 is above the maximum of 10"),
        (("Tiles", "1.005"), "at most 2 decimals"),
        (("Tiles", "1,234"), "no thousands separator"),
        (("Tiles", "1,234.5"), "Enter a number"),
        (("Tiles", "NaN"), "Enter a number"),
        (("Tiles", "1e2"), "Enter a number"),
        (("Tiles", "1000000000"), "no more than 9 digits"),
        (("Tiles", "", "-1"), "greater than or equal to 0"),
        (("", "5"), "Give this section a name"),
        (("x" * 201,), "at most 200 characters"),
        (("Tiles", "", "", "x" * 5001), "at most 5000 characters"),
        (("Tiles", "", "", "a" + "\u0301" * 31), "at most 30 accents"),
        (("Tiles", "", "", "a\0b"), "Null characters"),
    ],
)
def test_a_bad_section_is_refused_and_all_that_was_typed_stays(new_tab, row, message):
    tab = new_tab().fill(tags="a; b").sections(("<Gutters>", "1,5", "2", 'a "b"\r\nc'), row)
    tab.fill(section_number=["0", "1"])
    typed = {**tab.values, "csrfmiddlewaretoken": None}

    tab.press()

    assert message in tab.text
    assert {**tab.values, "csrfmiddlewaretoken": None} == typed
    assert not Report.objects.exists()
    assert not Author.objects.exists()


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        *[(f, "a\0b", "Null characters") for f in ("title", "author", "tags", "external_id")],
        *[(f, "x" * 501, "at most") for f in ("title", "author", "tags", "external_id")],
        ("tags", ";".join(map(str, range(101))), "at most 100 tags"),
        ("published_on", "03/04/2025", "Enter a valid date"),
        ("published_on", "0026-03-04", "Check the year"),
        ("published_on", "2926-03-04", "Check the year"),
        ("pass_mark", "101", "less than or equal to 100"),
        *[(f, "a" + "\u0301\u0316" * 16, "at most 30 accents") for f in ("title", "tags")],
        ("subject", "a" + "\uff9e\u0f73" * 16, "at most 30 accents"),
        ("stamp", "nonsense", "arrived damaged"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_a_bad_field_is_refused_with_its_cause(new_tab, field, value, message):
    tab = new_tab().fill({field: value})
    tab.press()
    assert message in tab.text
    assert not Report.objects.exists()


def test_the_largest_report_is_saved_and_its_total_fits_the_flat_table(new_tab, edit_tab):
    rows = [(f"Part {n}", "999999999.99") for n in range(limits.MAX_SECTIONS)]
    new_tab().sections(*rows).press()
    drain()
    assert FlatReport.objects.get().total_score == Decimal("999999999990.00")

    tab = edit_tab(Report.objects.get())
    assert len(tab.values["section_name"]) == 1000
    tab.sections(*rows, ("One more",)).press()

    assert "at most 1,000 sections, and here are 1,001" in tab.text
    assert len(tab.values["section_name"]) == 1001
    assert Report.objects.get().sections.count() == 1000


def test_sections_are_added_moved_and_removed_without_javascript(new_tab):
    tab = new_tab().fill(title="").sections(("A", "1"), ("B", "2.5"), ("C", "4"))

    for action in ("up:2", "down:0", "up:0", "down:2", "remove:1", "remove:9", "add"):
        tab.press(action=action)

    assert tab.values["section_name"] == ["C", "B", ""]
    assert tab.values["section_score"] == ["4", "2.5", ""]
    assert '<output id="total">6.50</output>' in tab.text
    assert "required." not in tab.text
    assert not Report.objects.exists()


def test_a_template_sets_the_order_and_maximums_and_keeps_what_was_scored(new_tab, template):
    tab = new_tab().sections(("Own", "1", "2"), ("gutters ", "3", "5", "Leaks"), ("Unscored",))
    tab.press(action=f"template:{template.pk}")
    assert tab.values["title"] == ["Roof"]
    assert tab.values["section_name"] == ["Tiles", "Gutters", "Own"]
    assert tab.values["section_max_score"] == ["10", "11", "2"]
    assert tab.values["section_score"] == ["", "3", "1"]
    assert tab.values["section_notes"] == ["", "Leaks", ""]


def test_a_typed_pass_mark_stays_and_a_templates_is_replaced(new_tab, template, team):
    team.templates.update(pass_mark=80)
    other = team.templates.create(name="Cellars", pass_mark=60)
    tab = new_tab()
    for each, mark in (template, "80"), (other, "60"):
        tab.press(action=f"template:{each.pk}")
        assert tab.values["pass_mark"] == [mark]

    tab.fill(pass_mark="70").press(action=f"template:{template.pk}")

    assert tab.values["pass_mark"] == ["70"]
    assert "The template's is 80%" in tab.text


def test_a_former_name_is_filed_under_the_new_one_with_a_notice(new_tab, make_report):
    subject = make_report(subject="Mill").subject
    subject.name = "Quay"
    subject.save()
    tab = new_tab().fill(subject="mill")
    assert "“mill” is now called “Quay”" in tab.client.get(tab.press().url).text
    assert subject.reports.count() == 2


def test_a_comment_is_saved_shown_and_recorded(new_tab, edit_tab):
    new_tab().fill(comment="Dry\r\n<today>").press()
    report = Report.objects.get()
    tab = edit_tab(report)
    assert "Dry<br>&lt;today&gt;" in tab.client.get(tab.press().url).text
    tab.fill(comment="Wet").press()
    assert report.revisions.first().differences == [["Comment", "Dry\n<today>", "Wet"]]
    assert report.revisions.count() == 2


def test_another_teams_template_cannot_be_used(client_for, outsider, template):
    tab = Tab(client_for(outsider), f"/teams/south/reports/new/?template={template.pk}")
    tab.press(action=f"template:{template.pk}")
    assert "Tiles" not in tab.text


def test_save_and_add_another_starts_from_the_same_template_author_and_date(new_tab, template):
    tab = new_tab().fill(published_on="2025-03-04")
    tab.press(action=f"template:{template.pk}")

    following = Tab(tab.client, tab.fill(section_score=["1", "2"]).press(another="").url)

    assert Report.objects.get().get_absolute_url() in following.text
    assert following.values["author"] == ["Ada"]
    assert following.values["published_on"] == ["2025-03-04"]
    assert following.values["section_name"] == ["Tiles", "Gutters"]
    assert following.values["section_score"] == ["", ""]
    assert following.values["stamp"] != tab.values["stamp"]


def test_authors_and_tags_come_from_the_team_alone(new_tab, make_report, other_team, team, url):
    make_report(author="Adam", tags=["roof"])
    make_report(author="Ada", tags=["roomy"], team=other_team)
    tab = new_tab()
    assert tab.client.get(url("suggest_authors"), {"q": "ad"}).json() == {"names": ["Adam"]}
    assert tab.client.get(url("suggest_tags"), {"q": "ROO"}).json() == {"names": ["roof"]}
    assert tab.client.get(url("suggest_tags"), {"q": "\0"}).json() == {"names": []}

    tab.fill(tags="roomy").press()

    report = Report.objects.get(title="Roof")
    assert report.author.team == report.tags.get().team == team


def test_an_accent_typed_either_way_names_one_author(new_tab):
    for name in "Jos\u00e9", "Jose\u0301":
        new_tab().fill(author=name).press()
    assert Author.objects.get().reports.count() == 2


def test_line_breaks_in_imported_names_become_spaces(edit_tab, make_report):
    tab = edit_tab(make_report("Boiler\nroom", sections=[("Hot\r\npipes", "1")]))
    assert tab.values["title"] == ["Boiler room"]
    assert tab.values["section_name"] == ["Hot pipes"]


def test_a_new_report_takes_five_writes_however_many_sections(new_tab, make_report):
    team = make_report(tags=["a", "b"]).team
    SectionName.named(team.pk, map(str, range(50)))
    tab = new_tab().fill(tags="a;b").sections(*[(str(n), "1") for n in range(50)])
    with CaptureQueriesContext(connection) as queries:
        tab.press()
    assert len(writes(queries)) == 5  # The report, its tags, sections and history, and a receipt.


def test_an_edit_writes_only_the_sections_that_changed(edit_tab, make_report):
    report = make_report(tags=["a"], sections=[("Kept", "1"), ("Scored", "2"), ("Last", "3")])
    keys = list(report.sections.values_list("pk", flat=True))
    tab = edit_tab(report).fill(section_score=["1", "9", "3"])

    with CaptureQueriesContext(connection) as queries:
        tab.press()

    _report, sections, _history, _receipt = writes(queries)
    assert "Scored" in sections
    assert "Kept" not in sections
    assert list(report.sections.values_list("pk", "score")) == list(
        zip(keys, [1, 9, 3], strict=True)
    )


def test_saving_an_untouched_form_writes_only_its_receipt(edit_tab, make_report):
    report = make_report(tags=["b", "a"], sections=[("A", "100", "100"), ("B", None)])
    report.sections.update(notes="One\nTwo")
    tab = edit_tab(report)
    with CaptureQueriesContext(connection) as queries:
        assert tab.press().status_code == 302
    assert ["reports_receipt" in sql for sql in writes(queries)] == [True]


def test_a_save_logs_the_reports_key(new_tab, caplog, django_capture_on_commit_callbacks):
    with caplog.at_level(logging.INFO), django_capture_on_commit_callbacks(execute=True):
        new_tab().press()
    assert f"created reports.Report key={Report.objects.get().pk} via=form" in caplog.text


def test_deleting_asks_first(client_for, editor, make_report, url):
    tab = Tab(client_for(editor), url("report_delete", make_report().pk))
    assert "Delete “Boiler room”?" in tab.text
    assert Report.objects.exists()

    assert tab.press().url == url("list")
    assert not Report.objects.exists()


def test_a_name_pasted_with_invisible_differences_is_the_same_name(
    client_for, editor, team, make_report, url
):
    make_report(author="Ada Gómez", tags=["gas leak"])
    tab = Tab(client_for(editor), url("report_new"))
    tab.fill(title="Roof", author="\ufeffAda\xa0Go\u0301mez", tags="gas\xa0leak").press()
    assert (team.reports.count(), team.authors.count(), team.tags.count()) == (2, 1, 1)


@pytest.mark.parametrize("field", ["tags", "title", "section_notes", "section_score", "stamp"])
def test_a_huge_value_is_refused_with_a_small_page(new_tab, field):
    tab = new_tab().fill({field: "a;" * 500_000})
    assert len(tab.press().content) < 50_000
    assert "far too long" in tab.text or "arrived damaged" in tab.text
    assert not Report.objects.exists()


def test_text_in_scripts_with_many_marks_is_saved(new_tab):
    notes = "ที่นี่มีน้ำรั่ว בְּרֵאשִׁית क्षत्रिय " * 100
    new_tab().sections(("Tiles", "", "", notes)).press()
    assert Report.objects.get().sections.get().notes == notes.strip()


def test_untouched_line_breaks_in_imported_names_are_no_change(edit_tab, make_report):
    report = make_report("Boiler\nroom", sections=[("Hot\r\npipes", "1")])
    edit_tab(report).fill(section_score="2").press()
    assert report.revisions.get().differences == [["Score of “Hot\r\npipes”", "1.00", "2.00"]]


def test_a_subject_is_suggested_saved_and_recorded(new_tab, edit_tab, url):
    new_tab().fill(subject="North wing").press()
    report = Report.objects.get()
    tab = edit_tab(report)
    assert tab.client.get(url("suggest_subjects"), {"q": "WING"}).json() == {
        "names": ["North wing"]
    }
    tab.fill(subject="Annex").press()
    assert report.revisions.first().differences == [["Subject", "North wing", "Annex"]]


def test_a_renamed_author_is_offered_under_the_new_name(client_for, editor, make_report, url):
    author = make_report(author="editor", tags=["Weekly"]).author
    author.name = "Edith"
    author.save()
    tab = Tab(client_for(editor), url("report_new"))
    assert tab.values["author"] == ["Edith"]
    tab.fill(title="Roof", tags="weekly; WEEKLY").press()
    assert state_of(author.reports.get(title="Roof")).tags == {"Weekly"}
