from datetime import timedelta
from html import unescape

import pytest
from django.urls import reverse
from django.utils import timezone

from flatten.testing import assert_no_drift, drain, today_is
from reports.follow_ups import changes
from reports.follow_ups.figures import figures
from reports.mending import renaming
from reports.models import FollowUp, FollowUpTotals, Notice, Report, Section, trash
from reports.teams import members
from tests.reports.tab import Tab

CREDIT = {"who": "ada", "via": "mending"}


@pytest.fixture
def report(make_report):
    made = make_report(subject="Pier", sections=[("Exit", "0", "1"), ("Floors", "3", "5")])
    made.sections.filter(name="Exit").update(critical=True, notes="Boxes")
    return made


@pytest.fixture
def read(client_for, editor, url):
    client = client_for(editor)
    return lambda name, *args, **query: unescape(client.get(url(name, *args), query).text)


@pytest.fixture
def listed(client_for, editor, url):
    client = client_for(editor)
    return lambda **query: [r.task for r in client.get(url("follow_ups"), query).context["page"]]


@pytest.fixture
def new_tab(client_for, editor, url, report, viewer):
    address = f"{url('follow_up_new', report.pk)}?section={report.sections.first().pk}"
    return Tab(client_for(editor), address).fill(assignee=viewer.report_memberships.get().pk)


def test_a_failed_critical_section_offers_one_until_it_has_one(read, report, new_tab):
    assert "“Exit” is critical and failed" in read("report", report.pk)
    assert "“Floors” is critical" not in read("report", report.pk)

    assert new_tab.press().status_code == new_tab.press().status_code == 302

    follow_up = FollowUp.objects.get()
    assert (follow_up.task, follow_up.section.name) == ("Put right: Boxes", "Exit")
    assert Notice.objects.count() == report.revisions.count() == 1
    page = read("report", report.pk)
    assert "is critical and failed" not in page
    assert "Follow-up made: “Put right: Boxes”, for viewer" in page


@pytest.mark.parametrize(
    ("meanwhile", "error"),
    [
        (lambda report: trash.delete([report.pk], **CREDIT), "The report has been deleted"),
        (lambda report: report.sections.all().delete(), "That section has been removed"),
        (lambda r: r.team.memberships.filter(role="viewer").delete(), "has left the team"),
    ],
)
def test_a_form_that_is_out_of_date_keeps_what_was_typed(new_tab, report, meanwhile, error):
    meanwhile(report)
    new_tab.fill(task="Move the boxes").press()
    assert error in new_tab.text
    assert new_tab.values["task"] == ["Move the boxes"]
    assert not FollowUp.objects.exists()


def test_nothing_of_another_team_can_be_chosen(new_tab, outsider, other_team, make_report):
    theirs = make_report(team=other_team).sections.first()
    new_tab.fill(assignee=outsider.report_memberships.get().pk, section=theirs.pk).press()
    assert new_tab.response.context["form"].errors.keys() == {"assignee", "section"}


def test_a_viewer_closes_their_own_and_no_other(
    client_for, viewer, editor, report, make_follow_up, read
):
    own, other = make_follow_up(report, viewer), make_follow_up(report, editor)
    tab = Tab(client_for(viewer), own.get_absolute_url())
    assert tab.press().status_code == 200, "a note is needed"
    tab.fill(note="<b>Done</b>")
    assert tab.press().status_code == tab.press().status_code == 302
    assert tab.client.post(other.get_absolute_url(), {"note": "Done"}).status_code == 403

    assert FollowUp.objects.get(closed_by="viewer", closed_on=timezone.localdate()) == own
    assert read("report", report.pk).count("“Mend the pipe” closed: “<b>Done</b>”") == 1
    assert "<b>Done" not in tab.client.get(report.get_absolute_url()).text


def test_the_second_to_close_is_told_and_keeps_their_note(
    client_for, editor, report, make_follow_up, url
):
    follow_up = make_follow_up(report, editor)
    tab = Tab(client_for(editor), follow_up.get_absolute_url()).fill(note="Mine")
    changes.close(follow_up, "Theirs", who="bo")
    assert tab.press().status_code == 409
    assert "data-reason>bo has closed this already" in tab.text
    assert "Mine" in tab.text

    tab.client.post(url("follow_up_reopen", follow_up.pk))
    assert FollowUp.objects.get().closed_on is None
    sentences = [revision.differences[0][2] for revision in report.revisions.all()]
    assert [sentence.split("” ")[1] for sentence in sentences[:2]] == [
        "reopened",
        "closed: “Theirs”",
    ]


def test_a_change_does_not_silently_undo_anothers(
    client_for, editor, viewer, report, make_follow_up, url
):
    follow_up = make_follow_up(report, editor, "Two\nlines")
    first, second = (Tab(client_for(editor), url("follow_up_edit", follow_up.pk)) for _ in "ab")
    first.fill(assignee=viewer.report_memberships.get().pk)
    assert first.press().status_code == first.press().status_code == 302
    assert Notice.objects.filter(user=viewer).count() == 1

    second.fill(task="Other").press()
    assert "is now “Two\nlines”, for viewer" in second.text
    assert second.press().status_code == 302
    assert FollowUp.objects.get().task == "Other"


