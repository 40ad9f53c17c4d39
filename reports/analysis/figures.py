"""The dashboard's numbers. A missing total or score is null, and so stays out of every average."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from django.db import connection
from django.db.models import Count, F, QuerySet
from django.db.models.functions import Floor

from reports.models import FlatReport

# Reports and their totals by day, author, tag and section, in one pass. Most reports repeat a few
# lists of tags or sections, so equal lists are counted together before they are taken apart.
# DISTINCT, because a section's name may repeat within a report.
TOTALS = """
    SELECT kind, day, name,
        sum(reports)::bigint, sum(scored)::bigint, sum(points), min(lowest), max(highest)
    FROM (
        SELECT
            CASE 0
                WHEN GROUPING(day) THEN 'day'
                WHEN GROUPING(author) THEN 'author'
                WHEN GROUPING(tags) THEN 'tag'
                ELSE 'section'
            END AS kind,
            day, coalesce(tags, sections, ARRAY[author]) AS names,
            count(*) AS reports, count(total) AS scored, sum(total) AS points,
            min(total) AS lowest, max(total) AS highest
        FROM ({rows}) AS selected (day, author, tags, sections, total)
        GROUP BY GROUPING SETS (day, author, tags, sections)
    ) AS grouped, LATERAL (SELECT DISTINCT unnest(names)) AS item (name)
    GROUP BY kind, day, name
"""

SECTION_SCORES = """
    SELECT name, count(score), sum(score)
    FROM (
        SELECT unnest(names) AS name, unnest(scores) AS score
        FROM ({rows}) AS selected (names, scores)
    ) AS sections
    GROUP BY name
"""


@dataclass
class Subtotal:
    """Some reports, and the number and the sum of the scores being averaged over them."""

    reports: int = 0
    scored: int = 0
    points: Decimal | None = None

    @property
    def average(self) -> Decimal | None:
        return None if self.points is None else self.points / self.scored

    def add(self, other: "Subtotal") -> None:
        self.reports += other.reports
        self.scored += other.scored
        if other.points is not None:
            self.points = other.points + (self.points or 0)


class Totals:
    """Reports' totals: overall, by month, and by the name of each author, tag and section."""

    def __init__(self, rows: QuerySet[FlatReport]) -> None:
        self.all, self.undated, self.anonymous = Subtotal(), Subtotal(), Subtotal()
        self.months: dict[date, Subtotal] = defaultdict(Subtotal)
        self.named: dict[str, dict[str, Subtotal]] = {"author": {}, "tag": {}, "section": {}}
        extremes = []
        columns = ("published_on", "author_name", "tags", "section_names", "total_score")
        for kind, day, name, *sums, lowest, highest in _run(TOTALS, rows.values_list(*columns)):
            subtotal = Subtotal(*sums)
            if kind == "author" and name is None:
                self.anonymous = subtotal
                continue
            if kind != "day":
                self.named[kind][name] = subtotal
                continue
            self.all.add(subtotal)
            (self.months[day.replace(day=1)] if day else self.undated).add(subtotal)
            if subtotal.scored:
                extremes += [lowest, highest]
        self.lowest: Decimal | None = min(extremes, default=None)
        self.highest: Decimal | None = max(extremes, default=None)


def section_scores(rows: QuerySet[FlatReport], having: dict[str, Subtotal]) -> dict[str, Subtotal]:
    """The same reports as in `having`, with the sections' own scores in place of totals."""
    scores = _run(SECTION_SCORES, rows.values_list("section_names", "section_scores"))
    return {name: Subtotal(having[name].reports, *sums) for name, *sums in scores if name in having}


def spread(rows: QuerySet[FlatReport], step: Decimal) -> dict[int, int]:
    """For each n, how many totals are at least n steps and less than n + 1."""
    steps = rows.filter(total_score__isnull=False).annotate(n=Floor(F("total_score") / step))
    return {int(n): reports for n, reports in steps.values_list("n").annotate(reports=Count("*"))}


def most_used(subtotals: dict[str, Subtotal], limit: int) -> list[str]:
    return sorted(subtotals, key=lambda name: (-subtotals[name].reports, name))[:limit]


def _run(statement: str, rows: QuerySet[FlatReport, Any]) -> list[tuple[Any, ...]]:
    """The ORM has neither grouping sets nor `unnest`, so its query becomes a subquery of ours."""
    sql, params = rows.query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(statement.format(rows=sql), params)
        return cursor.fetchall()
