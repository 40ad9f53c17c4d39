import random

import pytest

from flatten.testing import drain
from reports.analysis import sampling, sorting
from reports.models import FlatReport, Report, Section


@pytest.mark.parametrize("sort", ["result", "-result"])
@pytest.mark.parametrize(("margin", "fresh"), [(0.3, False), (1, True)])
def test_a_sampled_page_is_the_sorted_page_or_none(
    team, other_team, monkeypatch, sort, margin, fresh
):
    monkeypatch.setattr(sampling, "SAMPLE", 60)
    monkeypatch.setattr(sampling, "MARGIN", margin)
    pick = random.Random(0).choice
    reports = Report.objects.bulk_create(
        Report(team=pick([team, team, team, other_team]), title="Visit", external_id=n)
        for n in range(300)
    )
    Section.objects.bulk_create(
        Section(report=report, name="Roof", score=pick(range(20)), max_score=pick([20, 40, None]))
        for report in reports
    )
    drain(FlatReport)
    Section.objects.filter(report__in=reports[:9]).update(score=1)
    stored, ordering = FlatReport.objects.filter(team=team), sorting._ordering(sort)
    rows = FlatReport.objects.fresh().filter(team=team) if fresh else stored
    keys = list(rows.order_by(*ordering).values_list("pk", flat=True))
    pages = {n: sampling.page(rows, stored, ordering, n, n + 7) for n in range(0, len(keys) + 7, 7)}
    found = {start: page for start, page in pages.items() if page}
    assert len(found) > 3
    assert found == {start: (keys[start : start + 7], len(keys)) for start in found}
