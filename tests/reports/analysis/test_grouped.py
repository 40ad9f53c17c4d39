from datetime import date, timedelta
from decimal import Decimal
from random import Random

import pytest
from django.core.management import call_command
from django.db import connection
from django.http import QueryDict
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from flatten.models.outbox import Outbox
from flatten.testing import assert_no_drift, drain
from reports.analysis.figures import Figures
from reports.analysis.groups import Counted, by_dates
from reports.analysis.scope import Scope
from reports.models import FlatReport, MonthlySections, Report, Section, trash

DATES = [
    "",
    "date_from=2024-02-01",
    "date_to=2024-02-29",
    "date_from=2024-01-01&date_to=2024-01-31",
    "date_from=2024-01-02",
    "date_from=2023-12-31&date_to=2024-03-01",
    "date_from=2024-02-02&date_to=2024-02-28",
    "date_from=0001-01-02&date_to=2024-02-01",
]
SCORES = [None, "-5", "-0.01", "0", "1.99", "4", "5", "1234.56", "999999999.99"]


class Changes:
    """Every kind of write that can move a figure."""

    def __init__(self, seed, teams, make_report):
        self.random, self.teams, self.make_report = Random(seed), teams, make_report
        self.pick = self.random.choice
        self.maximums = self.pick([[None], [None, "0", "5", "5"], ["5", "7.5"]])

    def day(self):
        return self.pick(
            [None, *(date(2023, 12, 31) + timedelta(n) for n in (0, 1, 31, 32, 60, 61))]
        )

    def add(self):
        self.make_report(
            team=self.pick(self.teams),
            author=self.pick(["Ada", "Bo"]),
            tags=self.random.sample(["a", "b", "NULL"], self.random.randrange(3)),
            published_on=self.day(),
            pass_mark=self.pick([None, 0, 40, Decimal("39.80")]),
            sections=[
                (self.pick(["Roof", "roof", "Door"]), self.pick(SCORES), self.pick(self.maximums))
                for _ in range(self.random.randrange(4))
            ],
        )

    def change(self):
        report, other = (self.pick(list(Report.with_deleted.order_by("pk"))) for _ in range(2))
        row, sections = Report.with_deleted.filter(pk=report.pk), report.sections.all()
        first = Section.objects.filter(pk__in=sections.values("pk")[:1])
        self.pick(
            [
                self.add,
                lambda: row.update(published_on=self.day()),
                lambda: row.update(pass_mark=self.pick([None, 80])),
                lambda: row.update(author=None),
                lambda: report.team.authors.filter(name="Ada").update(
                    name=f"Ada {report.pk} {self.random.random()}", key=None
                ),
                report.tags.clear,
                lambda: first.update(score=self.pick(SCORES)),
                lambda: first.update(name="Wall", max_score=self.pick(self.maximums)),
                lambda: first.update(report=other),
                first.delete,
                lambda: trash.delete([report.pk], who="", via="form"),
                lambda: trash.restore(report.team_id, [report.pk], who="", via="form"),
                row.delete,
            ]
        )()


@pytest.mark.parametrize("seed", range(6))
def test_the_kept_figures_equal_those_counted_from_the_rows(team, other_team, make_report, seed):
    changes = Changes(seed, [team, team, other_team], make_report)
    for step in (changes.add, changes.change, changes.change):
        for _ in range(30):
            step()
        drain()
        for query in DATES:
            scope = Scope(team, QueryDict(query))
            assert scope.form.is_valid()
            assert scope.is_by_dates_alone
            kept, counted = Figures(*by_dates(scope)), Figures(Counted(scope.rows))
            assert vars(kept) == vars(counted), query
            assert kept.all.reports == scope.rows.count()
    assert_no_drift()


def counted_from_rows(get, **query):
    with CaptureQueriesContext(connection) as queries:
        assert get("dashboard/", drained=False, **query).context["found"] == 1
    return not any('reports_monthlyresults" WHERE' in each["sql"] for each in queries)


def test_only_dates_are_read_from_the_grouped_tables(make_report, get):
    make_report(published_on=date(2024, 2, 10))
    drain()
    for query, counted in [
        ({}, False),
        ({"date_from": "2024-02-01", "date_to": "9999-12-31", "q": ""}, False),
        ({"date_from": "2024-02-02"}, False),
        ({"date_to": "2024-02-28"}, False),
        ({"date_from": "2024-02-01", "author": "Ada"}, True),
    ]:
        assert counted_from_rows(get, **query) is counted, query


@pytest.mark.parametrize("command", ["rebuild", "uninstall"])
def test_a_table_that_may_lack_groups_is_not_read(make_report, get, command):
    make_report()
    drain()
    connection.check_constraints()
    call_command("flatten", command, MonthlySections._meta.label)
    assert counted_from_rows(get)


def test_the_dashboard_says_when_only_the_grouped_tables_are_behind(make_report, get):
    drain()
    make_report()
    drain(FlatReport)
    Outbox.objects.update(created_at=timezone.now() - timedelta(seconds=115))
    assert "up to 2\xa0minutes behind" in get("dashboard/", drained=False).text
    assert "behind" not in get(drained=False).text
