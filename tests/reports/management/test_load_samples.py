import pytest
from django.core.management import CommandError, call_command

from reports.models import Report, Team


def test_samples_are_loaded_once(outsider):
    for _ in range(2):
        call_command("load_samples", username="outsider")

    team = Team.objects.get(slug="demo")
    assert list(team.memberships.values_list("user__username", "role")) == [("outsider", "owner")]
    assert team.templates.get().sections.count() == 7
    assert (
        Report.objects.count()
        == Report.objects.filter(pass_mark=75).exclude(subject=None).count()
        == 150
    )
    assert (team.subjects.count(), team.templates.get().pass_mark) == (11, 75)
    assert len(team.reports.dates("published_on", "month")) >= 18


def test_samples_need_an_existing_user(db):
    with pytest.raises(CommandError, match="no user named 'nobody'"):
        call_command("load_samples", username="nobody")
