"""How the dashboard groups reports and sections."""

from typing import Any

from django.db import models
from django.db.models import Case, F, Func, Value, When
from django.db.models.functions import Coalesce, Floor


class Standing(models.IntegerChoices):
    """What is known of a report's result. Results of different kinds are never added together."""

    UNSCORED = 0
    POINTS = 1
    PERCENT = 2
    PASSED = 3
    FAILED = 4


BAND = 10  # Percentage points.
BAND_DIGITS = 3  # Of a total that has no percentage.

STANDING = Case(
    When(passed=True, then=Standing.PASSED.value),
    When(passed=False, then=Standing.FAILED.value),
    When(percent__isnull=False, then=Standing.PERCENT.value),
    When(total_score__isnull=False, then=Standing.POINTS.value),
    default=Standing.UNSCORED.value,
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
