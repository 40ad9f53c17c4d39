from datetime import timedelta

import pytest
from django.utils import timezone

from reports.mending import renaming
from reports.models import Schedule, ScheduledSubject, Subject, trash
from reports.models.schedule import inspections
from tests.reports.tab import Tab

CREDIT = {"who": "ada", "via": "mending"}


@pytest.fixture
def audit(team):
    return team.templates.create(name="Audit")


@pytest.fixture
def schedule(team, audit):
    def make(days, *names):
        made = audit.schedules.create(days=days)
        made.subjects.set(Subject.named(team.pk, names).values())
        return made

    return make


@pytest.fixture
def visit(make_report, audit):
    def make(subject, days_ago, template=audit):
        day = timezone.localdate() - timedelta(days=days_ago)
        return make_report(subject=subject, template=template, published_on=day)

    return make


def lateness(team):
    return [(each.subject, each.days_late) for each in inspections(team.pk)]


def test_a_subject_is_due_so_many_days_after_its_last_report_of_that_template(
    team, schedule, visit, client_for, viewer, url
):
    schedule(30, "Late", "Today", "Soon", "New")
    for subject, days_ago in ("Late", 90), ("Late", 33), ("Today", 30), ("Soon", 28), ("Free", 99):
        visit(subject, days_ago)
    visit("Late", 1, template=None)
    visit("Late", -365)

    assert lateness(team) == [("Late", 3), ("New", 0), ("Today", 0), ("Soon", -2)]
    page = client_for(viewer).get(url("due")).text
    assert "1 overdue, 2 due today and 1 later" in page
    assert "Start" not in page


def test_a_deleted_or_unfinished_report_is_no_visit(team, schedule, visit, client_for, editor, url):
    schedule(30, "Pier")
    visit("Pier", 40)
    latest = visit("Pier", 0)
    trash.delete([latest.pk], **CREDIT)
    assert lateness(team) == [("Pier", 10)]
    trash.restore(team.pk, [latest.pk], **CREDIT)
    assert lateness(team) == [("Pier", -30)]

    latest.sections.update(required=True, score=None)
    assert lateness(team) == [("Pier", 10)]
    assert url("report_edit", latest.pk) in client_for(editor).get(url("due")).text
    latest.sections.update(answer="N/A")
    assert lateness(team) == [("Pier", -30)]


def test_merged_subjects_are_due_once_by_the_shorter_schedule(team, schedule, visit):
    monthly = schedule(30, "Pier", "The Pier")
    schedule(7, "The Pier")
    old, kept = visit("The Pier", 10).subject, visit("Pier", 50).subject
    renaming.merge(old, kept, **CREDIT)
    assert lateness(team) == [("Pier", 3)]
    monthly.subjects.set([])
    assert ScheduledSubject.objects.get().schedule.days == 7


def test_a_scheduled_subject_stays_and_a_deleted_template_is_not_due(team, schedule, audit):
    with pytest.raises(renaming.InUse, match="a schedule"):
        renaming.remove(schedule(30, "Pier").subjects.get())
    audit.delete()
    assert lateness(team) == []


def test_an_owner_makes_changes_and_deletes_a_schedule(team, audit, visit, client_for, owner, url):
    pier = visit("Pier", 10).subject
    tab = Tab(client_for(owner), url("schedule_new")).fill(template=audit.pk, days=7)
    tab.press()
    assert "Choose at least one subject" in tab.text
    tab.fill(subjects=pier.pk, others="Mill\r\n\r\n pier \r\nInn")
    assert tab.press().status_code == tab.press().status_code == 302
    assert lateness(team) == [("Pier", 3), ("Inn", 0), ("Mill", 0)]

    ScheduledSubject.objects.update(since=timezone.localdate() - timedelta(days=5))
    pk, mill = Schedule.objects.get().pk, team.subjects.get(name="Mill")
    tab = Tab(tab.client, url("schedule_edit", pk))
    assert tab.text.count(" checked>") == 3
    tab.fill(days=9, subjects=[pier.pk, mill.pk], others="Cafe").press()
    assert lateness(team) == [("Mill", 5), ("Pier", 1), ("Cafe", 0)]
    assert "Audit, every 9 days" in tab.client.get(url("schedules")).text

    Tab(tab.client, url("schedule_delete", pk)).press()
    assert lateness(team) == []


@pytest.mark.parametrize(("name", "value"), [("days", 0), ("days", 10**9), ("others", "x" * 201)])
def test_a_value_out_of_bounds_is_refused(audit, client_for, owner, url, name, value):
    tab = Tab(client_for(owner), url("schedule_new")).fill(template=audit.pk, others="Pier")
    assert tab.fill({name: value}).press().context["form"].errors.keys() == {name}


def test_nothing_of_another_team_can_be_scheduled(audit, other_team, client_for, owner, url):
    theirs = {
        "template": other_team.templates.create(name="Theirs").pk,
        "subjects": other_team.subjects.create(name="Theirs").pk,
    }
    response = Tab(client_for(owner), url("schedule_new")).fill(theirs).press()
    assert response.context["form"].errors.keys() == theirs.keys()
