import pytest
from django.core.management import CommandError, call_command

from reports.follow_ups.figures import figures
from reports.models import Notice, Photo, Report, Team
from reports.models.schedule import inspections


def test_samples_are_loaded_once(outsider):
    for _ in range(2):
        call_command("load_samples", username="outsider")

    team = Team.objects.get(slug="demo")
    assert list(team.memberships.values_list("user__username", "role")) == [("outsider", "owner")]
    kitchen, walk = team.templates.all()
    assert (kitchen.sections.count(), kitchen.pass_mark, team.subjects.count()) == (7, 75, 11)
    assert kitchen.reports.filter(pass_mark=75).exclude(subject=None).count() == 150
    assert (Report.objects.count(), walk.sections.filter(critical=True).count()) == (155, 2)
    assert [each.days_late for each in inspections(team.pk)] == [11, 0, -18, -21, -28]
    assert figures(team)[0][2:] == (2, 1, 2, 3.5)
    placed = Photo.objects.exclude(report=None).values_list("section_name", "follow_up__note")
    assert set(placed) == {
        ("Fire exit clear", None),
        ("Floors dry and clear", None),
        ("", "New washer."),
    }
    assert not Notice.objects.exists()
    assert len(team.reports.dates("published_on", "month")) >= 18


def test_samples_need_an_existing_user(db):
    with pytest.raises(CommandError, match="no user named 'nobody'"):
        call_command("load_samples", username="nobody")
