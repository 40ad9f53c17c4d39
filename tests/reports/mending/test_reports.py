"""Deleting, restoring and tagging."""

from datetime import timedelta

import pytest
from django.contrib.messages import get_messages
from django.urls import reverse
from django.utils import timezone

from flatten.testing import drain
from reports import limits
from reports.entry.saving import state_of
from reports.models import FlatReport, Report, Tag
from tests.reports.tab import Tab


@pytest.fixture
def press(client_for, editor, url):
    """Posts the ticked reports, and returns the response with its messages as `.said`."""

    def post(page, *reports, **data):
        response = client_for(editor).post(url(page), {"report": [r.pk for r in reports], **data})
        response.said = " ".join(map(str, get_messages(response.wsgi_request)))
        return response

    return post


def history(report):
    return [(revision.who, *revision.differences) for revision in report.revisions.reverse()]


def test_reports_are_deleted_and_restored_with_their_history(
    press, make_report, other_team, client_for, editor, viewer, url
):
    first, second, kept = make_report("Attic"), make_report("Cellar"), make_report("Hall")
    theirs = make_report(team=other_team)

    for _ in range(2):
        response = press("bulk", first, second, theirs, action="delete", next=url("list") + "?q=a")
        assert (response.url, response.said[:18]) == (url("list") + "?q=a", "Deleted 2 reports.")
    drain()
    assert set(FlatReport.objects.values_list("pk", flat=True)) == {kept.pk, theirs.pk}
    listed = client_for(editor).get(url("trash")).text
    assert ("Attic" in listed, "Hall" in listed, "by editor" in listed) == (True, False, True)
    assert "This report is deleted" in client_for(editor).get(first.get_absolute_url()).text
    assert client_for(viewer).get(first.get_absolute_url()).status_code == 404

    assert [press("restore", first).said for _ in range(2)] == ["Restored “Attic”."] * 2
    drain()
    assert FlatReport.objects.get(pk=first.pk).total_score == 7.5
    assert history(first) == [
        ("editor", ["Deleted", "no", "yes"]),
        ("editor", ["Deleted", "yes", "no"]),
    ]


def test_a_report_whose_id_was_taken_stays_deleted_while_the_others_return(press, make_report):
    blocked, free = make_report("Attic", external_id="A"), make_report("Cellar")
    press("bulk", blocked, free, action="delete")
    make_report("Successor", external_id="A")

    said = press("restore", blocked, free).said

    assert "Restored “Cellar”. “Attic” stays deleted: its id, A, now belongs to another" in said
    assert set(Report.objects.values_list("title", flat=True)) == {"Cellar", "Successor"}


def test_nothing_is_restored_after_thirty_days_or_from_another_team(press, make_report, other_team):
    old = make_report(deleted_at=timezone.now() - timedelta(days=30, seconds=1))
    theirs = make_report(team=other_team, deleted_at=timezone.now())
    assert press("restore", old, theirs).said == "2 reports can no longer be restored."
    assert not Report.objects.exists()


def test_the_admin_deletes_softly(client_for, staff, make_report, press):
    report = make_report()
    tab = Tab(client_for(staff), reverse("admin:reports_report_delete", args=[report.pk]))
    assert "can be restored for 30 days" in tab.text
    tab.press()
    assert not Report.objects.exists()
    press("restore", report)
    assert Report.objects.get().sections.count() == 2


def test_tags_are_added_and_removed_in_each_reports_history(press, make_report, other_team):
    plain, tagged = make_report(), make_report(tags=["Weekly"])
    theirs = make_report(team=other_team)

    for said in (
        "Added “Weekly” to 1 report.",
        "Nothing to change: all of those reports had “Weekly”.",
    ):
        assert press("bulk", plain, tagged, theirs, action="tag", tags="weekly").said == said
    said = press("bulk", plain, make_report(), action="untag", tags="WEEKLY").said
    assert said == "Removed “Weekly” from 1 report."

    assert history(plain) == [
        ("editor", ["Tags", None, "Weekly"]),
        ("editor", ["Tags", "Weekly", None]),
    ]
    assert history(tagged) == history(theirs) == []


def test_tagging_during_a_save_loses_neither(press, make_report, client_for, owner, url, race):
    report = make_report()
    tab = Tab(client_for(owner), url("report_edit", report.pk)).fill(title="Mine", tags="a")
    race(tab.press, lambda: press("bulk", report, action="tag", tags="b"))
    assert (state_of(report).title, state_of(report).tags) == ("Mine", {"a", "b"})


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"report": []}, "Tick at least one"),
        ({"report": ["x"]}, "whole number"),
        ({"report": ["9" * 30]}, "have been deleted"),
        ({"report": range(limits.REPORTS_AT_ONCE + 1)}, "at most 1,000 reports"),
        ({"action": "burn"}, "Choose what to do"),
        ({"tags": " ; "}, "Type the tags"),
        ({"tags": "a\0"}, "Null characters"),
        ({"tags": ";".join(map(str, range(100)))}, "would have more than 100 tags"),
        ({"action": "untag", "tags": "a; typo"}, "no tag “typo”"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_request_changes_nothing_and_says_why(press, make_report, url, data, message):
    report = make_report(tags=["a"])
    response = press("bulk", report, **{"action": "tag", "tags": "b", "next": "//a.test", **data})
    assert message in response.said
    assert response.url == url("list")
    assert (history(report), Tag.objects.count()) == ([], 1)