def test_the_lists_and_the_dashboard_agree(
    listed, read, team, report, make_report, make_follow_up, editor, viewer, client_for, url
):
    make_follow_up(report, editor, "today", days=0)
    make_follow_up(report, editor, "late", days=-1)
    make_follow_up(make_report(subject="Mill"), viewer, "theirs", days=-5)
    for days in 2, 5:
        changes.close(done := make_follow_up(report, viewer, "done"), "Done", who="bo")
        FollowUp.objects.filter(pk=done.pk).update(made_on=done.closed_on - timedelta(days))

    assert listed() == ["theirs", "late", "today"]
    assert listed(who="me", show="overdue") == ["late"]
    assert listed(subject=report.subject_id) == ["late", "today"]
    total, people = figures(team)
    assert total[2:] == (3, 2, 2, 3.5)
    for each in total, *people:
        for show in "open", "overdue", "closed":
            assert len(listed(who=each.who, show=show)) == getattr(each, show)
    for query in {"who": "0"}, {"show": "x"}, {"subject": "\0"}:
        assert client_for(editor).get(url("follow_ups"), query).status_code == 400

    drain()
    assert "Average days to close those</dt><dd>3.5" in read("dashboard")
    with today_is(timezone.localdate() + timedelta(days=1)):
        drain()
        assert sum(FollowUpTotals.objects.values_list("overdue", flat=True)) == 3
        assert_no_drift(FollowUpTotals)


def test_follow_ups_are_deleted_restored_and_purged_with_their_report(
    listed, team, report, make_follow_up, editor, client_for
):
    follow_up = make_follow_up(report, editor)
    trash.delete([report.pk], **CREDIT)
    assert (listed(), figures(team)[0].open) == ([], 0)
    assert client_for(editor).get(follow_up.get_absolute_url()).status_code == 404

    trash.restore(team.pk, [report.pk], **CREDIT)
    assert (listed(), figures(team)[0].open) == (["Mend the pipe"], 1)

    trash.delete([report.pk], **CREDIT)
    Report.with_deleted.update(deleted_at=timezone.now() - trash.KEPT)
    trash.purge()
    assert FollowUp.objects.count() == Notice.objects.count() == 0


def test_a_superuser_can_delete_an_assignees_account_and_then_the_team(
    admin_client, team, report, make_follow_up, viewer, editor
):
    team.templates.create(name="Audit").schedules.create(days=7).subjects.add(report.subject)
    for user in viewer, editor:
        make_follow_up(report, user)
    admin_client.post(reverse("admin:auth_user_delete", args=[viewer.pk]), {"post": "yes"})
    assert FollowUp.objects.filter(assignee=None).count() == Notice.objects.count() == 1
    admin_client.post(reverse("admin:reports_team_delete", args=[team.pk]), {"post": "yes"})
    assert FollowUp.objects.count() == Notice.objects.count() == 0


def test_one_outlasts_its_section_its_subject_and_its_assignee(
    listed, team, report, make_report, make_follow_up, viewer
):
    make_follow_up(report, viewer, section=report.sections.first())
    Section.objects.filter(name="Exit").update(name="Door")
    assert FollowUp.objects.listed().get().about == "Door"
    Section.objects.all().delete()
    assert FollowUp.objects.listed().get().about == "Exit"

    mill = make_report(subject="Mill").subject
    renaming.merge(report.subject, mill, **CREDIT)
    members.remove(viewer.report_memberships.get())
    assert listed(subject=mill.pk, who="nobody") == ["Mend the pipe"]
    assert [(each.name, each.open) for each in figures(team)[1]] == [("Nobody", 1)]


@pytest.mark.parametrize("first", ["give", "other"])
@pytest.mark.parametrize("other", ["remove", "delete"])
def test_giving_one_takes_turns_with_removing_and_deleting(
    race, report, viewer, make_follow_up, first, other
):
    membership = viewer.report_memberships.get()

    def give():
        try:
            return make_follow_up(report, viewer)
        except changes.Refused:
            return None

    def interfere():
        return (
            members.remove(membership) if other == "remove" else trash.delete([report.pk], **CREDIT)
        )

    race(*((give, interfere) if first == "give" else (interfere, give)))
    assert FollowUp.objects.count() == (first == "give")
    assert not FollowUp.objects.live().exclude(assignee=None).exists()


def test_the_next_visit_shows_what_is_open_and_what_failed_last_time(
    read, team, report, make_report, make_follow_up, editor
):
    audit = team.templates.create(name="Audit")
    Report.objects.update(template=audit, published_on="2024-01-01")
    drill = make_report("Drill", subject="Pier", published_on="2024-02-01")
    make_follow_up(report, editor, "Move the boxes")
    changes.close(make_follow_up(report, editor, "Sweep"), "Swept", who="bo")

    text = read("last_visit", subject="pier", template=audit.pk)
    for expected in "Failed: Exit", "0 of 1, critical", "Boxes", "3 of 5", "Move the boxes":
        assert expected in text
    assert "Sweep" not in text
    assert "Drill" in read("last_visit", subject="Pier")
    assert "Failed: Exit" in read("last_visit", subject="Pier", report=drill.pk)
    assert not read("last_visit", subject="Pier", report=report.pk).strip()
    assert not read("last_visit", subject="New\0", template="²", report="9" * 30).strip()
    drain()
    assert "Move the boxes" in read("subject", report.subject_id)
