import re
from decimal import Decimal

import pytest
from django.core.management import call_command
from django.utils.html import strip_tags

from flatten.status import dead_sources
from flatten.testing import drain
from reports.models import FlatReport, ReportState, Revision, Section, SectionState


@pytest.fixture
def read(client_for, viewer):
    return lambda report, **query: client_for(viewer).get(report.get_absolute_url(), query).text


def overflow(report):
    Section.objects.bulk_create(
        Section(report=report, name="Huge", score=Decimal("999999999.99")) for _ in range(1001)
    )


def differences(before, after):
    def state(rows):
        sections = tuple(SectionState(name, Decimal(score)) for name, score in rows)
        return ReportState("1", "Roof", "Ada", None, frozenset(), sections)

    return state(before).differences(state(after))


def test_the_total_is_shown_before_any_worker_has_run(make_report, read):
    page = read(make_report(sections=[("A", "4.5", "5"), ("B", "0", "5"), ("C", None, "5")]))
    assert not FlatReport.objects.exists()
    assert '<dd id="total">4.50</dd>' in page
    assert "<dd>10.00</dd>" in page
    assert "2 of 3" in page


def test_a_report_with_no_scores_has_no_total_rather_than_zero(make_report, read):
    assert '<dd id="total">Unscored</dd>' in read(make_report(sections=[("A", None)]))


def test_a_report_whose_row_cannot_be_computed_is_still_shown(make_report, read):
    report = make_report()
    overflow(report)
    page = read(report)
    assert "could not be worked out" in page
    assert "Valves" in page


def test_a_dead_letter_shows_no_total_until_it_is_corrected(make_report, read, settings):
    settings.FLATTEN = {"MAX_ATTEMPTS": 1}
    report = make_report()
    drain()
    overflow(report)
    call_command("flatten", "drain")
    assert dead_sources(FlatReport).get() == report

    page = read(report)

    assert "could not be worked out" in page
    assert "7.50" not in page

    report.sections.filter(name="Huge").update(score=1)
    assert '<dd id="total">1,008.50</dd>' in read(report)


def test_markup_stays_text(new_tab, edit_tab, read, team):
    text = "</textarea><b>bold"
    tab = new_tab().fill(title=text, author=text, tags=text, external_id=text)
    following = tab.client.get(tab.sections((text, "", "", text)).press(another="").url)
    report = team.reports.get()
    editing = edit_tab(report)
    editing.fill(title="Plain").press()

    for page in following.text, editing.response.text, read(report):
        assert "&lt;b&gt;bold" in page
        assert "<b>" not in page


def test_history_says_who_changed_what_and_through_what(new_tab, edit_tab, read, team):
    new_tab().fill(tags="a").sections(("Tiles", "1"), ("Gutters", "2")).press()
    report = team.reports.get()
    edit_tab(report).fill(author="Bo", tags="b").sections(("Tiles", ""), ("Gutters", "2")).press()

    changed, created = report.revisions.all()

    assert (created.who, created.via, created.differences) == ("editor", "form", None)
    assert changed.differences == [
        ["Author", "Ada", "Bo"],
        ["Tags", "a", "b"],
        ["Score of “Tiles”", "1.00", None],
    ]
    assert "Changed by <strong>editor</strong> through the form" in read(report)


def test_a_long_history_is_paged(make_report, read):
    report = make_report()
    Revision.objects.bulk_create(
        Revision(report=report, who=f"<{n}>", via="form") for n in range(21)
    )
    assert "&lt;0&gt;" not in read(report)
    assert "&lt;0&gt;" in read(report, history=2)


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        (["N9", "A1", "B2", "C3"], [("Section “N”", None, "9.00")]),
        (["B2", "C3"], [("Section “A”", "1.00", None)]),
        (["C3", "A1", "B2"], [("Position of “C”", "3", "1")]),
        (["A1", "X2", "C3"], [("Name of “X”", "B", "X")]),
        (["A1", "X3"], [("Name of “X”", "C", "X"), ("Section “B”", "2.00", None)]),
        (["A1", "X9", "C3"], [("Section “X”", None, "9.00"), ("Section “B”", "2.00", None)]),
        (["A1", "B0", "C3"], [("Score of “B”", "2.00", "0.00")]),
    ],
)
def test_history_names_only_the_section_that_changed(after, expected):
    assert differences(["A1", "B2", "C3"], after) == expected


def test_history_knows_which_section_was_renamed_whatever_its_scores(edit_tab, make_report):
    report = make_report(sections=[("Fridges", "8"), ("Freezers", "4.5")])
    tab = edit_tab(report)
    tab.press(action="remove:0")
    tab.fill(section_name="Cold store", section_score="8").press()
    assert report.revisions.get().differences == [
        ["Name of “Cold store”", "Freezers", "Cold store"],
        ["Score of “Cold store”", "4.50", "8.00"],
        ["Section “Fridges”", "8.00", None],
    ]


@pytest.mark.parametrize(
    ("pass_mark", "sections", "result"),
    [
        (80, [("A", "8", "10"), ("B", None, "40")], "80% ✓ Pass"),
        (80, [("A", "7.99", "10")], "79.90% ✗ Fail"),
        (None, [("A", "0", "10")], "0%"),
        (80, [("A", "8", "10"), ("B", "1")], None),
    ],
)
def test_the_page_leads_with_the_percentage_and_verdict(
    make_report, read, pass_mark, sections, result
):
    page = read(make_report(pass_mark=pass_mark, sections=sections))
    shown = re.search('id="result">(.*?)</dd>', page)
    assert (shown and strip_tags(shown[1])) == result
    assert ("neither passes nor fails" in page) == (result is None)
