"""The selected reports in groups: counted from their rows, or as the grouped tables keep them."""

from calendar import monthrange
from collections.abc import Iterable
from datetime import date
from typing import Any

from django.db import connection
from django.db.models import Count, Max, Min, Q, QuerySet, Sum

from reports.analysis.scope import Scope
from reports.analysis.sums import ReportSums
from reports.models import FlatReport, MonthlyAuthors, MonthlyResults, MonthlySections, MonthlyTags
from reports.models.grouped import MONTH, OUTCOME, RESULT, RESULT_BAND, STANDING

# Each field of `ReportSums`, for one group to a name. Grouped by standing and outcome too, the rows
# would seem to PostgreSQL to make too many groups to share out among its workers.
SUMS = {
    "reports": Count("*"),
    "with_percent": Count("percent"),
    "with_points": Count("total_score", filter=Q(percent=None)),
    "passed": Count("passed", filter=Q(passed=True)),
    "failed": Count("passed", filter=Q(passed=False)),
    "incomplete": Count("incomplete", filter=Q(incomplete=True)),
    "percents": Sum("percent", default=0),
    "points": Sum("total_score", filter=Q(percent=None), default=0),
}
# Under names that no column of the flat table has.
ANNOTATIONS = {f"all_{name}": total for name, total in SUMS.items()}
ADDED_UP = ", ".join(
    f"sum({name})" + "::bigint" * isinstance(total, Count) for name, total in ANNOTATIONS.items()
)
# Most reports repeat a few lists of tags, so equal lists are counted before they are taken apart.
EACH_TAG = f"SELECT tag, {ADDED_UP} FROM ({{rows}}) AS lists, unnest(tags) AS tag GROUP BY tag"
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
        self.rows = rows

    def months(self) -> Iterable[Any]:
        groups = self.rows.values_list(MONTH, RESULT_BAND, "pass_mark", STANDING, OUTCOME)
        return groups.annotate(
            reports=Count("*"), results=Sum(RESULT), lowest=Min(RESULT), highest=Max(RESULT)
        )

    def authors(self) -> Iterable[Any]:
        return named_sums(self.rows.values_list("author_name").annotate(**ANNOTATIONS))

    def tags(self) -> Iterable[Any]:
        return named_sums(run(EACH_TAG, rows=self.rows.values_list("tags").annotate(**ANNOTATIONS)))

    def sections(self) -> Iterable[Any]:
        arrays = self.rows.values_list("section_names", "section_scores", "section_maximums")
        return run(EACH_SECTION, rows=arrays)


class Kept:
    """Gives the same groups for whole months."""

    def __init__(self, months: Q) -> None:
        self.where = months

    def months(self) -> Iterable[Any]:
        groups = ("month", "band", "pass_mark", "standing", "outcome")
        rows = MonthlyResults.objects.filter(self.where)
        return rows.values_list(*groups, "reports", "results", "lowest", "highest")

    def authors(self) -> Iterable[Any]:
        return self._by("author_name", MonthlyAuthors.objects.all())

    def tags(self) -> Iterable[Any]:
        return self._by("tag", MonthlyTags.objects.all())

    def sections(self) -> Iterable[Any]:
        rows = MonthlySections.objects.filter(self.where).values_list("name", "lost")
        return rows.annotate(Sum("scores"), Sum("points"), Sum("maximums"))

    def _by(self, column: str, table: QuerySet[Any]) -> Iterable[Any]:
        rows = table.filter(self.where).values_list(column, "standing", "outcome")
        groups = rows.annotate(Sum("reports"), Sum("results"))
        return [(name, ReportSums.of_alike(*figures)) for name, *figures in groups]


def named_sums(rows: Iterable[Any]) -> list[tuple[str | None, ReportSums]]:
    """Each row is a name, and then the figures of `SUMS`."""
    return [(name, ReportSums(**dict(zip(SUMS, figures, strict=True)))) for name, *figures in rows]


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
