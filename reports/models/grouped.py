"""The dashboard's figures for each month, kept so that it need not read a team's reports.

The tables read `FlatReport`, so that their triggers cost workers time, not writers.
"""

from typing import Any

from django.db import models
from django.db.models import Case, Count, F, Func, Max, Min, Sum, Value, When
from django.db.models.functions import Coalesce, Floor, TruncMonth
from django.db.models.lookups import GreaterThan, LessThan

from flatten.models import Element, FlatModel, Series, derived, groups
from reports import limits
from reports.models.flat import FlatReport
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
    id = groups(FlatReport, each="tags")
    tag = derived(Element(), models.TextField())

    class Meta:
        verbose_name_plural = "monthly tags"


def _of_section(array: str, field: "models.Field[Any, Any]") -> Func:
    """The item at this section's place in one of the flat table's parallel arrays."""
    template = "(%(expressions)s]"
    return Func(array, Element(), arg_joiner=")[", template=template, output_field=field)


SCORE = _of_section("section_scores", _decimal(limits.SCORE_DIGITS))
MAXIMUM = _of_section("section_maximums", _decimal(limits.SCORE_DIGITS))


class MonthlySections(FlatModel):
    id = groups(FlatReport, each=Series(1, F("section_count")))
    team = derived("team", models.ForeignKey(Team, models.DO_NOTHING))
    month = derived(MONTH, models.DateField())
    name = derived(_of_section("section_names", models.TextField()), models.TextField())
    # Null without a score or a maximum.
    lost = derived(
        Case(When(GreaterThan(MAXIMUM, 0), then=LessThan(SCORE, MAXIMUM))), models.BooleanField()
    )
    scores = derived(Count(SCORE), models.BigIntegerField())
    points = derived(Sum(SCORE), _decimal(30))
    maximums = derived(Sum(MAXIMUM), _decimal(30))

    class Meta:
        verbose_name_plural = "monthly sections"


TABLES = (MonthlyResults, MonthlyAuthors, MonthlyTags, MonthlySections)
