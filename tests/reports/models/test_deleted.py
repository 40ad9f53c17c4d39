from datetime import timedelta

import pytest
from django.db import IntegrityError
from django.utils import timezone

from flatten.testing import drain
from reports.models import FlatReport, Report, Section, trash
from reports.tasks import empty_trash

CREDIT = {"who": "ada", "via": "form"}


def test_a_deleted_report_is_out_of_sight_until_it_is_restored(team, other_team, make_report):
    report = make_report(tags=["roof"])
    drain()
    assert trash.delete([report.pk], **CREDIT) == [report.pk]
    assert trash.delete([report.pk], **CREDIT) == []
    drain()
    assert (FlatReport.objects.count(), team.reports.count()) == (0, 0)

    assert trash.restore(other_team.pk, [report.pk], **CREDIT) == []
    assert trash.restore(team.pk, [report.pk], **CREDIT) == [report.pk]
    drain()
    assert FlatReport.objects.values_list("tags", "total_score").get() == (["roof"], 7.5)
    assert report.revisions.count() == 2


def test_a_deleted_reports_id_is_free_but_never_held_twice(team, make_report):
    first = make_report(external_id="A")
    trash.delete([first.pk], **CREDIT)
    make_report(external_id="A")
    with pytest.raises(IntegrityError):
        trash.restore(team.pk, [first.pk], **CREDIT)


def test_a_report_goes_for_good_after_thirty_days(team, make_report):
    live, recent, old = (make_report() for _ in range(3))
    for report, days in ((recent, 29.9), (old, 30.1)):
        moment = timezone.now() - timedelta(days=days)
        Report.objects.filter(pk=report.pk).update(deleted_at=moment)
    assert list(trash.restorable(team.pk)) == [recent]
    empty_trash()
    assert set(Report.with_deleted.all()) == {live, recent}
    assert Section.objects.count() == 4
