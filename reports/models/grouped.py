"""The dashboard's figures for each month, kept so that it need not read a team's reports.

Where they can, the tables read `FlatReport`, so that their triggers cost workers time, not writers.
"""

from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import (
    Case,
    Count,
    Exists,
    F,
    Func,
    Max,
    Min,
    OuterRef,
    Q,
    Subquery,
    Sum,
    Value,
    When,
)
from django.db.models.functions import Coalesce, Floor, TruncMonth
from django.db.models.lookups import LessThan

from flatten.models import FlatModel, derived, groups
from reports.models.flat import FlatReport
from reports.models.report import Section
from reports.models.team import Team


class Standing(models.IntegerChoices):
    """What is known of a report's result. Results of different kinds are never added together."""

    UNSCORED = 0
    POINTS = 1
    PERCENT = 2


class Outcome(models.IntegerChoices):
    UNJUDGED = 0
    PASSED = 1
    FAILED = 2
    INCOMPLETE = 3


BAND = 10  # Percentage points.
BAND_DIGITS = 3  # Of a total that has no percentage.

STANDING = Case(
    When(percent__isnull=False, then=Standing.PERCENT.value),
    When(total_score__isnull=False, then=Standing.POINTS.value),
    default=Standing.UNSCORED.value,
)
OUTCOME = Case(
    When(passed=True, then=Outcome.PASSED.value),
    When(passed=False, then=Outcome.FAILED.value),
    When(incomplete=True, then=Outcome.INCOMPLETE.value),
    default=Outcome.UNJUDGED.value,
)
RESULT = Coalesce("percent", "total_score")


def _band() -> Any:
    """The result rounded down, so that a spread is drawn from few groups."""
    digits = Func(
        "total_score",
        template="length(trunc(abs(%(expressions)s))::text)",
        output_field=models.IntegerField(),
    )
    unit = Func(
        digits - BAND_DIGITS,
        template="(10::numeric ^ (%(expressions)s))",
        output_field=models.DecimalField(),
    )
    return Case(
        When(percent__lt=0, then=Value(-BAND)),
        When(percent__gte=100, then=Value(100 - BAND)),
        When(percent__isnull=False, then=Func("percent", -1, function="trunc")),
        default=Floor(F("total_score") / unit) * unit,
        output_field=models.DecimalField(max_digits=15, decimal_places=2),
    )


RESULT_BAND = _band()
MONTH = TruncMonth("published_on")


def _decimal(digits: int) -> "models.DecimalField[Any, Any]":
    return models.DecimalField(max_digits=digits, decimal_places=2)


class ReportGroups(FlatModel):
    team = derived("team", models.ForeignKey(Team, models.DO_NOTHING))
    month = derived(MONTH, models.DateField())
    standing = derived(STANDING, models.SmallIntegerField(choices=Standing))
    outcome = derived(OUTCOME, models.SmallIntegerField(choices=Outcome))
    reports = derived(Count("*"), models.BigIntegerField())
    results = derived(Sum(RESULT), _decimal(30))

    class Meta:
        abstract = True


class MonthlyResults(ReportGroups):
    id = groups(FlatReport)
    band = derived(RESULT_BAND, _decimal(15))
    pass_mark = derived("pass_mark", _decimal(5))
    lowest = derived(Min(RESULT), _decimal(20))
    highest = derived(Max(RESULT), _decimal(20))

    class Meta:
        verbose_name_plural = "monthly results"


class MonthlyAuthors(ReportGroups):
    id = groups(FlatReport)
    author_name = derived("author_name", models.TextField())

    class Meta:
        verbose_name_plural = "monthly authors"


class MonthlyTags(ReportGroups):
    """A group has one whole list of tags. Most reports repeat a few such lists."""

    id = groups(FlatReport)
    tags = derived("tags", ArrayField(models.TextField()))

    class Meta:
        verbose_name_plural = "monthly tags"


def _its_report() -> models.QuerySet[FlatReport]:
    """Not `report__`, which would put one more trigger on the reports' own table."""
    return FlatReport.objects.filter(pk=OuterRef("report_id"))


class MonthlySections(FlatModel):
    """A group cannot be made of an array's items, so this one reads the sections themselves."""

    id = groups(Section, where=lambda: Q(Exists(_its_report())))
    team = derived(
        lambda: Subquery(_its_report().values("team")), models.ForeignKey(Team, models.DO_NOTHING)
    )
    month = derived(lambda: Subquery(_its_report().values(month=MONTH)), models.DateField())
    name = derived("name", models.TextField())
    # Null without a score or a maximum.
    lost = derived(
        Case(When(max_score__gt=0, then=LessThan(F("score"), F("max_score")))),
        models.BooleanField(),
    )
    scores = derived(Count("score"), models.BigIntegerField())
    points = derived(Sum("score"), _decimal(30))
    maximums = derived(Sum("max_score"), _decimal(30))

    class Meta:
        verbose_name_plural = "monthly sections"


TABLES = (MonthlyResults, MonthlyAuthors, MonthlyTags, MonthlySections)
