"""States to put FlatReport in, and ways to read the console's pages."""

import html
import re
from datetime import timedelta

from django.db import connection
from django.db.models import F
from django.utils.html import strip_tags

from flatten.drain.run import Run
from flatten.models.outbox import Outbox
from flatten.plan.registry import plan_for
from reports.models import FlatReport

LABEL = "reports.FlatReport"
OVERVIEW = "/admin/flatten/table/"
FAILURES = "/admin/flatten/failure/"
ACTIONS = "/admin/flatten/action/"
HEALTH = "/flatten/health"
METRICS = "/flatten/metrics"


def plan():
    return plan_for(FlatReport)


def work():
    """Drain as a worker does: a failing row is recorded, not raised."""
    run = Run([plan()]).drain()
    assert not run.errors


def execute(statement):
    with connection.cursor() as cursor:
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")  # Pending checks would block ALTER TABLE.
        cursor.execute(statement)


def age_outbox(seconds):
    Outbox.objects.update(created_at=F("created_at") - timedelta(seconds=seconds))


def plain(markup):
    return " ".join(html.unescape(strip_tags(markup)).split())


def panel(response):
    """The part of the overview that is about FlatReport."""
    return response.text.partition(f'aria-label="{LABEL}"')[2].partition("</section>")[0]


def facts(response):
    """The overview's figures for FlatReport, by their captions."""
    found = re.findall("<dt>(.*?)</dt><dd>(.*?)</dd>", panel(response))
    return {name: plain(value) for name, value in found}


def listed_keys(response):
    return {int(failure.key) for failure in response.context["cl"].result_list}
