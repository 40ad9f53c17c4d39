"""The selected reports in groups: counted from their rows, or as the grouped tables keep them."""

from calendar import monthrange
from collections.abc import Iterable
from datetime import date
from typing import Any

from django.db import connection
from django.db.models import Count, Max, Min, Q, QuerySet, Sum

from reports.analysis.scope import Scope
from reports.models import FlatReport, MonthlyAuthors, MonthlyResults, MonthlySections, MonthlyTags
from reports.models.grouped import MONTH, OUTCOME, RESULT, RESULT_BAND, STANDING

# Most reports repeat a few lists of tags, so equal lists are counted before they are taken apart.
EACH_TAG = """
    SELECT tag, standing, outcome, sum(reports)::bigint, sum(results)
    FROM ({rows}) AS grouped (tags, standing, outcome, reports, results), unnest(tags) AS tag
    GROUP BY 1, 2, 3
"""
EACH_SECTION = """
    SELECT name, CASE WHEN maximum > 0 THEN score < maximum END,
        count(score), sum(score), sum(maximum)
    FROM (
        SELECT unnest(names) AS name, unnest(scores) AS score, unnest(maximums) AS maximum
        FROM ({rows}) AS selected (names, scores, maximums)
    ) AS sections
    GROUP BY 1, 2
"""


class Counted:
    """Reads every one of these rows."""

    def __init__(self, rows: QuerySet[FlatReport]) -> None:
        self.rows = rows.annotate(standing=STANDING, outcome=OUTCOME)
        self.sums = {"reports": Count("*"), "results": Sum(RESULT)}

    def months(self) -> Iterable[Any]:
        rows = self.rows.annotate(month=MONTH, band=RESULT_BAND)
        groups = rows.values_list("month", "band", "pass_mark", "standing", "outcome")
        return groups.annotate(**self.sums, lowest=Min(RESULT), highest=Max(RESULT))

    def authors(self) -> Iterable[Any]:
        return self.rows.values_list("author_name", "standing", "outcome").annotate(**self.sums)

    def tags(self) -> Iterable[Any]:
        lists = self.rows.values_list("tags", "standing", "outcome").annotate(**self.sums)
        return run(EACH_TAG, rows=lists)

    def sections(self) -> Iterable[Any]:
        arrays = self.rows.values_list("section_names", "section_scores", "section_maximums")
        return run(EACH_SECTION, rows=arrays)


class Kept:
    """Gives the same groups for whole months."""

    def __init__(self, months: Q) -> None:
        self.where = months
        self.sums = (Sum("reports"), Sum("results"))

    def months(self) -> Iterable[Any]:
        groups = ("month", "band", "pass_mark", "standing", "outcome")
        rows = MonthlyResults.objects.filter(self.where)
        return rows.values_list(*groups, "reports", "results", "lowest", "highest")

    def authors(self) -> Iterable[Any]:
        rows = MonthlyAuthors.objects.filter(self.where)
        return rows.values_list("author_name", "standing", "outcome").annotate(*self.sums)

    def tags(self) -> Iterable[Any]:
        rows = MonthlyTags.objects.filter(self.where)
        return rows.values_list("tag", "standing", "outcome").annotate(*self.sums)

    def sections(self) -> Iterable[Any]:
        rows = MonthlySections.objects.filter(self.where).values_list("name", "lost")
        return rows.annotate(Sum("scores"), Sum("points"), Sum("maximums"))


def by_dates(scope: Scope) -> list[Counted | Kept]:
    """For a scope with no other filter. Only a month that its dates cut in two is counted."""
    first, last = (scope.form.cleaned_data[name] for name in ("date_from", "date_to"))
    whole, cut = Q(team=scope.team), Q()
    if first:
        whole &= Q(month__gte=first)
        if first.day > 1:
            cut |= Q(published_on__lte=end_of_month(first))
    if last:
        whole &= Q(month__lte=last)
        if last < end_of_month(last):
            whole &= Q(month__lt=last.replace(day=1))
            cut |= Q(published_on__gte=last.replace(day=1))
    return [Kept(whole), Counted(scope.rows.filter(cut))] if cut else [Kept(whole)]


def end_of_month(day: date) -> date:
    return day.replace(day=monthrange(day.year, day.month)[1])


def run(statement: str, *more: Any, **parts: QuerySet[Any, Any]) -> list[tuple[Any, ...]]:
    """The ORM's queries become subqueries of ours. Give them in order. `more` follows them."""
    compiled = {name: rows.query.sql_with_params() for name, rows in parts.items()}
    params = [value for _, values in compiled.values() for value in values]
    with connection.cursor() as cursor:
        sql = statement.format_map({name: sql for name, (sql, _) in compiled.items()})
        cursor.execute(sql, [*params, *more])
        return cursor.fetchall()
