"""What these tests ask of the database, in SQL that shares nothing with the engine's."""

from contextlib import closing, contextmanager

import psycopg2
from django.db import connection
from django.db.models import Sum

from flatten.models.failures import Failure
from flatten.models.outbox import Outbox
from flatten.models.tables import Tally
from reports.models import Author, Report, Section, Team
from tests.processes import database_url, wait_until

LABEL = "reports.FlatReport"
STORED = """
    SELECT report_id, team_id, external_id, title, author_name, section_count, total_score,
           section_scores, tags
    FROM reports_flatreport ORDER BY 1
"""
EXPECTED = """
    SELECT r.id, r.team_id, r.external_id, r.title, a.name,
           (SELECT count(*) FROM reports_section WHERE report_id = r.id),
           (SELECT sum(score) FROM reports_section WHERE report_id = r.id),
           ARRAY(SELECT score FROM reports_section WHERE report_id = r.id ORDER BY position, id),
           ARRAY(SELECT t.name::text FROM reports_report_tags rt
                 JOIN reports_tag t ON t.id = rt.tag_id WHERE rt.report_id = r.id ORDER BY t.name)
    FROM reports_report r JOIN reports_author a ON a.id = r.author_id ORDER BY 1
"""


def query(sql, *params):
    with connection.cursor() as cursor:
        cursor.execute(sql, params or None)
        return cursor.fetchall() if cursor.description else None


@contextmanager
def another_client():
    """A cursor in a transaction that Django knows nothing of."""
    with closing(psycopg2.connect(database_url())) as client, client, client.cursor() as cursor:
        yield cursor


def write_unseen(sql, *params):
    """Write without sending a wake-up."""
    with another_client() as cursor:
        cursor.execute(sql, params)


def add_reports(count, name="Sample"):
    """Made-up reports with one section each, in a team of their own."""
    team = Team.objects.create(name=name, slug=name.lower())
    author = Author.objects.create(team=team, name="Ada")
    reports = Report.objects.bulk_create(
        Report(team=team, author=author, external_id=number, title=f"{name} {number}")
        for number in range(count)
    )
    Section.objects.bulk_create(Section(report=each, name="Pipes", score=1) for each in reports)
    return reports


def retitle(report, title):
    Report.objects.filter(pk=report.pk).update(title=title)


def tallied(column):
    return Tally.objects.filter(table=LABEL).aggregate(sum=Sum(column, default=0))["sum"]


def wait_for_drain():
    wait_until(lambda: not Outbox.objects.filter(table=LABEL).exists(), timeout=60)


def assert_converges():
    """The table becomes right by itself, and no row was ever blamed on the way."""
    wait_for_drain()
    expected = query(EXPECTED)
    assert expected
    assert query(STORED) == expected
    assert not Failure.objects.exists()
    assert tallied("failures") == 0
