"""A group's dead letter, in tables that are made of flat rows and of rows edited inline."""

import pytest
from django.core.management import call_command

from flatten.models.failures import Failure
from flatten.models.outbox import Outbox
from flatten.plan.queues import State
from flatten.plan.targets import Step
from flatten.testing import drain
from reports.models import MonthlyResults, MonthlySections, Report
from tests.flatten.admin.scenes import FAILURES, LABEL, OVERVIEW, execute, plain


@pytest.fixture
def refuse_groups(settings):
    def refuse(model):
        drain()
        settings.FLATTEN = settings.FLATTEN | {"MAX_ATTEMPTS": 1}
        execute(f"ALTER TABLE {model._meta.db_table} ADD CHECK (team_id < 0) NOT VALID")

    return refuse


@pytest.mark.parametrize("model", [MonthlyResults, MonthlySections])
def test_a_group_is_named_in_words_and_linked_for_its_own_team_only(
    model, refuse_groups, make_report, other_team, watcher, admin_client
):
    refuse_groups(model)
    own = [make_report(sections=[("Pipes", "1")]) for _ in range(5)]
    make_report(team=other_team, sections=[("Pipes", "1")])
    call_command("flatten", "drain")

    page = watcher.get(FAILURES, {"table": model._meta.label})
    [letter] = page.context["cl"].result_list
    for shown in page, watcher.get(f"{FAILURES}{letter.pk}/change/"):
        assert "team=North, " in shown.text
        assert "South" not in shown.text
        assert f'href="/admin/reports/report/{own[0].pk}/change/"' in shown.text
        assert f"report {own[2].pk} and 2 more" in plain(shown.text)
    assert "team=South, " in admin_client.get(FAILURES).text


def test_a_group_with_one_row_of_another_team_is_withheld(
    refuse_groups, make_report, other_team, watcher
):
    refuse_groups(MonthlyResults)
    moved, _ = make_report(), make_report()
    call_command("flatten", "drain")
    assert list(watcher.get(FAILURES).context["cl"].result_list) == [Failure.objects.get()]
    Report.objects.filter(pk=moved.pk).update(team=other_team)
    assert not watcher.get(FAILURES).context["cl"].result_list


def test_only_a_superuser_reads_the_error_of_calls_that_back_off(watcher, admin_client):
    backing_off = {"step": Step.CALLS, "state": State.BACKING_OFF, "lane": 0, "keys": [], "size": 1}
    Outbox.objects.create(table=LABEL, outages=1, error="No address for South", **backing_off)
    assert "backs off until one works." in watcher.get(OVERVIEW).text
    assert "No address for South" in admin_client.get(OVERVIEW).text
