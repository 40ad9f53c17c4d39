"""Every mail here goes to a real server on the loopback address."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from flatten.testing import drain
from reports.follow_ups import changes
from reports.models import (
    DigestDay,
    FlatReport,
    FollowUp,
    Membership,
    Notice,
    Report,
    Subject,
    trash,
)
from reports.notices import sending
from tests.processes import wait_until
from tests.reports.importing.conftest import run_import  # noqa: F401
from tests.reports.tab import Tab


@pytest.fixture
def inbox(mail_server):
    return mail_server()


@pytest.fixture
def bo(team, make_member):
    return make_member(team, "viewer", "bo", email="bo@example.com")


@pytest.fixture
def send(inbox):
    """Does what the workers would, and returns the addresses and subjects of the new mail."""

    def run():
        before = len(inbox)
        while Notice.objects.filter(due_at__lte=timezone.now()).exists():
            sending.send_next()
        return sorted((mail["To"], mail["Subject"]) for mail in inbox[before:])

    return run


@pytest.fixture
def morning(monkeypatch):
    """Begins a new day, and sweeps twice."""
    monkeypatch.setattr(sending, "DIGEST_HOUR", 0)

    def begin():
        DigestDay.objects.update(day=timezone.localdate() - timedelta(days=1))
        sending.sweep()
        sending.sweep()

    return begin


def wait(**time):
    ago = timedelta(**time)
    Notice.objects.update(made_at=F("made_at") - ago, due_at=F("due_at") - ago)


def test_a_follow_up_is_mailed_with_a_link_to_it(
    send, inbox, bo, editor, client_for, url, make_report
):
    tab = Tab(client_for(editor), url("follow_up_new", make_report(subject="Café & Co").pk))
    tab.fill(task="Mend <it>\r\nBcc: x@example.com", assignee=bo.report_memberships.get().pk)
    tab.press()
    assert not inbox, "the request does not wait for the mail server"

    assert send() == [("bo@example.com", "Follow-up: Mend <it> Bcc: x@example.com")]
    body = inbox[0].get_content()
    assert "at Café & Co" in body
    assert f"http://testserver{url('follow_up', FollowUp.objects.get().pk)}" in body
    assert "http://testserver/accounts/mail/" in body
    assert not Notice.objects.exists()


def test_mail_about_what_no_page_made_has_whole_links(
    send, inbox, bo, client_for, url, make_report, make_follow_up
):
    client_for(bo).get(url("list"))
    follow_up = make_follow_up(make_report(), bo)
    send()
    assert f"http://testserver{follow_up.get_absolute_url()}" in inbox[0].get_content()


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda row: changes.close(row, "Done", who="bo"),
        lambda row: trash.delete([row.report_id], who="ada", via="form"),
        lambda row: row.assignee.delete(),
        lambda row: Membership.objects.update(mail_follow_ups=False),
        lambda row: type(row.assignee.user).objects.update(is_active=False),
        lambda row: type(row.assignee.user).objects.update(email=""),
    ],
)
def test_a_mail_that_is_no_longer_owed_is_not_sent(
    send, bo, make_report, make_follow_up, meanwhile
):
    meanwhile(make_follow_up(make_report(), bo))
    assert send() == []
    assert not Notice.objects.exists()


def test_those_who_chose_it_hear_once_of_a_report_that_fails(
    send, inbox, team, bo, make_member, editor, client_for, url
):
    make_member(team, "owner", email="owner@example.com")
    choices = Tab(client_for(bo), reverse("reports:mail"))
    prefix = bo.report_memberships.get().pk
    choices.tick(f"{prefix}-mail_failures").fill({f"{prefix}-mail_digest": []}).press()
    assert Membership.objects.filter(user=bo, mail_failures=True, mail_digest=False).exists()

    def save(score, **more):
        report = Report.objects.first()
        tab = Tab(
            client_for(editor), url("report_edit", report.pk) if report else url("report_new")
        )
        tab.fill(title="Roof", pass_mark=75, **more).sections(("Tiles", score, 10))
        assert tab.press().status_code == 302

    failed = [("bo@example.com", "Failed: Roof")]
    save(5)
    assert send() == failed
    assert "Failed: below the pass mark of 75%" in inbox[0].get_content()
    save(6)
    assert send() == []
    for score in 9, 5, 9:
        save(score)
    assert send() == []
    for score in 5, 9, 5:
        save(score)
    assert send() == failed

    save(9)
    save(5)
    bo.report_memberships.all().delete()
    assert send() == []


def test_an_import_its_undoing_and_a_rebuild_tell_nobody(run_import, make_report, bo, team):  # noqa: F811
    Membership.objects.update(mail_failures=True)
    make_report("Roof", external_id="a", pass_mark=75, sections=[("Tiles", 9, 10)])
    rows = "id,title,section,score,max_score\na,Roof,Tiles,{},10\n"
    for score in 1, 9:
        assert not run_import(rows.format(score), "--on-conflict", "merge").failed
    call_command("undo_import", "--team", team.slug)
    call_command("flatten", "rebuild")
    drain()
    assert FlatReport.objects.get().passed is False
    assert not Notice.objects.exists()


def test_each_person_gets_one_digest_a_day_of_what_they_can_act_on(
    send, inbox, morning, team, other_team, bo, make_member, make_report, make_follow_up
):
    people = {
        name: make_member(team, role, name, email=f"{name}@example.com")
        for name, role in [("own", "owner"), ("ed", "editor"), ("idle", "viewer"), ("off", "owner")]
    }
    people["off"].report_memberships.update(mail_digest=False)
    morning()
    assert send() == []

    other_team.memberships.create(user=bo)
    make_follow_up(make_report(), bo, "Northern", days=-1)
    make_follow_up(make_report(team=other_team), bo, "Southern", days=-1)
    make_follow_up(make_report(), people["idle"], "Not yet", days=0)
    schedule = team.templates.create(name="Audit").schedules.create(days=7)
    since = {"since": timezone.localdate() - timedelta(days=1)}
    schedule.subjects.set(Subject.named(team.pk, ["Pier"]).values(), through_defaults=since)
    Notice.objects.all().delete()
    sending.sweep()
    assert send() == []

    for _ in range(3):  # Days without a worker to send them.
        morning()
    assert send() == [
        ("bo@example.com", "Overdue: 2 follow-ups"),
        ("ed@example.com", "Overdue: 1 inspection"),
        ("own@example.com", "Overdue: 1 follow-up and 1 inspection"),
    ]
    [owners] = (mail.get_content() for mail in inbox if mail["To"] == "own@example.com")
    assert ("Northern" in owners, "Audit, Pier" in owners, "Southern" in owners) == (1, 1, 0)


def test_two_workers_queue_the_days_digests_once(race, bo, monkeypatch):
    monkeypatch.setattr(sending, "DIGEST_HOUR", 0)
    race(sending.sweep, sending.sweep)
    assert Notice.objects.count() == 1


def test_no_digest_is_queued_before_its_hour(bo, monkeypatch):
    monkeypatch.setattr(sending, "DIGEST_HOUR", 24)
    sending.sweep()
    assert not Notice.objects.exists()


def test_two_workers_send_a_mail_once(race, inbox, bo, make_report, make_follow_up):
    make_follow_up(make_report(), bo)
    race(sending.send_next, sending.send_next)
    assert len(inbox) == 1


@pytest.mark.parametrize(
    ("command", "reply"),
    [("MAIL", "421 Closing"), ("MAIL", "550 Not you"), ("RCPT", "450 Later"), ("DATA", "451 Full")],
)
def test_a_long_outage_of_the_mail_server_loses_nothing(
    send, inbox, bo, make_report, make_follow_up, command, reply
):
    for task in "ab":
        make_follow_up(make_report(), bo, task)
    inbox.refusals[command] = reply
    for _ in range(3):
        assert send() == []
        wait(days=5)
    inbox.refusals.clear()
    assert [subject for _, subject in send()] == ["Follow-up: a", "Follow-up: b"]


def test_one_failure_to_reach_the_server_postpones_all(
    mail_server, bo, make_report, make_follow_up
):
    for task in "abc":
        make_follow_up(make_report(), bo, task)
    mail_server(password="wrong")
    sending.send_next()
    assert Notice.objects.filter(due_at__gt=timezone.now()).count() == 3


def test_a_refused_address_holds_up_no_other_and_is_given_up_in_the_end(
    send, inbox, team, bo, make_member, make_report, make_follow_up, caplog
):
    inbox.refusals["bo@example.com"] = "550 No such user"
    for user in bo, make_member(team, "viewer", email="cy@example.com"):
        make_follow_up(make_report(), user)
    assert [to for to, _ in send()] == ["cy@example.com"]
    wait(days=2)
    assert (send(), Notice.objects.count()) == ([], 1)
    wait(days=2)
    assert (send(), Notice.objects.count()) == ([], 0)
    assert "was refused, and is dropped" in caplog.text


def test_a_worker_sends_what_the_broker_lost_and_what_a_commit_announces(
    inbox, start_worker, broker, bo, make_report, make_follow_up
):
    Membership.objects.update(mail_digest=False)
    make_follow_up(make_report(), bo, "Lost")
    wait_until(lambda: any(b"send_notice" in each for each in broker.lrange("celery", 0, -1)))
    broker.flushdb()

    worker = start_worker()
    wait_until(lambda: inbox and not Notice.objects.exists(), timeout=60)
    make_follow_up(make_report(), bo, "Announced")
    wait_until(lambda: inbox[1:] and not Notice.objects.exists())
    assert [mail["Subject"] for mail in inbox] == ["Follow-up: Lost", "Follow-up: Announced"]
    assert "Traceback" not in worker.log


@pytest.mark.parametrize("task", ["=?utf-8?q?Paid=0ABcc:_x?=", "Café =?utf-8?b?UGFpZA==?= " * 4])
def test_text_that_looks_encoded_stays_as_typed_in_a_subject(
    send, bo, make_report, make_follow_up, task
):
    make_follow_up(make_report(), bo, task)
    assert send() == [("bo@example.com", f"Follow-up: {task.strip()}")]
